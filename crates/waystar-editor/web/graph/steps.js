// The table that an exercise asks for: the open and the closed list after each step so far.

import { find, make } from "../dom.js";
import { orderOf } from "../reasons.js";
import { number } from "../words.js";
import { label } from "./explain.js";

/** @import {Trace} from "../trace.js" */
/** @import {Scene} from "./draw.js" */

/** Only a search that reopens nodes has more steps than a graph has nodes. */
const MOST_ROWS = 201;

export class StepTable {
  #frame = find("#steps");
  #body = find("#steps tbody");
  /** @type {Trace | undefined} */
  #trace;
  /** The rows of this trace, made when they are first shown. @type {HTMLElement[]} */
  #rows = [];
  #shown = "";

  /** @param {Scene} scene @param {boolean} isSecret Whether the last row must not tell what is next. */
  show(scene, isSecret) {
    const [trace, { step }] = [scene.run?.trace, scene];
    if (trace === this.#trace && this.#shown === `${step} ${isSecret}`) return;
    if (trace !== this.#trace) this.#rows = [];
    [this.#trace, this.#shown] = [trace, `${step} ${isSecret}`];
    if (!trace) return this.#body.replaceChildren();
    const rows = [];
    for (let at = Math.max(0, step + 1 - MOST_ROWS); at < step; at++)
      rows.push((this.#rows[at] ??= rowOf(scene, trace, at, false)));
    this.#body.replaceChildren(...rows, rowOf(scene, trace, step, isSecret));
    this.#frame.scrollTop = this.#frame.scrollHeight;
  }
}

/** @param {Scene} scene @param {Trace} trace @param {number} step @param {boolean} isSecret */
function rowOf(scene, trace, step, isSecret) {
  const name = (/** @type {number} */ entry) => label(scene, trace.cells[entry]);
  const figures = (/** @type {number} */ entry) => {
    const { g, h, f } = trace.valuesOf(entry);
    const isSum = scene.search.algorithm === "astar" && scene.search.heuristic_weight === 1;
    return `${name(entry)}\u00a0(${isSum ? `${number(g)}+${number(h)}=` : ""}${number(f)})`;
  };
  const open = trace.openAt(step);
  if (!isSecret) open.sort(orderOf(trace, scene.search, step));
  const taken = [...trace.taken.subarray(0, step)];
  const closed = taken.filter((entry) => trace.entryOf(trace.cells[entry], step) === entry);
  const last = taken.at(-1);
  const via = last ? `, from ${name(trace.parentOf(last))}` : "";
  const texts = [last === undefined ? "" : name(last) + via, open.map(figures), closed.map(name)];
  const cells = texts.map((text) => make("td", {}, [text].flat().join(", ") || "–"));
  return make("tr", {}, make("th", { scope: "row" }, String(step)), ...cells);
}
