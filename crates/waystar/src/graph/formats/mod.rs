//! Reading graphs, their nodes' tables and their queries from files.

mod dimacs;
mod edges;
mod nodes;
mod queries;

use std::io::{self, Read};

pub use queries::read_queries;

use super::{Graph, Name};
use crate::search::named_choices;
use crate::text::{self, Row};
use crate::{Error, stored};

named_choices! {
    /// The kinds of file that hold a graph. They are told apart by their content.
    pub enum Format as "format" {
        /// The `.gr` files of the 9th DIMACS challenge.
        Dimacs = "dimacs",
        /// A table with a row for each arc.
        EdgeList = "edge-list",
        /// What [`Graph::to_bytes`] gives.
        Prepared = "prepared",
    }
}

/// Says what an arc of a file weighs. By default that is its one column with a cost's name.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    cost_column: Option<String>,
    is_unweighted: bool,
}

impl ReadOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes an edge list's weights from the column with this name.
    #[must_use]
    pub fn cost_column(self, name: impl Into<String>) -> Self {
        Self { cost_column: Some(name.into()), is_unweighted: false }
    }

    /// Counts every arc as 1.
    #[must_use]
    pub fn unweighted(self) -> Self {
        Self { cost_column: None, is_unweighted: true }
    }

    fn refuse_cost_column(&self, file: &str) -> Result<(), Error> {
        let Some(name) = &self.cost_column else { return Ok(()) };
        Err(Error::invalid(format!(
            "{file} has no named columns, so none is {}",
            text::quoted(name)
        )))
    }
}

/// A graph, and how it was read.
#[derive(Clone, Debug)]
pub struct GraphFile {
    graph: Graph,
    format: Format,
    cost_column: Option<String>,
}

impl GraphFile {
    /// Reads any [`Format`], plain or gzipped.
    ///
    /// Where the weights' column is in doubt, the error's [subject](Error::subject) is `weight`.
    ///
    /// ```
    /// use waystar::graph::{GraphFile, ReadOptions};
    ///
    /// let table = b"from,to,km,minutes\nPorto,Braga,55,40\n";
    /// let graph = GraphFile::from_bytes(table, &ReadOptions::new().cost_column("km"))?.into_graph();
    /// assert_eq!(graph.find_path("Porto".into(), "Braga".into())?.cost(), Some(55.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn from_bytes(bytes: &[u8], options: &ReadOptions) -> Result<Self, Error> {
        let inflated = inflate(bytes)?;
        let bytes = inflated.as_deref().unwrap_or(bytes);
        if stored::is_stored(bytes) {
            return Self::prepared(Graph::from_bytes(bytes)?, options);
        }
        let text = text::decode(bytes)?;
        if dimacs::is_graph(&text) {
            options.refuse_cost_column("a DIMACS file")?;
            let graph = dimacs::read_graph(&text, options.is_unweighted)?;
            return Ok(Self { graph, format: Format::Dimacs, cost_column: None });
        }
        let (graph, cost_column) = edges::read(&text, options)?;
        Ok(Self { graph, format: Format::EdgeList, cost_column })
    }

    /// Like [`from_bytes`](Self::from_bytes). A DIMACS file takes its coordinates from a `.co` or
    /// `.co.gz` of the same name beside it.
    ///
    /// ```
    /// use waystar::graph::{Format, GraphFile, ReadOptions};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("towns.gr");
    /// std::fs::write(&path, "p sp 2 1\na 1 2 5\n")?;
    /// assert_eq!(GraphFile::load(&path, &ReadOptions::new())?.format(), Format::Dimacs);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    #[cfg(feature = "files")]
    pub fn load(path: impl AsRef<std::path::Path>, options: &ReadOptions) -> Result<Self, Error> {
        let path = path.as_ref();
        let (mut input, mut bytes) = (std::fs::File::open(path)?, Vec::new());
        input.by_ref().take(16).read_to_end(&mut bytes)?;
        if stored::is_stored(&bytes) && input.metadata()?.is_file() {
            return Self::prepared(Graph::load(path)?, options);
        }
        input.read_to_end(&mut bytes)?;
        let mut file = Self::from_bytes(&bytes, options)?;

        let is_gzipped = path.extension().is_some_and(|extension| extension == "gz");
        let plain = if is_gzipped { path.with_extension("") } else { path.to_owned() };
        let beside = ["co", "co.gz"].map(|extension| plain.with_extension(extension));
        if file.format == Format::Dimacs
            && let Some(beside) = beside.iter().find(|beside| beside.is_file() && *beside != path)
        {
            let name = beside.file_name().unwrap_or_default().to_string_lossy();
            let unread = |cause: &dyn std::fmt::Display| format!("{name} beside it: {cause}");
            let bytes = std::fs::read(beside).map_err(|cause| Error::io(unread(&cause), cause))?;
            let read = file.graph.read_coordinates(&bytes);
            read.map_err(|cause| Error::new(cause.kind(), unread(&cause)))?;
        }
        Ok(file)
    }

    fn prepared(graph: Graph, options: &ReadOptions) -> Result<Self, Error> {
        options.refuse_cost_column("a prepared graph")?;
        let mut file = Self { graph, format: Format::Prepared, cost_column: None };
        if options.is_unweighted {
            (0..file.graph.network.ends.len()).try_for_each(|arc| file.graph.set_weight(arc, 1))?;
        }
        Ok(file)
    }

    /// The format that it had.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The name of the column that gave the weights, as the file spells it.
    pub fn cost_column(&self) -> Option<&str> {
        self.cost_column.as_deref()
    }

    /// The graph.
    pub fn into_graph(self) -> Graph {
        self.graph
    }
}

/// The content of a gzip file, or `None` for any other.
fn inflate(bytes: &[u8]) -> Result<Option<Vec<u8>>, Error> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(None);
    }
    let mut content = Vec::new();
    match flate2::bufread::MultiGzDecoder::new(bytes).read_to_end(&mut content) {
        Ok(_) => Ok(Some(content)),
        Err(cause) if cause.kind() == io::ErrorKind::OutOfMemory => Err(cause.into()),
        Err(cause) => {
            let error = Error::malformed(format!("the gzip data is cut off or damaged ({cause})"));
            Err(error.at_line(1 + memchr::memchr_iter(b'\n', &content).count()))
        }
    }
}

/// Gives `read` the text of a file, plain or gzipped.
fn with_text<T>(bytes: &[u8], read: impl FnOnce(&str) -> Result<T, Error>) -> Result<T, Error> {
    read(&text::decode(inflate(bytes)?.as_deref().unwrap_or(bytes))?)
}

fn name_in(row: &Row<'_>, column: usize) -> Result<Name, Error> {
    row.text(column, "a node's id").map(Name::from)
}

fn is_comment(row: &Row<'_>) -> bool {
    row.get(0).starts_with(['#', '%'])
}
