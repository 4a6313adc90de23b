//! A path as a GeoJSON feature, for GIS tools and web maps.

use std::path::Path;

use serde_json::{Value, json};
use waystar_request::Verdict;

use crate::failure::Result;
use crate::files;
use crate::json::Number;

/// What GeoJSON assumes: longitudes and latitudes.
const WGS_84: u32 = 4326;

/// Without a path, the feature has no geometry. `epsg` names the coordinate system, where it is known.
pub fn save(
    file: &Path,
    verdict: &Verdict,
    mut line: Vec<[Number; 2]>,
    epsg: Option<u32>,
) -> Result<()> {
    // A line has at least two places.
    line.extend(line.first().copied().filter(|_| line.len() == 1));
    let mut feature = json!({
        "type": "Feature",
        "geometry": if line.is_empty() { Value::Null } else { json!({"type": "LineString", "coordinates": line}) },
        "properties": {"status": verdict.status.name(), "cost": verdict.cost.map(Number), "optimal": verdict.optimal},
    });
    if let Some(code) = epsg.filter(|&code| code != WGS_84) {
        feature["crs"] = json!({"type": "name", "properties": {"name": format!("urn:ogc:def:crs:EPSG::{code}")}});
    }
    files::write(file, format!("{feature}\n").as_bytes())
}
