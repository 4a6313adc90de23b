// The map being edited. An edit makes a new one, so that the old one serves for undo.

import { fitted, keeping, needsWorld, pointOf } from "./world.js";

/** @import {Point} from "../surface.js" */
/** @import {World} from "./world.js" */
/** @typedef {number | "wall"} Cost */
/** @typedef {number | string | {name: string, usually?: Cost}} Terrain */

/**
 * @typedef {object} Rules
 * @property {string} diagonal
 * @property {number[]} step_costs
 * @property {string} charge
 * @property {number} agent_size
 * @property {number} agent_radius
 * @property {{terrain: Terrain, cost: Cost}[]} costs
 * @property {number} [turn_cost]
 * @property {number} [max_slope] This and those below stay as a file had them.
 * @property {number[]} [climb_cost]
 * @property {unknown} [slope_cost]
 * @property {number[]} [clearance]
 * @property {string[]} [without_links]
 */

/**
 * All of a map but its ends.
 * @typedef {object} Ground
 * @property {number} width
 * @property {number} height
 * @property {Terrain[]} terrains
 * @property {Uint32Array} cells Indices into `terrains`, row by row.
 * @property {Rules} rules
 * @property {{cell_size: number, origin: number[], yaw: number} | null} frame
 * @property {World} [world]
 */

/** @typedef {{name: string, ground: Ground, start: Point, goals: Point[]}} GridMap */

export const [FLOOR, WALL] = [".", "#"];
const MOST_CELLS = 2048 * 2048;
const UNUSED = 2 ** 32 - 1;

/** Why the editor cannot hold a map of this size, or "". @param {number} width @param {number} height */
export function faultOfSize(width, height) {
  if (width * height < 2) return "A map needs room for a start and a destination.";
  return width * height > MOST_CELLS ? "The editor takes as many cells as 2048×2048." : "";
}

/** @param {Ground} ground @param {Point} cell */
export function contains({ width, height }, { x, y }) {
  return x >= 0 && y >= 0 && x < width && y < height;
}

/** @param {Ground} ground @param {number} index */
export function cellAt({ width }, index) {
  return { x: index % width, y: Math.floor(index / width) };
}

/** @param {Ground} ground @param {Point} cell */
export function indexOf({ width }, { x, y }) {
  return y * width + x;
}

/** @param {Point} one @param {Point} other */
export function isSame(one, other) {
  return one.x === other.x && one.y === other.y;
}

/** @param {Terrain} terrain */
export function nameOf(terrain) {
  return typeof terrain === "object" ? terrain.name : String(terrain);
}

/** What the engine last said that these terrains cost. @type {WeakMap<Terrain[], Float64Array>} */
const priced = new WeakMap();

/** Each terrain's cost: infinite for a wall, and NaN where nothing gives one. Rules are for the
 * engine to apply, so until it has answered, a terrain costs what its file says of it.
 * @param {Ground} ground
 */
export function costsOf({ terrains }) {
  const costs = priced.get(terrains) ?? Float64Array.from(terrains, asWritten);
  priced.set(terrains, costs);
  return costs;
}

/** @param {Terrain} terrain */
function asWritten(terrain) {
  const plain = terrain === WALL ? "wall" : terrain === FLOOR ? 1 : terrain;
  const cost = typeof plain === "object" ? plain.usually : plain;
  return cost === "wall" ? Infinity : typeof cost === "number" && cost > 0 ? cost : NaN;
}

/** For each terrain, a cell that holds it, or `UNUSED`. @param {Ground} ground */
export function samplesOf({ terrains, cells }) {
  const samples = new Uint32Array(terrains.length).fill(UNUSED);
  for (let index = 0; index < cells.length; index++) samples[cells[index]] = index;
  return samples;
}

/** Takes the engine's costs of the samples, and says whether any is news.
 * @param {Ground} ground
 * @param {Uint32Array} samples
 * @param {Float64Array} told
 */
export function learnCosts(ground, samples, told) {
  const known = costsOf(ground);
  const costs = known.map((cost, code) => (samples[code] === UNUSED ? cost : told[code]));
  const isNews = costs.some((cost, code) => !Object.is(cost, known[code]));
  if (isNews) priced.set(ground.terrains, costs);
  return isNews;
}

/** @param {Ground} ground @param {Point} cell */
export function isWall(ground, cell) {
  return costsOf(ground)[ground.cells[indexOf(ground, cell)]] === Infinity;
}

/** @param {GridMap} map @param {Partial<Rules>} rules @returns {GridMap} */
export function withRules(map, rules) {
  return { ...map, ground: { ...map.ground, rules: { ...map.ground.rules, ...rules } } };
}

/** The last rule on a terrain counts, however an earlier one spells it.
 * @param {GridMap} map @param {Terrain} terrain @param {Cost} cost
 */
export function withCost(map, terrain, cost) {
  const others = map.ground.rules.costs.filter((rule) => nameOf(rule.terrain) !== nameOf(terrain));
  return withRules(map, { costs: [...others, { terrain, cost }] });
}

