//! A result in a volume, drawn as its floors side by side.

use std::io::Write;

use waystar::grid::{Cell, Grid};
use waystar::voxel::{Agent, Field, Volume, Voxel};

use crate::failure::Result;
use crate::grid::draw::{self, Heat, Scene};
use crate::output::FAINT;
use crate::picture::ImageFile;

/// Of more floors than this, the terminal and a picture show an even choice.
const MOST_FLOORS: [usize; 2] = [6, 64];

pub struct Drawing<'a> {
    pub volume: &'a Volume,
    pub agent: &'a Agent<'a>,
    pub starts: &'a [Voxel],
    pub goals: &'a [Voxel],
    pub avoided: &'a [Voxel],
    pub path: &'a [Voxel],
    pub links: &'a [usize],
    /// With its lowest and its highest cost.
    pub field: Option<(&'a Field, [f64; 2])>,
    /// Those that matter, in order.
    pub floors: Vec<i32>,
}

/// What lies on one floor.
#[derive(Default)]
struct Marks {
    path: Vec<Cell>,
    links: Vec<usize>,
    gaps: Vec<usize>,
    stairs: Vec<Cell>,
}

fn on_floor(voxels: &[Voxel], z: i32) -> Vec<Cell> {
    voxels.iter().filter(|voxel| voxel.z == z).map(|voxel| Cell::new(voxel.x, voxel.y)).collect()
}

/// The floors of some voxels, each once and in order.
pub fn floors_of(voxels: impl Iterator<Item = Voxel>) -> Vec<i32> {
    Vec::from_iter(std::collections::BTreeSet::from_iter(voxels.map(|voxel| voxel.z)))
}

impl Drawing<'_> {
    pub fn text(&self, out: &mut impl Write) -> Result<()> {
        self.with_scenes(MOST_FLOORS[0], |floors| Ok(draw::text_of_floors(out, floors)?))?;
        if self.floors.len() > MOST_FLOORS[0] {
            writeln!(
                out,
                "{FAINT}{} of {} floors; --image shows more{FAINT:#}",
                MOST_FLOORS[0],
                self.floors.len()
            )?;
        }
        Ok(())
    }

    pub fn save(&self, file: &ImageFile) -> Result<()> {
        self.with_scenes(MOST_FLOORS[1], |floors| draw::picture_of_floors(floors).save(file))
    }

    fn marks(&self, z: i32) -> Marks {
        let ends = Vec::from_iter(self.volume.links().flat_map(|link| link.ends()));
        let mut marks = Marks { stairs: on_floor(&ends, z), ..Marks::default() };
        for (index, voxel) in self.path.iter().enumerate().filter(|(_, voxel)| voxel.z == z) {
            if index > 0 && self.path[index - 1].z != z {
                marks.gaps.push(marks.path.len());
            } else if self.links.contains(&index) {
                marks.links.push(marks.path.len());
            }
            marks.path.push(Cell::new(voxel.x, voxel.y));
        }
        marks
    }

    fn with_scenes(
        &self,
        most: usize,
        draw: impl FnOnce(&[(i32, Scene)]) -> Result<()>,
    ) -> Result<()> {
        let (all, shown) = (self.floors.len(), self.floors.len().min(most));
        let floors = Vec::from_iter(
            (0..shown).map(|index| self.floors[index * (all - 1) / (shown - 1).max(1)]),
        );
        let grids: Vec<Grid> =
            floors.iter().map(|&z| self.agent.floor(z)).collect::<Result<_, _>>()?;
        let agents: Vec<_> =
            grids.iter().map(|grid| grid.agent(grid.rules())).collect::<Result<_, _>>()?;
        let marks = Vec::from_iter(floors.iter().map(|&z| {
            let field = self.field.map(|(field, _)| field);
            let cost = move |Cell { x, y }| field?.cost((x, y, z));
            let next_step = move |Cell { x, y }| on_floor(&[field?.next_step((x, y, z))?], z).pop();
            (
                self.marks(z),
                [self.starts, self.goals, self.avoided].map(|it| on_floor(it, z)),
                cost,
                next_step,
            )
        }));
        let heats =
            Vec::from_iter(grids.iter().zip(&marks).map(|(grid, (.., cost, next_step))| {
                let mut heat = Heat::of(grid, cost, next_step);
                [heat.least, heat.dearest] = self.field?.1;
                Some(heat)
            }));
        let scene = |index: usize| {
            let (Marks { path, links, gaps, stairs }, [starts, goals, avoided], ..) = &marks[index];
            let (heat, bare) = (heats[index].as_ref(), Scene::new(&grids[index], &agents[index]));
            (
                floors[index],
                Scene { starts, goals, avoided, path, links, gaps, stairs, heat, ..bare },
            )
        };
        draw(&Vec::from_iter((0..shown).map(scene)))
    }
}
