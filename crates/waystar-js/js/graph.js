// Nodes and weighted arcs.

import { WaystarError, call, invalid } from "./bridge.js";
import { Held, adopt } from "./held.js";
import { withStates } from "./states.js";

/** @import {Avoiding, Bytes, GraphQuery, GraphResult, IndexInfo, Node, Point, Reason} from "./types.js" */

/** @param {unknown} node */
function idOf(node) {
  if (typeof node === "string" || Number.isFinite(node)) return String(node);
  throw invalid(`a node must be a string or a number, not ${String(node)}`);
}

/** @param {unknown} items @param {string} name @returns {any[]} */
function listed(items, name) {
  if (typeof items === "object" && items && Symbol.iterator in items)
    return [.../** @type {Iterable<unknown>} */ (items)];
  throw invalid(`${name} must be an array`);
}

/** @template {Node} [N=Node] */
export class Graph extends Held {
  /** @type {N[]} */
  #nodes = [];
  /** @type {Map<string, number>} */
  #places = new Map();

  /**
   * @param {Iterable<readonly [from: N, to: N, weight?: number]>} [arcs] A weight is 1 unless given.
   * @param {{undirected?: boolean, nodes?: Iterable<N>}} [options] `nodes` may add some with no arcs.
   */
  constructor(arcs = [], options) {
    const { nodes: given = [], ...settings } = options ?? {};
    /** @type {N[]} */
    const nodes = [];
    const places = new Map();
    const place = (/** @type {N} */ node) => {
      const id = idOf(node);
      if (!places.has(id)) places.set(id, nodes.push(node) - 1);
      return places.get(id);
    };
    listed(given, "the nodes").forEach(place);
    const rows = listed(arcs, "the arcs").map((arc) => listed(arc, "an arc"));
    const ends = Float64Array.from(rows.flatMap(([from, to]) => [place(from), place(to)]));
    const weights = rows.map(([, , weight = 1]) => weight);
    super(() => ({ handle: call("graph.new", places.keys(), ends, weights, settings) }));
    [this.#nodes, this.#places] = [nodes, places];
  }

  /** Reads an edge list, a matrix, DIMACS or GraphML.
   * @param {Bytes} bytes
   * @param {{format?: string, header?: boolean, costColumn?: string, unweighted?: boolean,
   *   undirected?: boolean, coordinates?: Bytes}} [options]
   */
  static read(bytes, options) {
    return Graph.#opened(call("graph.read", bytes, options));
  }

  /** Opens what `toBytes` or `waystar graph prepare` wrote. @param {Bytes} bytes */
  static fromBytes(bytes) {
    return Graph.#opened(call("graph.from_bytes", bytes));
  }

  /** @param {{handle: number, nodes: Node[]}} made @returns {Graph} */
  static #opened(made) {
    const graph = adopt(Graph, made);
    graph.#nodes = made.nodes;
    graph.#places = new Map(made.nodes.map((node, place) => [String(node), place]));
    return graph;
  }

