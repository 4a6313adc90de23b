// Asks the engine to search the graph.

import { ask, integers } from "../engine.js";
import { Refusal } from "../errors.js";
import { Trace } from "../trace.js";

/** @import {RefusalFacts} from "../engine.js" */
/** @import {Verdict} from "../words.js" */
/** @import {State} from "./main.js" */

/**
 * What the engine says of h.
 * @typedef {object} Audit
 * @property {number[]} estimates
 * @property {(number | null)[]} remaining For each node, the least cost from there.
 * @property {number[]} too_high
 * @property {{edge: number, from: number, to: number}[]} inconsistent
 */

/**
 * @typedef {object} Run
 * @property {RefusalFacts} [refusal]
 * @property {Verdict} [verdict]
 * @property {Uint32Array} path
 * @property {number[]} edges Those of the path.
 * @property {Trace} [trace]
 * @property {Audit} [audit]
 */

/** @param {State} state @param {AbortSignal} signal @returns {Promise<Run>} */
export async function search({ graph, search }, signal) {
  const { nodes, edges, isDirected: is_directed, start, goals } = graph;
  const is_typed = search.heuristic === "typed";
  const method = { ...search, heuristic: is_typed ? "auto" : search.heuristic };
  const request = { nodes, edges, is_directed, start, goals, is_typed, method };
  try {
    const { head, parts } = await ask({ ask: "search-graph", ...request }, { signal });
    const { path, edges: taken, trace, audit, ...verdict } = head;
    const recording = new Trace(nodes.length, trace, parts);
    return { verdict, path: integers(parts[path]), edges: taken, trace: recording, audit };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const refusal = { message: error.message, unpriced: null };
    return { refusal, path: new Uint32Array(), edges: [] };
  }
}
