// The side panel: the result, why this cell or node came next, and the best of the open list.

import { find, make, setText, showFacts, stamp } from "./dom.js";
import { capitalised, orderOf, reasonFor } from "./reasons.js";
import { count, number, showJudgement } from "./words.js";

/** @import {Quiz} from "./quiz.js" */
/** @import {Moment, Subject} from "./reasons.js" */
/** @import {Trace} from "./trace.js" */

const ROWS = 8;

/** @template {Moment} Scene */
export class Inspector {
  /** Called with the cell or node whose row is under the pointer.
   * @type {(index: number | undefined) => void} */
  onPoint = () => {};
  /** @type {unknown[]} */
  #shown = [];

  /**
   * @param {HTMLElement} tab
   * @param {string} prefix For the ids of its parts.
   * @param {Subject<Scene>} subject
   * @param {Quiz<Scene>} quiz
   */
  constructor(tab, prefix, subject, quiz) {
    const sections = stamp("#inspector", prefix).children;
    find(".inspector", HTMLElement, tab).prepend(...sections);
    this.subject = subject;
    this.quiz = quiz;
    this.part = (/** @type {string} */ name) => find(`#${prefix}${name}`);
    setText(this.part("why-title"), `Why this ${subject.NOUN}?`);
    setText(this.part("open-list th"), capitalised(subject.NOUN));
  }

  /** @param {Scene} scene @param {boolean} isPlaying */
  show(scene, isPlaying) {
    const [{ run, search, step, isFinished }, { subject, part }] = [scene, this];
    const wanted = [run, search, step, isFinished, isPlaying, this.quiz.isAsking];
    if (wanted.every((it, index) => it === this.#shown[index])) return;
    this.#shown = wanted;

    setText(part("result-title"), subject.titleOf(search));
    showFacts(part("facts"), subject.factsOf(scene));
    showJudgement(part("judgement"), subject.judge(scene));
    part("remarks").replaceChildren(...subject.remarksOn(scene).map((it) => make("p", {}, it)));
    const trace = run?.trace;
    part("thinking").hidden = !trace;
    if (!trace) return;
    const { why, estimate = "", effect = "" } = reasonFor(subject, scene, trace);
    part("why").ariaLive = isPlaying || this.quiz.isOn ? "off" : "polite";
    setText(part("why"), why);
    setText(part("estimate"), estimate);
    setText(part("effect"), effect);

    const open = trace.openAt(step);
    const entries = best(open, orderOf(trace, search, step));
    const isCut = entries.length < open.length;
    // The order would give the answer away.
    if (this.quiz.isAsking) entries.sort((one, other) => one - other);
    const order = this.quiz.isAsking ? `; ${isCut ? `the best ${ROWS}, ` : ""}oldest first` : "";
    setText(part("open-count"), count(open.length, subject.NOUN) + order);
    const rows = part("open-list tbody");
    const focused = [...rows.children].findIndex((row) => row.contains(document.activeElement));
    rows.replaceChildren(...entries.map((entry) => this.#row(scene, trace, entry)));
    if (focused >= 0) (rows.querySelector("button") ?? part("judgement")).focus();
  }

  /** @param {Scene} scene @param {Trace} trace @param {number} entry */
  #row(scene, trace, entry) {
    const [{ g, h, f }, index, { step }] = [trace.valuesOf(entry), trace.cells[entry], scene];
    const isNext = entry === trace.taken[step] && !this.quiz.isAsking;
    const isNew = step > 0 && trace.joined[entry] === step;
    const tag = make("small", {}, isNext ? "next" : isNew ? trace.kindOf(entry) : "");
    const label = this.subject.label(scene, index);
    const name = this.quiz.isAsking
      ? make("button", { onclick: () => this.quiz.guess(index) }, label)
      : label;
    const row = make("tr", { className: isNext ? "next" : "" });
    row.append(make("th", { scope: "row" }, name, " ", tag));
    row.append(...[g, h, f].map((value) => make("td", {}, number(rounded(value)))));
    row.onpointerenter = () => this.onPoint(index);
    row.onpointerleave = () => this.onPoint(undefined);
    return row;
  }
}

/** Large values lose decimals, so that the columns fit. @param {number} value */
function rounded(value) {
  return value < 100 ? value : Number(value.toFixed(value < 1000 ? 1 : 0));
}

/** @param {number[]} open @param {(one: number, other: number) => number} order */
function best(open, order) {
  /** @type {number[]} */
  const top = [];
  for (const entry of open) {
    let place = top.length;
    while (place > 0 && order(entry, top[place - 1]) < 0) place--;
    if (place < ROWS) top.splice(place, 0, entry);
    if (top.length > ROWS) top.pop();
  }
  return top;
}
