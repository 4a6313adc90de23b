//! Volumes. Python has checked their points, and gives them as (floor, row, column).

mod live;

use std::path::PathBuf;

use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray3, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList};
use waystar::Options;
use waystar::voxel::{Agent, Link, Terrain, Volume, Voxel};
use waystar_request::voxel::{Answer, Request};
use waystar_request::{With, settled_zero};

use crate::errors::{Result, in_file, invalid, remedy};
use crate::grid::{batch, rules, values};
use crate::interrupt::{INTERRUPTIBLE, on_this_thread, on_workers};
use crate::keywords::Keywords;
use crate::outcome::{self, trace_list};
use crate::shared::Shared;
use crate::{agents, arrays, matrix};
pub use live::{NativeVolumeField, NativeVolumeSearch};

type Dict<'py> = Bound<'py, PyDict>;
type Table<'py> = PyReadonlyArray2<'py, i64>;
type Triple = (i32, i32, i32);
type LinkFields = (Triple, Triple, f64, bool, Option<String>);
/// What Python makes a result of: the common fields, the path, its links and the trace.
type Report<'py> = (outcome::Fields, Bound<'py, PyArray2<i32>>, Vec<usize>, Option<Py<PyList>>);

fn voxel((z, y, x): Triple) -> Voxel {
    Voxel { x, y, z }
}

fn triple(Voxel { x, y, z }: Voxel) -> Triple {
    (z, y, x)
}

fn voxels(table: &Table<'_>) -> Vec<Voxel> {
    table
        .as_array()
        .outer_iter()
        .map(|at| voxel((at[0] as i32, at[1] as i32, at[2] as i32)))
        .collect()
}

fn array<'py>(py: Python<'py>, voxels: &[Voxel]) -> Bound<'py, PyArray2<i32>> {
    Array2::from(Vec::from_iter(voxels.iter().map(|at| [at.z, at.y, at.x]))).into_pyarray(py)
}

fn report(py: Python<'_>, Answer { verdict, path, links, trace }: Answer) -> Result<Report<'_>> {
    let trace = trace.map(|trace| trace_list(py, &trace, |&at| triple(at).into_bound_py_any(py)));
    Ok((outcome::fields(verdict), array(py, &path), links, trace.transpose()?))
}

fn link_fields(link: Link<Voxel>) -> LinkFields {
    let [from, to] = link.ends().map(triple);
    (from, to, link.cost(), link.is_one_way(), link.kind().map(String::from))
}

fn request(volume: &Volume, keywords: &Dict<'_>) -> Result<Request> {
    let mut keywords = Keywords::new(keywords);
    let request = Request {
        rules: Some(rules::read(volume.rules(), &mut keywords)?),
        options: keywords.options()?,
        avoid: keywords.take("avoid", "points")?.map(|table| voxels(&table)).unwrap_or_default(),
        within: keywords.number("within")?,
        nearest: keywords.flag("nearest")?,
        trace: keywords.flag("trace")?,
    };
    keywords.finish().map(|()| request)
}

fn agent<'a>(volume: &'a Volume, keywords: &Dict<'_>) -> Result<Agent<'a>> {
    let mut keywords = Keywords::new(keywords);
    let rules = rules::read(volume.rules(), &mut keywords)?;
    keywords.finish()?;
    Ok(volume.agent(&rules)?)
}

/// An array of the volume's shape, with inf where there is no cost.
fn costs<'py>(
    py: Python<'py>,
    volume: &Volume,
    cost: impl Fn(Voxel) -> Option<f64> + Sync,
) -> Result<Bound<'py, PyArray3<f64>>> {
    arrays::make(
        py,
        [volume.depth(), volume.height(), volume.width()].map(|side| side as usize),
        |mut costs| {
            for ((z, y, x), slot) in costs.indexed_iter_mut() {
                *slot = cost(Voxel::new(x as i32, y as i32, z as i32)).unwrap_or(f64::INFINITY);
            }
        },
    )
}

#[pyclass(frozen, module = "waystar._waystar")]
pub struct NativeVolume(Shared<Volume>);

impl NativeVolume {
    /// Applies the keywords, and refuses a terrain that they leave unsettled.
    fn new(mut volume: Volume, keywords: &Dict<'_>) -> Result<Self> {
        let (py, mut keywords) = (keywords.py(), Keywords::new(keywords));
        volume.set_rules(rules::read(volume.rules(), &mut keywords)?);
        if let Some([width, height, depth]) =
            keywords.take::<[f64; 3]>("cell_size", "three numbers")?
        {
            volume.set_cell_size(width, height, depth)?;
        }
        keywords.finish()?;
        py.detach(|| volume.agent(volume.rules()).map(drop))?;
        Ok(Self(Shared::new(volume)))
    }

