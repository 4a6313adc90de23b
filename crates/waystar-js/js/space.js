// Searches over the caller's own states, and sliding puzzles.

import { call, invalid } from "./bridge.js";
import { withStates } from "./states.js";

/** @import {Options, Result} from "./types.js" */

/**
 * @template State
 * @typedef {object} Steps
 * @property {State} start
 * @property {(state: State) => Iterable<readonly [next: State, cost: number]>} successors
 * @property {(state: State) => unknown} [key] Equal for states that are the same. Unless it is
 *   given, objects and arrays are told apart by their JSON.
 */

/** @param {unknown} state */
function usualKey(state) {
  return typeof state === "object" || typeof state === "string" ? JSON.stringify(state) : state;
}

/** Numbers the states as they are met. @template State @param {Steps<State>} steps */
function numbered({ start, successors, key = usualKey }) {
  if (typeof successors !== "function") throw invalid("successors must be a function");
  const [states, places] = [[start], new Map([[key(start), 0]])];
  const next = (/** @type {number} */ place) => {
    const flat = [];
    for (const [state, cost] of successors(states[place])) {
      const name = key(state);
      if (!places.has(name)) places.set(name, states.push(state) - 1);
      flat.push(places.get(name), cost);
    }
    return flat;
  };
  return { states, next };
}

/**
 * Finds a cheapest way to a goal. It is sure to be cheapest if `estimate` is never too high.
 * @template State
 * @param {Steps<State> & Options &
 *   {isGoal: (state: State) => boolean, estimate?: (state: State) => number}} search
 * @returns {Result<State>}
 */
export function astar(search) {
  const { start, successors, key, isGoal, estimate, ...options } = search ?? {};
  const { states, next } = numbered({ start, successors, key });
  /** @param {((state: State) => unknown) | undefined} ask @param {string} name */
  const byPlace = (ask, name) => {
    if (typeof ask !== "function") throw invalid(`${name} must be a function`);
    return (/** @type {number} */ place) => ask(states[place]);
  };
  const guess = estimate && byPlace(estimate, "estimate");
  return withStates(call("space.astar", next, guess, byPlace(isGoal, "isGoal"), options), states);
}

/**
 * Every state within `maxCost` of the start, with its cost, cheapest first.
 * @template State
 * @param {Steps<State> & {maxCost: number, maxMemory?: number}} search
 * @returns {Map<State, number>}
 */
export function reachable(search) {
  const { start, successors, key, maxCost, ...options } = search ?? {};
  const { states, next } = numbered({ start, successors, key });
  /** @type {number[][]} */
  const found = call("space.reachable", next, maxCost, options);
  return new Map(found.map(([place, cost]) => [states[place], cost]));
}

/**
 * Solves a sliding puzzle in the fewest moves, or with `fast` at once. Its moves are the tiles slid.
 * @param {string | number[][]} board Text such as "123/4_6/758", or rows with 0 for the blank.
 * @param {Options & {goal?: string | number[][], fast?: boolean}} [options]
 * @returns {Result<number[][]> & {moves: number[]}}
 */
export function solvePuzzle(board, options) {
  return call("puzzle.solve", board, options);
}
