//! What every front end does before an edit.

use waystar::grid::{Rules, Terrain};

/// Where 0 is floor only because of what else the map holds: the rules in which no edit ends that.
pub fn settled_zero(rules: &Rules, cost_of: impl FnOnce(Terrain) -> Option<f64>) -> Option<Rules> {
    let zero = Terrain::number(0.0);
    let has_rule = rules.terrain_costs().any(|(terrain, _)| terrain == zero);
    (!has_rule && cost_of(zero) == Some(1.0)).then(|| rules.clone().cost(zero, 1.0))
}
