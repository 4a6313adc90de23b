// The bar under a search, which also knows at which step to show the next answer.

import { Transport } from "./transport.js";

/** @typedef {{trace?: {length: number}, plan?: {makespan?: number | null}, verdict?: unknown}} Run */

/** Its expansions, or the ticks of its plan. @param {Run | undefined} run */
function lengthOf(run) {
  return run?.trace?.length ?? run?.plan?.makespan ?? 0;
}

export class Replay extends Transport {
  /** Where the next answer is shown from: before its search, after it, playing, or where it is.
   * @type {"start" | "end" | "play" | "stay"} */
  cue = "end";

  /** @param {HTMLElement} place @param {(cause: "playing" | "user") => void} onStep */
  constructor(place, onStep) {
    super(place, "Step", (total) => Math.max(total < 30 ? 1.5 : 4, total / 4));
    this.onStep = (/** @type {"playing" | "user"} */ cause) => {
      if (cause === "playing" || this.step === this.total) this.cue = "end";
      else this.cue = this.step === 0 ? "start" : "stay";
      onStep(cause);
    };
  }

  /** Drawing does not give the answer away before Find Path, but moving an end asks for it.
   * @param {boolean} hasNewEnds
   * @param {boolean} isSecret Whether the student is to predict the steps.
   */
  edited(hasNewEnds, isSecret) {
    if (isSecret) this.cue = "start";
    else if (this.cue !== "start" || hasNewEnds) this.cue = "end";
    this.pause();
  }

  /** A run without a recording is one step, from nothing to its path.
   * @param {Run[]} runs
   * @param {boolean} isCurrent Whether they are of the work as it is now.
   */
  answered(runs, isCurrent) {
    const total = Math.max(0, ...runs.map((run) => lengthOf(run) || (run.verdict ? 1 : 0)));
    this.load(total, { start: 0, play: 0, stay: this.step, end: total }[this.cue]);
    if (this.cue === "play" && isCurrent) this.play();
  }

  /** How far a run has come. @param {Run | undefined} run */
  momentOf(run) {
    const length = lengthOf(run);
    return { step: Math.min(this.step, length), isFinished: this.step >= Math.max(1, length) };
  }
}
