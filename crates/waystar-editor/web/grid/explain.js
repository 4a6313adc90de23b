// A grid search in plain words.

import { usualFacts, usualJudgement, usualTitle } from "../reasons.js";
import { number, usesHeuristic } from "../words.js";
import { targetsOf } from "./estimate.js";
import { FLOOR, WALL, cellAt, costsOf, indexOf, nameOf } from "./map.js";
import { factsOfPlan, judgePlan, remarksOnPlan } from "./plans.js";

export { sourceOfEstimate } from "./estimate.js";

/** @import {Point} from "../surface.js" */
/** @import {Scene} from "./draw.js" */
/** @import {Search} from "./work.js" */

export const NOUN = "cell";

/** @type {Record<string, string>} */
const DIAGONALS = { never: "4 directions", "no-corners": "8 directions" };

/** @param {Search} search */
export function titleOf(search) {
  const { diagonal } = search;
  const own = diagonal ? [DIAGONALS[diagonal] ?? `diagonals: ${diagonal}`] : [];
  return [...usualTitle(search), ...own].join(" · ");
}

/** @param {Scene} scene */
export function judge(scene) {
  return scene.run?.plan ? judgePlan(scene.run.plan) : usualJudgement(scene, "map");
}

/** Lines are priced by their length, which steps are only if a diagonal one costs √2 straight ones.
 * @param {Scene} scene
 */
function areLinesComparable({ map }) {
  const [straight, diagonal] = map.ground.rules.step_costs;
  return Math.abs(diagonal / straight - Math.SQRT2) < 1e-5;
}

/** @param {Scene} scene */
export function factsOf(scene) {
  if (scene.run?.plan) return factsOfPlan(scene.run.plan);
  const [{ run, isFinished }, facts] = [scene, usualFacts(scene)];
  const shown = (/** @type {unknown} */ value) =>
    isFinished && typeof value === "number" ? number(value) : "–";
  const measure = areLinesComparable(scene) ? " cost" : ", by length";
  if (run?.waypoints) {
    facts.push([`Smoothed${measure}`, shown(run.verdict?.smoothed_cost)]);
    facts.push(["Waypoints", shown(run.waypoints.length)]);
  }
  if (run?.line) facts.push([`Any-angle${measure}`, shown(run.line.cost)]);
  return facts;
}

/** @param {Scene} scene */
export function remarksOn(scene) {
  const { map, run, search, isFinished } = scene;
  if (!run?.verdict) return [];
  if (run.plan) return remarksOnPlan(run.plan, scene.step);
  const remarks = [];
  if (map.ground.rules.turn_cost)
    remarks.push(
      "With a turn cost, each cell is searched once for each heading, so there is no replay.",
    );
  const { wrap, elevation } = map.ground.world ?? {};
  if (wrap) remarks.push(`The edges of this map meet along ${[...wrap].join(" and ")}.`);
  if (elevation) remarks.push("This map has heights, which are kept but not drawn.");
  if (run.verdict.status === "partial" && usesHeuristic(search)) {
    const [{ x, y }] = targetsOf(scene);
    remarks.push(`Here h is measured to ${x},${y}, the nearest cell that can be reached.`);
  }
  if (!isFinished) return remarks;
  if (run.trace && run.verdict.milliseconds === null)
    remarks.push("There is no time to show: when nobody watches, the engine needs no search here.");
  if ((run.waypoints || run.line?.points.length) && !areLinesComparable(scene)) {
    const [straight, diagonal] = map.ground.rules.step_costs;
    const [line, step] = [straight * Math.SQRT2, diagonal].map(number);
    remarks.push(
      `Lines and steps cannot be compared here: across a cell's diagonal, a line costs ${line} and a step ${step}.`,
    );
  }
  if (run.line?.refusal) remarks.push(`No line is shown: ${run.line.refusal}.`);
  return remarks;
}

/** @param {Scene} scene @param {number} index */
export function label({ map }, index) {
  const { x, y } = cellAt(map.ground, index);
  return `${x},${y}`;
}

/** All that is known of one cell. @param {Scene} scene @param {Point} cell */
export function describeCell(scene, cell) {
  const { map, run, step } = scene;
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
  const next = run?.field?.[index] ?? index;
  if (next !== index) parts.push(`arrow to ${label(scene, next)}`);
  const trace = run?.trace;
  const entry = trace?.entryOf(index, step) ?? -1;
  if (trace && entry >= 0) {
    const { g, h, f } = trace.valuesOf(entry);
    parts.push(
      trace.closed[index] <= step ? `closed at step ${number(trace.closed[index])}` : "open",
    );
    parts.push(`g ${number(g)}`, `h ${number(h)}`, `f ${number(f)}`);
    if (entry > 0) parts.push(`from ${label(scene, trace.cells[trace.parentOf(entry)])}`);
  }
  return parts.join(" · ");
}