    /// Makes a `change` that writes these terrains, if all of them have a cost.
    fn edit(
        &self,
        mut terrains: impl Iterator<Item = Terrain>,
        change: impl FnOnce(&mut Volume) -> Result,
    ) -> Result {
        self.0.edit(|volume| {
            if let Some(rules) = settled_zero(volume.rules(), |zero| volume.cost_of(zero)) {
                volume.set_rules(rules);
            }
            let mut last = None;
            match terrains.find(|&it| last.replace(it) != Some(it) && volume.cost_of(it).is_none())
            {
                Some(terrain) => {
                    Err(invalid(format!("{terrain} has no cost; {}", remedy(&terrain.to_string()))))
                }
                None => change(volume),
            }
        })
    }
}

#[pymethods]
impl NativeVolume {
    /// From blocks of rows as `float64`, so that the caller's array is never converted whole.
    #[staticmethod]
    fn from_blocks(
        shape: (u32, u32, u32),
        blocks: &Bound<'_, PyAny>,
        keywords: &Dict<'_>,
    ) -> Result<Self> {
        let ((depth, height, width), mut costs) = (shape, Vec::new());
        let room = (depth as usize * height as usize + 3) * (width as usize + 1);
        costs.try_reserve_exact(room).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
        for block in blocks.try_iter()? {
            costs.extend(block?.extract::<PyReadonlyArray2<f64>>()?.as_array());
        }
        Self::new(blocks.py().detach(|| Volume::from_costs(width, height, depth, costs))?, keywords)
    }

    #[staticmethod]
    fn from_palette(
        shape: (u32, u32, u32),
        values: Vec<f64>,
        indices: PyReadonlyArray1<'_, u8>,
        keywords: &Dict<'_>,
    ) -> Result<Self> {
        let (palette, indices) =
            (Vec::from_iter(values.into_iter().map(Terrain::number)), indices.as_slice());
        Self::new(
            Volume::from_palette(
                shape.2,
                shape.1,
                shape.0,
                &palette,
                indices.map_err(PyErr::from)?,
            )?,
            keywords,
        )
    }

    #[staticmethod]
    fn load(path: PathBuf, keywords: &Dict<'_>) -> Result<Self> {
        Self::new(keywords.py().detach(|| Volume::load(&path)).map_err(in_file(&path))?, keywords)
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: &[u8]) -> Result<Self> {
        Self::new(py.detach(|| Volume::from_bytes(data))?, &PyDict::new(py))
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &py.detach(|| self.0.snapshot().to_bytes()))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> Result {
        py.detach(|| self.0.snapshot().save(&path)).map_err(in_file(&path))
    }

    fn copy(&self, keywords: &Dict<'_>) -> Result<Self> {
        Self::new(Volume::clone(&self.0.snapshot()), keywords)
    }

    fn shape(&self) -> (u32, u32, u32) {
        let volume = self.0.snapshot();
        (volume.depth(), volume.height(), volume.width())
    }

    fn cell_size(&self) -> (f64, f64, f64) {
        self.0.snapshot().cell_size().into()
    }

