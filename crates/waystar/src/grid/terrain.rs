//! What a cell holds.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use crate::Error;

/// The most bytes in a name. Keeping it inline makes a terrain `Copy`.
const LONGEST_NAME: usize = 31;

/// What a cell holds: a number, which is its cost, or a name that [`Rules`](super::Rules) price.
///
/// A terrain is stored as it is given. One that has no cost under the rules of a query, such as an
/// unknown name, 0, a negative number or NaN, makes that query an error.
///
/// ```
/// use waystar::grid::Terrain;
///
/// let mud = Terrain::from(3.0);
/// let water = Terrain::named("water");
/// let forest = Terrain::named("forest").usually(4.0);
/// assert_eq!([mud, water, forest].map(|t| t.usual_cost()), [Some(3.0), None, Some(4.0)]);
/// assert_eq!([Terrain::from(3), Terrain::from(3.0_f32)], [mud; 2]);
/// assert_eq!(Terrain::from('#'), Terrain::WALL);
/// ```
#[derive(Clone, Copy)]
pub struct Terrain {
    /// The number, or the usual cost of a name, which is NaN where there is none.
    value: f64,
    name: [u8; LONGEST_NAME],
    /// 0 for a number, and more than fits for a name that was cut.
    name_length: u8,
}

impl Terrain {
    /// `.`, which usually costs 1.
    pub const FLOOR: Self = Self::named(".").usually(1.0);
    /// `#`, which usually cannot be entered.
    pub const WALL: Self = Self::named("#").usually(f64::INFINITY);

    /// The terrain that costs `cost` unless the rules say otherwise. Infinity is [`Self::WALL`].
    pub const fn number(cost: f64) -> Self {
        if cost == f64::INFINITY {
            return Self::WALL;
        }
        // One NaN and one zero, so that terrains can be compared by their bits.
        let value = if cost.is_nan() { f64::NAN } else { cost + 0.0 };
        Self { value, name: [0; LONGEST_NAME], name_length: 0 }
    }

    /// A terrain that has no cost until the rules give it one.
    ///
    /// A name has 1 to 31 bytes, none NUL; a grid or a query refuses any other. Letter case counts
    /// only in names of one character.
    pub const fn named(name: &str) -> Self {
        let mut terrain = Self { value: f64::NAN, name: [0; LONGEST_NAME], name_length: 0 };
        let mut length = 0;
        while length < name.len() && length < LONGEST_NAME && name.as_bytes()[length] != 0 {
            terrain.name[length] = name.as_bytes()[length];
            length += 1;
        }
        let fits = length == name.len() && length > 0;
        terrain.name_length = if fits { length as u8 } else { u8::MAX };
        terrain
    }

    /// Gives a named terrain a cost for the rules that do not name it; infinity makes it a wall.
    /// One that is not above 0 is no cost. A number is its own usual cost, and stays as it is.
    #[must_use]
    pub const fn usually(mut self, cost: f64) -> Self {
        if self.name_length > 0 {
            self.value = if cost > 0.0 { cost } else { f64::NAN };
        }
        self
    }

    /// Its name, unless it is a number.
    pub fn name(&self) -> Option<&str> {
        let bytes = &self.name[..LONGEST_NAME.min(self.name_length.into())];
        let text = bytes.utf8_chunks().next().map(|chunk| chunk.valid());
        text.map(|text| text.trim_end_matches('\0'))
    }

    /// Its number, whether or not that can be a cost, unless it has a name.
    pub fn as_number(&self) -> Option<f64> {
        (self.name_length == 0).then_some(self.value)
    }

    /// What it costs under rules that do not name it: above 0, and infinite for a wall.
    pub fn usual_cost(&self) -> Option<f64> {
        (self.value > 0.0).then_some(self.value)
    }

    /// Whether a rule about one is a rule about the other.
    pub(crate) fn is_called_as(&self, other: &Self) -> bool {
        match (self.name(), other.name()) {
            (Some(name), Some(other)) if name.len() > 1 => name.eq_ignore_ascii_case(other),
            (None, None) => self == other,
            (name, other) => name == other,
        }
    }

