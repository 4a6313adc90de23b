//! The volume that a command works on, under the rules of its flags.

use std::path::PathBuf;

use clap::Args;
use waystar::grid::{Format, ReadOptions};
use waystar::voxel::{Agent, Link, Moves, Rules, Volume, Voxel};
use waystar_request::With;
use waystar_request::voxel::Request;

use super::point::{Point, three};
use crate::failure::{Context, Failure, Result};
use crate::grid::level::explain;
use crate::grid::rule_flags::{TerrainFlags, describe_after};
use crate::search_flags::{not_negative, one_of};
use crate::summary::Summary;
use crate::{files, numbers, output};

#[derive(Args)]
pub struct MapFlags {
    /// A .3dmap, a .npy array, or art or tables with a floor after each empty line; - for standard input
    #[arg(help_heading = None)]
    map: PathBuf,

    /// How to read floors of text [default: told from their content]
    #[arg(long, value_name = "NAME", ignore_case = true, help_heading = None)]
    #[arg(value_parser = one_of(&[Format::Ascii, Format::Table], Format::name))]
    format: Option<Format>,

    /// The first line of the first floor is no data
    #[arg(long, help_heading = None)]
    header: bool,

    #[command(flatten)]
    terrain: TerrainFlags,

    /// Steps across faces (6), edges too (18), or corners too (26, the default); 4 and 8 keep to a floor
    #[arg(long, value_name = "N", value_parser = one_of(Moves::ALL, Moves::name), help_heading = "Rules")]
    moves: Option<Moves>,

    /// Stairs, a lift or a portal between two points, at this whole price; repeatable
    #[arg(long, num_args = 3, value_names = ["A", "B", "COST"], allow_hyphen_values = true, help_heading = WORLD)]
    link: Vec<String>,

    /// A link that leads only from A to B; repeatable
    #[arg(long, num_args = 3, value_names = ["A", "B", "COST"], allow_hyphen_values = true, help_heading = WORLD)]
    one_way_link: Vec<String>,

    /// The size of a voxel along x, y and z [default: 1,1,1]
    #[arg(long, value_name = "W,H,D", value_parser = size, allow_hyphen_values = true, help_heading = WORLD)]
    cell_size: Option<[f64; 3]>,
}

const WORLD: &str = "The world";

fn size(text: &str) -> Result<[f64; 3], &'static str> {
    three(text).ok_or("expected three numbers, such as 1,1,2.5")
}

/// The flags that paths and fields share.
#[derive(Args)]
#[command(next_help_heading = "Goals and other units")]
pub struct GoalFlags {
    /// Keep out of this voxel, or those that hold this character; repeatable
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true)]
    avoid: Vec<Point>,

    /// Any voxel within R of a goal will do; the goal itself may be a wall
    #[arg(long, value_name = "R", value_parser = not_negative, allow_negative_numbers = true)]
    within: Option<f64>,
}

impl GoalFlags {
    pub fn request(&self, level: &mut Level) -> Result<Request> {
        Ok(Request {
            avoid: level.voxels("--avoid", &self.avoid)?,
            within: self.within,
            ..Request::default()
        })
    }
}

pub struct Level {
    pub volume: Volume,
    pub path: PathBuf,
}

impl MapFlags {
    pub fn load(&self) -> Result<Level> {
        let options = ReadOptions::new().format(self.format).when(self.header, ReadOptions::header);
        let mut volume =
            Volume::from_bytes_with(&files::read(&self.map)?, &options).in_file(&self.map)?;
        volume.set_rules(self.terrain.over(volume.rules())?.with(self.moves, Rules::moves));
        volume.notes().iter().for_each(output::note);
        self.terrain.note_absent(|terrain| volume.holds(terrain));
        if let Some([width, height, depth]) = self.cell_size {
            volume.set_cell_size(width, height, depth).at("--cell-size")?;
        }
        let mut level = Level { volume, path: self.map.clone() };
        let kinds = [
            ("--link", &self.link, Link::new as fn(Voxel, Voxel, f64) -> _),
            ("--one-way-link", &self.one_way_link, Link::one_way),
        ];
        for (flag, all, link) in kinds {
            for words in all.chunks(3) {
                let place = format!("{flag} {}", words.join(" "));
                let mut end =
                    |word: &str| level.voxel(flag, word.parse().map_err(Failure::new).at(&place)?);
                let cost =
                    words[2].trim().parse().or(Err(Failure::new("a cost is a number, 0 or more")));
                let link = link(end(&words[0])?, end(&words[1])?, cost.at(&place)?);
                level.volume.add_link(link).at(&place)?;
            }
        }
        Ok(level)
    }
}

impl Level {
    /// The voxels that a flag's points stand for. Characters among them become floor.
    pub fn voxels(&mut self, flag: &str, points: &[Point]) -> Result<Vec<Voxel>> {
        let mut voxels = Vec::new();
        for &point in points {
            match point {
                Point::At(voxel) => voxels.push(voxel),
                Point::Holding(mark) => {
                    voxels.extend(
                        self.volume.take_voxels_holding(mark).at(format_args!("{flag} {point}"))?,
                    );
                }
            }
        }
        Ok(voxels)
    }

    /// The voxel of a point that must stand for just one.
    pub fn voxel(&mut self, flag: &str, point: Point) -> Result<Voxel> {
        match self.voxels(flag, &[point])?[..] {
            [only] => Ok(only),
            ref all => Err(Failure::new(format!("{flag} {point}: {} voxels hold it", all.len()))
                .remedy(format!("pick one, as in {flag} {}", all[0]))),
        }
    }

    /// The map as the agent sees it. This is where a terrain that has no cost comes to light.
    pub fn agent(&self) -> Result<Agent<'_>> {
        self.volume.agent(self.volume.rules()).map_err(explain).in_file(&self.path)
    }

    /// A summary of what was read, and of the rules that apply.
    pub fn describe(&self, summary: &mut Summary) {
        let (volume, rules) = (&self.volume, self.volume.rules());
        let mut size = format!("{}×{}×{} voxels", volume.width(), volume.height(), volume.depth());
        if volume.cell_size() != [1.0; 3] {
            size += &format!(" of {}", volume.cell_size().map(numbers::cost).join(" by "));
        }
        summary.fact("map", format!("{}, {size}", files::name(&self.path)));
        if let count @ 1.. = volume.links().count() {
            summary.fact("world", numbers::counted(count as u64, "link", "links"));
        }
        let moves = format!("{} moves", rules.get_moves().unwrap_or(Moves::Corners));
        summary.fact(
            "rules",
            describe_after(vec![moves, format!("diagonal {}", rules.get_diagonal())], rules),
        );
    }
}
