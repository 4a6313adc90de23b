//! The editor's requests, with no server.

#![no_main]

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use waystar::grid::Map;
use waystar_editor::{Engine, OpenedMap};
use waystar_fuzz::{NEXT_FILE, first_file, grids, write_seeds};

libfuzzer_sys::fuzz_target!(init: write_seeds("editor", seeds()), |input: &[u8]| check(input));

/// A request may rightly search for long, but must stop when it is told to.
const PATIENCE: Duration = Duration::from_millis(10);

fn seeds() -> Vec<Vec<u8>> {
    let request = |head: Value, files: &[u8]| [head.to_string().as_bytes(), files].join(NEXT_FILE);
    let board = |tiles: [u8; 6]| json!({ "width": 3, "height": 2, "tiles": tiles });
    let (start, goal) = (board([4, 1, 3, 0, 2, 5]), board([1, 2, 3, 4, 5, 0]));
    let mut heads = vec![
        json!({ "ask": "first-map" }),
        json!({ "ask": "read-board", "text": "283/164/7_5" }),
        json!({ "ask": "shuffle", "goal": goal, "seed": 7 }),
        json!({ "ask": "solve", "start": start, "goal": goal }),
    ];
    for kind in ["maze", "rooms", "random", "terrain"] {
        heads.push(json!({ "ask": "generate", "kind": kind, "width": 9, "height": 7, "seed": 1 }));
    }
    let mut seeds = Vec::new();
    let maps = grids::seeds();
    for algorithm in ["auto", "astar", "dijkstra", "bfs", "greedy", "jps", "idastar"] {
        let mut method = json!({
            "algorithm": algorithm, "heuristic": "auto", "heuristic_weight": 1.0, "tie_break": "deepest",
        });
        heads.push(json!({ "ask": "solve", "start": start, "goal": goal, "method": method }));
        method["diagonal"] = "always".into();
        let search = json!({
            "ask": "search", "key": "a", "start": [0, 0], "goals": [[3, 1]], "nearest": true,
            "smooth": true, "record": true, "searches": [method],
        });
        let sent = maps.iter().filter(|map| map.starts_with(b"{"));
        seeds.extend(sent.map(|map| request(search.clone(), map)));
        seeds.push(request(search, b"[[1,1,1,1],[1,\"inf\",1,1]]"));
    }
    let priced = [&b"[[0,1],[2,0]]"[..], &[0, 0, 0, 0, 3, 0, 0, 0]].join(NEXT_FILE);
    seeds.push(request(json!({ "ask": "price", "key": "a" }), &priced));
    seeds.extend(heads.into_iter().map(|head| request(head, b"")));
    for map in maps.iter().filter(|map| map.len() < 300) {
        let names = if map.starts_with(b"image") { &["a.yaml", "office.png"][..] } else { &["a"] };
        seeds.push(request(json!({ "ask": "open", "names": names }), map));
    }
    seeds
}

/// Lays the files of an input out as the page does.
fn framed(mut input: &[u8]) -> Vec<u8> {
    let mut request = Vec::new();
    while !input.is_empty() {
        let part;
        (part, input) = first_file(input);
        request.extend((part.len() as u32).to_le_bytes());
        request.extend(part);
        request.resize(request.len().next_multiple_of(4), 0);
    }
    request
}

fn check(input: &[u8]) {
    let first = OpenedMap::new("first", &Map::from_bytes(b"S.G").unwrap(), &[]);
    let engine = Engine::new(first.ok(), || Duration::ZERO);
    for request in [input, &framed(input)] {
        let deadline = Instant::now() + PATIENCE;
        let answer = engine.answer(request, move || Instant::now() > deadline);
        let (length, rest) = answer.split_first_chunk().unwrap();
        let head = &rest[..u32::from_le_bytes(*length) as usize];
        assert!(head.starts_with(b"{") && head.ends_with(b"}"));
    }
}
