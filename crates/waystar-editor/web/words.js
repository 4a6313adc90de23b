// Numbers and searches as the page words them.

/**
 * How to search.
 * @typedef {{algorithm: string, heuristic: string, heuristic_weight: number, tie_break: string}} Method
 */

/**
 * How a search ended.
 * @typedef {object} Verdict
 * @property {"found" | "partial" | "unreachable" | "stopped"} status
 * @property {string | null} reason
 * @property {number | null} cost
 * @property {boolean} optimal
 * @property {string} algorithm
 * @property {number} expanded
 * @property {number} milliseconds
 */

/** @typedef {{tone: "good" | "caution" | "bad" | "plain", text: string}} Judgement */

/** @type {Record<string, string>} */
export const ALGORITHMS = {
  astar: "A*",
  dijkstra: "Dijkstra",
  bfs: "Breadth-first",
  greedy: "Greedy best-first",
  jps: "Jump point search",
  idastar: "IDA*",
  auto: "Fastest exact engine",
};

const usual = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const small = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number} value */
export function number(value) {
  if (value >= 1e12) return value.toExponential(2);
  return (value < 1 ? small : usual).format(value);
}

/** @param {number} amount @param {string} noun */
export function count(amount, noun) {
  return `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/** @param {number} milliseconds */
export function duration(milliseconds) {
  if (milliseconds < 1) return `${Math.max(1, Math.round(milliseconds * 1000))} µs`;
  if (milliseconds < 1000) return `${small.format(milliseconds)} ms`;
  return `${small.format(milliseconds / 1000)} s`;
}

/** @param {Method} method */
export function usesHeuristic({ algorithm }) {
  return !["dijkstra", "bfs", "auto"].includes(algorithm);
}

/** @param {Method} method */
export function usesWeight(method) {
  return usesHeuristic(method) && method.algorithm !== "greedy";
}

/** @param {HTMLElement} element @param {Judgement} judgement */
export function showJudgement(element, { tone, text }) {
  element.dataset.tone = tone;
  if (element.textContent !== text) element.textContent = text;
}
