// Many agents at once, with no collision. Costs play no part, and `diagonal` is "never" unless given.

import { call, invalid } from "./bridge.js";
import { Held } from "./held.js";
import { kinds } from "./map.js";

/** @import {CellMap} from "./map.js" */
/** @import {Conflict, Plan, Several} from "./types.js" */

/** @param {object} map */
function kindOf(map) {
  const kind = kinds.get(map);
  if (!kind) throw invalid("agents need a Grid or a Volume");
  return kind;
}

/**
 * Plans for an agent from each start to the goal beside it. The first plan is improved for `effort` rounds.
 * @template P, State, Rules
 * @param {CellMap<P, State, Rules>} map
 * @param {Several<NoInfer<P>>} starts
 * @param {Several<NoInfer<P>>} goals
 * @param {NoInfer<Rules> & {effort?: number, maxMemory?: number}} [options]
 * @returns {Plan<State>}
 */
export function planAgents(map, starts, goals, options) {
  return call(`${kindOf(map)}.plan`, map, starts, goals, options);
}

/**
 * The first thing that is wrong with a plan, if any.
 * @template P, State, Rules
 * @param {CellMap<P, State, Rules>} map
 * @param {Several<NoInfer<P>>} starts
 * @param {Several<NoInfer<P>>} goals
 * @param {Iterable<Several<NoInfer<P>>>} paths
 * @param {NoInfer<Rules>} [rules]
 * @returns {Conflict<State> | null}
 */
export function checkPlan(map, starts, goals, paths, rules) {
  return call(`${kindOf(map)}.check`, map, starts, goals, paths, rules);
}

/**
 * Moves agents tick by tick while goals, agents and walls change. It promises no collision, and no arrival.
 * @template P, State, Rules
 */
export class Stepper extends Held {
  #map;

  /** @param {CellMap<P, State, Rules>} map @param {NoInfer<Rules> & {maxMemory?: number}} [rules] */
  constructor(map, rules) {
    super(() => ({ handle: call(`${kindOf(map)}.stepper`, map, rules) }));
    this.#map = map;
  }

  /** Puts an agent on a free cell, and gives its number. @param {P} cell @returns {number} */
  add(cell) {
    return call(`${kindOf(this.#map)}.add_agent`, this, this.#map, cell);
  }

  /** @param {number} agent */
  remove(agent) {
    call(`${kindOf(this.#map)}.remove_agent`, this, agent);
  }

  /** @param {number} agent @param {P | null} goal */
  setGoal(agent, goal) {
    call(`${kindOf(this.#map)}.set_goal`, this, this.#map, agent, goal);
  }

  /** Moves every agent by one step, or lets it wait, and gives `agents()`. */
  step() {
    call(`${kindOf(this.#map)}.step`, this, this.#map);
    return this.agents();
  }

  /** @returns {{agent: number, cell: State, goal: State | null, arrived: boolean}[]} */
  agents() {
    return call(`${kindOf(this.#map)}.agents`, this);
  }
}
