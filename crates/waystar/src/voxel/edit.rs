//! Edits of a volume's voxels and links, and the one place where all that is derived from them follows.

use super::view::Edit;
use super::{Link, Terrain, Volume, Voxel};
use crate::Error;
use crate::grid::Grid;
use crate::lattice::geometry::Block;

impl Volume {
    /// Changes one voxel. What the volume has derived is repaired around it.
    pub fn set(
        &mut self,
        voxel: impl Into<Voxel>,
        terrain: impl Into<Terrain>,
    ) -> Result<(), Error> {
        let voxel = voxel.into();
        self.fill(voxel, voxel, terrain)
    }

    /// Changes a box, given by two opposite corners that both belong to it.
    pub fn fill(
        &mut self,
        corner: impl Into<Voxel>,
        opposite: impl Into<Voxel>,
        terrain: impl Into<Terrain>,
    ) -> Result<(), Error> {
        let (corners, terrain) = ([corner.into(), opposite.into()].map(Into::into), terrain.into());
        corners.iter().try_for_each(|&at| self.floors.check(at, "cell").map(drop))?;
        let block @ Block { first, last } = Block::at(corners[0]).joined(Block::at(corners[1]));
        let floor = |z| [first, last].map(|[x, y, _]| self.floors.cell([x, y, z]));
        let areas = Vec::from_iter((first[2]..=last[2]).map(floor));
        self.edit(&Edit { blocks: &[block], is_of_links: false }, |stack| {
            areas.into_iter().try_for_each(|[first, last]| stack.fill(first, last, terrain))
        })
    }

    /// Changes many voxels with one repair, or none if one is off the map. The last word on each counts.
    pub fn set_many(
        &mut self,
        voxels: impl IntoIterator<Item = (impl Into<Voxel>, impl Into<Terrain>)>,
    ) -> Result<(), Error> {
        let (mut blocks, mut cells) = (Vec::new(), Vec::<(_, Terrain)>::new());
        for (voxel, terrain) in voxels {
            let position = voxel.into().into();
            cells.push((self.floors.check(position, "cell")?, terrain.into()));
            blocks.push(Block::at(position));
        }
        self.edit(&Edit { blocks: &blocks, is_of_links: false }, |stack| stack.set_many(cells))
    }

    /// Adds stairs, a lift or a portal, unless the volume has that very link.
    ///
    /// ```
    /// use waystar::voxel::{Link, Moves, Rules, Volume};
    ///
    /// let mut house = Volume::new(9, 9, 2)?;
    /// house.set_rules(Rules::new().moves(Moves::FloorEdges));
    /// house.add_link(Link::new((4, 0, 0), (4, 0, 1), 3.0))?;
    /// assert_eq!(house.find_path((0, 0, 0), (0, 0, 1))?.cost(), Some(11.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn add_link(&mut self, link: Link<Voxel>) -> Result<(), Error> {
        self.edit_links(link.ends(), |stack, ends| stack.add_link(link.between(ends)))
    }

    /// Removes every link between two voxels, whichever way it leads, and gives them back.
    pub fn remove_links(
        &mut self,
        one: impl Into<Voxel>,
        other: impl Into<Voxel>,
    ) -> Result<Vec<Link<Voxel>>, Error> {
        let removed =
            self.edit_links([one.into(), other.into()], |stack, [a, b]| stack.remove_links(a, b))?;
        Ok(removed.into_iter().map(|link| self.lifted(link)).collect())
    }

    /// Every link, by the voxel that it leads from.
    pub fn links(&self) -> impl Iterator<Item = Link<Voxel>> + '_ {
        self.floors.grid().links().map(|link| self.lifted(link))
    }

    fn lifted(&self, link: Link) -> Link<Voxel> {
        link.between(link.ends().map(|end| self.floors.position(end).into()))
    }

    fn edit_links<T>(
        &mut self,
        ends: [Voxel; 2],
        change: impl FnOnce(&mut Grid, [crate::grid::Cell; 2]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let [from, to] = ends.map(|end| self.floors.check(end.into(), "end of a link"));
        let (cells, blocks) = ([from?, to?], ends.map(|end| Block::at(end.into())));
        self.edit(&Edit { blocks: &blocks, is_of_links: true }, |stack| change(stack, cells))
    }

    /// Every edit passes through here, so that nothing derived from the voxels can go stale.
    fn edit<T>(
        &mut self,
        edit: &Edit,
        change: impl FnOnce(&mut Grid) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let before = self.floors.grid().history.now();
        let result = change(self.floors.stack.grid_mut());
        if self.floors.grid().history.now() == before {
            return result;
        } else if self.floors.cells().has_range_name {
            self.views.start_afresh();
            self.history.forget();
            return result;
        }
        self.history.record(edit.blocks.iter().copied());
        self.views.repair(&self.floors, edit);
        for (rules, mut warmth) in self.views.take_warmths() {
            match self.view(Some(&rules)) {
                Ok(view) => warmth.follow(&self.lattice(&view), edit.blocks),
                Err(_) => warmth.start_afresh(),
            }
            self.views.keep(&rules).warmth = warmth;
        }
        result
    }
}
