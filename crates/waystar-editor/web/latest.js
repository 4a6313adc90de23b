// Keeps the engine's answers abreast of the work: one request at a time, and always the latest.

import { engineAnswered, report } from "./notice.js";

/** A search that is this young may finish, or a steady drag would never show an answer. */
const PATIENCE_MILLISECONDS = 400;

/** @typedef {{run: (signal: AbortSignal) => Promise<void>, onFailure: () => void, isHeavy?: boolean}} Job */

export class Latest {
  /** @type {Job | undefined} */
  #wanted;
  /** @type {{control: AbortController, began: number, job: Job} | undefined} */
  #running;

  /**
   * @param {HTMLElement} tab It is marked as busy until its next drawing.
   * @param {() => void} redraw
   * @param {() => void} retry
   */
  constructor(tab, redraw, retry) {
    this.tab = tab;
    this.redraw = redraw;
    this.retry = retry;
  }

  get isBusy() {
    return this.#running !== undefined;
  }

  /** @param {Job} job */
  want(job) {
    this.#wanted = job;
    if (!this.#running) return void this.#work();
    const { control, began, job: old } = this.#running;
    if (old.isHeavy || performance.now() - began > PATIENCE_MILLISECONDS) control.abort();
  }

  async #work() {
    this.tab.ariaBusy = "true";
    while (this.#wanted) {
      const [job, control] = [this.#wanted, new AbortController()];
      this.#wanted = undefined;
      this.#running = { control, began: performance.now(), job };
      try {
        await job.run(control.signal);
        engineAnswered(this.tab.id);
      } catch (error) {
        if (control.signal.aborted) continue;
        job.onFailure();
        report(error, { [this.tab.id]: this.retry });
      }
    }
    this.#running = undefined;
    this.redraw();
  }
}
