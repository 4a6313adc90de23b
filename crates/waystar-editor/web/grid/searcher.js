// Asks the engine to search the map.

import { ask, integers } from "../engine.js";
import { Trace } from "../trace.js";
import { learnCosts, samplesOf, toFile } from "./map.js";

/** @import {RefusalFacts} from "../engine.js" */
/** @import {Point} from "../surface.js" */
/** @import {Verdict} from "../words.js" */
/** @import {GridMap, Ground} from "./map.js" */
/** @import {Search, State} from "./work.js" */

/**
 * One search's answer. Cells are numbered row by row.
 * @typedef {object} Run
 * @property {RefusalFacts} [refusal]
 * @property {Verdict & {smoothed_cost?: number}} [verdict]
 * @property {Uint32Array} path
 * @property {Uint32Array} [waypoints]
 * @property {{points: Point[], cost?: number | null, refusal?: string}} [line] At any angle.
 * @property {Uint32Array} [field] For each cell, the next on its way to a destination, or itself.
 * @property {Trace} [trace]
 * @property {Plan} [plan]
 */

/**
 * The ways of several agents, with a cell for each tick.
 * @typedef {object} Plan
 * @property {Point[][]} paths
 * @property {string} [status]
 * @property {number | null} [sum_of_costs]
 * @property {number | null} [makespan]
 * @property {boolean} [optimal]
 * @property {string} [refusal]
 */

/** Up to this many cells, the whole search follows a drag, and beyond it only the path. */
const MOST_CELLS_RECORDED_LIVE = 128 * 128;

/** @param {State} state */
export function isLarge({ map }) {
  return map.ground.cells.length > MOST_CELLS_RECORDED_LIVE;
}

export class Searcher {
  /** The ground that the engine last took, and its name there. @type {{ground?: Ground, key: string}} */
  #sent = { key: "" };
  /** The searches that the engine has called optimal. @type {WeakSet<Search>} */
  #exact = new WeakSet();

  /** @param {() => void} onCosts Called when a terrain turns out to cost something else. */
  constructor(onCosts) {
    this.onCosts = onCosts;
  }

  /**
   * @param {State} state
   * @param {boolean} isHurried Whether only the path is wanted.
   * @param {AbortSignal} signal
   * @returns {Promise<Run[]>}
   */
  async search(state, isHurried, signal) {
    const { map, settings } = state;
    if (this.#sent.ground !== map.ground) await this.#send(map, signal);
    const [start, ...goals] = [map.start, ...map.goals].map(({ x, y }) => [x, y]);
    // The fastest engine finds the same cost as any other exact one.
    const searches = settings.searches.map((search) =>
      isHurried && this.#exact.has(search) ? { ...search, algorithm: "auto" } : search,
    );
    const wishes = {
      ...settings,
      searches,
      record: !isHurried && !settings.agents,
      agents: settings.agents && !isHurried,
      field: settings.field && !isHurried,
    };
    const request = { ask: "search", key: this.#sent.key, start, goals, ...wishes };
    const { head, parts } = await ask(request, { signal });
    if (head.needs_map) {
      this.#sent = { key: "" };
      return this.search(state, isHurried, signal);
    }
    return settings.searches.map((search, index) => {
      const run = head.runs[index];
      if (search.algorithm !== searches[index].algorithm) run.expanded = run.milliseconds = null;
      else if (run.optimal) this.#exact.add(search);
      else this.#exact.delete(search);
      return runFrom(run, parts, map.ground.cells.length);
    });
  }

  /** @param {GridMap} map @param {AbortSignal} signal */
  async #send(map, signal) {
    const [key, samples] = [crypto.randomUUID(), samplesOf(map.ground)];
    const sent = [toFile(map), new Blob([samples])];
    const { parts } = await ask({ ask: "price", key }, { parts: sent, signal });
    this.#sent = { key, ground: map.ground };
    // Parts are aligned for four bytes only, so this one is copied.
    if (learnCosts(map.ground, samples, new Float64Array(parts[0].slice().buffer))) this.onCosts();
  }
}

/**
 * @param {any} head
 * @param {Uint8Array<ArrayBuffer>[]} parts
 * @param {number} cellCount
 * @returns {Run}
 */
function runFrom(
  { refusal, path, waypoints, line, field, trace, plan, ...verdict },
  parts,
  cellCount,
) {
  if (refusal) return { refusal, path: new Uint32Array() };
  /** @type {Run} */
  const run = { verdict, path: integers(parts[path]), line, plan };
  if (waypoints !== undefined) run.waypoints = integers(parts[waypoints]);
  if (field !== undefined) run.field = integers(parts[field]);
  if (trace) run.trace = new Trace(cellCount, trace, parts);
  return run;
}
