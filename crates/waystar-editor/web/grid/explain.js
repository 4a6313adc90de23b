// A grid search in plain words.

import { ALGORITHMS, count, duration, number, usesHeuristic, usesWeight } from "../words.js";
import { FLOOR, WALL, cellAt, costsOf, indexOf, nameOf } from "./map.js";

/** @import {Point} from "../surface.js" */
/** @import {Judgement} from "../words.js" */
/** @import {Ground} from "./map.js" */
/** @import {Scene} from "./draw.js" */
/** @import {Trace} from "./trace.js" */
/** @import {Search} from "./work.js" */

/** @type {Record<string, string>} */
const OBSTACLES = {
  "start-blocked": "The agent does not fit at the start.",
  "goal-blocked": "The agent does not fit at the destination.",
  disconnected: "The destination is cut off from the start.",
};

/** @type {Record<string, string>} */
const DIAGONALS = { never: "4 directions", "no-corners": "8 directions" };

/** @param {Search} search */
export function titleOf(search) {
  const { algorithm, heuristic, heuristic_weight: weight, tie_break, diagonal } = search;
  const parts = [ALGORITHMS[algorithm] ?? algorithm];
  if (usesHeuristic(search) && heuristic !== "auto") {
    parts.push(heuristic.charAt(0).toUpperCase() + heuristic.slice(1));
  }
  if (usesWeight(search) && weight !== 1) parts.push(`weight ${number(weight)}`);
  if (tie_break === "oldest" && !["bfs", "auto"].includes(algorithm)) parts.push("oldest first");
  if (diagonal) parts.push(DIAGONALS[diagonal] ?? `diagonals: ${diagonal}`);
  return parts.join(" · ");
}

/** The result in a few words, and then in full. @param {Scene} scene @returns {Judgement & {brief: string}} */
export function judge({ run, search, step, isFinished }) {
  /** @param {Judgement["tone"]} tone @param {string} brief @param {string} [more] */
  const say = (tone, brief, more = "") => ({ tone, brief, text: `${brief} ${more}`.trim() });
  if (run?.refusal) return say("bad", `Cannot search: ${run.refusal.message}.`);
  if (!run?.verdict) return say("plain", "Waiting for the engine.");
  if (!isFinished)
    return say("plain", step === 0 ? "Press Find Path to watch." : "Still searching.");

  const { status, reason, cost, optimal, cheapest } = run.verdict;
  const obstacle = OBSTACLES[reason ?? ""];
  if (status === "stopped")
    return say("caution", "Stopped at the time limit.", "There may still be a path.");
  if (status === "unreachable") return say("bad", "No path.", obstacle);
  const excess = cost && cheapest ? cost / cheapest - 1 : 0;
  const percent = number(Number((excess * 100).toPrecision(2)));
  const why =
    excess > 1e-6 ? `The cheapest costs ${number(cheapest ?? 0)}, but ${flawOf(search)}.` : "";
  if (status === "partial")
    return say(
      "caution",
      "No complete path.",
      `${obstacle} This one ends as near as it can. ${why}`,
    );
  if (optimal && run.line?.refusal)
    return say("caution", "This is a cheapest path.", `No line is shown: ${run.line.refusal}.`);
  if (optimal) return say("good", "This is a cheapest path.");
  if (why) return say("caution", `Not the cheapest: ${percent}% more.`, why);
  const brief =
    typeof cheapest === "number" ? "Cheapest, on this map." : "Perhaps not the cheapest.";
  return say("plain", brief, `There is no guarantee, since ${flawOf(search)}.`);
}

/** @param {Search} search */
function flawOf({ algorithm, heuristic_weight: weight }) {
  if (algorithm === "bfs") return "breadth-first counts steps and ignores their cost";
  if (algorithm === "greedy") return "greedy search ignores the cost so far";
  return `${weight > 1 ? "a weight above 1 makes h" : "this heuristic can"} overestimate`;
}

/** @param {Scene} scene @returns {[string, string][]} */
export function factsOf({ run, step, isFinished }) {
  const verdict = isFinished ? run?.verdict : undefined;
  const hasPath = run && typeof verdict?.cost === "number";
  /** @type {[string, string][]} */
  const facts = [
    ["Cost", hasPath ? number(verdict.cost ?? 0) : "–"],
    ["Steps", hasPath ? number(run.path.length - 1) : "–"],
    ["Expanded", run?.verdict ? number(verdict?.expanded ?? step) : "–"],
    ["Time", verdict ? duration(verdict.milliseconds) : "–"],
  ];
  if (run?.waypoints) {
    facts.push(["Smoothed cost", verdict ? number(verdict.smoothed_cost ?? 0) : "–"]);
    facts.push(["Waypoints", verdict ? number(run.waypoints.length) : "–"]);
  }
  if (run?.line) {
    const { cost } = run.line;
    facts.push(["Any-angle cost", verdict && typeof cost === "number" ? number(cost) : "–"]);
  }
  return facts;
}

/** Sorts entries as the open list does, as far as their rounded values tell.
 * @param {Trace} trace
 * @param {Search} search
 * @returns {(one: number, other: number) => number}
 */
