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
 * @property {number | null} expanded Null, like the time, where it is not known of the named search.
 * @property {number | null} milliseconds
 * @property {number | null} [cheapest] The least cost there is, where this one may be higher.
 */

/** @type {Method} */
export const USUAL_METHOD = {
  algorithm: "astar",
  heuristic: "auto",
  heuristic_weight: 1,
  tie_break: "deepest",
};

/** What a file gives, with the usual value for whatever is missing or of the wrong type.
 * @template {object} Values
 * @param {Values} usual A null stands for a text that is not needed.
 * @param {any} given
 * @returns {Values}
 */
export function withUsual(usual, given) {
  const entries = Object.entries(usual).map(([name, value]) => [
    name,
    typeof given?.[name] === typeof (value ?? "") ? given[name] : value,
  ]);
  return Object.fromEntries(entries);
}

/** @typedef {{tone: "good" | "caution" | "bad" | "plain", text: string}} Judgement */

/** @type {Record<string, string>} */
export const ALGORITHMS = {
  astar: "A*",
  dijkstra: "Dijkstra",
  bfs: "Breadth-first",
  greedy: "Greedy best-first",
  jps: "Jump point search",
  idastar: "IDA*",
  auto: "Fastest exact",
};

/** A message of the engine, with the page's controls in place of the command's flags.
 * @param {string} message
 */
export function reworded(message) {
  return message
    .replace("add --header", "say so under “Read as”")
    .replace(/add --format ([\w-]+)/, "choose the format $1 under “Read as”");
}

/** Why a search was refused, with each algorithm named as its list names it. @param {string} message */
export function refusalOfSearch(message) {
  // What is in quotes is the user's own.
  const names = new RegExp(`'[^']*'|"[^"]*"|\\b(${Object.keys(ALGORITHMS).join("|")})\\b`, "g");
  const named = message.replace(names, (all, name) => (name ? `“${ALGORITHMS[name]}”` : all));
  return `Cannot search: ${named}.`;
}

/** Why a method promises no cheapest path. @param {Method} method */
export function flawOf({ algorithm, heuristic_weight: weight }) {
  if (algorithm === "bfs") return "breadth-first counts steps and ignores their cost";
  if (algorithm === "greedy") return "greedy search ignores the cost so far";
  return `${weight > 1 ? "a weight above 1 makes h" : "this heuristic can"} overestimate`;
}

/** By how much a cost is above the cheapest, as "12%", or "".
 * @param {number | null} cost
 * @param {number | null | undefined} cheapest
 */
export function excessOf(cost, cheapest) {
  if (cost === null || typeof cheapest !== "number" || cost <= cheapest * (1 + 1e-6)) return "";
  if (cheapest === 0) return number(cost);
  return `${number(Number(((cost / cheapest - 1) * 100).toPrecision(2)))}%`;
}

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

/** @param {number | null} milliseconds */
export function duration(milliseconds) {
  if (milliseconds === null) return "–";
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
