//! How an agent moves, and what terrain costs it.

use super::Terrain;
use super::manner::Manner;
use crate::Error;
use crate::search::named_choices;

named_choices! {
    /// When a diagonal step is allowed.
    #[derive(Default)]
    pub enum Diagonal as "diagonal rule" {
        /// Both cells beside the step are open.
        #[default]
        NoCorners = "no-corners",
        /// At least one cell beside the step is open.
        CutCorners = "cut-corners",
        /// Even between two walls.
        Always = "always",
        /// Only straight steps are taken.
        Never = "never",
    }
}

named_choices! {
    /// Whose terrain a step pays for.
    #[derive(Default)]
    pub enum Charge as "charge" {
        /// That of the cell which it enters.
        #[default]
        Enter = "enter",
        /// The mean of both cells.
        Mean = "mean",
    }
}

/// The lengths of the steps, which terrain costs multiply.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StepCosts {
    /// Along a row or a column.
    pub straight: f64,
    /// To a cell that touches at a corner.
    pub diagonal: f64,
}

/// A kind of agent. Any number of them can share one grid.
///
/// A value that makes no sense is an error of the first query that uses the rules.
///
/// ```
/// use waystar::grid::{Diagonal, Rules};
///
/// let tank = Rules::new().agent_size(2).cost("forest", 6.0).wall("water");
/// let rook = Rules::new().diagonal(Diagonal::Never);
/// assert_eq!(tank.get_agent_size(), 2);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub(super) diagonal: Diagonal,
    pub(super) steps: StepCosts,
    pub(super) charge: Charge,
    pub(super) agent_size: u32,
    pub(super) agent_radius: f64,
    pub(super) costs: Vec<(Terrain, f64)>,
    pub(super) closes_others: bool,
    pub(crate) manner: Manner,
}

impl Rules {
    /// A one-cell agent that takes steps of 1 and √2, cuts no corners, and pays the usual costs.
    pub const fn new() -> Self {
        Self {
            diagonal: Diagonal::NoCorners,
            steps: StepCosts { straight: 1.0, diagonal: std::f64::consts::SQRT_2 },
            charge: Charge::Enter,
            agent_size: 1,
            agent_radius: 0.0,
            costs: Vec::new(),
            closes_others: false,
            manner: Manner::PLAIN,
        }
    }

    /// Says when a diagonal step is allowed.
    #[must_use]
    pub fn diagonal(mut self, diagonal: Diagonal) -> Self {
        self.diagonal = diagonal;
        self
    }

    /// Gives the lengths of a straight and a diagonal step, such as 10 and 14.
    #[must_use]
    pub fn step_costs(mut self, straight: f64, diagonal: f64) -> Self {
        self.steps = StepCosts { straight, diagonal };
        self
    }

    /// Says whose terrain a step pays for.
    #[must_use]
    pub fn charge(mut self, charge: Charge) -> Self {
        self.charge = charge;
        self
    }

    /// Prices a terrain for this agent, whatever it usually costs. The last word on it counts.
    ///
    /// Here and in [`wall`](Self::wall) and [`open`](Self::open), a name such as `"9-12"` stands for
    /// those whole numbers, unless the map has a terrain of that name. A rule for one number
    /// outranks a range, and a narrower range a wider one.
    ///
    /// ```
    /// use waystar::grid::{Grid, Rules};
    ///
    /// let tiles = Grid::from_costs(3, 1, vec![9.0, 10.0, 12.0])?;
    /// let agent = tiles.agent(&Rules::new().cost(10, 2.0).wall("9-12"))?;
    /// assert_eq!([0, 1, 2].map(|x| agent.cost((x, 0))), [None, Some(2.0), None]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    #[must_use]
    pub fn cost(mut self, terrain: impl Into<Terrain>, cost: f64) -> Self {
        let terrain = terrain.into();
        self.costs.retain(|(known, _)| !known.is_called_as(&terrain));
        self.costs.push((terrain, cost));
        self
    }

    /// Closes a terrain to this agent.
    #[must_use]
    pub fn wall(self, terrain: impl Into<Terrain>) -> Self {
        self.cost(terrain, f64::INFINITY)
    }

    /// Makes a terrain floor, at cost 1, and a wall of every terrain that these rules do not name.
    ///
    /// ```
    /// use waystar::grid::{Grid, Rules};
    ///
    /// let tiles = Grid::from_costs(3, 1, vec![-1.0, 5.0, 17.0])?;
    /// let agent = tiles.agent(&Rules::new().open(-1).cost(17, 3.0))?;
    /// assert_eq!([0, 1, 2].map(|x| agent.cost((x, 0))), [Some(1.0), None, Some(3.0)]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    #[must_use]
    pub fn open(self, terrain: impl Into<Terrain>) -> Self {
        self.cost(terrain, 1.0).closing_others(true)
    }

