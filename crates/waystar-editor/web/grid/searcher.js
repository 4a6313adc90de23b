// Keeps the engine's answers abreast of the map.

import { ask, floats, integers } from "../engine.js";
import { engineAnswered, report } from "../notice.js";
import { learnCosts, samplesOf, toFile } from "./map.js";
import { Trace } from "./trace.js";

/** @import {RefusalFacts} from "../engine.js" */
/** @import {Point} from "../surface.js" */
/** @import {Verdict} from "../words.js" */
/** @import {GridMap, Ground} from "./map.js" */
/** @import {State} from "./work.js" */

/**
 * One search's answer. Cells are numbered row by row.
 * @typedef {object} Run
 * @property {RefusalFacts} [refusal]
 * @property {Verdict & {cheapest?: number, smoothed_cost?: number}} [verdict]
 * @property {Uint32Array} path
 * @property {Uint32Array} [waypoints]
 * @property {{points: Point[], cost?: number | null, refusal?: string}} [line] At any angle.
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
   * @param {() => void} onCosts Called when a terrain turns out to cost something else.
   */
  constructor(onAnswer, onBusy, onCosts) {
    this.onCosts = onCosts;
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
    if (this.#sent.ground !== map.ground) await this.#send(map, signal);
    const { key } = this.#sent;
    const [start, ...goals] = [map.start, ...map.goals].map(({ x, y }) => [x, y]);
    const request = { ask: "search", key, start, goals, record, ...settings };
    const { head, parts } = await ask(request, { signal });
    if (head.needs_map) {
      this.#sent = { key: "" };
      return this.#search(state, record, signal);
    }
    return head.runs.map((/** @type {any} */ run) => runFrom(run, parts, map.ground.cells.length));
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
function runFrom({ refusal, path, waypoints, line, trace, ...verdict }, parts, cellCount) {
  if (refusal) return { refusal, path: new Uint32Array() };
  /** @type {Run} */
  const run = { verdict, path: integers(parts[path]), line };
  if (waypoints !== undefined) run.waypoints = integers(parts[waypoints]);
  if (trace) {
    const [cells, taken, ends] = [trace.cells, trace.taken, trace.ends].map((n) =>
      integers(parts[n]),
    );
    run.trace = new Trace(cellCount, cells, floats(parts[trace.values]), taken, ends);
  }
  return run;
}
