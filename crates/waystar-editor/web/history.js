// A tab's work, with its undo and redo. An edit makes a new state, and leaves the old one alone.

import { enable, find } from "./dom.js";
import { keep } from "./keep.js";

/** @import {Kept, Kind} from "./keep.js" */

const MOST_STATES = 200;

/** @template State */
export class History {
  /** @type {(before: State) => void} */
  onChange = () => {};
  /** @type {State[]} */
  past = [];
  /** @type {State[]} */
  future = [];
  /** When the user last changed the work in this browser tab, or 0. */
  changed = 0;
  /** What outlasts a reload, but is no step of the history.
   * @type {{firstMap?: string, isNoteHidden?: boolean}} */
  aside = {};

  /**
   * @param {Kind} kind
   * @param {State} state
   * @param {(state: State) => string} titleOf
   */
  constructor(kind, state, titleOf) {
    this.kind = kind;
    this.titleOf = titleOf;
    /** What is shown, which during a drag is ahead of the history. */
    this.state = state;
    this.settled = state;
    /** The tab's Undo and Redo. */
    this.buttons = [".undo", ".redo"].map((name) => find(`#${kind} ${name}`));
    this.buttons[0].onclick = () => this.undo();
    this.buttons[1].onclick = () => this.redo();
  }

  /** Takes up the history that a record holds. @param {Kept & {value: any}} kept */
  resume({ value: { past = [], future = [], firstMap, isNoteHidden }, isOwn, changed }) {
    Object.assign(this, { past, future, aside: { firstMap, isNoteHidden } });
    this.changed = isOwn ? changed : 0;
  }

  get isDragging() {
    return this.state !== this.settled;
  }

  /** Shows a change that is still being made. @param {Partial<State>} change */
  preview(change) {
    if (!this.#holds(change)) this.#show({ ...this.state, ...change });
  }

  /** Makes what was previewed, and `change`, one step of the history.
   * @param {Partial<State>} [change]
   */
  commit(change = {}) {
    if (!this.isDragging && this.#holds(change)) return;
    this.past = this.fitting([...this.past, this.settled], "memory");
    this.amend(change);
  }

  /** Makes a change part of the last step. @param {Partial<State>} change */
  amend(change) {
    this.future = [];
    this.#settle({ ...this.state, ...change });
  }

  /** Makes a change that is not the user's, and so leaves the work no more recent than it was.
   * @param {() => void} change
   */
  unnoticed(change) {
    const { changed } = this;
    change();
    this.changed = changed;
    this.save();
  }

  abandon() {
    if (this.isDragging) this.#show(this.settled);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  save() {
    [this.past, this.future].forEach(({ length }, side) => enable(this.buttons[side], length > 0));
    const [past, future] = [this.past, this.future].map((it) => this.fitting(it, "storage"));
    const label = { title: this.titleOf(this.settled), changed: this.changed };
    keep(this.kind, { state: this.settled, past, future, ...this.aside }, label);
  }

  /** The last states that there is room for.
   * @type {(states: State[], place: "memory" | "storage") => State[]} */
  fitting = (states) => states.slice(-MOST_STATES);

  /** @param {Partial<State>} change */
  #holds(change) {
    const names = /** @type {(keyof State)[]} */ (Object.keys(change));
    return names.every((name) => change[name] === this.state[name]);
  }

  /** @param {State[]} from @param {State[]} to */
  #travel(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.settled);
    this.#settle(state);
  }

  /** @param {State} state */
  #settle(state) {
    this.settled = state;
    this.changed = Date.now();
    this.#show(state);
    this.save();
  }

  /** @param {State} state */
  #show(state) {
    const before = this.state;
    this.state = state;
    this.onChange(before);
  }
}
