//! Road networks: live search beside petgraph, and prepared search beside fast_paths.
//!
//! Arguments pick cases by a word of their names: `live porto-d`, `prepared bremen_dist`,
//! `edits porto-t`, `best porto-d`, `towns`, `growth`.
//!
//! `PEER_HIERARCHY` may name a program that takes a graph and its queries, prepares the graph,
//! answers each query with its full path, and prints its mean microseconds.

use std::hint::black_box;
use std::path::PathBuf;

use petgraph::algo::bidirectional_dijkstra;
use petgraph::graph::DiGraph;
use waystar::QueryRow;
use waystar::graph::{Graph, GraphFile, Name, ReadOptions, read_queries};
use waystar_bench::{
    Result, data_folder, geometric_mean, is_selected, median_of, medians, time_peer, timed,
};

const NETWORKS: [&str; 3] = ["porto-d", "porto-t", "bremen_dist"];
/// The nodes of the small networks that are cut out of Porto.
const TOWNS: [usize; 4] = [3000, 8000, 20_000, 50_000];

/// A graph with its scenario, and the same by node number for the peers.
struct Network {
    graph: Graph,
    queries: Vec<QueryRow<Name>>,
    arcs: Vec<(u32, u32, u32)>,
    read_seconds: f64,
    graph_file: PathBuf,
    query_file: PathBuf,
}

impl Network {
    fn load(name: &str) -> Result<Self> {
        let path = data_folder()?.join("graphs").join(name);
        Self::read(["gr.gz", "queries"].map(|end| path.with_extension(end)))
    }

    /// The nodes nearest to the start of a query, with as many queries among them.
    fn cut_out(&self, query: usize, nodes: usize) -> Result<Self> {
        let costs = self.graph.costs_from(self.queries[query].start())?;
        let mut kept = Vec::from_iter(0..costs.len() as u32);
        kept.sort_by_key(|&node| costs[node as usize].to_bits());
        kept.truncate(nodes);
        kept.sort_unstable();
        let place = |node| Some(kept.binary_search(&node).ok()? as u32);
        let within = |&(from, to, weight): &_| Some((place(from)?, place(to)?, weight));
        let arcs = Vec::from_iter(self.arcs.iter().filter_map(within));
        let peer = DiGraph::<(), u32>::from_edges(&arcs);
        let mut random = fastrand::Rng::with_seed(1);
        let trips = std::iter::repeat_with(|| {
            let [start, goal] = [(); 2].map(|()| random.u32(..peer.node_count() as u32));
            let cost = bidirectional_dijkstra(&peer, start.into(), goal.into(), |it| *it.weight());
            Some(format!("{} {} {}\n", start + 1, goal + 1, cost?))
        });
        let line =
            |(from, to, weight): &(u32, u32, u32)| format!("a {} {} {weight}\n", from + 1, to + 1);
        let (lines, folder) = (String::from_iter(arcs.iter().map(line)), tempfile::tempdir()?);
        let files = ["town.gr", "town.queries"].map(|name| folder.path().join(name));
        std::fs::write(&files[0], format!("p sp {nodes} {}\n{lines}", arcs.len()))?;
        std::fs::write(&files[1], String::from_iter(trips.flatten().take(self.queries.len())))?;
        Self::read(files)
    }

    fn read([graph_file, query_file]: [PathBuf; 2]) -> Result<Self> {
        let read = || GraphFile::load(&graph_file, &ReadOptions::new());
        let graph = read()?.into_graph();
        let read_seconds = median_of(|| Ok(timed(read).1))?;
        let queries = read_queries(&std::fs::read(&query_file)?, &graph)?.rows().to_vec();
        let number = |id| number(&graph, id);
        let arcs = graph.arcs().map(|arc| (number(arc.from), number(arc.to), arc.weight as u32));
        Ok(Self { arcs: arcs.collect(), queries, graph, read_seconds, graph_file, query_file })
    }

    /// Asks each query once, and gives the microseconds for one and the number of wrong answers.
    fn ask(&self, mut cost: impl FnMut(&QueryRow<Name>) -> Option<f64>) -> (f64, usize) {
        let is_wrong = |row: &&QueryRow<Name>| cost(row).or(Some(f64::INFINITY)) != row.expected();
        let (wrong, seconds) = timed(|| self.queries.iter().filter(is_wrong).count());
        (seconds * 1e6 / self.queries.len() as f64, wrong)
    }

