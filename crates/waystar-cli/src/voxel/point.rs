//! Voxels as the command line gives them.

use std::fmt;
use std::str::FromStr;

use waystar::voxel::Voxel;

#[derive(Clone, Copy)]
pub enum Point {
    At(Voxel),
    /// The voxels that hold this character.
    Holding(char),
}

/// Three values with commas between them.
pub fn three<T: FromStr>(text: &str) -> Option<[T; 3]> {
    let parts = text.trim_matches(['(', ')', '[', ']', ' ']).split(',');
    parts.map(|part| part.trim().parse().ok()).collect::<Option<Vec<T>>>()?.try_into().ok()
}

impl FromStr for Point {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let at = || three::<i32>(text).map(|position| Self::At(position.into()));
        let point = text.parse().ok().map(Self::Holding).or_else(at);
        point.ok_or("expected X,Y,Z in whole numbers such as 3,4,0, or one character of the map")
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(voxel) => voxel.fmt(formatter),
            Self::Holding(character) => character.fmt(formatter),
        }
    }
}

/// A few voxels by name, and many by their number.
pub fn list(voxels: &[Voxel]) -> String {
    match voxels.len() {
        ..=3 => Vec::from_iter(voxels.iter().map(Voxel::to_string)).join(" or "),
        count => format!("any of {} voxels", crate::numbers::count(count as u64)),
    }
}
