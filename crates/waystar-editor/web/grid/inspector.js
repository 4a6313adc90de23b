// The side panel: the result, why this cell came next, and the best of the open list.

import { find, make, setText, showFacts } from "../dom.js";
import { count, number, showJudgement } from "../words.js";
import { factsOf, judge, label, orderOf, reasonFor, titleOf } from "./explain.js";
import { cellAt } from "./map.js";

/** @import {Point} from "../surface.js" */
/** @import {Scene} from "./draw.js" */
/** @import {Trace} from "./trace.js" */

const ROWS = 8;

export class Inspector {
  /** @type {unknown[]} */
  #shown = [];

  /** @param {(cell: Point | undefined) => void} onPoint */
  constructor(onPoint) {
    this.onPoint = onPoint;
  }

  /** @param {Scene} scene @param {boolean} isPlaying */
  show(scene, isPlaying) {
    const { run, search, step, isFinished } = scene;
    const wanted = [run, search, step, isFinished, isPlaying];
    if (wanted.every((part, index) => part === this.#shown[index])) return;
    this.#shown = wanted;

    setText(find("#result-title"), titleOf(search));
    showFacts(find("#facts"), factsOf(scene));
    showJudgement(find("#judgement"), judge(scene));
    const trace = run?.trace;
    find("#thinking").hidden = !trace;
    if (!trace) return;
    const [why, effect] = reasonFor(scene, trace);
    find("#why").ariaLive = isPlaying ? "off" : "polite";
    setText(find("#why"), why);
    setText(find("#effect"), effect);

    const open = trace.openAt(step);
    setText(find("#open-count"), count(open.length, "cell"));
    const rows = best(open, scene, trace).map((entry, place) =>
      this.#row(scene, trace, entry, place),
    );
    find("#open-list tbody").replaceChildren(...rows);
  }

  /** @param {Scene} scene @param {Trace} trace @param {number} entry @param {number} place */
  #row({ map: { ground }, step }, trace, entry, place) {
    const [{ g, h, f }, cell] = [trace.valuesOf(entry), trace.cells[entry]];
    const isNext = place === 0 && step < trace.length;
    const isNew = step > 0 && trace.joined[entry] === step;
    const tag = isNext ? "next" : isNew ? (trace.replaced[entry] < 0 ? "new" : "better") : "";
    const name = make("th", { scope: "row" }, label(ground, cell), " ", make("small", {}, tag));
    const row = make("tr", { className: isNext ? "next" : "" }, name);
    row.append(...[g, h, f].map((value) => make("td", {}, number(rounded(value)))));
    row.onpointerenter = () => this.onPoint(cellAt(ground, cell));
    row.onpointerleave = () => this.onPoint(undefined);
    return row;
  }
}

/** Large values lose decimals, so that the columns fit. @param {number} value */
function rounded(value) {
  return value < 100 ? value : Number(value.toFixed(value < 1000 ? 1 : 0));
}

/** The first row is what the engine took next, whatever rounding would say.
 * @param {number[]} open
 * @param {Scene} scene
 * @param {Trace} trace
 */
function best(open, { search, step }, trace) {
  const [next, order] = [trace.taken[step], orderOf(trace, search)];
  const isBefore = (/** @type {number} */ one, /** @type {number} */ other) =>
    other !== next && (one === next || order(one, other) < 0);
  /** @type {number[]} */
  const top = [];
  for (const entry of open) {
    let place = top.length;
    while (place > 0 && isBefore(entry, top[place - 1])) place--;
    if (place < ROWS) top.splice(place, 0, entry);
    if (top.length > ROWS) top.pop();
  }
  return top;
}
