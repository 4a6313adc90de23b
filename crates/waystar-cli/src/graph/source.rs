//! The graph that a command line names, and the flags that say how to read it.

use std::path::{Path, PathBuf};

use clap::Args;
use waystar::graph::{Format, Graph, GraphFile, Name, ReadOptions, Surface, read_queries};
use waystar::{Algorithm, Error, ErrorKind, Heuristic, Queries};

use super::{Graphs, ends};
use crate::failure::{Context, Failure, Result};
use crate::search_flags::{SearchFlags, one_of};
use crate::summary::Summary;
use crate::{files, numbers, output};

#[derive(Args)]
#[command(next_help_heading = "Graph")]
pub struct GraphFlags {
    /// An edge list, a matrix, GraphML, a DIMACS .gr or a prepared file, plain or gzipped; - is standard input
    #[arg(help_heading = None)]
    pub graph: PathBuf,

    /// How to read the graph [default: told from its content]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = one_of(Format::ALL, Format::name))]
    format: Option<Format>,

    /// The first line of the graph's table is no data
    #[arg(long)]
    header: bool,

    /// Let every arc be used both ways
    #[arg(long)]
    undirected: bool,

    /// The edge list's column of costs [default: weight, cost, length or distance]
    #[arg(long, value_name = "NAME")]
    cost_column: Option<String>,

    /// Count every arc as 1
    #[arg(long, conflicts_with = "cost_column")]
    unweighted: bool,

    /// Where the nodes are: a table with the columns id,x,y, or a DIMACS .co
    #[arg(long, value_name = "FILE")]
    coordinates: Option<PathBuf>,

    /// The coordinates are longitudes and latitudes [default: told from the file]
    #[arg(long, conflicts_with = "plane")]
    sphere: bool,

    /// The coordinates lie on a plane
    #[arg(long)]
    plane: bool,
}

/// A graph, and where it came from.
pub struct Source {
    pub graph: Graph,
    pub format: Format,
    name: String,
    costs: Option<String>,
}

impl GraphFlags {
    pub fn load(&self) -> Result<Source> {
        let options = match &self.cost_column {
            Some(name) => ReadOptions::new().cost_column(name),
            None if self.unweighted => ReadOptions::new().unweighted(),
            None => ReadOptions::new(),
        };
        let options = if self.header { options.header() } else { options }.format(self.format);
        let file = match files::is_standard_input(&self.graph) {
            true => GraphFile::from_bytes(&files::read(&self.graph)?, &options),
            false => GraphFile::load(&self.graph, &options),
        };
        let file = file.map_err(|error| self.explain(error)).in_file(&self.graph)?;
        file.notes().iter().for_each(output::note);
        let format = file.format();
        let costs = match file.cost_column() {
            Some(name) => Some(format!("costs from the column {}", output::printable(name))),
            None => self.unweighted.then(|| "each costing 1".to_owned()),
        };
        let mut graph = file.into_graph();
        if self.undirected {
            graph = graph.undirected();
        }
        if let Some(path) = &self.coordinates {
            graph.read_coordinates(&files::read(path)?).in_file(path)?;
        }
        for (flag, surface, is_given) in
            [("--sphere", Surface::Sphere, self.sphere), ("--plane", Surface::Plane, self.plane)]
        {
            if is_given {
                ends::placed(&graph, flag)?;
                graph.set_surface(surface).at(flag)?;
            }
        }
        if format == Format::Prepared
            && graph.index().is_none()
            && (self.undirected || self.unweighted)
        {
            output::note("the file was not prepared with these flags, so its index is not used");
        }
        Ok(Source { graph, format, name: files::name(&self.graph), costs })
    }

    fn explain(&self, error: Error) -> Failure {
        let remedy = match (error.subject(), error.kind()) {
            (Some("weight"), _) if self.cost_column.is_none() => {
                "pick one with --cost-column NAME, or count every arc as 1 with --unweighted"
            }
            (Some("format"), _) => "add --format matrix or --format edge-list",
            (Some("header"), ErrorKind::InvalidInput) => "leave out --header",
            (Some("header"), _) if !self.header => {
                "if the first line is no data and the columns are in the usual order, add --header"
            }
            _ => return error.into(),
        };
        Failure::from(error).remedy(remedy)
    }
}

impl Source {
    pub fn queries(&self, path: &Path) -> Result<Queries<Name>> {
        read_queries(&files::read(path)?, &self.graph).in_file(path)
    }

    /// Does the set-up that pays for this many queries, unless the flags name a search of their own.
    pub fn warm_up(&mut self, search: &SearchFlags<Graphs>, queries: usize) {
        let SearchFlags { algorithm, heuristic, heuristic_weight, tie_break, .. } = *search;
        if (algorithm, heuristic, heuristic_weight, tie_break)
            == (Algorithm::Auto, Heuristic::Auto, None, None)
        {
            self.graph.warm_up(queries);
        }
    }

    /// Says what was read.
    pub fn describe(&self, summary: &mut Summary) {
        let Self { graph, format, name, costs } = self;
        let nodes = numbers::counted(graph.nodes().len() as u64, "node", "nodes");
        let placed = if graph.coordinates().is_some() { " with coordinates" } else { "" };
        let way = if graph.is_undirected() { "two-way" } else { "one-way" };
        let costs = costs.as_ref().map_or_else(String::new, |costs| format!(", {costs}"));
        summary
            .fact("graph", format!("{name}, {format}, {nodes}{placed}"))
            .fact("arcs", format!("{} {way}{costs}", numbers::count(graph.arcs().len() as u64)));
    }
}

/// An error from a search, with the flag that would settle it.
pub fn explain(search: &SearchFlags<Graphs>, error: Error) -> Failure {
    match error.subject() {
        Some("coordinates") => Failure::from(error).remedy("give them with --coordinates FILE"),
        _ => search.explain(error),
    }
}