    /// The agent covers `size`×`size` cells. Its top-left one is its place, and sets its cost.
    #[must_use]
    pub fn agent_size(mut self, size: u32) -> Self {
        self.agent_size = size;
        self
    }

    /// Closes each cell within `radius` of a wall's centre, or that of a cell off the map. The
    /// radius is in the map's units, and cannot be combined with a size.
    #[must_use]
    pub fn agent_radius(mut self, radius: f64) -> Self {
        self.agent_radius = radius;
        self
    }

    /// See [`diagonal`](Self::diagonal).
    pub fn get_diagonal(&self) -> Diagonal {
        self.diagonal
    }

    /// See [`step_costs`](Self::step_costs).
    pub fn get_step_costs(&self) -> StepCosts {
        self.steps
    }

    /// See [`charge`](Self::charge).
    pub fn get_charge(&self) -> Charge {
        self.charge
    }

    /// See [`agent_size`](Self::agent_size).
    pub fn get_agent_size(&self) -> u32 {
        self.agent_size
    }

    /// See [`agent_radius`](Self::agent_radius).
    pub fn get_agent_radius(&self) -> f64 {
        self.agent_radius
    }

    /// Each terrain that the rules price, with its cost; that of a wall is infinite.
    pub fn terrain_costs(&self) -> impl Iterator<Item = (Terrain, f64)> + '_ {
        self.costs.iter().copied()
    }

    /// Whether every terrain that the rules do not name is a wall, as after [`open`](Self::open).
    pub fn closes_other_terrains(&self) -> bool {
        self.closes_others
    }

    pub(crate) fn closing_others(self, closes_others: bool) -> Self {
        Self { closes_others, ..self }
    }

    /// Whether some rule may speak of more than one terrain.
    pub(crate) fn has_bulk_rules(&self) -> bool {
        self.closes_others || self.costs.iter().any(|(terrain, _)| terrain.as_range().is_some())
    }

    /// What the rules say of this very terrain.
    pub(crate) fn stated_cost(&self, terrain: &Terrain) -> Option<f64> {
        self.costs.iter().find(|(known, _)| known.is_called_as(terrain)).map(|&(_, cost)| cost)
    }

    /// Takes a list that names no terrain twice, without looking through it for each entry.
    pub(crate) fn with_distinct_costs(self, costs: Vec<(Terrain, f64)>) -> Self {
        Self { costs, ..self }
    }

    /// Finds now the value that makes no sense, which the first query would otherwise report.
    ///
    /// ```
    /// assert!(waystar::grid::Rules::new().cost("road", 0.0).validate().is_err());
    /// ```
    pub fn validate(&self) -> Result<(), Error> {
        let StepCosts { straight, diagonal } = self.steps;
        if !(is_usable_cost(straight) && is_usable_cost(diagonal)) {
            return Err(Error::invalid(format!(
                "the step costs are {straight:?} and {diagonal:?}; both must be {USABLE_COSTS}"
            )));
        }
        for &(terrain, cost) in &self.costs {
            terrain.validate()?;
            if !(is_usable_cost(cost) || cost == f64::INFINITY) {
                let message =
                    format!("the cost of {terrain} is {cost:?}; it must be {USABLE_COSTS}");
                return Err(Error::invalid(message).about(terrain.to_string()));
            }
        }
        self.manner.validate()?;
        let radius = self.agent_radius;
        match self.agent_size {
            0 => Err(Error::invalid("the agent's size is 0; it must be 1 or more")),
            _ if !(radius.is_finite() && radius >= 0.0) => Err(Error::invalid(format!(
                "the agent's radius is {radius}; it must be a finite number, 0 or more"
            ))),
            2.. if radius > 0.0 => Err(Error::invalid("an agent has a size or a radius, not both")),
            _ => Ok(()),
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new()
    }
}

pub(crate) const USABLE_COSTS: &str = "above 0 (from 1e-90 to 1e90)";

/// A step is a length times a terrain cost times a cell's size. Within this range no such product,
/// and no sum of them along a path, can leave the range of `f64`.
pub(crate) fn is_usable_cost(cost: f64) -> bool {
    (1e-90..=1e90).contains(&cost)
}
