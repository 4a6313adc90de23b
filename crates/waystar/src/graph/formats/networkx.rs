//! Edge lists as NetworkX writes them: two nodes, and their edge's attributes as a Python dict.

use super::ReadOptions;
use super::arcs::Arcs;
use super::edges::COSTS;
use super::headless::is_comment;
use crate::Error;
use crate::graph::Graph;
use crate::graph::network::check_weight;
use crate::text::{lines, parse_number, quoted};

/// The two ids of a line, and what stands between its braces.
fn edge(line: &str) -> Option<([&str; 2], &str)> {
    let (ends, attributes) = line.strip_suffix('}')?.split_once('{')?;
    let ends = ends.trim_start();
    let separator = ends.chars().next_back().filter(|gap| " \t,;".contains(*gap))?;
    let mut ids = ends.split(separator).map(str::trim).filter(|id| !id.is_empty());
    Some(([ids.next()?, ids.next()?], attributes)).filter(|_| ids.next().is_none())
}

/// The lines from the first edge on, if that is near the top and only a title stands above it.
pub(super) fn find(text: &str) -> Option<impl Iterator<Item = (usize, &str)>> {
    const LONGEST_TITLE: usize = 4;
    let content = || lines(text).filter(|(_, line)| !line.is_empty());
    let is_data = |line| edge(line).is_some() && !line.starts_with("# ");
    let mut top =
        content().filter(|(_, line)| !is_comment(line) || is_data(line)).take(LONGEST_TITLE + 1);
    let (start, first) =
        top.find(|(_, line)| is_data(line) || line.ends_with(|end: char| end.is_ascii_digit()))?;
    let has_signed_ids = is_comment(first);
    let is_kept = move |line| !is_comment(line) || (has_signed_ids && is_data(line));
    is_data(first)
        .then(|| content().filter(move |&(number, line)| number >= start && is_kept(line)))
}

/// The keys and values at the top level of a dict.
fn attributes(dict: &str) -> Vec<(&str, &str)> {
    let (mut depth, mut quote) = (0_usize, None);
    let items = dict.split(|character| {
        match (quote, character) {
            (None, '\'' | '"') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        character == ',' && depth == 0 && quote.is_none()
    });
    let pairs = items.filter_map(|item| item.split_once(": ").or_else(|| item.split_once(':')));
    pairs.map(|(key, value)| (key.trim().trim_matches(['\'', '"']), value.trim())).collect()
}

/// Gives the graph and the name of the attribute that held its costs.
pub(super) fn read<'a>(
    edges: impl Iterator<Item = (usize, &'a str)>,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<(Graph, Option<String>), Error> {
    let (mut arcs, mut name) = (Arcs::default(), options.cost_column.clone());
    for (number, line) in edges {
        let fault = |message| Error::malformed(message).at_line(number);
        let expected = || fault(format!("expected two ids and a {{…}}, found {}", quoted(line)));
        let (ids, dict) = edge(line).ok_or_else(expected)?;
        let attributes = if options.is_unweighted { Vec::new() } else { attributes(dict) };
        let keys = || attributes.iter().map(|&(key, _)| key);
        let no_cost = |problem: &str| {
            let keys = keys().map(quoted).collect::<Vec<_>>().join(", ");
            fault(format!("{problem}; its attributes are {{{keys}}}")).about("weight")
        };
        if name.is_none() && !attributes.is_empty() {
            let is_cost = |key: &&str| COSTS.iter().any(|cost| key.eq_ignore_ascii_case(cost));
            name = match keys().filter(is_cost).collect::<Vec<_>>()[..] {
                _ if !arcs.ends.is_empty() => {
                    return Err(no_cost("the edges above this one hold no cost"));
                }
                [key] => Some(key.to_owned()),
                _ => {
                    return Err(no_cost(&format!(
                        "this edge needs just one of {}",
                        COSTS.join(", ")
                    )));
                }
            };
        }
        let mut weight = 1.0;
        if let Some(name) = &name {
            let found = attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
            let (_, value) =
                found.ok_or_else(|| no_cost(&format!("this edge has no {}", quoted(name))))?;
            // NumPy's numbers print as np.float64(2.5).
            let bare = value
                .strip_suffix(')')
                .and_then(|call| call.split_once('('))
                .map_or(*value, |call| call.1);
            let number_in = parse_number(bare, false)
                .ok_or_else(|| fault(format!("expected a weight, found {}", quoted(value))));
            weight = check_weight(number_in?, "a weight").map_err(|error| error.at_line(number))?;
        }
        let ends = [arcs.ids.add(ids[0].into())?, arcs.ids.add(ids[1].into())?];
        arcs.push(ends, weight)?;
    }
    Ok((arcs.into_graph(notes)?, name))
}
