//! The rules for what terrain alone does not say: turns, slopes, nearness to walls, and kinds of link.

use std::sync::Arc;

use super::rules::{USABLE_COSTS, is_usable_cost};
use super::{Link, Rules, Terrain};
use crate::Error;
use crate::search::named_choices;

/// The one [feature](Manner::feature) that straight lines can honour, and so the last.
pub(super) const CLEARANCE: &str = "clearance";
/// How steeply Tobler's speed falls off, and the slope at which it is highest.
const TOBLER_FALL: f64 = 3.5;
const TOBLER_BEST: f64 = -0.05;
/// With a larger factor, a sum of steps could overflow. No agent would take one anyway.
const LARGEST_FACTOR: f64 = 1e20;

named_choices! {
    /// The steps of an agent in a [`Volume`](crate::voxel::Volume), named by their number.
    pub enum Moves as "number of moves" {
        /// To the voxels of the same floor that share a face.
        FloorFaces = "4",
        /// To the voxels that share a face.
        Faces = "6",
        /// To the voxels of the same floor that share a face or an edge.
        FloorEdges = "8",
        /// To the voxels that share a face or an edge.
        Edges = "18",
        /// To the voxels that share a face, an edge or a corner.
        Corners = "26",
    }
}

/// What a step's slope multiplies its length and terrain by. A slope is the rise over the distance
/// between two centres, and is negative downhill.
#[derive(Clone, Debug, PartialEq)]
pub struct SlopeCost(Option<Arc<[[f64; 2]]>>);

impl SlopeCost {
    /// Tobler's hiking function as a time: exp(3.5·(|slope + 0.05| − 0.05)), which is 1 on the flat.
    pub const TOBLER: Self = Self(None);

    /// A table of slopes, in rising order, each with its factor. Between two rows the factor lies on
    /// the straight line that joins them. A slope outside the table is closed.
    ///
    /// ```
    /// let cart = waystar::grid::SlopeCost::table([(-0.2, 2.0), (0.0, 1.0), (0.1, 5.0)]);
    /// assert_eq!([0.05, 0.2].map(|slope| cart.factor(slope)), [3.0, f64::INFINITY]);
    /// ```
    pub fn table(rows: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self(Some(rows.into_iter().map(Into::into).collect()))
    }

    /// The rows of a [`table`](Self::table).
    pub fn rows(&self) -> Option<Vec<(f64, f64)>> {
        Some(self.0.as_ref()?.iter().map(|&row| row.into()).collect())
    }

    /// The factor of a slope, which is infinite where that is closed.
    #[inline]
    pub fn factor(&self, slope: f64) -> f64 {
        let Some(rows) = &self.0 else {
            let steepness = (slope - TOBLER_BEST).abs() + TOBLER_BEST;
            return (TOBLER_FALL * steepness).exp().min(LARGEST_FACTOR);
        };
        match rows.split_at(rows.partition_point(|row| row[0] < slope)) {
            (_, &[[at, factor], ..]) if at == slope => factor,
            (&[.., [low, before]], &[[high, after], ..]) => {
                let share = (slope - low) / (high - low);
                (before + (after - before) * share).max(before.min(after))
            }
            _ => f64::INFINITY,
        }
    }

    pub(crate) fn least_factor(&self) -> f64 {
        let Some(rows) = &self.0 else { return self.factor(TOBLER_BEST) };
        rows.iter().map(|row| row[1]).fold(f64::INFINITY, f64::min)
    }

