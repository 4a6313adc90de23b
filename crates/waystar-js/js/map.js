// What grids and volumes both offer.

import { call } from "./bridge.js";
import { Held } from "./held.js";

/** @import {Made} from "./held.js" */
/** @import {IndexInfo, Link, Several, Terrain} from "./types.js" */

/** The prefix of a map's operations. @type {WeakMap<object, string>} */
export const kinds = new WeakMap();

/**
 * @template P What a point is given as.
 * @template State What a point comes back as.
 * @template Rules
 */
export class CellMap extends Held {
  #kind;

  /** @protected @param {string} kind @param {() => Made} make */
  constructor(kind, make) {
    super(make);
    kinds.set(this, (this.#kind = kind));
  }

  get width() {
    return this.sides[0];
  }

  get height() {
    return this.sides[1];
  }

  /** The map's own rules, as options. `copy` changes them. @returns {Required<Rules>} */
  get rules() {
    const rules = call(`${this.#kind}.rules`, this);
    const costs = rules.cost.map((/** @type {any} */ it) => [it.terrain, it.cost]);
    return { ...rules, cost: new Map(costs) };
  }

  /** What `prepare` built, until an edit. @returns {IndexInfo | null} */
  get index() {
    return call(`${this.#kind}.index`, this);
  }

  /** What a cell holds, or null off the map. @param {P} cell @returns {Terrain | null} */
  get(cell) {
    return call(`${this.#kind}.get`, this, cell);
  }

  /** @param {P} cell @param {Terrain} terrain */
  set(cell, terrain) {
    call(`${this.#kind}.fill`, this, cell, cell, terrain);
  }

  /** Sets all the cells between two corners. @param {P} corner @param {P} opposite @param {Terrain} terrain */
  fill(corner, opposite, terrain) {
    call(`${this.#kind}.fill`, this, corner, opposite, terrain);
  }

  /** Sets all of them, or none if one is wrong.
   * @param {Several<P>} cells
   * @param {Terrain | Iterable<Terrain>} terrains One for all, or one for each.
   */
  setMany(cells, terrains) {
    call(`${this.#kind}.set_many`, this, cells, terrains);
  }

  /** Adds a portal, ladder or jump, whose whole price is `cost`.
   * @param {P} from
   * @param {P} to
   * @param {number} cost
   * @param {{oneWay?: boolean, kind?: string}} [options]
   */
  addLink(from, to, cost, options) {
    call(`${this.#kind}.add_link`, this, from, to, cost, options);
  }

  /** Removes every link between two cells. @param {P} one @param {P} other @returns {Link<State>[]} */
  removeLinks(one, other) {
    return call(`${this.#kind}.remove_links`, this, one, other);
  }

  /** @returns {Link<State>[]} */
  links() {
    return call(`${this.#kind}.links`, this);
  }

  /** What a cell's terrain costs the agent. @param {P} cell @param {Rules} [rules] @returns {number} */
  cost(cell, rules) {
    return call(`${this.#kind}.cost`, this, cell, rules);
  }

  /** @param {P} cell @param {Rules} [rules] @returns {boolean} */
  canStand(cell, rules) {
    return call(`${this.#kind}.can_stand`, this, cell, rules);
  }

  /** The place of the first cell of a path that the agent cannot stand on or step to.
   * @param {Several<P>} path
   * @param {Rules} [rules]
   * @returns {number | null}
   */
  firstBlocked(path, rules) {
    return call(`${this.#kind}.first_blocked`, this, path, rules);
  }

  /** A row for each start, with its cost to each goal.
   * @param {Several<P>} starts
   * @param {Several<P>} goals
   * @param {Rules} [rules]
   * @returns {Float64Array[]}
   */
  costMatrix(starts, goals, rules) {
    return call(`${this.#kind}.cost_matrix`, this, starts, goals, rules);
  }

  /** Does the set-up that pays over so many queries. It follows every edit.
   * @param {number} [queries]
   * @param {Rules & {maxMemory?: number}} [rules]
   */
  warmUp(queries = 0, rules) {
    call(`${this.#kind}.warm_up`, this, queries, rules);
    return this;
  }

  /** Frees what `warmUp` holds for these rules. @param {Rules} [rules] */
  releaseRules(rules) {
    call(`${this.#kind}.release_rules`, this, rules);
  }

  /** The map, its rules and its index, as a file for `fromBytes` and the command. @returns {Uint8Array} */
  toBytes() {
    return call(`${this.#kind}.to_bytes`, this);
  }
}
