//! Searches and fields that follow the edits of their volume.
//!
//! The first edit may settle what 0 costs, which changes the volume's rules. Both then begin again.

use numpy::{PyArray2, PyArray3};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use waystar::voxel::{Field, FieldQuery, SlicedSearch, Volume, Voxel};
use waystar_request::With;
use waystar_request::voxel::Request;

use super::{
    Dict, NativeVolume, Report, Table, Triple, array, costs, report, request, triple, voxel, voxels,
};
use crate::errors::Result;
use crate::grid::live::{allowance, must_begin_again};
use crate::interrupt::on_this_thread;

#[pyclass(module = "waystar._waystar")]
pub struct NativeVolumeSearch {
    volume: Py<NativeVolume>,
    start: Voxel,
    goals: Vec<Voxel>,
    keywords: Py<PyDict>,
    search: SlicedSearch,
}

#[pymethods]
impl NativeVolumeSearch {
    #[new]
    fn new(
        volume: Py<NativeVolume>,
        start: Triple,
        goals: Table<'_>,
        keywords: &Dict<'_>,
    ) -> Result<Self> {
        let (now, start, goals) = (volume.get().0.snapshot(), voxel(start), voxels(&goals));
        let search = request(&now, keywords)?.query(&now, start, &goals).sliced()?;
        Ok(Self { volume, start, goals, keywords: keywords.clone().unbind(), search })
    }

    fn resume<'py>(&mut self, py: Python<'py>, expansions: i128) -> Result<Option<Report<'py>>> {
        let (volume, expansions) = (self.volume.get().0.snapshot(), allowance(expansions)?);
        let request = request(&volume, self.keywords.bind(py))?;
        let (query, search) = (request.query(&volume, self.start, &self.goals), &mut self.search);
        if must_begin_again(py.detach(|| search.catch_up(&volume)))? {
            *search = query.sliced()?;
        }
        let outcome = on_this_thread(py, || Ok(search.resume(&volume, expansions)?));
        if outcome.is_err() {
            // Ctrl-C ended the search, and the next call must not give that as its result.
            *search = query.sliced()?;
        }
        outcome?.map(|outcome| report(py, Request::finish(&volume, &query, outcome)?)).transpose()
    }

    fn best_path<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<i32>> {
        array(py, &self.search.best_path())
    }

    fn expanded(&self) -> u64 {
        self.search.expanded()
    }
}

#[pyclass(module = "waystar._waystar")]
pub struct NativeVolumeField {
    volume: Py<NativeVolume>,
    wish: Wish,
    field: Field,
}

struct Wish {
    points: Vec<(Voxel, f64)>,
    leads_to_points: bool,
    until: Option<Vec<Voxel>>,
    keywords: Py<PyDict>,
}

impl Wish {
    fn begin(&self, py: Python<'_>, volume: &Volume) -> Result<Field> {
        let request = request(volume, self.keywords.bind(py))?;
        Ok(request
            .field(volume, &self.points, self.leads_to_points)
            .with(self.until.as_ref(), FieldQuery::until)
            .sliced()?)
    }
}

#[pymethods]
impl NativeVolumeField {
    #[new]
    fn new(
        volume: Py<NativeVolume>,
        points: Table<'_>,
        values: Vec<f64>,
        leads_to_points: bool,
        until: Option<Table<'_>>,
        keywords: &Dict<'_>,
    ) -> Result<Self> {
        let (points, until) =
            (voxels(&points).into_iter().zip(values).collect(), until.as_ref().map(voxels));
        let wish = Wish { points, leads_to_points, until, keywords: keywords.clone().unbind() };
        Ok(Self { field: wish.begin(keywords.py(), &volume.get().0.snapshot())?, volume, wish })
    }

    fn resume(&mut self, py: Python<'_>, expansions: i128) -> Result<bool> {
        let (volume, expansions) = (self.volume.get().0.snapshot(), allowance(expansions)?);
        if must_begin_again(py.detach(|| self.field.catch_up(&volume)))? {
            self.field = self.wish.begin(py, &volume)?;
        }
        on_this_thread(py, || Ok(self.field.resume(&volume, expansions)?))
    }

    /// A voxel's cost, next step and source.
    fn at(&self, point: Triple) -> (Option<f64>, Option<Triple>, Option<usize>) {
        let (field, at) = (&self.field, voxel(point));
        (field.cost(at), field.next_step(at).map(triple), field.source(at))
    }

    fn path<'py>(&self, py: Python<'py>, point: Triple) -> Option<Bound<'py, PyArray2<i32>>> {
        self.field.path(voxel(point)).map(|path| array(py, &path))
    }

    fn costs<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray3<f64>>> {
        costs(py, &self.volume.get().0.snapshot(), |voxel| self.field.cost(voxel))
    }

    fn expanded(&self) -> u64 {
        self.field.expanded()
    }

    fn is_current(&self) -> bool {
        self.field.is_current(&self.volume.get().0.snapshot())
    }
}