    fn validate(&self) -> Result<(), Error> {
        let Some(rows) = &self.0 else { return Ok(()) };
        let fault = match rows
            .iter()
            .find(|row| !(1.0 / LARGEST_FACTOR..=LARGEST_FACTOR).contains(&row[1]))
        {
            Some([slope, factor]) => format!(
                "the factor of the slope {slope} is {factor}; it must be from 1e-20 to 1e20"
            ),
            None if rows.len() < 2 => "a table of slopes needs at least two rows".into(),
            None if rows
                .is_sorted_by(|low, high| low[0] < high[0] && (high[0] - low[0]).is_finite()) =>
            {
                return Ok(());
            }
            None => "the slopes of a table must be finite, and each above the last".into(),
        };
        Err(Error::invalid(fault))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Manner {
    pub turn_cost: f64,
    pub max_slope: f64,
    pub climb_cost: [f64; 2],
    pub slope_cost: Option<SlopeCost>,
    /// The range and the extra cost.
    pub clearance: [f64; 2],
    pub closed_links: Vec<Terrain>,
    pub moves: Option<Moves>,
}

impl Manner {
    pub(crate) const PLAIN: Self = Self {
        turn_cost: 0.0,
        max_slope: f64::INFINITY,
        climb_cost: [0.0; 2],
        slope_cost: None,
        clearance: [0.0; 2],
        closed_links: Vec::new(),
        moves: None,
    };

    pub(crate) fn allows(&self, link: &Link) -> bool {
        link.kind.is_none_or(|kind| !self.closed_links.contains(&kind))
    }

    /// Whether some steps may be too steep to take.
    pub(crate) fn closes_slopes(&self) -> bool {
        self.max_slope < f64::INFINITY || self.slope_cost.as_ref().is_some_and(|it| it.0.is_some())
    }

    pub(crate) fn minds_slopes(&self) -> bool {
        self.closes_slopes() || self.slope_cost.is_some() || self.climb_cost != [0.0; 2]
    }

    pub(crate) fn has_clearance(&self) -> bool {
        !self.clearance.contains(&0.0)
    }

    /// The first of these rules that changes a step, for messages.
    pub(crate) fn feature(&self) -> Option<&'static str> {
        let features = [
            (self.turn_cost > 0.0, "a turn cost"),
            (self.minds_slopes(), "slopes"),
            (self.has_clearance(), CLEARANCE),
        ];
        features.into_iter().find_map(|(is_there, name)| is_there.then_some(name))
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        let ([up, down], [range, extra]) = (self.climb_cost, self.clearance);
        let amounts = [
            ("turn cost", self.turn_cost),
            ("cost of climbing", up),
            ("cost of descending", down),
            ("range of the clearance", range),
        ];
        let is_unusable = |&(_, amount): &(_, f64)| amount != 0.0 && !is_usable_cost(amount);
        let fault = match amounts.into_iter().find(is_unusable) {
            Some((name, amount)) => {
                format!("the {name} is {amount:?}; it must be 0, or {USABLE_COSTS}")
            }
            None if !(0.0..=LARGEST_FACTOR).contains(&extra) => {
                format!("the cost of the clearance is {extra:?}; it must be from 0 to 1e20")
            }
            None if self.max_slope.is_nan() || self.max_slope < 0.0 => {
                format!("the steepest slope is {}; it must be 0 or more", self.max_slope)
            }
            None => {
                self.closed_links.iter().try_for_each(Terrain::validate)?;
                return self.slope_cost.iter().try_for_each(SlopeCost::validate);
            }
        };
        Err(Error::invalid(fault))
    }
}

impl Rules {
    /// Adds this much whenever a step's direction differs from that of the step before it. A link keeps
    /// the direction.
    ///
    /// ```
    /// use waystar::grid::{Diagonal, Grid, Rules};
    ///
    /// let (grid, robot) = (Grid::new(4, 4)?, Rules::new().diagonal(Diagonal::Never).turn_cost(0.5));
    /// assert_eq!(grid.query((0, 0), (3, 3)).rules(&robot).run()?.cost(), Some(6.5));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    #[must_use]
    pub fn turn_cost(mut self, cost: f64) -> Self {
        self.manner.turn_cost = cost;
        self
    }

    /// Closes each step that is steeper than this, up or down. Like the other rules about slopes, it
    /// needs a grid with [heights](super::Grid::set_elevation).
    #[must_use]
    pub fn max_slope(mut self, slope: f64) -> Self {
        self.manner.max_slope = slope;
        self
    }

    /// Adds `up` for each unit of height that a step gains, and `down` for each that it loses.
    #[must_use]
    pub fn climb_cost(mut self, up: f64, down: f64) -> Self {
        self.manner.climb_cost = [up, down];
        self
    }

    /// Multiplies each step's length and terrain by a factor for its slope.
    #[must_use]
    pub fn slope_cost(mut self, cost: impl Into<Option<SlopeCost>>) -> Self {
        self.manner.slope_cost = cost.into();
        self
    }

    /// Keeps the agent away from walls. Where the nearest one is d < `range` away, measured as for
    /// [`agent_radius`](Self::agent_radius), terrain costs 1 + `cost`·(1 − d/`range`) times as much.
    ///
    /// ```
    /// use waystar::grid::{Cell, Grid, Rules};
    ///
    /// let (hall, careful) = (Grid::new(20, 5)?, Rules::new().clearance(3.0, 4.0));
    /// let outcome = hall.query((0, 0), (19, 0)).rules(&careful).run()?;
    /// assert!(outcome.best_path().contains(&Cell::new(10, 2)));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    #[must_use]
    pub fn clearance(mut self, range: f64, cost: f64) -> Self {
        self.manner.clearance = [range, cost];
        self
    }

    /// Closes the links [of a kind](super::Link::of_kind) to this agent.
    #[must_use]
    pub fn without_links(mut self, kind: &str) -> Self {
        let (closed, kind) = (&mut self.manner.closed_links, Terrain::named(kind));
        closed.extend((!closed.contains(&kind)).then_some(kind));
        self
    }

    /// Says which steps the agent takes in a [`Volume`](crate::voxel::Volume); 26 unless this is called.
    /// A flat grid refuses it.
    #[must_use]
    pub fn moves(mut self, moves: impl Into<Option<Moves>>) -> Self {
        self.manner.moves = moves.into();
        self
    }

    /// See [`moves`](Self::moves).
    pub fn get_moves(&self) -> Option<Moves> {
        self.manner.moves
    }

    /// See [`turn_cost`](Self::turn_cost).
    pub fn get_turn_cost(&self) -> f64 {
        self.manner.turn_cost
    }

    /// See [`max_slope`](Self::max_slope). It is infinite unless it was set.
    pub fn get_max_slope(&self) -> f64 {
        self.manner.max_slope
    }

    /// See [`climb_cost`](Self::climb_cost): up, and then down.
    pub fn get_climb_cost(&self) -> [f64; 2] {
        self.manner.climb_cost
    }

    /// See [`slope_cost`](Self::slope_cost).
    pub fn get_slope_cost(&self) -> Option<&SlopeCost> {
        self.manner.slope_cost.as_ref()
    }

    /// See [`clearance`](Self::clearance): the range, and then the cost.
    pub fn get_clearance(&self) -> [f64; 2] {
        self.manner.clearance
    }

    /// The kinds of link that are [closed](Self::without_links).
    pub fn closed_links(&self) -> impl Iterator<Item = &str> {
        self.manner.closed_links.iter().filter_map(Terrain::name)
    }
}