    /// The microseconds for a query with its full path.
    fn ask_waystar(&self, graph: &Graph) -> Result<f64> {
        match self.ask(|row| black_box(graph.find_path(row.start(), row.goal())).ok()?.cost()) {
            (time, 0) => Ok(time),
            (_, wrong) => Err(format!("Waystar gave {wrong} wrong distances").into()),
        }
    }

    fn ends(&self, row: &QueryRow<Name>) -> [u32; 2] {
        [row.start(), row.goal()].map(|id| number(&self.graph, id))
    }
}

fn number(graph: &Graph, id: Name) -> u32 {
    graph.index_of(&id).expect("it is the graph's own id") as u32
}

/// Gives the ratio to petgraph. Each run starts from a graph for which nothing was derived yet.
fn live(name: &str, network: &Network) -> Result<f64> {
    let peer = DiGraph::<(), u32>::from_edges(&network.arcs);
    let petgraph = median_of(|| {
        let (time, wrong) = network.ask(|row| {
            let [start, goal] = network.ends(row).map(Into::into);
            bidirectional_dijkstra(&peer, start, goal, |arc| *arc.weight()).map(f64::from)
        });
        if wrong == 0 { Ok(time) } else { Err("petgraph gave a wrong distance".into()) }
    })?;
    let single = median_of(|| network.ask_waystar(&network.graph.clone()))?;
    let batch = median_of(|| {
        let (mut graph, count) = (network.graph.clone(), network.queries.len());
        let ((), setup) = timed(|| graph.warm_up(count));
        Ok(network.ask_waystar(&graph)? + setup * 1e6 / count as f64)
    })?;
    println!(
        "live {name}: read in {:.0} ms; petgraph {petgraph:.0} µs; bidirectional {single:.0} µs \
         ({:.1}×); auto with set-up {batch:.0} µs ({:.1}×)",
        network.read_seconds * 1e3,
        petgraph / single,
        petgraph / batch
    );
    Ok(petgraph / batch)
}

/// Gives the ratio to fast_paths. Each run opens the file anew.
fn prepared(name: &str, network: &Network) -> Result<f64> {
    let mut input = fast_paths::InputGraph::new();
    for &(from, to, weight) in &network.arcs {
        input.add_edge(from as usize, to as usize, weight as usize);
    }
    input.freeze();
    let (peer, peer_seconds) = timed(|| fast_paths::prepare(&input));
    let mut peer_wrong = 0;
    let fast_paths = median_of(|| {
        let mut calculator = fast_paths::create_calculator(&peer);
        let (time, wrong) = network.ask(|row| {
            let [start, goal] = network.ends(row).map(|node| node as usize);
            Some(black_box(calculator.calc_path(&peer, start, goal))?.get_weight() as f64)
        });
        // It drops arcs of weight zero, so its wrong answers are counted, not fatal.
        peer_wrong = wrong;
        Ok(time)
    })?;

    let (mut graph, file) =
        (network.graph.clone(), tempfile::NamedTempFile::new()?.into_temp_path());
    let (built, seconds) = timed(|| graph.prepare());
    built.and_then(|()| graph.save(&file))?;
    let open = median_of(|| Ok(timed(|| Graph::<Name>::load(&file)).1))?;
    let files = [network.graph_file.as_ref(), network.query_file.as_ref()];
    let hierarchy = time_peer("PEER_HIERARCHY", &files)?;
    let query = median_of(|| network.ask_waystar(&Graph::load(&file)?))?;
    println!(
        "prepared {name}: fast_paths {peer_seconds:.2} s, {fast_paths:.1} µs, {peer_wrong} wrong; \
         peer {hierarchy:.1} µs; Waystar {seconds:.2} s, {query:.2} µs ({:.1}× and {:.1}×), \
         {} bytes a node, opened in {:.1} ms",
        fast_paths / query,
        hierarchy / query,
        file.metadata()?.len() / graph.nodes().len() as u64,
        open * 1e3
    );
    Ok(fast_paths / query)
}

