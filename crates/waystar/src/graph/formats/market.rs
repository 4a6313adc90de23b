//! Matrix Market files, read as adjacency matrices whose nodes count from 1.

use super::dimacs::{Record, number_nodes};
use crate::Error;
use crate::graph::Graph;
use crate::graph::network::{check_size, check_weight};
use crate::text::{lines, quoted};

/// The line and the words, in lower case, that follow `%%MatrixMarket`.
fn banner(text: &str) -> Option<(usize, Vec<String>)> {
    let (number, line) = lines(text).find(|(_, line)| !line.is_empty())?;
    let mut words = line.trim_start().strip_prefix('%')?.trim_start_matches('%').split_whitespace();
    let is_banner = words.next()?.eq_ignore_ascii_case("MatrixMarket");
    is_banner.then(|| (number, words.map(str::to_lowercase).collect()))
}

pub(super) fn is_market(text: &str) -> bool {
    banner(text).is_some()
}

pub(super) fn read(text: &str, is_unweighted: bool) -> Result<Graph, Error> {
    let (line, words) = banner(text).unwrap_or((1, Vec::new()));
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let [
        "matrix",
        layout @ ("coordinate" | "array"),
        values @ ("real" | "double" | "integer" | "pattern"),
        symmetry @ ("general" | "symmetric"),
    ] = words[..]
    else {
        let message = format!(
            "expected %%MatrixMarket matrix, then coordinate or array, real, integer or pattern, \
             and general or symmetric, found {}",
            quoted(&words.join(" "))
        );
        return Err(Error::malformed(message).at_line(line));
    };
    let (is_dense, is_symmetric) = (layout == "array", symmetry == "symmetric");
    let content =
        lines(text).filter(|(_, line)| !line.is_empty() && !line.trim_start().starts_with('%'));
    let mut records = content.map(|(line, text)| Record::new(line, text));

    let no_size = || Error::malformed("the file ends before the matrix's size").at_line(line + 1);
    let mut size = records.next().ok_or_else(no_size)?;
    let nodes = size.count("a count of rows")?;
    check_size(nodes, 0).map_err(|error| size.locate(error))?;
    size.next(&format!("{nodes} columns, since a graph's matrix is square"), |word| {
        (word.parse() == Ok(nodes)).then_some(())
    })?;
    let declared = match (is_dense, is_symmetric) {
        (false, _) => size.count("a count of entries")?,
        (true, false) => nodes * nodes,
        (true, true) => nodes * (nodes + 1) / 2,
    };
    size.end()?;

    // An array is listed column by column, and only from the diagonal down if it is symmetric.
    let last = nodes as u32;
    let mut places = (1..=last)
        .flat_map(|to| (if is_symmetric { to } else { 1 }..=last).map(move |from| [from, to]));
    let (mut ends, mut weights, mut entries) = (Vec::new(), Vec::new(), 0);
    let a_node = format!("a node from 1 to {nodes}");
    for mut record in records {
        entries += 1;
        let mut node =
            || record.next(&a_node, |word| word.parse().ok().filter(|id| (1..=last).contains(id)));
        let arc = if is_dense { places.next().unwrap_or_default() } else { [node()?, node()?] };
        let weight = if values == "pattern" { 1.0 } else { record.number("a weight")? };
        if !(is_dense && (weight == 0.0 || weight == f64::INFINITY)) {
            let weight = check_weight(if is_unweighted { 1.0 } else { weight }, "a weight");
            weights.push(weight.map_err(|error| record.locate(error))?);
            ends.push(arc);
        }
        record.end()?;
    }
    if entries != declared {
        let message = format!("this line declares {declared} entries, but the file has {entries}");
        return Err(Error::malformed(message).at_line(size.line));
    }
    check_size(0, ends.len() as u64)?;
    let graph = Graph::assemble(number_nodes(1..last + 1, &mut ends)?, ends, weights);
    Ok(if is_symmetric { graph.undirected() } else { graph })
}
