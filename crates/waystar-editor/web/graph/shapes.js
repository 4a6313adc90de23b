// Where a graph's parts lie on its sheet, for drawing them and for telling which is pointed at.

import { onSheet } from "./graph.js";

/** @import {Point} from "../surface.js" */
/** @import {Graph, Part} from "./graph.js" */

/**
 * An edge bends through `middle`, which is where its weight stands.
 * @typedef {{from: Point, middle: Point, to: Point}} Curve
 */

/** How far apart the edges between the same two nodes are, in squares. */
const BEND = 0.9;

/** A node's radius in pixels. @param {number} scale */
export function radiusAt(scale) {
  return Math.min(22, Math.max(scale < 20 ? 9 : 13, scale * 0.42));
}

/** @param {Graph} graph */
export function shapesOf({ sheet, nodes, edges }) {
  const places = nodes.map((node) => onSheet(sheet, node));
  /** @type {Map<string, number[]>} */
  const bundles = new Map();
  const keys = edges.map(({ from, to }) => String([Math.min(from, to), Math.max(from, to)]));
  keys.forEach((key, edge) => bundles.set(key, [...(bundles.get(key) ?? []), edge]));
  /** @type {Curve[]} */
  const curves = edges.map((edge, index) => {
    const [from, to, bundle] = [places[edge.from], places[edge.to], bundles.get(keys[index]) ?? []];
    const rank = bundle.indexOf(index);
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    if (length === 0) return { from, middle: { x: from.x, y: from.y + (1.2 + rank) * BEND }, to };
    const side = Math.sign(edge.to - edge.from);
    const bend = (side * (rank - (bundle.length - 1) / 2) * BEND) / length;
    const x = (from.x + to.x) / 2 + (to.y - from.y) * bend;
    return { from, middle: { x, y: (from.y + to.y) / 2 - (to.x - from.x) * bend }, to };
  });
  return { places, curves };
}

/** The node at a point, or else the edge whose weight stands there.
 * @param {Graph} graph
 * @param {Point} point
 * @param {number} scale
 * @returns {Part | undefined}
 */
export function partAt(graph, point, scale) {
  const { places, curves } = shapesOf(graph);
  // No less than the keyboard's cursor needs to reach everything.
  const reach = Math.max(0.36, (radiusAt(scale) + 3) / scale);
  const nearest = (/** @type {Point[]} */ points) => {
    const gaps = points.map(({ x, y }) => Math.hypot(x - point.x, y - point.y));
    const least = Math.min(...gaps);
    return least <= reach ? gaps.indexOf(least) : undefined;
  };
  const [node, edge] = [nearest(places), nearest(curves.map(({ middle }) => middle))];
  return node !== undefined ? { node } : edge !== undefined ? { edge } : undefined;
}
