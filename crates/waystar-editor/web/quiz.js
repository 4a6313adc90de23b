// Predicting the next step: the student picks a cell or a node before it is shown, and is told why.

import { find, stamp } from "./dom.js";
import { merit, shortfall } from "./reasons.js";
import { showJudgement } from "./words.js";

/** @import {Moment, Subject} from "./reasons.js" */
/** @import {Drag} from "./surface.js" */
/** @import {Trace} from "./trace.js" */
/** @import {Transport} from "./transport.js" */
/** @import {Judgement} from "./words.js" */

/** @template {Moment} Scene */
export class Quiz {
  /** @type {Scene | undefined} */
  #scene;
  /** What was said to the last guess, which stands while its step is shown.
   * @type {Judgement & {step: number} | undefined} */
  #reply;
  /** For each step that was tried, whether the first guess was right. @type {Map<number, boolean>} */
  #marks = new Map();
  #bar = stamp("#quiz");
  #toggle;

  /**
   * @param {HTMLElement} tab
   * @param {Subject<Scene>} subject
   * @param {Transport} transport
   * @param {() => void} redraw
   */
  constructor(tab, subject, transport, redraw) {
    this.subject = subject;
    this.transport = transport;
    this.redraw = redraw;
    find(".strip", HTMLElement, tab).after(this.#bar);
    this.#toggle = find(".predict input", HTMLInputElement, tab);
    this.#toggle.onchange = () => {
      if (this.isOn && transport.step === transport.total) transport.seek(0);
      redraw();
    };
  }

  get isOn() {
    return this.#toggle.checked;
  }

  set isOn(isOn) {
    this.#toggle.checked = isOn;
  }

  /** Whether a press is a guess, and the next step a secret. */
  get isAsking() {
    const trace = this.#scene?.run?.trace;
    return this.isOn && trace !== undefined && this.transport.step < trace.length;
  }

  /** A guess that counts once it is let go, since a finger may only mean to scroll.
   * @param {number} index
   * @returns {Drag}
   */
  press(index) {
    return { move() {}, end: () => this.guess(index), cancel() {}, isEager: false };
  }

  /** @param {number} index A cell's or a node's. */
  guess(index) {
    const [scene, { step }, { NOUN, label }] = [this.#scene, this.transport, this.subject];
    const trace = scene?.run?.trace;
    if (!this.isAsking || !trace) return;
    const [name, next] = [label(scene, index), trace.taken[step]];
    const entry = trace.entryOf(index, step);
    const fault = entry === next ? "" : this.#faultOf(scene, trace, entry);
    if (!this.#marks.has(step)) this.#marks.set(step, !fault);
    if (fault) {
      this.#reply = { tone: "bad", text: `Not ${name}: ${fault}. Try again.`, step };
      return this.redraw();
    }
    const why = step === 0 ? "it is the start" : merit(trace, scene.search, step + 1, NOUN);
    const text =
      entry === next
        ? `Right, ${name}: ${why}.`
        : `As good: ${name} ties in every way with ${label(scene, trace.cells[next])}, which the engine took.`;
    this.#reply = { tone: "good", text, step: step + 1 };
    this.transport.seek(step + 1);
  }

  /** @param {Scene} scene */
  show(scene) {
    const trace = scene.run?.trace;
    if (trace !== this.#scene?.run?.trace) {
      this.#marks.clear();
      this.#reply = undefined;
    }
    this.#scene = scene;
    this.#bar.hidden = !this.isOn;
    if (!this.isOn) return;
    const { NOUN } = this.subject;
    const right = [...this.#marks.values()].filter(Boolean).length;
    const score =
      this.#marks.size > 0 ? ` ${right} of ${this.#marks.size} right at first try.` : "";
    const question = this.isAsking
      ? `Which ${NOUN} is expanded next?${score || " Pick it above, or in the open list. Untick Predict to draw."}`
      : `${trace ? "The search is over." : "This search has no steps to predict."}${score}`;
    const reply = this.#reply?.step === this.transport.step ? this.#reply : undefined;
    const text = reply?.tone === "bad" ? reply.text : `${reply?.text ?? ""} ${question}`.trim();
    showJudgement(this.#bar, { tone: reply?.tone ?? "plain", text });
  }

  /** @param {Scene} scene @param {Trace} trace @param {number} entry */
  #faultOf({ search }, trace, entry) {
    const { step } = this.transport;
    if (entry < 0) return "it is not on the open list";
    if (trace.left[entry] <= step) return `it is closed, since step ${trace.left[entry]}`;
    return shortfall(trace, search, step, entry);
  }
}
