// The map and the settings of its searches, with their history.

import { keep } from "../keep.js";

/** @import {GridMap} from "./map.js" */
/** @import {Method} from "../words.js" */
/** @typedef {Method & {diagonal: string | null}} Search `diagonal` overrides the map's rule. */
/** @typedef {{searches: Search[], nearest: boolean, smooth: boolean, any_angle?: boolean}} Settings */
/** @typedef {{map: GridMap, settings: Settings, lesson?: string}} State */

export const MOST_SEARCHES = 4;
/** @type {Search} */
export const USUAL_SEARCH = {
  algorithm: "astar",
  heuristic: "auto",
  heuristic_weight: 1,
  tie_break: "deepest",
  diagonal: null,
};
/** @type {Settings} */
export const USUAL_SETTINGS = {
  searches: [USUAL_SEARCH],
  nearest: false,
  smooth: false,
  any_angle: false,
};

const MOST_STATES = 200;
/** How many cells the history may hold in memory, and how many of them outlast a reload. */
const [CELLS_REMEMBERED, CELLS_KEPT] = [2 ** 26, 2 ** 21];

/** Settings from a file or a link, with the default for whatever is missing or of the wrong type.
 * @param {any} given
 * @returns {Settings}
 */
export function settingsFrom(given) {
  const searches =
    Array.isArray(given?.searches) && given.searches.length > 0 ? given.searches : [{}];
  return {
    searches: searches.slice(0, MOST_SEARCHES).map((/** @type {any} */ search) => {
      const entries = Object.entries(USUAL_SEARCH).map(([name, usual]) => {
        const fits = typeof search?.[name] === typeof (usual ?? "");
        return [name, fits ? search[name] : usual];
      });
      return Object.fromEntries(entries);
    }),
    nearest: given?.nearest === true,
    smooth: given?.smooth === true,
    any_angle: given?.any_angle === true,
  };
}

export class Work {
  /** @type {(before: State) => void} */
  onChange = () => {};
  /** Tells the map that the command line named, so that a reload does not open it again. */
  firstMap = "";
  /** @type {State[]} */
  past = [];
  /** @type {State[]} */
  future = [];

  /** @param {State} state */
  constructor(state) {
    /** What is shown, which during a drag is ahead of the history. */
    this.state = state;
    this.settled = state;
  }

  get isDragging() {
    return this.state !== this.settled;
  }

  /** Shows a change that is still being made. @param {GridMap} map */
  preview(map) {
    if (map !== this.state.map) this.#show({ ...this.state, map });
  }

  /** Makes what was previewed, and `change`, one step of the history.
   * @param {Partial<State>} [change]
   */
  commit(change) {
    if (!change && !this.isDragging) return;
    this.past = newest([...this.past, this.settled], CELLS_REMEMBERED);
    this.future = [];
    this.#settle({ ...this.state, ...change });
  }

  abandon() {
    if (this.isDragging) this.#show(this.settled);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  save() {
    const [past, future] = [this.past, this.future].map((states) => newest(states, CELLS_KEPT));
    keep("grid", { state: this.settled, past, future, firstMap: this.firstMap });
  }

  /** @param {State[]} from @param {State[]} to */
  #travel(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.settled);
    this.#settle(state);
  }

  /** @param {State} state */
  #settle(state) {
    this.settled = state;
    this.#show(state);
    this.save();
  }

  /** @param {State} state */
  #show(state) {
    const before = this.state;
    this.state = state;
    this.onChange(before);
  }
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
  return states.slice(Math.min(tooOld + 1, states.length - 1)).slice(-MOST_STATES);
}