/** The same map where nothing changes. No wall goes on an end.
 * @param {GridMap} map
 * @param {Point[]} stroke
 * @param {Terrain} terrain
 * @returns {GridMap}
 */
export function painted(map, stroke, terrain) {
  const { ground } = map;
  const terrains = including(ground, terrain);
  const code = terrains.indexOf(terrain);
  const ends = terrain === WALL ? [map.start, ...map.goals] : [];
  const spared = new Set(ends.map((end) => indexOf(ground, end)));
  const changed = stroke
    .filter((cell) => contains(ground, cell))
    .map((cell) => indexOf(ground, cell))
    .filter((index) => ground.cells[index] !== code && !spared.has(index));
  if (changed.length === 0) return map;
  const cells = ground.cells.slice();
  for (const index of changed) cells[index] = code;
  return { ...map, ground: { ...ground, terrains, cells } };
}

/** @param {Ground} ground @param {Terrain} terrain */
function including(ground, terrain) {
  if (ground.terrains.includes(terrain)) return ground.terrains;
  const terrains = [...ground.terrains, terrain];
  priced.set(terrains, Float64Array.from([...costsOf(ground), asWritten(terrain)]));
  return terrains;
}

/** All floor and no link or barrier, with the same ends and rules: the same map, if it is that already.
 * @param {GridMap} old
 * @returns {GridMap}
 */
export function cleared(old) {
  const map = keeping(old, () => false);
  const floor = map.ground.terrains.indexOf(FLOOR);
  if (map.ground.cells.every((code) => code === floor)) return map;
  const cells = new Uint32Array(map.ground.cells.length);
  return { ...map, ground: { ...map.ground, terrains: [FLOOR], cells } };
}

/** Grows or cuts at the right and the bottom. An end that is cut off moves to the new edge.
 * @param {GridMap} map
 * @param {number} width
 * @param {number} height
 */
export function resized(map, width, height) {
  const old = map.ground;
  const terrains = including(old, FLOOR);
  const cells = new Uint32Array(width * height).fill(terrains.indexOf(FLOOR));
  for (let y = 0; y < Math.min(height, old.height); y++) {
    const first = y * old.width;
    cells.set(old.cells.subarray(first, first + Math.min(width, old.width)), y * width);
  }
  // A frame is fixed at the bottom left, which moves when the height changes.
  let { frame } = old;
  if (frame) {
    const [rise, [x, y]] = [
      (old.height - height) * (old.world?.cell_size?.[1] ?? frame.cell_size),
      frame.origin,
    ];
    frame = { ...frame, origin: [x - rise * Math.sin(frame.yaw), y + rise * Math.cos(frame.yaw)] };
  }
  const ground = { ...old, width, height, terrains, cells, frame };
  /** @param {Point} end */
  const inside = ({ x, y }) => ({ x: Math.min(x, width - 1), y: Math.min(y, height - 1) });
  const moved = [map.start, ...map.goals].filter((end) => !contains(ground, end)).map(inside);
  const next = { ...map, ground, start: inside(map.start), goals: map.goals.map(inside) };
  return painted(
    fitted(next),
    moved.filter((end) => isWall(ground, end)),
    FLOOR,
  );
}

/**
 * The engine's form of a map. Ends that it lacks go on its first and last open cells.
 * @param {string} name
 * @param {{start: number[] | null, goals: number[][], cells: number[][]}
 *   & Pick<Ground, "terrains" | "rules" | "frame" | "world">} file
 * @param {number[][]} openEnds
 * @returns {GridMap}
 */
export function fromEngine(
  name,
  { start, goals, cells: rows, terrains, rules, frame, world },
  openEnds,
) {
  const [width, height] = [rows[0].length, rows.length];
  const cells = new Uint32Array(width * height);
  rows.forEach((row, y) => cells.set(row, y * width));
  const ground = { width, height, cells, terrains, rules, frame, world };
  return {
    name,
    ground,
    start: pointOf(start ?? openEnds[0]),
    goals: goals[0] ? goals.map(pointOf) : [pointOf(openEnds[1])],
  };
}

/** The editor's file, a line for each field and row.
 * @param {GridMap} map
 * @param {unknown} [settings]
 */
export function toFile({ ground, start, goals }, settings) {
  const { width, height, cells, rules, frame, terrains } = ground;
  const ends = { start: [start.x, start.y], goals: goals.map(({ x, y }) => [x, y]) };
  const [version, world] = needsWorld(ground) ? [2, ground.world] : [1];
  const fields = {
    format: "waystar-map",
    version,
    ...ends,
    rules,
    settings,
    frame,
    world,
    terrains,
  };
  const lines = Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `  "${name}": ${JSON.stringify(value)},\n`);
  const rows = Array.from({ length: height }, (_, y) =>
    cells.subarray(y * width, (y + 1) * width).join(),
  );
  return new Blob(["{\n", ...lines, '  "cells": [\n    [', rows.join("],\n    ["), "]\n  ]\n}\n"]);
}
