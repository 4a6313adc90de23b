//! An array whose memory follows the parts that were written, not its length.

const FAN: usize = 256;

/// A page that was never written reads as the default one, so reading takes no branch.
#[derive(Clone, Debug)]
pub(crate) struct Pages<Page> {
    /// In both levels of the directory, 0 leads to the blank page.
    top: Vec<u32>,
    middle: Vec<[u32; FAN]>,
    pages: Vec<Page>,
}

impl<Page: Default> Pages<Page> {
    pub(crate) fn new(count: usize) -> Self {
        Self { top: vec![0; count / FAN + 1], middle: vec![[0; FAN]], pages: vec![Page::default()] }
    }

    #[inline(always)]
    fn slot(&self, number: usize) -> usize {
        self.middle[self.top[number / FAN] as usize][number % FAN] as usize
    }

    #[inline(always)]
    pub(crate) fn get(&self, number: usize) -> &Page {
        &self.pages[self.slot(number)]
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, number: usize) -> &mut Page {
        let slot = match self.slot(number) {
            0 => self.add(number),
            slot => slot,
        };
        &mut self.pages[slot]
    }

    #[cold]
    fn add(&mut self, number: usize) -> usize {
        let block = &mut self.top[number / FAN];
        if *block == 0 {
            *block = self.middle.len() as u32;
            self.middle.push([0; FAN]);
        }
        self.middle[*block as usize][number % FAN] = self.pages.len() as u32;
        self.pages.push(Page::default());
        self.pages.len() - 1
    }

    /// How many pages were written.
    pub(crate) fn len(&self) -> usize {
        self.pages.len() - 1
    }

    /// The numbers of those pages, in order.
    pub(crate) fn written(&self) -> impl Iterator<Item = usize> + '_ {
        let blocks = self.top.iter().enumerate().filter(|&(_, &block)| block != 0);
        blocks.flat_map(|(high, &block)| {
            let slots = self.middle[block as usize].iter().enumerate();
            slots.filter(|&(_, &slot)| slot != 0).map(move |(low, _)| high * FAN + low)
        })
    }
}
