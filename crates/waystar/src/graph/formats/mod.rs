//! Reading graphs, their nodes' tables and their queries from files.

mod arcs;
mod dimacs;
mod edges;
#[cfg(feature = "graphml")]
mod graphml;
mod headless;
mod market;
mod matrix;
mod networkx;
mod nodes;
mod queries;

use std::io::{self, Read};

use matrix::Matrix;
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
        /// A square table with the weight from each row's node to each column's.
        Matrix = "matrix",
        /// A Matrix Market file, which starts with `%%MatrixMarket`.
        MatrixMarket = "matrix-market",
        /// GraphML, as OSMnx and NetworkX write it. It needs the cargo feature `graphml`.
        GraphMl = "graphml",
    }
}

/// How to read a graph's file. By default its content tells the format, and an arc weighs what the
/// one column with a cost's name says.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    cost_column: Option<String>,
    is_unweighted: bool,
    format: Option<Format>,
    has_header: bool,
}

impl ReadOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes an edge list's weights from the column with this name.
    #[must_use]
    pub fn cost_column(self, name: impl Into<String>) -> Self {
        Self { cost_column: Some(name.into()), is_unweighted: false, ..self }
    }

    /// Counts every arc as 1.
    #[must_use]
    pub fn unweighted(self) -> Self {
        Self { cost_column: None, is_unweighted: true, ..self }
    }

    /// Reads the file in this format. A prepared file is always read as one.
    ///
    /// ```
    /// use waystar::graph::{Format, GraphFile, ReadOptions};
    ///
    /// let options = ReadOptions::new().format(Format::Matrix);
    /// let graph = GraphFile::from_bytes(b"0 1 5\n1 0 2\n5 2 0\n", &options)?.into_graph();
    /// assert_eq!(graph.find_path(0.into(), 2.into())?.cost(), Some(3.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    #[must_use]
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Says that the first line of an edge list or a matrix is no data.
    #[must_use]
    pub fn header(self) -> Self {
        Self { has_header: true, ..self }
    }

    /// Refuses the options for tables.
    fn refuse_columns(&self, file: &str) -> Result<(), Error> {
        self.refuse_header(file).and_then(|()| self.refuse_cost_column(file))
    }

    fn refuse_header(&self, file: &str) -> Result<(), Error> {
        if self.has_header {
            return Err(
                Error::invalid(format!("{file} has no header to pass over")).about("header")
            );
        }
        Ok(())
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
    keys: Option<Vec<Name>>,
    notes: Vec<String>,
}

impl GraphFile {
    /// Reads any [`Format`], plain or gzipped.
    ///
    /// Where the weights' column is in doubt, the error's [subject](Error::subject) is `weight`.
    /// It is `header` or `format` where that option may settle the fault.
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
        if stored::is_stored(bytes) || options.format == Some(Format::Prepared) {
            return Self::prepared(Graph::from_bytes(bytes)?, options);
        }
        let (text, mut notes) = (text::decode(bytes)?, Vec::new());
        let format = options.format.map_or_else(|| detect(&text, options, &mut notes), Ok)?;
        let (graph, cost_column) = match format {
            Format::Dimacs => {
                options.refuse_columns("a DIMACS file")?;
                (dimacs::read_graph(&text, options.is_unweighted)?, None)
            }
            Format::MatrixMarket => {
                options.refuse_columns("a Matrix Market file")?;
                (market::read(&text, options.is_unweighted)?, None)
            }
            #[cfg(feature = "graphml")]
            Format::GraphMl => {
                options.refuse_header("GraphML")?;
                let graphml::Contents { graph, cost_column, keys } =
                    graphml::read(&text, options, &mut notes)?;
                return Ok(Self { graph, format, cost_column, keys, notes });
            }
            #[cfg(not(feature = "graphml"))]
            Format::GraphMl => {
                return Err(Error::unsupported("reading GraphML needs the cargo feature graphml"));
            }
            Format::Matrix => {
                options.refuse_cost_column("a matrix")?;
                let matrix = Matrix::labelled(&text)
                    .unwrap_or_else(|| Matrix::bare(&text, options.has_header));
                (matrix.read(&text, options, &mut notes)?, None)
            }
            _ => match (edges::find(&text, options), networkx::find(&text)) {
                (_, Some(edges)) => networkx::read(edges, options, &mut notes)?,
                (Some((header, table)), _) => edges::read(&header, table, options, &mut notes)?,
                _ => (headless::read(&text, options, &mut notes)?, None),
            },
        };
        Ok(Self { graph, format, cost_column, keys: None, notes })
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
        options.refuse_columns("a prepared graph")?;
        let mut file = Self {
            graph,
            format: Format::Prepared,
            cost_column: None,
            keys: None,
            notes: Vec::new(),
        };
        if options.is_unweighted {
            file.graph.set_weights((0..file.graph.network.ends.len()).map(|arc| (arc, 1)))?;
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

    /// For each arc, the `id` of its edge in GraphML, which tells parallel ones apart as NetworkX's keys do.
    pub fn keys(&self) -> Option<&[Name]> {
        self.keys.as_deref()
    }

    /// Warnings for a person, about things in the file that may not mean what was intended. Where
    /// an option would settle it, a note names it as the command does, as in `--header`.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The graph.
    pub fn into_graph(self) -> Graph {
        self.graph
    }
}

fn detect(text: &str, options: &ReadOptions, notes: &mut Vec<String>) -> Result<Format, Error> {
    if text::is_xml_of(text, "graphml") {
        return Ok(Format::GraphMl);
    } else if market::is_market(text) {
        return Ok(Format::MatrixMarket);
    } else if dimacs::is_graph(text) {
        return Ok(Format::Dimacs);
    } else if Matrix::labelled(text).is_some() {
        return Ok(Format::Matrix);
    }
    let matrix = Matrix::bare(text, options.has_header);
    match matrix.hollow_side().filter(|_| edges::find(text, options).is_none()) {
        None => {}
        Some(..=3) => notes.push(
            "this square table with zeros down its diagonal is read as edges; for an adjacency \
             matrix, add --format matrix"
                .into(),
        ),
        Some(_) if matrix.has_names() => return Ok(Format::Matrix),
        Some(_) => {
            let message = "this square table with zeros down its diagonal may be an adjacency \
                           matrix or an edge list";
            return Err(Error::malformed(message).about("format"));
        }
    }
    Ok(Format::EdgeList)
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
