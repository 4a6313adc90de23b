// Searches in slices and fields. Both follow the edits of their map.

import { call } from "./bridge.js";
import { Held } from "./held.js";

/** @import {Cell, Point} from "./types.js" */

/**
 * A search that runs a little at a time. A map's `slicedSearch` makes one.
 * @template Result
 */
export class SlicedSearch extends Held {
  /** @type {Held} */
  #map;
  /** @type {string} */
  #kind;

  /** @param {Held} map @param {string} kind @param {unknown[]} query */
  constructor(map, kind, ...query) {
    super(() => ({ handle: call(`${kind}.start_search`, map, ...query) }));
    [this.#map, this.#kind] = [map, kind];
  }

  /** Searches on, and gives the result once there is one.
   * @param {number} expansions
   * @returns {Result | null}
   */
  resume(expansions) {
    return call(`${this.#kind}.resume_search`, this, this.#map, expansions);
  }

  /** The way to the cell that has come nearest so far.
   * @returns {Result extends {path: infer Path} ? Path : never}
   */
  bestPath() {
    return call(`${this.#kind}.best_path`, this);
  }

  /** @returns {number} */
  get expanded() {
    return call(`${this.#kind}.expanded`, this);
  }
}

/**
 * The cost of every cell, from or to the nearest of some points. `fieldTo` and `fieldFrom` make one.
 * @template P What a point is given as.
 * @template State What a point comes back as.
 */
export class Field extends Held {
  /** @protected @type {Held} */
  map;
  /** @type {string} */
  #kind;

  /** @param {Held} map @param {string} kind @param {boolean} leadsTo @param {unknown} points
   * @param {{sliced?: boolean}} [query]
   */
  constructor(map, kind, leadsTo, points, query) {
    const { sliced, ...rest } = query ?? {};
    super(() => ({ handle: call(`${kind}.field`, map, leadsTo, points, rest) }));
    [this.map, this.#kind] = [map, kind];
    if (!sliced) this.repair();
  }

  /** `Infinity` where there is no way. @param {P} cell @returns {number} */
  cost(cell) {
    return call(`${this.#kind}.field_cost`, this, cell);
  }

  /** All the costs, row after row. @returns {Float64Array} */
  costs() {
    return call(`${this.#kind}.field_costs`, this, this.map);
  }

  /** The next cell towards the points. @param {P} cell @returns {State | null} */
  nextStep(cell) {
    return call(`${this.#kind}.next_step`, this, cell);
  }

  /** The whole way between a cell and its nearest point, if any. @param {P} cell @returns {State[]} */
  path(cell) {
    return call(`${this.#kind}.field_path`, this, cell);
  }

  /** Which of the points is nearest. @param {P} cell @returns {number | null} */
  source(cell) {
    return call(`${this.#kind}.source`, this, cell);
  }

  /** Whether it is complete, and the map has not been edited since. @returns {boolean} */
  get isCurrent() {
    return call(`${this.#kind}.is_current`, this, this.map);
  }

  /** Follows the map's edits, for so many expansions, and says whether that was enough.
   * @param {number} expansions
   * @returns {boolean}
   */
  resume(expansions) {
    return call(`${this.#kind}.resume_field`, this, this.map, expansions);
  }

  /** Follows the map's edits to the end. */
  repair() {
    this.resume(Infinity);
  }
}

/** @extends {Field<Point, Cell>} */
export class GridField extends Field {
  /** The steps from a cell, best first, each with the cost by way of it.
   * @param {Point} cell
   * @returns {{cell: Cell, cost: number}[]}
   */
  steps(cell) {
    return call("grid.field_steps", this, this.map, cell);
  }
}
