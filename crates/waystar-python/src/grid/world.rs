//! A grid's links, barriers, heights and hexagons.

use std::path::PathBuf;

use numpy::{Element, IntoPyArray, PyArray1, PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;
use waystar::grid::{Cell, Grid, Hex, Link, Tiling};
use waystar_request::With;

use super::points::{array, pair, point, points};
use super::{NativeGrid, Object, Pair, fields};
use crate::errors::{Result, in_file, invalid};

/// The values of a contiguous array of the grid's shape.
fn rows<'a, T: Element>(
    grid: &Grid,
    array: &'a PyReadonlyArray2<'_, T>,
    what: &str,
) -> Result<&'a [T]> {
    let (own, given) = (<(usize, usize)>::from(fields::shape(grid)), array.as_array().dim());
    if own != given {
        return Err(invalid(format!(
            "the {what} must have the grid's shape {own:?}, not {given:?}"
        )));
    }
    Ok(array.as_slice().map_err(PyErr::from)?)
}

pub fn set_exits(grid: &mut Grid, exits: &PyReadonlyArray2<'_, u8>) -> Result {
    Ok(grid.set_exits(rows(grid, exits, "exits")?)?)
}

pub fn set_elevation(grid: &mut Grid, heights: &PyReadonlyArray2<'_, f64>) -> Result {
    Ok(grid.set_elevation(rows(grid, heights, "heights")?)?)
}

/// The two cells, the cost, whether it is one-way, and its kind.
type Fields = (Pair, Pair, f64, bool, Option<String>);

fn fields_of(link: Link) -> Fields {
    let [from, to] = link.ends().map(pair);
    (from, to, link.cost(), link.is_one_way(), link.kind().map(str::to_owned))
}

/// Where pixels are measured.
#[derive(Clone, Copy)]
enum Plane {
    Level(Tiling),
    Hexagons(Hex, f64),
}

/// The part of a [`NativeGrid`] that is about its world.
#[pyclass(frozen, module = "waystar._waystar")]
pub struct NativeWorld(pub Py<NativeGrid>);

impl NativeWorld {
    fn read<T>(&self, read: impl FnOnce(&Grid) -> T) -> T {
        read(&self.0.get().grid.snapshot())
    }

    fn edit<T>(&self, change: impl FnOnce(&mut Grid) -> T) -> T {
        self.0.get().grid.edit(change)
    }

    fn ends(&self, one: &Object<'_>, other: &Object<'_>) -> Result<[Cell; 2]> {
        self.read(|grid| Ok([point(grid, one, "cell")?, point(grid, other, "cell")?]))
    }

    fn plane(&self, spacing: Option<f64>) -> Result<Plane> {
        match (spacing, self.read(|grid| grid.tiling().copied())) {
            (Some(spacing), _) if spacing > 0.0 => Ok(Plane::Hexagons(self.layout()?, spacing)),
            (None, Some(tiling)) => Ok(Plane::Level(tiling)),
            _ => Err(invalid(
                "only a Tiled or LDtk level has pixels of its own; hexagons need a spacing above 0",
            )),
        }
    }

    fn layout(&self) -> Result<Hex> {
        self.read(Grid::hex)
            .ok_or_else(|| invalid("this grid's cells are no hexagons; make it with hex="))
    }
}

