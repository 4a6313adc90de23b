// Where cells lie in the drawing. Neighbours are one unit apart, be they squares or hexagons.

/** @import {Point} from "../surface.js" */
/** @import {Ground} from "./map.js" */

/** From a hexagon's middle to a corner, and from one line of hexagons to the next. */
const [RADIUS, PITCH] = [1 / Math.sqrt(3), Math.sqrt(3) / 2];

/** Hexagons in columns are those in rows with x and y swapped. @param {string} hex @param {Point} point */
function inRows(hex, { x, y }) {
  return hex.endsWith("r") ? { x, y } : { x: y, y: x };
}

/** @param {Ground} ground @param {Point} cell */
export function middleOf({ world }, cell) {
  const hex = world?.hex;
  if (!hex) return { x: cell.x + 0.5, y: cell.y + 0.5 };
  const { x, y } = inRows(hex, cell);
  const isShifted = (y & 1) === Number(hex.startsWith("odd"));
  return inRows(hex, { x: x + (isShifted ? 1 : 0.5), y: RADIUS + y * PITCH });
}

/** @param {Ground} ground */
export function extentOf({ width, height, world }) {
  if (!world?.hex) return { width, height };
  const cells = inRows(world.hex, { x: width, y: height });
  const { x, y } = inRows(world.hex, { x: cells.x + 0.5, y: 2 * RADIUS + (cells.y - 1) * PITCH });
  return { width: x, height: y };
}

/** @param {Point} one @param {Point} other */
export function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/** It may be off the map. @param {Ground} ground @param {Point} point */
export function cellUnder(ground, point) {
  const hex = ground.world?.hex;
  if (!hex) return { x: Math.floor(point.x), y: Math.floor(point.y) };
  const { x, y } = inRows(hex, point);
  const guess = inRows(hex, { x: Math.floor(x), y: Math.floor(y / PITCH) });
  return nearest(ground, [guess, ...neighboursOf(ground, guess)], point);
}

/** @param {Ground} ground @param {Point[]} cells @param {Point} point */
export function nearest(ground, cells, point) {
  const gap = (/** @type {Point} */ cell) => distance(middleOf(ground, cell), point);
  return cells.reduce((best, cell) => (gap(cell) < gap(best) ? cell : best));
}

/** The cells that share a side with one, on the map or off. @param {Ground} ground @param {Point} cell */
export function neighboursOf(ground, cell) {
  const around = [-1, 0, 1].flatMap((y) =>
    [-1, 0, 1].map((x) => ({ x: cell.x + x, y: cell.y + y })),
  );
  const middle = middleOf(ground, cell);
  return around.filter((other) => Math.abs(distance(middleOf(ground, other), middle) - 1) < 0.01);
}

/** From one cell to another, by cells that share sides: a wall along them holds under every rule.
 * @param {Ground} ground
 * @param {Point} from
 * @param {Point} to
 */
export function cellsBetween(ground, from, to) {
  const [first, last, cells] = [middleOf(ground, from), middleOf(ground, to), [from]];
  /** @param {Point} cell */
  const measure = (cell) => {
    const { x, y } = middleOf(ground, cell);
    const aside = (x - first.x) * (last.y - first.y) - (y - first.y) * (last.x - first.x);
    return { cell, left: distance({ x, y }, last), aside: Math.abs(aside) };
  };
  for (let at = measure(from); at.left > 0; cells.push(at.cell)) {
    const onwards = neighboursOf(ground, at.cell)
      .map(measure)
      .filter(({ left }) => left < at.left - 1e-9);
    at = onwards.reduce((best, next) => (next.aside < best.aside ? next : best));
  }
  return cells;
}

/** The length of a cell's side. @param {Ground} ground */
export function sideOf({ world }) {
  return world?.hex ? RADIUS : 1;
}

/** The corners of a hexagon whose middle is the origin. @param {string} hex */
function cornersOf(hex) {
  return [0, 1, 2, 3, 4, 5].map((corner) => {
    const angle = (corner * Math.PI) / 3;
    return inRows(hex, { x: RADIUS * Math.sin(angle), y: RADIUS * Math.cos(angle) });
  });
}

/** @param {Path2D} shape @param {string} hex @param {Point} middle @param {number} across In pixels. */
export function addHexagon(shape, hex, middle, across) {
  for (const [corner, { x, y }] of (CORNERS[hex] ??= cornersOf(hex)).entries())
    shape[corner ? "lineTo" : "moveTo"](middle.x + x * across, middle.y + y * across);
  const [first] = CORNERS[hex];
  // To close a long path takes a time that grows with it.
  shape.lineTo(middle.x + first.x * across, middle.y + first.y * across);
}

/** @type {Record<string, Point[]>} */
const CORNERS = {};