/// Gives the ratio of a graph that is only warmed up to a prepared one, after 1% of the weights rose.
fn edits(name: &str, network: &Network) -> Result<f64> {
    let (mut prepared, mut warmed) = (network.graph.clone(), network.graph.clone());
    prepared.prepare()?;
    let ends = |end: fn(&QueryRow<Name>) -> Name| network.queries.iter().take(100).map(end);
    let matrix = |graph: &Graph| -> Result<_> {
        let (costs, seconds) =
            timed(|| graph.cost_matrix(ends(QueryRow::start), ends(QueryRow::goal)));
        Ok((costs?, seconds * 1e3))
    };
    // The milliseconds for a matrix after `changes`, and for a graph with no index to check it.
    let edited_matrix = |changes: &[(usize, f64)]| -> Result<[f64; 2]> {
        let mut graphs = [prepared.clone(), network.graph.clone()];
        graphs.iter_mut().try_for_each(|graph| graph.set_weights(changes.iter().copied()))?;
        let (fast, plain) = (matrix(&graphs[0])?, matrix(&graphs[1])?);
        if fast.0 == plain.0 { Ok([fast.1, plain.1]) } else { Err("the matrices differ".into()) }
    };
    let first = &network.queries[0];
    let route = prepared.find_path(first.start(), first.goal())?;
    let route = route.moves().ok_or("the first query has no path")?;
    let closure = [(route[route.len() / 2], f64::INFINITY)];
    let rise = |arc: usize| (arc, f64::from(network.arcs[arc].2) * (2 + arc / 100 % 4) as f64);
    let rises = Vec::from_iter((0..network.arcs.len()).step_by(100).map(rise));
    let ([closed, plain], [risen, _]) = (edited_matrix(&closure)?, edited_matrix(&rises)?);
    println!(
        "edits {name}: a matrix of 100² in {:.1} ms; one arc closed {closed:.0} ms; 1% dearer \
         {risen:.0} ms; unprepared {plain:.0} ms",
        matrix(&prepared)?.1
    );

    warmed.set_weights(rises.iter().copied())?;
    let costs = |graph: &Graph| -> Result<Vec<_>> {
        let cost = |row: &QueryRow<Name>| Ok(graph.find_path(row.start(), row.goal())?.cost());
        network.queries.iter().map(cost).collect()
    };
    let expected = costs(&warmed)?;
    let time = |graph: &Graph| -> Result<f64> {
        match timed(|| costs(graph)) {
            (Ok(found), seconds) if found == expected => Ok(seconds * 1e6 / expected.len() as f64),
            _ => Err("a path after the edits is not the cheapest".into()),
        }
    };
    warmed.warm_up(expected.len());
    let [landmarks, edit, guided] = medians(|| {
        let mut graph = prepared.clone();
        let (done, seconds) = timed(|| graph.set_weights(rises.iter().copied()));
        done?;
        Ok([time(&warmed)?, seconds * 1e6, time(&graph)?])
    })?;
    let with_edit = guided + edit / expected.len() as f64;
    println!(
        "edits {name}: warmed {landmarks:.0} µs; prepared {guided:.0} µs, and {:.1} ms for the edit \
         ({:.1}× with it)",
        edit / 1e3,
        landmarks / with_edit
    );
    Ok(landmarks / with_edit)
}

/// A square of two-way streets with bends and gaps. Every 8th is a main road, and every 64th a motorway.
fn town(side: u32) -> (u32, Vec<(u32, u32, u32)>) {
    let mut state = 1_u64;
    let mut below = |bound: u32| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as u32 % bound
    };
    let (mut nodes, mut arcs) = (side * side, Vec::new());
    for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
        for (along, line, step) in [(x, y, 1), (y, x, side)] {
            let slowness = [1, 3, 7][usize::from(line % 64 > 0) + usize::from(line % 8 > 0)];
            if along + 1 == side || (line % 8 > 0 && below(10) < 4) {
                continue;
            }
            let (junction, bends) = (y * side + x, below(4));
            let mut from = junction;
            for to in (nodes..nodes + bends).chain([junction + step]) {
                let weight = slowness * (80 + below(40)) / (bends + 1);
                arcs.extend([(from, to, weight), (to, from, weight + below(3))]);
                from = to;
            }
            nodes += bends;
        }
    }
    (nodes, arcs)
}