#[pymethods]
impl NativeWorld {
    fn hex(&self) -> Option<&'static str> {
        self.read(|grid| Some(grid.hex()?.name()))
    }

    fn wrap(&self) -> Option<&'static str> {
        self.read(|grid| Some(grid.wrap()?.name()))
    }

    fn add_link(
        &self,
        start: &Object<'_>,
        end: &Object<'_>,
        cost: f64,
        one_way: bool,
        kind: Option<&str>,
    ) -> Result {
        let [from, to] = self.ends(start, end)?;
        let link = if one_way { Link::one_way(from, to, cost) } else { Link::new(from, to, cost) };
        Ok(self.edit(|grid| grid.add_link(link.with(kind, Link::of_kind)))?)
    }

    fn remove_links(&self, one: &Object<'_>, other: &Object<'_>) -> Result<Vec<Fields>> {
        let [one, other] = self.ends(one, other)?;
        Ok(self.edit(|grid| grid.remove_links(one, other))?.into_iter().map(fields_of).collect())
    }

    fn links(&self) -> Vec<Fields> {
        self.read(|grid| grid.links().map(fields_of).collect())
    }

    /// Adds a barrier or a one-way step, or with `None` removes one.
    fn bar(&self, one: &Object<'_>, other: &Object<'_>, one_way: Option<bool>) -> Result {
        let [one, other] = self.ends(one, other)?;
        let barred = self.edit(|grid| match one_way {
            Some(false) => grid.add_barrier(one, other),
            Some(true) => grid.add_one_way(one, other),
            None => grid.remove_barrier(one, other),
        });
        // The library would name them by column and row.
        barred.map_err(|_| invalid(format!("{:?} and {:?} share no side", pair(one), pair(other))))
    }

    fn set_exits(&self, exits: PyReadonlyArray2<'_, u8>) -> Result {
        self.edit(|grid| set_exits(grid, &exits))
    }

    fn exits<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u8>> {
        self.read(Grid::exits).into_pyarray(py)
    }

    fn set_elevation(&self, heights: PyReadonlyArray2<'_, f64>) -> Result {
        self.edit(|grid| set_elevation(grid, &heights))
    }

    fn set_elevation_at(&self, cell: &Object<'_>, height: f64) -> Result {
        let [cell, _] = self.ends(cell, cell)?;
        Ok(self.edit(|grid| grid.set_elevation_at(cell, height))?)
    }

    fn elevation<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyArray1<f64>>> {
        self.read(Grid::elevation).map(|heights| heights.into_pyarray(py))
    }

    fn set_occupancy(&self, cells: &Object<'_>, occupancy: Vec<i8>) -> Result {
        let cells = self.read(|grid| points(grid, cells, "cell"))?;
        Ok(self.edit(|grid| grid.set_occupancy(cells.into_iter().zip(occupancy)))?)
    }

    fn to_axial(&self, cells: &Object<'_>) -> Result<Vec<[i32; 2]>> {
        let (hex, cells) = (self.layout()?, self.read(|grid| points(grid, cells, "cell"))?);
        Ok(cells.into_iter().map(|cell| hex.to_axial(cell)).collect())
    }

    fn to_pixels(&self, cells: &Object<'_>, spacing: Option<f64>) -> Result<Vec<[f64; 2]>> {
        let (plane, cells) = (self.plane(spacing)?, self.read(|grid| points(grid, cells, "cell"))?);
        let pixel = |cell| match plane {
            Plane::Level(tiling) => tiling.to_pixel(cell),
            Plane::Hexagons(hex, spacing) => hex.to_pixel(cell, spacing),
        };
        Ok(cells.into_iter().map(pixel).collect())
    }

    fn at_axial<'py>(
        &self,
        py: Python<'py>,
        axial: Vec<[i32; 2]>,
    ) -> Result<Bound<'py, PyArray2<i32>>> {
        let hex = self.layout()?;
        Ok(array(py, &Vec::from_iter(axial.into_iter().map(|at| hex.from_axial(at)))))
    }

    fn at_pixels<'py>(
        &self,
        py: Python<'py>,
        pixels: Vec<[f64; 2]>,
        spacing: Option<f64>,
    ) -> Result<Bound<'py, PyArray2<i32>>> {
        let plane = self.plane(spacing)?;
        let cell = |pixel| match plane {
            Plane::Level(tiling) => tiling.to_cell(pixel),
            Plane::Hexagons(hex, spacing) => hex.from_pixel(pixel, spacing),
        };
        Ok(array(py, &Vec::from_iter(pixels.into_iter().map(cell))))
    }

    fn epsg(&self) -> Option<u32> {
        self.read(Grid::epsg)
    }

    fn save_raster(&self, path: PathBuf, values: PyReadonlyArray2<'_, f64>) -> Result {
        self.read(|grid| {
            let values = rows(grid, &values, "values")?;
            let value =
                |Cell { x, y }| Some(values[y as usize * grid.width() as usize + x as usize]);
            grid.save_raster(&path, value).map_err(in_file(&path))
        })
    }
}