  /** @returns {N[]} */
  get nodes() {
    return [...this.#nodes];
  }

  /** @returns {IndexInfo | null} */
  get index() {
    return call("graph.index", this);
  }

  /** @param {N} node */
  has(node) {
    return this.#places.has(String(node));
  }

  /** @param {number} arc @returns {{from: N, to: N, weight: number} | null} */
  arc(arc) {
    const found = call("graph.arc", this, arc);
    return found && { ...found, from: this.#nodes[found.from], to: this.#nodes[found.to] };
  }

  /** @param {N} node */
  #place(node) {
    const place = this.#places.get(idOf(node));
    if (place === undefined) throw new WaystarError("out-of-bounds", `there is no node ${node}`);
    return place;
  }

  /** @param {N | Iterable<N>} nodes */
  #placesOf(nodes) {
    const all = typeof nodes === "object" ? listed(nodes, "the nodes") : [nodes];
    return all.map((node) => this.#place(node));
  }

  /** @param {Avoiding<N>} [query] */
  #options(query) {
    return query?.avoid === undefined ? query : { ...query, avoid: this.#placesOf(query.avoid) };
  }

  /** Finds a cheapest path to one node, or to the cheapest of several.
   * @param {N} start
   * @param {N | Iterable<N>} goal
   * @param {GraphQuery<N>} [query]
   * @returns {GraphResult<N>}
   */
  findPath(start, goal, query) {
    const ends = [this.#place(start), this.#placesOf(goal)];
    return withStates(call("graph.find_path", this, ...ends, this.#options(query)), this.#nodes);
  }

  /** The cheapest paths that repeat no node, cheapest first.
   * @param {N} start @param {N | Iterable<N>} goal @param {number} count @param {GraphQuery<N>} [query]
   */
  bestPaths(start, goal, count, query) {
    return this.#routes(start, goal, count, false, query);
  }

  /** A few routes that are truly different.
   * @param {N} start @param {N | Iterable<N>} goal @param {number} count
   * @param {GraphQuery<N> & {stretch?: number, overlap?: number}} [query]
   */
  alternatives(start, goal, count, query) {
    return this.#routes(start, goal, count, true, query);
  }

  /** @param {N} start @param {N | Iterable<N>} goal @param {number} count @param {boolean} differ
   * @param {GraphQuery<N>} [query]
   * @returns {{paths: GraphResult<N>[], reason: Reason | null}}
   */
  #routes(start, goal, count, differ, query) {
    const ends = [this.#place(start), this.#placesOf(goal)];
    const found = call("graph.routes", this, ...ends, count, differ, this.#options(query));
    for (const path of found.paths) withStates(path, this.#nodes);
    return found;
  }

  /** The cost to each node from the nearest start.
   * @param {N | Iterable<N>} starts @param {Avoiding<N> & {maxCost?: number}} [query]
   */
  fieldFrom(starts, query) {
    return this.#field(false, starts, query);
  }

  /** The cost from each node to the nearest goal.
   * @param {N | Iterable<N>} goals @param {Avoiding<N> & {maxCost?: number}} [query]
   */
  fieldTo(goals, query) {
    return this.#field(true, goals, query);
  }

  /** @param {boolean} leadsTo @param {N | Iterable<N>} nodes @param {Avoiding<N>} [query]
   * @returns {Map<N, number>}
   */
  #field(leadsTo, nodes, query) {
    /** @type {{places: number[], costs: Float64Array}} */
    const found = call("graph.field", this, leadsTo, this.#placesOf(nodes), this.#options(query));
    return new Map(found.places.map((place, at) => [this.#nodes[place], found.costs[at]]));
  }

  /** @param {Iterable<N>} starts @param {Iterable<N>} goals @returns {Float64Array[]} */
  costMatrix(starts, goals) {
    return call("graph.cost_matrix", this, this.#placesOf(starts), this.#placesOf(goals));
  }

  /** Changes every arc from one node to another. `Infinity` closes them.
   * @param {N} from @param {N} to @param {number} weight
   */
  setWeight(from, to, weight) {
    call("graph.set_weight", this, this.#place(from), this.#place(to), weight);
  }

  /** @param {(node: N) => Point} placeOf @param {"plane" | "sphere"} [surface] */
  setCoordinates(placeOf, surface = "plane") {
    if (typeof placeOf !== "function") throw invalid("give a function from a node to its place");
    const places = this.#nodes.map((node) => placeOf(node));
    call("graph.set_coordinates", this, places, surface);
  }

  /** The places of some nodes, such as a path's, as a GeoJSON line has them.
   * @param {Iterable<N>} nodes
   * @returns {[number, number][]}
   */
  coordinatesOf(nodes) {
    return call("graph.coordinates", this, this.#placesOf(nodes));
  }

  /** @param {Point} place */
  nearestNode(place) {
    return this.#nodes[call("graph.nearest_node", this, place)];
  }

  /** Does the set-up that pays over so many queries. @param {number} queries */
  warmUp(queries) {
    call("graph.warm_up", this, queries);
    return this;
  }

  /** Builds an index. */
  prepare() {
    call("graph.prepare", this);
    return this;
  }

  /** @returns {Uint8Array} */
  toBytes() {
    return call("graph.to_bytes", this);
  }
}
