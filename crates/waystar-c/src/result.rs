//! What a search found.

use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_char};
use std::sync::{Mutex, PoisonError};

use waystar::grid::{Cell, Point};
use waystar::voxel::Voxel;
use waystar::{Reason, Status};
use waystar_request::grid::Smoothed;
use waystar_request::{Verdict, grid, voxel};

use crate::places::{waystar_cell, waystar_point, waystar_voxel};
use crate::pointers::{Out, lend};

#[repr(C)]
pub enum waystar_status {
    WAYSTAR_FOUND = 0,
    /// The path ends as near to the goal as it can.
    WAYSTAR_PARTIAL = 1,
    WAYSTAR_UNREACHABLE = 2,
    /// A limit ended the search, and there may still be a path.
    WAYSTAR_STOPPED = 3,
}

impl waystar_status {
    pub fn of(status: Option<Status>) -> Self {
        match status {
            Some(Status::Found) => Self::WAYSTAR_FOUND,
            Some(Status::Partial) => Self::WAYSTAR_PARTIAL,
            Some(Status::Unreachable) => Self::WAYSTAR_UNREACHABLE,
            _ => Self::WAYSTAR_STOPPED,
        }
    }
}

/// What a search found. It owns the arrays that its calls point to, and outlives its map. An array
/// that it lacks is NULL, with a length of 0.
pub struct waystar_result {
    verdict: Verdict,
    snapped: bool,
    smoothed: Option<Box<Smoothed>>,
    cells: Vec<Cell>,
    links: Vec<usize>,
    pub voxels: Vec<Voxel>,
    pub points: Vec<Point>,
    pub nodes: Vec<u32>,
    pub arcs: Vec<usize>,
}

impl waystar_result {
    /// With no path yet.
    #[inline]
    pub fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            snapped: false,
            smoothed: None,
            cells: vec![],
            links: vec![],
            voxels: vec![],
            points: vec![],
            nodes: vec![],
            arcs: vec![],
        }
    }
}

impl From<grid::Answer> for waystar_result {
    #[inline]
    fn from(grid::Answer { verdict, path, links, snapped, smoothed, .. }: grid::Answer) -> Self {
        Self { cells: path, links: links.into(), snapped, smoothed, ..Self::new(verdict) }
    }
}

impl From<voxel::Answer> for waystar_result {
    fn from(voxel::Answer { verdict, path, links, .. }: voxel::Answer) -> Self {
        Self { voxels: path, links, ..Self::new(verdict) }
    }
}

/// Its name, with a zero at the end, which lasts as long as the program.
pub fn name_of(reason: Option<Reason>) -> *const c_char {
    static NAMES: Mutex<BTreeMap<&str, CString>> = Mutex::new(BTreeMap::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    reason.map(Reason::name).map_or(std::ptr::null(), |name| {
        CStr::as_ptr(names.entry(name).or_insert_with(|| CString::new(name).unwrap_or_default()))
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_result_status(result: Option<&waystar_result>) -> waystar_status {
    waystar_status::of(result.map(|it| it.verdict.status))
}

/// Why there is no whole path: "disconnected", "start-blocked", "budget" and so on, or NULL.
/// The text lasts as long as the program.
#[unsafe(no_mangle)]
extern "C" fn waystar_result_reason(result: Option<&waystar_result>) -> *const c_char {
    name_of(result.and_then(|it| it.verdict.reason))
}

/// INFINITY where there is no path.
#[unsafe(no_mangle)]
extern "C" fn waystar_result_cost(result: Option<&waystar_result>) -> f64 {
    result.and_then(|it| it.verdict.cost).unwrap_or(f64::INFINITY)
}

/// Whether no path is cheaper.
#[unsafe(no_mangle)]
extern "C" fn waystar_result_is_optimal(result: Option<&waystar_result>) -> bool {
    result.is_some_and(|it| it.verdict.optimal)
}

/// Whether an end was moved.
#[unsafe(no_mangle)]
extern "C" fn waystar_result_is_snapped(result: Option<&waystar_result>) -> bool {
    result.is_some_and(|it| it.snapped)
}

#[unsafe(no_mangle)]
extern "C" fn waystar_result_expanded(result: Option<&waystar_result>) -> u64 {
    result.map_or(0, |it| it.verdict.expanded)
}

/// The path on a grid, both ends included.
#[unsafe(no_mangle)]
extern "C" fn waystar_result_cells(
    result: Option<&waystar_result>,
    length: Out<usize>,
) -> *const waystar_cell {
    lend(result.map_or(&[][..], |it| &it.cells), length)
}

/// The path in a volume.
#[unsafe(no_mangle)]
extern "C" fn waystar_result_voxels(
    result: Option<&waystar_result>,
    length: Out<usize>,
) -> *const waystar_voxel {
    lend(result.map_or(&[][..], |it| &it.voxels), length)
}

/// The ends and the bends of a line at any angle.
#[unsafe(no_mangle)]
extern "C" fn waystar_result_points(
    result: Option<&waystar_result>,
    length: Out<usize>,
) -> *const waystar_point {
    lend(result.map_or(&[][..], |it| &it.points), length)
}

/// The path in a graph.
#[unsafe(no_mangle)]
extern "C" fn waystar_result_nodes(
    result: Option<&waystar_result>,
    length: Out<usize>,
) -> *const u32 {
    lend(result.map_or(&[][..], |it| &it.nodes), length)
}

/// The arcs between those nodes, by their numbers.
#[unsafe(no_mangle)]
extern "C" fn waystar_result_arcs(
    result: Option<&waystar_result>,
    length: Out<usize>,
) -> *const usize {
    lend(result.map_or(&[][..], |it| &it.arcs), length)
}

/// The places in the path that a link leads to.
#[unsafe(no_mangle)]
extern "C" fn waystar_result_links(
    result: Option<&waystar_result>,
    length: Out<usize>,
) -> *const usize {
    lend(result.map_or(&[][..], |it| &it.links), length)
}

/// The ends of the straight lines of a path that was smoothed.
#[unsafe(no_mangle)]
extern "C" fn waystar_result_waypoints(
    result: Option<&waystar_result>,
    length: Out<usize>,
) -> *const waystar_cell {
    lend(result.and_then(|it| it.smoothed.as_ref()).map_or(&[][..], |it| &it.waypoints), length)
}

/// The cost along them, or INFINITY.
#[unsafe(no_mangle)]
extern "C" fn waystar_result_smoothed_cost(result: Option<&waystar_result>) -> f64 {
    result.and_then(|it| it.smoothed.as_ref()).map_or(f64::INFINITY, |it| it.cost)
}

#[unsafe(no_mangle)]
extern "C" fn waystar_result_free(result: Option<Box<waystar_result>>) {
    drop(result);
}
