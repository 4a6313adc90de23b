// A graph's search in plain words.

import { usualJudgement, usualTitle } from "../reasons.js";
import { count, number, usesHeuristic } from "../words.js";
import { nameOfEdge } from "./graph.js";

export { usualFacts as factsOf } from "../reasons.js";

/** @import {Method} from "../words.js" */
/** @import {Scene} from "./draw.js" */
/** @import {Part} from "./graph.js" */

export const NOUN = "node";

/** @param {Scene} scene @param {number} index */
export function label({ graph }, index) {
  return graph.nodes[index].name;
}

/** @param {Method} search */
export function titleOf(search) {
  return usualTitle(search).join(" · ");
}

/** What is wrong with h, where the search uses it. @param {Scene} scene */
export function auditOf({ run, search }) {
  return usesHeuristic(search) ? run?.audit : undefined;
}

/** @param {Scene} scene */
export function judge(scene) {
  const [audit, { algorithm, heuristic_weight: weight }] = [auditOf(scene), scene.search];
  if (!audit || algorithm !== "astar" || weight > 1) return usualJudgement(scene, "graph");
  const names = audit.too_high.slice(0, 4).map((node) => label(scene, node));
  const flaw = names.length > 0 ? `h is too high at ${names.join(", ")}` : "h is inconsistent";
  return usualJudgement(scene, "graph", flaw);
}

/** @param {Scene} scene */
export function remarksOn(scene) {
  const [audit, { graph, run, isFinished }] = [auditOf(scene), scene];
  if (!audit) return [];
  const { estimates, remaining, too_high, inconsistent } = audit;
  const name = (/** @type {number} */ node) => label(scene, node);
  const more = (/** @type {unknown[]} */ faults, /** @type {string} */ noun) =>
    faults.length > 1 ? ` So it is at ${count(faults.length - 1, `other ${noun}`)}.` : "";
  const remarks = [];
  if (too_high.length > 0) {
    const [node] = too_high;
    const [h, rest] = [estimates[node], remaining[node] ?? 0].map(number);
    const fact = `it says ${h}, but the cheapest way from there costs ${rest}`;
    remarks.push(`h is too high at ${name(node)}: ${fact}.${more(too_high, "node")}`);
  }
  if (inconsistent.length > 0) {
    const [{ edge, from, to }] = inconsistent;
    const [fall, weight] = [estimates[from] - estimates[to], graph.edges[edge].weight].map(number);
    const fact = `it falls by ${fall} along an edge that costs ${weight}`;
    const rest = more(inconsistent, "edge");
    remarks.push(`h is inconsistent from ${name(from)} to ${name(to)}: ${fact}.${rest}`);
  }
  const trace = isFinished ? run?.trace : undefined;
  const again = trace ? trace.length - new Set(trace.taken.map((it) => trace.cells[it])).size : 0;
  if (again > 0)
    remarks.push(`That costs ${count(again, "extra expansion")}, of nodes that were reopened.`);
  return remarks;
}

/** @param {Scene} scene @param {number} _index @param {number} h */
export function sourceOfEstimate({ search }, _index, h) {
  const source = {
    typed: "the estimate typed for this node",
    euclidean: "the straight-line distance to the destination",
    manhattan: "the distance to the destination across, plus that up or down",
    zero: "the same everywhere",
  }[search.heuristic];
  const safe = "the distance to the destination, scaled so that it is never too high";
  return `Its h = ${number(h)} is ${source ?? safe}.`;
}

/** All that is known of a node or an edge. @param {Scene} scene @param {Part} part */
export function describe(scene, { node, edge }) {
  const { graph, run, step } = scene;
  if (node === undefined) {
    const it = graph.edges[edge];
    return `Edge ${nameOfEdge(graph, it)} · cost ${number(it.weight)}`;
  }
  const { name, x, y } = graph.nodes[node];
  const parts = [`Node ${name} at ${x},${y}`];
  if (node === graph.start) parts.push("start");
  if (graph.goals.includes(node)) parts.push("destination");
  const trace = run?.trace;
  const entry = trace?.entryOf(node, step) ?? -1;
  if (trace && entry >= 0) {
    const { g, h, f } = trace.valuesOf(entry);
    parts.push(trace.left[entry] <= step ? `closed at step ${trace.left[entry]}` : "open");
    parts.push(`g ${number(g)}`, `h ${number(h)}`, `f ${number(f)}`);
    if (entry > 0) parts.push(`from ${label(scene, trace.cells[trace.parentOf(entry)])}`);
  }
  return parts.join(" · ");
}