export function orderOf({ values }, search) {
  const depth = prefersOldest(search) ? 0 : 1;
  return (one, other) =>
    values[one * 3 + 2] - values[other * 3 + 2] ||
    depth * (values[other * 3] - values[one * 3]) ||
    (depth ? other - one : one - other);
}

/** @param {Search} search */
function prefersOldest({ algorithm, tie_break }) {
  return algorithm === "bfs" || tie_break === "oldest";
}

/** @param {Ground} ground @param {number} index */
export function label(ground, index) {
  const { x, y } = cellAt(ground, index);
  return `${x},${y}`;
}

/** Why a step's cell came next, and then what came of expanding it.
 * @param {Scene} scene
 * @param {Trace} trace
 * @returns {[string, string]}
 */
export function reasonFor({ map, search, step, isFinished, run }, trace) {
  if (trace.length === 0) return ["There was nothing to search.", ""];
  if (step === 0) return ["The open list holds only the start.", "Step forward to expand it."];
  const entry = trace.taken[step - 1];
  const cell = `Cell ${label(map.ground, trace.cells[entry])}`;
  const why =
    step === 1
      ? `${cell} came first because it is the start.`
      : `${cell} came next because ${merit(trace, search, step)}.`;
  if (isFinished && run?.verdict) {
    if (run.verdict.expanded > trace.length)
      return [why, "The recording ends here; the search went on."];
    if (run.verdict.status === "found") return [why, "It is the destination, so the search ends."];
    if (run.verdict.status === "partial")
      return [why, "No reachable cell is nearer to the destination, so the search ends."];
    if (run.verdict.status === "unreachable")
      return [why, "The open list is now empty, so there is no path."];
  }
  const { opened, improved } = trace.effectOf(step);
  const effects = [];
  if (opened)
    effects.push(
      `opened ${count(opened, search.algorithm === "jps" ? "jump point" : "neighbour")}`,
    );
  if (improved) effects.push(`found a cheaper way to ${count(improved, "open cell")}`);
  return [why, `Expanding it ${effects.join(" and ") || "added nothing to the open list"}.`];
}

/** @param {Trace} trace @param {Search} search @param {number} step */
function merit(trace, search, step) {
  const entry = trace.taken[step - 1];
  const { g, h, f } = trace.valuesOf(entry);
  const open = trace.openAt(step - 1);
  if (open.length === 1) return "it was the only open cell";
  const among = `of ${number(open.length)} open cells`;
  if (search.algorithm === "bfs")
    return `it had waited longest ${among}, at ${count(f, "step")} from the start`;
  const weight = search.heuristic_weight === 1 ? "" : `${number(search.heuristic_weight)} × `;
  const sum = `${number(g)} + ${weight}${number(h)}`;
  const measure =
    {
      dijkstra: `its cost from the start, g = ${number(g)},`,
      greedy: `its estimate to the destination, h = ${number(h)},`,
    }[search.algorithm] ??
    `its ${unbroken(`f = g + ${weight}h`)} ${unbroken(`= ${sum} = ${number(f)}`)}`;
  const lowest = `${measure} was the lowest ${among}`;
  const tied = open.filter((other) => other !== entry && trace.values[other * 3 + 2] === f);
  if (tied.length === 0) return lowest;
  const tie = `${lowest}; it tied with ${count(tied.length, "other")}`;
  if (prefersOldest(search)) return tied[0] > entry ? `${tie}, and had waited longest` : tie;
  return tied.every((other) => trace.values[other * 3] < g) ? `${tie}, and had the largest g` : tie;
}

/** @param {string} formula */
function unbroken(formula) {
  return formula.length > 30 ? formula : formula.replaceAll(" ", "\u00a0");
}

/** All that is known of one cell. @param {Scene} scene @param {Point} cell */
export function describeCell({ map, run, step }, cell) {
  const { ground } = map;
  const index = indexOf(ground, cell);
  const [name, cost] = [
    nameOf(ground.terrains[ground.cells[index]]),
    costsOf(ground)[ground.cells[index]],
  ];
  const parts = [`Cell ${cell.x},${cell.y}`];
  if (index === indexOf(ground, map.start)) parts.push("start");
  if (map.goals.some((goal) => index === indexOf(ground, goal))) parts.push("destination");
  if (![FLOOR, WALL, String(cost)].includes(name)) parts.push(`“${name}”`);
  parts.push(
    cost === Infinity ? "wall" : cost > 0 ? `terrain cost ${number(cost)}` : "no cost yet",
  );
  const trace = run?.trace;
  const entry = trace?.entryOf(index, step) ?? -1;
  if (trace && entry >= 0) {
    const { g, h, f } = trace.valuesOf(entry);
    parts.push(
      trace.closed[index] <= step ? `closed at step ${number(trace.closed[index])}` : "open",
    );
    parts.push(`g ${number(g)}`, `h ${number(h)}`, `f ${number(f)}`);
    if (entry > 0) parts.push(`from ${label(ground, trace.cells[trace.parentOf(entry)])}`);
  }
  return parts.join(" · ");
}
