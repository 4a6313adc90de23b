// The map and the settings of its searches, with their history.

import { History } from "../history.js";
import { USUAL_METHOD, withUsual } from "../words.js";

/** @import {GridMap} from "./map.js" */
/** @import {Method} from "../words.js" */
/** @typedef {Method & {diagonal: string | null}} Search `diagonal` overrides the map's rule. */
/** @typedef {History<State>} Work */

/**
 * @typedef {object} Settings
 * @property {Search[]} searches
 * @property {boolean} nearest
 * @property {boolean} smooth
 * @property {boolean} [any_angle]
 * @property {boolean} [field]
 * @property {boolean} [agents]
 */

/**
 * @typedef {object} State
 * @property {GridMap} map
 * @property {Settings} settings
 * @property {string} [lesson]
 * @property {number} [own] Of the searches being compared, the one that was there before.
 */

export const MOST_SEARCHES = 4;
/** @type {Search} */
export const USUAL_SEARCH = { ...USUAL_METHOD, diagonal: null };
const USUAL_SWITCHES = {
  nearest: false,
  smooth: false,
  any_angle: false,
  field: false,
  agents: false,
};

/** How many cells the history may hold. */
const MOST_CELLS = { memory: 2 ** 26, storage: 2 ** 21 };

/** Settings from a file or a link. @param {any} given @returns {Settings} */
export function settingsFrom(given) {
  /** @type {unknown[]} */
  const searches = Array.isArray(given?.searches) && given.searches.length ? given.searches : [{}];
  return {
    searches: searches.slice(0, MOST_SEARCHES).map((search) => withUsual(USUAL_SEARCH, search)),
    ...withUsual(USUAL_SWITCHES, given),
  };
}

/** @param {State} state @returns {Work} */
export function workOn(state) {
  const work = new History("grid", state, ({ map: { name, ground } }) => {
    return `${name}, ${ground.width}×${ground.height}`;
  });
  const { fitting } = work;
  work.fitting = (states, place) => newest(fitting(states, place), MOST_CELLS[place]);
  return work;
}

/** The last states that fit in a budget of cells, and at least one.
 * @param {State[]} states
 * @param {number} budget
 */
function newest(states, budget) {
  const seen = new Set();
  const tooOld = states.findLastIndex(({ map: { ground } }) => {
    if (!seen.has(ground.cells)) budget -= ground.cells.length;
    seen.add(ground.cells);
    return budget < 0;
  });
  return states.slice(Math.min(tooOld + 1, states.length - 1));
}
