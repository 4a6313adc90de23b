// The graph being edited. An edit makes a new one, so that the old one serves for undo.

/** @import {Point} from "../surface.js" */
/** @typedef {{name: string, x: number, y: number, h: number}} GraphNode Its y points up. */
/** @typedef {{from: number, to: number, weight: number}} Edge Its ends are places in `nodes`. */
/** @typedef {{node: number, edge?: undefined} | {edge: number, node?: undefined}} Part */

/**
 * The piece of the plane that is drawn, in squares with sides of `unit`.
 * @typedef {{left: number, top: number, unit: number, width: number, height: number}} Sheet
 */

/**
 * @typedef {object} Graph
 * @property {string} name
 * @property {Sheet} sheet
 * @property {GraphNode[]} nodes At least one.
 * @property {Edge[]} edges
 * @property {boolean} isDirected
 * @property {number} start
 * @property {number[]} goals At least one.
 */

/** What a drawing can still show. `src/graph.rs` has the same two. */
const [MOST_NODES, MOST_EDGES] = [200, 1000];
/** @type {Sheet} */
export const USUAL_SHEET = { left: 0, top: 8, unit: 1, width: 14, height: 8 };

/** Where a node lies on the sheet. @param {Sheet} sheet @param {Point} node */
export function onSheet({ left, top, unit }, { x, y }) {
  return { x: (x - left) / unit, y: (top - y) / unit };
}

/** The nearest corner of a half square, as a node's coordinates. @param {Sheet} sheet @param {Point} point */
export function offSheet({ left, top, unit, width, height }, { x, y }) {
  const snapped = (/** @type {number} */ at, /** @type {number} */ side) =>
    unit * Math.min(side - 0.5, Math.max(0.5, Math.round(at * 2) / 2));
  const tidy = (/** @type {number} */ value) => Number(value.toPrecision(12));
  return { x: tidy(left + snapped(x, width)), y: tidy(top - snapped(y, height)) };
}

/** A sheet that holds these points, with more squares for more of them. @param {Point[]} points */
export function sheetFor(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.max(...ys)];
  const [across, down] = [Math.max(...xs) - left, top - Math.min(...ys)];
  const growth = Math.max(1, Math.sqrt(points.length / 12));
  const [width, height] = [Math.round(14 * growth), Math.round(8 * growth)];
  const unit = Math.max(across / (width - 2), down / (height - 2)) || 1;
  const margin = { x: (width * unit - across) / 2, y: (height * unit - down) / 2 };
  return { left: left - margin.x, top: top + margin.y, unit, width, height };
}

/** @param {Graph} graph @param {Edge} edge */
export function nameOfEdge({ nodes, isDirected }, { from, to }) {
  return `${nodes[from].name}${isDirected ? "→" : "–"}${nodes[to].name}`;
}

/** @param {Graph} graph @param {Point} place @returns {Graph} */
export function withNode(graph, place) {
  const { nodes } = graph;
  if (nodes.length >= MOST_NODES) throw new Error(`The editor draws at most ${MOST_NODES} nodes.`);
  const taken = new Set(nodes.map((node) => node.name));
  const nameOf = (/** @type {number} */ count) =>
    String.fromCharCode(65 + (count % 26)) + (Math.floor(count / 26) || "");
  let count = 0;
  while (taken.has(nameOf(count))) count++;
  return { ...graph, nodes: [...nodes, { name: nameOf(count), ...place, h: 0 }] };
}

/** The place of an edge that leads from one node to another, or -1.
 * @param {Graph} graph
 * @param {number} from
 * @param {number} to
 */
export function edgeBetween({ edges, isDirected }, from, to) {
  return edges.findIndex(
    (it) => (it.from === from && it.to === to) || (!isDirected && it.from === to && it.to === from),
  );
}

/** It weighs its length, rounded up, so that a straight line stays a safe estimate.
 * @param {Graph} graph
 * @param {number} from
 * @param {number} to
 * @returns {Graph}
 */
export function withEdge(graph, from, to) {
  const { nodes, edges, sheet } = graph;
  if (edges.length >= MOST_EDGES) throw new Error(`The editor draws at most ${MOST_EDGES} edges.`);
  const length = Math.hypot(nodes[from].x - nodes[to].x, nodes[from].y - nodes[to].y);
  const grain = Math.min(1, 10 ** Math.floor(Math.log10(sheet.unit)));
  const weight = Number((Math.ceil(length / grain) * grain).toPrecision(12));
  return { ...graph, edges: [...edges, { from, to, weight }] };
}

/** @param {Graph} graph @param {Part} part @param {Partial<GraphNode & Edge>} change @returns {Graph} */
export function changed(graph, { node, edge }, change) {
  return node === undefined
    ? { ...graph, edges: graph.edges.with(edge, { ...graph.edges[edge], ...change }) }
    : { ...graph, nodes: graph.nodes.with(node, { ...graph.nodes[node], ...change }) };
}

/** A node takes its edges with it, and a mark that it held goes to another.
 * @param {Graph} graph
 * @param {Part} part
 * @returns {Graph}
 */
export function without(graph, { node, edge }) {
  if (node === undefined) return { ...graph, edges: graph.edges.toSpliced(edge, 1) };
  if (graph.nodes.length === 1) throw new Error("A graph needs a node to start from.");
  const nodes = graph.nodes.toSpliced(node, 1);
  const moved = (/** @type {number} */ index) => index - Number(index > node);
  const edges = graph.edges
    .filter(({ from, to }) => from !== node && to !== node)
    .map((it) => ({ ...it, from: moved(it.from), to: moved(it.to) }));
  const goals = graph.goals.filter((goal) => goal !== node).map(moved);
  const start = graph.start === node ? 0 : moved(graph.start);
  return { ...graph, nodes, edges, start, goals: goals.length > 0 ? goals : [nodes.length - 1] };
}

/** Only a start and a destination. @returns {Graph} */
export function blank() {
  const nodes = [
    { name: "S", x: 1, y: 4, h: 0 },
    { name: "G", x: 13, y: 4, h: 0 },
  ];
  return {
    name: "graph",
    sheet: USUAL_SHEET,
    nodes,
    edges: [],
    isDirected: false,
    start: 0,
    goals: [1],
  };
}