/// Prepares a town as large as Porto's network and one ten times that, and checks them against live search.
fn growth() -> Result {
    for side in [307, 971] {
        let (nodes, arcs) = town(side);
        let mut graph = Graph::<u32>::numbered(nodes as usize, arcs)?;
        let (built, seconds) = timed(|| graph.prepare());
        built?;
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown");
        let ends =
            |query: u32| [query * 7919, query * 104_729 + nodes / 2].map(|node| node % nodes);
        let cost = |[start, goal]: [u32; 2]| black_box(graph.find_path(start, goal)).ok()?.cost();
        let (costs, query_seconds) = timed(|| Vec::from_iter((0..1000).map(ends).map(cost)));
        for (query, found) in (0..).zip(costs).step_by(200) {
            let [start, goal] = ends(query);
            if found.unwrap_or(f64::INFINITY) != graph.costs_from(start)?[goal as usize] {
                return Err("the index and live search disagree".into());
            }
        }
        println!(
            "growth: {nodes} nodes prepared in {seconds:.2} s, peak memory {}, index {} MB, {:.1} µs",
            peak.trim(),
            graph.index().map_or(0, |index| index.bytes) / 1_000_000,
            query_seconds * 1e3
        );
    }
    Ok(())
}

/// Gives the ratio to the `pathfinding` crate's `yen`, which is slow, so only short trips are asked.
fn best(name: &str, network: &Network) -> Result<f64> {
    const COUNT: usize = 10;
    const TRIPS: usize = 3;
    let mut onward = vec![Vec::new(); network.graph.nodes().len()];
    network.arcs.iter().for_each(|&(from, to, weight)| onward[from as usize].push((to, weight)));
    for arcs in &mut onward {
        arcs.sort_unstable();
        arcs.dedup_by_key(|arc| arc.0);
    }
    let mut rows = Vec::from_iter(network.queries.iter().filter(|row| row.expected() > Some(0.0)));
    rows.sort_by(|one, other| one.expected().partial_cmp(&other.expected()).expect("no NaN"));
    let (graph, mut seconds) = (network.graph.clone(), [0.0; 2]);
    for row in rows.into_iter().take(TRIPS) {
        let ([start, goal], successors) =
            (network.ends(row), |&node: &u32| onward[node as usize].iter().copied());
        let (theirs, peer) =
            timed(|| pathfinding::prelude::yen(&start, successors, |&node| node == goal, COUNT));
        let (ours, own) = timed(|| graph.query(row.start(), row.goal()).best_paths(COUNT));
        if !ours?.found().iter().map(|it| it.cost()).eq(theirs.iter().map(|it| Some(it.1.into()))) {
            return Err("the best paths differ".into());
        }
        seconds = [seconds[0] + peer, seconds[1] + own];
    }
    let [peer, own] = seconds.map(|total| total * 1e3 / TRIPS as f64);
    println!("best {name}: yen {peer:.0} ms; Waystar {own:.1} ms ({:.0}×)", peer / own);
    Ok(peer / own)
}

fn main() -> Result {
    // First, while the peak of memory is still its own.
    if is_selected("growth") {
        growth()?;
    }
    if is_selected("towns") {
        let city = Network::load("porto-t")?;
        let cut = |(query, nodes)| live(&format!("{nodes} nodes"), &city.cut_out(query, nodes)?);
        let ratios = TOWNS.into_iter().enumerate().map(cut).collect::<Result<Vec<_>>>()?;
        println!("towns: {:.1}× petgraph", geometric_mean(&ratios));
    }
    type Case = fn(&str, &Network) -> Result<f64>;
    for (kind, peer, case) in [
        ("live", "petgraph", live as Case),
        ("prepared", "fast_paths", prepared),
        ("edits", "warmed", edits),
        ("best", "yen", best),
    ] {
        let names = NETWORKS.iter().filter(|name| is_selected(&format!("{kind} {name}")));
        let ratios =
            names.map(|name| case(name, &Network::load(name)?)).collect::<Result<Vec<_>>>()?;
        if !ratios.is_empty() {
            println!("{kind}: {:.1}× {peer}", geometric_mean(&ratios));
        }
    }
    Ok(())
}
