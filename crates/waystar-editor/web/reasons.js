// Why a search took each step, in plain words, on a grid or a graph.

import {
  ALGORITHMS,
  count,
  duration,
  excessOf,
  flawOf,
  number,
  refusalOfSearch,
  usesHeuristic,
  usesWeight,
} from "./words.js";

/** @import {RefusalFacts} from "./engine.js" */
/** @import {Trace} from "./trace.js" */
/** @import {Judgement, Method, Verdict} from "./words.js" */

/**
 * A search at one of its steps.
 * @typedef {object} Moment
 * @property {Method} search
 * @property {{refusal?: RefusalFacts, verdict?: Verdict, path: Uint32Array, trace?: Trace}} [run]
 * @property {number} step How many expansions are shown.
 * @property {boolean} isFinished
 */

/**
 * How a tab words its own kind of search.
 * @template {Moment} Scene
 * @typedef {object} Subject
 * @property {"cell" | "node"} NOUN
 * @property {(scene: Scene, index: number) => string} label
 * @property {(search: Scene["search"]) => string} titleOf
 * @property {(scene: Scene) => [string, string][]} factsOf
 * @property {(scene: Scene) => Judgement & {brief: string}} judge
 * @property {(scene: Scene) => string[]} remarksOn What the figures alone would leave unsaid.
 * @property {(scene: Scene, index: number, h: number) => string} sourceOfEstimate
 */

/** The parts of a title that every search has. @param {Method} search */
export function usualTitle(search) {
  const { algorithm, heuristic, heuristic_weight: weight, tie_break } = search;
  const parts = [ALGORITHMS[algorithm] ?? algorithm];
  if (usesHeuristic(search) && heuristic !== "auto")
    parts.push(heuristic === "typed" ? "typed h" : capitalised(heuristic));
  if (usesWeight(search) && weight !== 1) parts.push(`weight ${number(weight)}`);
  if (tie_break === "oldest" && !["bfs", "auto"].includes(algorithm)) parts.push("oldest first");
  return parts;
}

/** @type {Record<string, string>} */
const OBSTACLES = {
  "start-blocked": "The agent does not fit at the start.",
  "goal-blocked": "The agent does not fit at the destination.",
  disconnected: "The destination is cut off from the start.",
};

/** The result in a few words, and then in full.
 * @param {Moment} moment
 * @param {"map" | "graph"} place
 * @param {string} [flaw] Why the search promises no cheapest path.
 */
export function usualJudgement({ run, search, step, isFinished }, place, flaw = flawOf(search)) {
  /** @param {Judgement["tone"]} tone @param {string} brief @param {string} [more] */
  const say = (tone, brief, more = "") => ({ tone, brief, text: `${brief} ${more}`.trim() });
  if (run?.refusal) return say("bad", refusalOfSearch(run.refusal.message));
  if (!run?.verdict) return say("plain", "Waiting for the engine.");
  if (!isFinished)
    return say("plain", step === 0 ? "Press Find Path to watch." : "Still searching.");

  const { status, reason, cost, optimal, cheapest } = run.verdict;
  const [obstacle, excess] = [OBSTACLES[reason ?? ""], excessOf(cost, cheapest)];
  if (status === "stopped") {
    const limit = reason === "budget" ? "the limit of steps" : "the time limit";
    return say("caution", `Stopped at ${limit}.`, "There may still be a path.");
  }
  if (status === "unreachable") return say("bad", "No path.", obstacle);
  const why = excess && `The cheapest costs ${number(cheapest ?? 0)}, but ${flaw}.`;
  if (status === "partial") {
    const brief = excess ? `Incomplete, and ${excess} dearer.` : "No complete path.";
    return say("caution", brief, `${obstacle} This one ends as near as it can. ${why}`);
  }
  if (optimal) return say("good", "This is a cheapest path.");
  if (excess) return say("caution", `Not the cheapest: ${excess} more.`, why);
  const isKnown = typeof cheapest === "number";
  const brief = isKnown ? `Cheapest, on this ${place}.` : "Perhaps not the cheapest.";
  return say("plain", brief, `There is no guarantee, since ${flaw}.`);
}

/** The figures that every search has. @param {Moment} moment @returns {[string, string][]} */
export function usualFacts({ run, step, isFinished }) {
  const verdict = isFinished ? run?.verdict : undefined;
  const hasPath = run && typeof verdict?.cost === "number";
  const expanded = verdict ? verdict.expanded : step;
  const atLeast = run?.trace ? `over ${number(run.trace.length)}` : "–";
  return [
    ["Cost", hasPath ? number(verdict.cost ?? 0) : "–"],
    ["Steps", hasPath ? number(run.path.length - 1) : "–"],
    ["Expanded", !run?.verdict ? "–" : expanded === null ? atLeast : number(expanded)],
    ["Time", duration(verdict?.milliseconds ?? null)],
  ];
}

/** Sorts entries as the open list does, as far as their rounded values tell.
 * @param {Trace} trace
 * @param {Method} search
 * @param {number} step The entry that the engine took after it comes first, whatever they tell.
 * @returns {(one: number, other: number) => number}
 */
