// A map's hexagons, links and barriers, as its file holds them. Each edit makes a new map.

/** @import {Point} from "../surface.js" */
/** @import {GridMap, Ground} from "./map.js" */
/** @typedef {number[][]} Side Two cells that share it. */
/** @typedef {{from: number[], to: number[], cost: number, one_way: boolean}} Link */

/**
 * What the page has no tool for, such as `wrap`, stays as the file had it.
 * @typedef {object} World
 * @property {string | null} [hex]
 * @property {string | null} [wrap]
 * @property {number[] | null} [cell_size]
 * @property {Link[]} [links]
 * @property {Side[]} [barriers]
 * @property {Side[]} [one_ways] Each lets through the step from its first cell to its second.
 * @property {number[][] | null} [elevation]
 */

/** @param {number[]} pair */
export const pointOf = ([x, y]) => ({ x, y });
/** @param {Point} cell */
const pairOf = ({ x, y }) => [x, y];

/** Whether an older release could not read this map. @param {Ground} ground */
export function needsWorld({ world: { cell_size, ...parts } = {}, rules, frame }) {
  const isThere = (/** @type {unknown} */ part) => (Array.isArray(part) ? part.length > 0 : part);
  const { turn_cost, max_slope, climb_cost, slope_cost, clearance, without_links } = rules;
  const more = [
    turn_cost,
    max_slope !== undefined,
    climb_cost,
    slope_cost,
    clearance,
    without_links,
  ];
  const isStretched = cell_size?.some((side) => side !== (frame?.cell_size ?? 1));
  return isStretched || [...Object.values(parts), ...more].some(isThere);
}

/** @param {GridMap} map @param {World} change @returns {GridMap} */
function withWorld(map, change) {
  return { ...map, ground: { ...map.ground, world: { ...map.ground.world, ...change } } };
}

/** The same map, if all its links and barriers pass the test.
 * @param {GridMap} map
 * @param {(ends: Point[], isLink: boolean) => boolean} stays
 */
export function keeping(map, stays) {
  const { links = [], barriers = [], one_ways = [] } = map.ground.world ?? {};
  const sides = (/** @type {Side[]} */ all) =>
    all.filter((side) => stays(side.map(pointOf), false));
  const left = {
    links: links.filter(({ from, to }) => stays([from, to].map(pointOf), true)),
    barriers: sides(barriers),
    one_ways: sides(one_ways),
  };
  const count = left.links.length + left.barriers.length + left.one_ways.length;
  return count === links.length + barriers.length + one_ways.length ? map : withWorld(map, left);
}

/** @param {Point[]} ends @param {Point[]} cells */
function joins(ends, cells) {
  return cells.every(({ x, y }) => ends.some((end) => end.x === x && end.y === y));
}

/** Other cells have other sides, so the barriers go. @param {GridMap} map @param {string} hex */
export function withHexagons(map, hex) {
  return withWorld(map, { hex: hex || null, barriers: [], one_ways: [] });
}

/** It takes the place of any link between these cells.
 * @param {GridMap} map @param {Point[]} ends @param {number} cost
 */
export function withLink(map, ends, cost) {
  const rest = keeping(map, (others, isLink) => !(isLink && joins(others, ends)));
  const [from, to] = ends.map(pairOf);
  const links = [...(rest.ground.world?.links ?? []), { from, to, cost, one_way: false }];
  return withWorld(rest, { links });
}

/** @param {GridMap} map @param {Point[]} ends @param {"barriers" | "one_ways"} kind */
export function withBarrier(map, ends, kind) {
  const rest = keeping(map, (others, isLink) => isLink || !joins(others, ends));
  return withWorld(rest, { [kind]: [...(rest.ground.world?.[kind] ?? []), ends.map(pairOf)] });
}

/** Fits the world to a map's new size. New cells are as high as the old edge beside them.
 * @param {GridMap} map
 */
export function fitted(map) {
  const { width, height, world } = map.ground;
  /** @param {Point[]} ends @param {boolean} isLink */
  const stays = ([one, other], isLink) =>
    [one, other].every(({ x, y }) => x < width && y < height) &&
    // A side where two edges met is no longer one.
    (isLink || Math.max(Math.abs(one.x - other.x), Math.abs(one.y - other.y)) < 2);
  const [cut, old] = [keeping(map, stays), world?.elevation];
  if (!old) return cut;
  /** @template T @param {T[]} line @param {number} length */
  const stretched = (line, length) =>
    Array.from({ length }, (_, at) => line[Math.min(at, line.length - 1)]);
  return withWorld(cut, { elevation: stretched(old, height).map((row) => stretched(row, width)) });
}
