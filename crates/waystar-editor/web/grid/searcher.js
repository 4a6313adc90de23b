// Keeps the engine's answers abreast of the map.

import { ask, floats, integers } from "../engine.js";
import { engineAnswered, report } from "../notice.js";
import { toFile } from "./map.js";
import { Trace } from "./trace.js";

/** @import {RefusalFacts} from "../engine.js" */
/** @import {Verdict} from "../words.js" */
/** @import {Ground} from "./map.js" */
/** @import {State} from "./work.js" */

/**
 * One search's answer. Cells are numbered row by row.
 * @typedef {object} Run
 * @property {RefusalFacts} [refusal]
 * @property {Verdict & {cheapest?: number, smoothed_cost?: number}} [verdict]
 * @property {Uint32Array} path
 * @property {Uint32Array} [waypoints]
 * @property {Trace} [trace]
 */

/** Up to this many cells, the whole search follows a drag, and beyond it only the path. */
const MOST_CELLS_RECORDED_LIVE = 128 * 128;
/** A search that is this young may finish, or a steady drag would never show an answer. */
const PATIENCE_MILLISECONDS = 400;

export class Searcher {
  /** @type {{state: State, record: boolean} | undefined} */
  #wanted;
  /** @type {{control: AbortController, began: number, isHeavy: boolean} | undefined} */
  #running;
  /** The ground that the engine last took, and its name there. @type {{ground?: Ground, key: string}} */
  #sent = { key: "" };

  /**
   * @param {(runs: Run[], state: State) => void} onAnswer Given no runs where the engine failed.
   * @param {(isBusy: boolean) => void} onBusy
   */
  constructor(onAnswer, onBusy) {
    this.onAnswer = onAnswer;
    this.onBusy = onBusy;
  }

  /** @param {State} state @param {boolean} isDragging */
  want(state, isDragging) {
    const record = !isDragging || isSmall(state);
    this.#wanted = { state, record };
    if (!this.#running) return void this.#work();
    const { control, began, isHeavy } = this.#running;
    if (isHeavy || performance.now() - began > PATIENCE_MILLISECONDS) control.abort();
  }

  async #work() {
    this.onBusy(true);
    while (this.#wanted) {
      const { state, record } = this.#wanted;
      const control = new AbortController();
      this.#wanted = undefined;
      this.#running = { control, began: performance.now(), isHeavy: record && !isSmall(state) };
      try {
        this.onAnswer(await this.#search(state, record, control.signal), state);
        engineAnswered();
      } catch (error) {
        if (control.signal.aborted) continue;
        this.onAnswer([], state);
        report(error, () => this.want(state, false));
      }
    }
    this.#running = undefined;
    this.onBusy(false);
  }

  /**
   * @param {State} state
   * @param {boolean} record
   * @param {AbortSignal} signal
   * @returns {Promise<Run[]>}
   */
  async #search(state, record, signal) {
    const { map, settings } = state;
    const isKnown = this.#sent.ground === map.ground;
    const key = isKnown ? this.#sent.key : crypto.randomUUID();
    const [start, ...goals] = [map.start, ...map.goals].map(({ x, y }) => [x, y]);
    const request = { ask: "search", key, start, goals, record, ...settings };
    const { head, parts } = await ask(request, { parts: isKnown ? [] : [toFile(map)], signal });
    this.#sent = { key, ground: head.needs_map ? undefined : map.ground };
    if (head.needs_map) return this.#search(state, record, signal);
    return head.runs.map((/** @type {any} */ run) => runFrom(run, parts, map.ground.cells.length));
  }
}

/** @param {State} state */
function isSmall({ map }) {
  return map.ground.cells.length <= MOST_CELLS_RECORDED_LIVE;
}

/**
 * @param {any} head
 * @param {Uint8Array<ArrayBuffer>[]} parts
 * @param {number} cellCount
 * @returns {Run}
 */
function runFrom({ refusal, path, waypoints, trace, ...verdict }, parts, cellCount) {
  if (refusal) return { refusal, path: new Uint32Array() };
  /** @type {Run} */
  const run = { verdict, path: integers(parts[path]) };
  if (waypoints !== undefined) run.waypoints = integers(parts[waypoints]);
  if (trace) {
    const [cells, taken, ends] = [trace.cells, trace.taken, trace.ends].map((n) =>
      integers(parts[n]),
    );
    run.trace = new Trace(cellCount, cells, floats(parts[trace.values]), taken, ends);
  }
  return run;
}