export function orderOf({ values, taken }, search, step) {
  const [depth, next] = [prefersOldest(search) ? 0 : 1, taken[step]];
  return (one, other) =>
    Number(other === next) - Number(one === next) ||
    values[one * 3 + 2] - values[other * 3 + 2] ||
    depth * (values[other * 3] - values[one * 3]) ||
    (depth ? other - one : one - other);
}

/** @param {Method} search */
function prefersOldest({ algorithm, tie_break }) {
  return algorithm === "bfs" || tie_break === "oldest";
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Why a step's cell or node came next, where its h comes from, and what came of expanding it.
 * @template {Moment} Scene
 * @param {Subject<Scene>} subject
 * @param {Scene} scene
 * @param {Trace} trace
 */
export function reasonFor(subject, scene, trace) {
  const { search, step } = scene;
  if (trace.length === 0) return { why: "There was nothing to search." };
  if (step === 0)
    return { why: "The open list holds only the start.", effect: "Step forward to expand it." };
  const entry = trace.taken[step - 1];
  const [index, { h }] = [trace.cells[entry], trace.valuesOf(entry)];
  const name = `${capitalised(subject.NOUN)} ${subject.label(scene, index)}`;
  return {
    why:
      step === 1
        ? `${name} came first because it is the start.`
        : `${name} came next because ${merit(trace, search, step, subject.NOUN)}.`,
    estimate: usesHeuristic(search) ? subject.sourceOfEstimate(scene, index, h) : "",
    effect: effectOf(scene, trace, subject.NOUN),
  };
}

/** @param {Moment} moment @param {Trace} trace @param {string} noun */
function effectOf({ search, step, isFinished, run }, trace, noun) {
  if (isFinished && trace.isCut) return "The recording ends here; the search went on.";
  const ending = {
    found: "It is the destination, so the search ends.",
    partial: `No reachable ${noun} is nearer to the destination, so the search ends.`,
    unreachable: "The open list is now empty, so there is no path.",
    stopped: "",
  }[run?.verdict?.status ?? "stopped"];
  if (isFinished && ending) return ending;
  const made = trace.effectOf(step);
  const effects = [
    made.new &&
      `opened ${count(made.new, search.algorithm === "jps" ? "jump point" : "neighbour")}`,
    made.better && `found a cheaper way to ${count(made.better, `open ${noun}`)}`,
    made.reopened && `reopened ${count(made.reopened, `closed ${noun}`)} by a cheaper way`,
  ];
  return `Expanding it ${effects.filter(Boolean).join(" and ") || "added nothing to the open list"}.`;
}

/** What the open list is sorted by, with an entry's figures.
 * @param {Trace} trace
 * @param {Method} search
 * @param {number} entry
 */
export function measureOf(trace, search, entry) {
  const { g, h, f } = trace.valuesOf(entry);
  const weight = search.heuristic_weight === 1 ? "" : `${number(search.heuristic_weight)} × `;
  const sum = `${number(g)} + ${weight}${number(h)}`;
  return (
    {
      bfs: `its number of steps from the start, ${number(f)},`,
      dijkstra: `its cost from the start, g = ${number(g)},`,
      greedy: `its estimate to the destination, h = ${number(h)},`,
    }[search.algorithm] ??
    `its ${unbroken(`f = g + ${weight}h`)} ${unbroken(`= ${sum} = ${number(f)}`)}`
  );
}

/** Why a step's entry was the best of the open list.
 * @param {Trace} trace
 * @param {Method} search
 * @param {number} step
 * @param {string} noun
 */
export function merit(trace, search, step, noun) {
  const entry = trace.taken[step - 1];
  const { g, f } = trace.valuesOf(entry);
  const open = trace.openAt(step - 1);
  if (open.length === 1) return `it was the only open ${noun}`;
  const among = `of ${number(open.length)} open ${noun}s`;
  if (search.algorithm === "bfs")
    return `it had waited longest ${among}, at ${count(f, "step")} from the start`;
  const lowest = `${measureOf(trace, search, entry)} was the lowest ${among}`;
  const tied = open.filter((other) => other !== entry && trace.values[other * 3 + 2] === f);
  if (tied.length === 0) return lowest;
  const tie = `${lowest}; it tied with ${count(tied.length, "other")}`;
  if (prefersOldest(search)) return tied[0] > entry ? `${tie}, and had waited longest` : tie;
  return tied.every((other) => trace.values[other * 3] < g) ? `${tie}, and had the largest g` : tie;
}

/** Why an open entry is not the one that comes after a step, or "" if no rule tells them apart.
 * @param {Trace} trace
 * @param {Method} search
 * @param {number} step
 * @param {number} entry
 */
export function shortfall(trace, search, step, entry) {
  const next = trace.taken[step];
  const [own, best, measure] = [
    trace.valuesOf(entry),
    trace.valuesOf(next),
    measureOf(trace, search, entry),
  ];
  if (own.f > best.f) return `${measure} is not the lowest`;
  const tie = `${measure} is the lowest, but a tie goes to`;
  if (prefersOldest(search) && entry > next) return `${tie} the one that has waited longest`;
  return !prefersOldest(search) && own.g < best.g ? `${tie} the largest g` : "";
}

/** @param {string} formula */
function unbroken(formula) {
  return formula.length > 30 ? formula : formula.replaceAll(" ", "\u00a0");
}