    /// A level's tile. It is named `#17` or `#17 mud`, and a rule about its number or its class is about it.
    #[cfg(feature = "levels")]
    pub(crate) fn tile(number: u32, class: &str) -> Self {
        let name = format!("#{number} {}", class.replace('\0', ""));
        let end = (0..=LONGEST_NAME.min(name.len())).rfind(|&end| name.is_char_boundary(end));
        Self::named(name[..end.unwrap_or(0)].trim_end())
    }

    /// The number of a [tile](Self::tile), and its class, which may be empty.
    pub(crate) fn as_tile(&self) -> Option<(f64, &str)> {
        let name = self.name()?.strip_prefix('#')?;
        let (number, class) = name.split_once(' ').unwrap_or((name, ""));
        Some((number.parse::<u32>().ok()?.into(), class))
    }

    /// Whether this is a tile of that class, as far as the class fitted into its name.
    pub(crate) fn is_of_class(&self, class: &Self) -> bool {
        // A character takes up to four bytes.
        let may_be_cut = usize::from(self.name_length) + 4 > LONGEST_NAME;
        self.as_tile().zip(class.name()).is_some_and(|((_, own), wanted)| {
            let wanted =
                if may_be_cut { wanted.get(..own.len()).unwrap_or(wanted) } else { wanted };
            !own.is_empty() && own.eq_ignore_ascii_case(wanted)
        })
    }

    /// The whole numbers that a name such as `9-12` or `-3--1` spans, whichever end comes first.
    pub(crate) fn as_range(&self) -> Option<RangeInclusive<f64>> {
        let name = self.name()?;
        let (dash, _) = name.match_indices('-').find(|&(at, _)| at > 0)?;
        let [one, other]: [i64; 2] = [name[..dash].parse().ok()?, name[dash + 1..].parse().ok()?];
        Some(one.min(other) as f64..=one.max(other) as f64)
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        if usize::from(self.name_length) <= LONGEST_NAME {
            return Ok(());
        }
        let start = self.name().unwrap_or_default();
        Err(Error::invalid(format!(
            "a terrain's name must have 1 to {LONGEST_NAME} bytes, none of them NUL, unlike the one \
             that starts {start:?}"
        )))
    }

    fn key(&self) -> (u64, u8, &[u8; LONGEST_NAME]) {
        (self.value.to_bits(), self.name_length, &self.name)
    }
}

impl PartialEq for Terrain {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Terrain {}

impl Hash for Terrain {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key().hash(hasher);
    }
}

impl From<f64> for Terrain {
    fn from(cost: f64) -> Self {
        Self::number(cost)
    }
}

impl From<f32> for Terrain {
    fn from(cost: f32) -> Self {
        Self::number(cost.into())
    }
}

// There is none for `u8`, which would take `b'#'` for a cost of 35.
impl From<i32> for Terrain {
    fn from(cost: i32) -> Self {
        Self::number(cost.into())
    }
}

/// A number if the text reads as one, `#` and `.` as in ASCII art, and otherwise a name.
impl From<&str> for Terrain {
    fn from(text: &str) -> Self {
        match text {
            "#" => Self::WALL,
            "." => Self::FLOOR,
            _ => text.parse().map_or_else(|_| Self::named(text), Self::number),
        }
    }
}

impl From<char> for Terrain {
    fn from(character: char) -> Self {
        Self::from(&*character.encode_utf8(&mut [0; 4]))
    }
}

/// The text that [`Terrain::from`] reads.
impl fmt::Display for Terrain {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => formatter.pad(name),
            None if self.value.is_nan() => formatter.pad("nan"),
            None if self.value.abs() >= 1e16 => write!(formatter, "{:e}", self.value),
            None => self.value.fmt(formatter),
        }
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.name(), self.usual_cost()) {
            (Some(name), Some(cost)) => write!(formatter, "Terrain({name:?}, usually {cost})"),
            (Some(name), None) => write!(formatter, "Terrain({name:?})"),
            (None, _) => write!(formatter, "Terrain({self})"),
        }
    }
}