    /// The start, the goals and the notes of its file.
    fn marks(&self) -> (Option<Triple>, Vec<Triple>, Vec<String>) {
        let volume = self.0.snapshot();
        (
            volume.start().map(triple),
            volume.goals().into_iter().map(triple).collect(),
            volume.notes().to_vec(),
        )
    }

    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Dict<'py>> {
        rules::write(py, self.0.snapshot().rules())
    }

    fn is_prepared(&self) -> bool {
        self.0.snapshot().index().is_some()
    }

    fn prepare(&self, py: Python<'_>, budget: Option<u64>) -> Result {
        on_workers(py, Some(1), |stop| {
            Ok(self.0.improve(|volume| match budget {
                Some(bytes) => volume.prepare_within(bytes, &stop.monitor()),
                None => volume.prepare_with(&stop.monitor()),
            })?)
        })
    }

    fn warm_up(&self, keywords: &Dict<'_>) -> Result {
        let (py, mut keywords) = (keywords.py(), Keywords::new(keywords));
        let rules = rules::read(self.0.snapshot().rules(), &mut keywords)?;
        let options =
            INTERRUPTIBLE.clone().with(keywords.count("max_memory")?, Options::max_memory);
        let queries = keywords.count("queries")?.unwrap_or(0) as usize;
        keywords.finish()?;
        on_this_thread(py, || {
            Ok(self.0.improve(|volume| volume.warm_up_with(queries, &rules, &options))?)
        })
    }

    fn release_rules(&self, keywords: &Dict<'_>) -> Result {
        let mut keywords = Keywords::new(keywords);
        let rules = rules::read(self.0.snapshot().rules(), &mut keywords)?;
        keywords.finish().map(|()| self.0.edit(|volume| volume.release_rules(&rules)))
    }

    fn find_path<'py>(
        &self,
        start: Triple,
        goals: Table<'py>,
        keywords: &Dict<'py>,
    ) -> Result<Report<'py>> {
        let (py, volume, goals) = (keywords.py(), self.0.snapshot(), voxels(&goals));
        let request = request(&volume, keywords)?;
        report(py, on_this_thread(py, || Ok(request.answer(&volume, voxel(start), &goals)?))?)
    }

    fn find_paths<'py>(
        &self,
        starts: Table<'py>,
        goals: Table<'py>,
        threads: Option<i64>,
        keywords: &Dict<'py>,
    ) -> Result<Vec<Report<'py>>> {
        let (py, volume, ends) = (keywords.py(), self.0.snapshot(), [&starts, &goals].map(voxels));
        let request = request(&volume, keywords)?;
        let heeding = |request: Request, monitor| Request {
            options: request.options.monitor(monitor),
            ..request
        };
        let ask = |request: &Request, start, goal| Ok(request.answer(&volume, start, &[goal])?);
        let answers =
            batch::answer_each(py, (request, heeding), [&ends[0], &ends[1]], threads, ask)?;
        answers.into_iter().map(|answer| report(py, answer)).collect()
    }

    fn cost_matrix<'py>(
        &self,
        starts: Table<'py>,
        goals: Table<'py>,
        threads: Option<i64>,
        keywords: &Dict<'py>,
    ) -> Result<Bound<'py, PyArray2<f64>>> {
        let (volume, ends) = (self.0.snapshot(), [&starts, &goals].map(voxels));
        let agent = agent(&volume, keywords)?;
        matrix::in_parts(
            keywords.py(),
            [&ends[0], &ends[1]],
            threads,
            matrix::Parts::Lines,
            |starts, goals, monitor| Ok(agent.cost_matrix(starts, goals, monitor)?),
        )
    }

    fn plan_agents<'py>(
        &self,
        starts: Table<'py>,
        goals: Table<'py>,
        keywords: &Dict<'py>,
    ) -> Result<agents::Fields<'py>> {
        let (py, ends) = (keywords.py(), [&starts, &goals].map(voxels));
        agents::plan(&*self.0.snapshot(), [&ends[0], &ends[1]], keywords, |path| {
            array(py, path).into_any()
        })
    }

    fn costs<'py>(&self, keywords: &Dict<'py>) -> Result<Bound<'py, PyArray3<f64>>> {
        let volume = self.0.snapshot();
        let agent = agent(&volume, keywords)?;
        costs(keywords.py(), &volume, |voxel| agent.cost(voxel))
    }

    fn can_stand(&self, point: Triple, keywords: &Dict<'_>) -> Result<bool> {
        Ok(agent(&self.0.snapshot(), keywords)?.can_stand(voxel(point)))
    }

    fn first_blocked(&self, path: Table<'_>, keywords: &Dict<'_>) -> Result<Option<usize>> {
        Ok(agent(&self.0.snapshot(), keywords)?.first_blocked(&voxels(&path)))
    }

    fn values<'py>(&self, points: Table<'py>) -> Bound<'py, PyArray1<f64>> {
        let volume = self.0.snapshot();
        let terrains =
            voxels(&points).into_iter().map(|at| volume.terrain(at).unwrap_or(Terrain::WALL));
        PyArray1::from_iter(points.py(), terrains.map(values::number))
    }

    fn fill(&self, first: Triple, last: Triple, terrain: &Bound<'_, PyAny>) -> Result {
        let terrain = rules::terrain(terrain)?;
        self.edit([terrain].into_iter(), |volume| {
            Ok(volume.fill(voxel(first), voxel(last), terrain)?)
        })
    }

    /// Gives the voxels a number each, or all the same name.
    fn assign(
        &self,
        points: Table<'_>,
        numbers: PyReadonlyArray1<'_, f64>,
        name: Option<&str>,
    ) -> Result {
        let numbers = numbers.as_array();
        let terrains = || numbers.iter().map(|&number| name.map_or(number.into(), Terrain::from));
        self.edit(terrains(), |volume| {
            Ok(volume.set_many(voxels(&points).into_iter().zip(terrains()))?)
        })
    }

    fn add_link(&self, fields: LinkFields) -> Result {
        let (from, to, cost, is_one_way, kind) = fields;
        let link =
            (if is_one_way { Link::one_way } else { Link::new })(voxel(from), voxel(to), cost);
        Ok(self.0.edit(|volume| volume.add_link(link.with(kind.as_deref(), Link::of_kind)))?)
    }

    fn remove_links(&self, one: Triple, other: Triple) -> Result<Vec<LinkFields>> {
        let removed = self.0.edit(|volume| volume.remove_links(voxel(one), voxel(other)))?;
        Ok(removed.into_iter().map(link_fields).collect())
    }

    fn links(&self) -> Vec<LinkFields> {
        self.0.snapshot().links().map(link_fields).collect()
    }
}
