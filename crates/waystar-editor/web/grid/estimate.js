// Where a cell's h comes from. The figure is the engine's, and a sum is shown only if it agrees.

import { count, number } from "../words.js";
import { cellAt } from "./map.js";

/** @import {Scene} from "./draw.js" */

/** The cells that h is measured to. @param {Scene} scene */
export function targetsOf({ map, run }) {
  const isPartial = run?.verdict?.status === "partial";
  return isPartial ? [cellAt(map.ground, run.path[run.path.length - 1])] : map.goals;
}

/** @param {Scene} scene @param {number} index @param {number} h */
export function sourceOfEstimate(scene, index, h) {
  if (scene.search.heuristic === "zero") return "Its h is 0, as everywhere with this heuristic.";
  const cell = cellAt(scene.map.ground, index);
  const { hex, wrap, links } = scene.map.ground.world ?? {};
  if (hex || wrap || links?.length) {
    const ways = links?.length ? ", by the links where they help" : "";
    return `Its h = ${number(h)} is the least that the rest could cost with no walls${ways}.`;
  }
  for (const target of targetsOf(scene)) {
    const [across, down] = [Math.abs(target.x - cell.x), Math.abs(target.y - cell.y)];
    if (across + down === 0) return "Its h is 0, since nothing is left to go.";
    const sum = sumsFor(scene, across, down).find(({ value }) => Math.abs(value - h) <= h * 1e-5);
    if (sum) return `Its h ignores walls: ${target.x},${target.y} is ${sum.words} = ${number(h)}.`;
  }
  return `Its h = ${number(h)} is what the rest would cost with no walls, on the cheapest terrain.`;
}

/** @param {Scene} scene @param {number} across @param {number} down */
function sumsFor({ map, search }, across, down) {
  const [straight, diagonal] = map.ground.rules.step_costs;
  const [short, long] = [Math.min(across, down), Math.max(across, down)];
  const gap = `${count(across, "column")} and ${count(down, "row")} away`;
  const unit = number(straight);
  const octile = {
    value: short * diagonal + (long - short) * straight,
    words: `${short} diagonal and ${long - short} straight steps away, and ${short} × ${number(diagonal)} + ${long - short} × ${unit}`,
  };
  const manhattan = {
    value: (across + down) * straight,
    words: `${gap}, and (${across} + ${down}) × ${unit}`,
  };
  const euclidean = {
    value: Math.hypot(across, down) * straight,
    words: `${gap}, and √(${across}² + ${down}²) × ${unit}`,
  };
  const chebyshev = { value: long * straight, words: `${gap}, and the larger, ${long}, × ${unit}` };
  const named = { manhattan, euclidean, chebyshev }[search.heuristic];
  if (named) return [named];
  return (search.diagonal ?? map.ground.rules.diagonal) === "never" ? [manhattan] : [octile];
}
