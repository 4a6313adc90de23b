// The boards as text. A board that cannot be read stays in its field, to be mended.

import { find, setText } from "../dom.js";
import { ask } from "../engine.js";
import { Refusal } from "../errors.js";
import { field, fill, fillForm, finish } from "../fields.js";
import { notify, report } from "../notice.js";
import { USUAL_METHOD } from "../words.js";
import { ordered, scrambled, toText } from "./board.js";

/** @import {History} from "../history.js" */
/** @import {Board} from "./board.js" */
/** @import {Setup} from "./main.js" */
/** @typedef {"start" | "goal"} Which */

/** @type {Which[]} */
const BOARDS = ["start", "goal"];
const CHARACTERS_A_LINE = 24;

export class BoardsForm {
  #form = find("#boards-form", HTMLFormElement);
  /** @type {Map<Which, string>} */
  #faults = new Map();
  /** Boards are read in the order in which they were typed. */
  #reading = Promise.resolve();
  /** The texts that wait for the engine. @type {Map<Which, string>} */
  #unread = new Map();

  /** @param {History<Setup>} work @param {() => void} onFault */
  constructor(work, onFault) {
    this.work = work;
    this.onFault = onFault;
    const size = field(this.#form, "size");
    size.onchange = () => {
      const [width, height] = size.value.split("×").map(Number);
      const goal = ordered(width, height);
      work.commit({
        start: scrambled(goal, 8),
        goal,
        method: { ...USUAL_METHOD, algorithm: "auto" },
      });
    };
    for (const which of BOARDS) {
      const input = field(this.#form, which);
      input.onfocus = () => input.select();
      input.onchange = () => {
        const text = input.value;
        this.#unread.set(which, text);
        this.#reading = this.#reading.then(() => this.#read(which, text));
      };
      input.onkeydown = (event) => {
        if (event.key !== "Enter" || event.shiftKey) return;
        event.preventDefault();
        finish(input);
      };
    }
  }

  /** What is wrong with the boards as they are typed, or "". */
  get fault() {
    return [...this.#faults].map(([which, why]) => `The ${which} is no board: ${why}.`).join(" ");
  }

  /** Waits until all that was typed has been read, and goes to the first field that is at fault. */
  async areValid() {
    await this.#reading;
    const [which] = this.#faults.keys();
    if (which) field(this.#form, which).focus();
    return !which;
  }

  /** A board that was changed in another way takes the place of a faulty text. @param {Setup} before */
  forgetFaults(before) {
    for (const which of BOARDS)
      if (before[which] !== this.work.state[which]) this.#faults.delete(which);
  }

  show() {
    const { state } = this.work;
    const size = `${state.goal.width}×${state.goal.height}`;
    const sizes = find("[name=size]", HTMLSelectElement, this.#form);
    if (![...sizes.options].some((option) => option.value === size)) sizes.append(new Option(size));
    fillForm(this.#form, { size });
    for (const which of BOARDS) {
      const [input, text] = [field(this.#form, which), toText(state[which])];
      input.ariaInvalid = String(this.#faults.has(which));
      if (this.#faults.has(which) || this.#unread.has(which)) continue;
      input.setAttribute("rows", String(Math.ceil(text.length / CHARACTERS_A_LINE)));
      fill(input, text);
    }
    setText(find("#boards-fault"), this.fault);
  }

  /** @param {Which} which @param {string} text */
  async #read(which, text) {
    const answer = await ask({ ask: "read-board", text }).catch((error) => error);
    if (this.#unread.get(which) === text) this.#unread.delete(which);
    if (!(answer instanceof Error)) return this.#take(which, answer.head);
    if (!(answer instanceof Refusal)) report(answer);
    this.#faults.set(which, answer instanceof Refusal ? answer.message : "it could not be read");
    this.onFault();
  }

  /** A board of a new shape brings the other one along. @param {Which} which @param {Board} board */
  #take(which, board) {
    const [{ work }, { width, height }] = [this, board];
    if (width === work.state.goal.width && height === work.state.goal.height)
      return work.commit({ [which]: board });
    const [fresh, method] = [ordered(width, height), { ...USUAL_METHOD, algorithm: "auto" }];
    work.commit({ start: fresh, goal: fresh, method, [which]: board });
    const other = which === "start" ? "goal" : "start";
    const action = { name: "Undo", run: () => work.undo() };
    notify(
      `This ${which} is ${width}×${height}, so the ${other} was replaced too.`,
      "note",
      action,
    );
  }
}
