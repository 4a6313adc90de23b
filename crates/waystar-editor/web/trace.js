// The engine's recording of a search, arranged so that any step can be shown at once.
//
// An *entry* is a cell as it went onto the open list; a cheaper way to that cell makes a new one.
// A graph's nodes are cells here too, and only they can be opened again once they are closed.
// *Step* n is the moment after n expansions.

import { floats, integers } from "./engine.js";

export const NEVER = 2 ** 31 - 1;

export class Trace {
  /**
   * @param {number} cellCount
   * @param {Record<"cells" | "values" | "taken" | "ends", number> & {is_cut: boolean}} head
   * @param {Uint8Array<ArrayBuffer>[]} parts
   */
  constructor(cellCount, head, parts) {
    /** For each entry, its cell. */
    const cells = (this.cells = integers(parts[head.cells]));
    /** For each entry: g, h and f. */
    this.values = floats(parts[head.values]);
    /** For each expansion, its entry; and how many entries there were after it. */
    const taken = (this.taken = integers(parts[head.taken]));
    this.ends = integers(parts[head.ends]);
    /** Whether the recording ends before its search does. */
    this.isCut = head.is_cut;
    this.length = taken.length;
    /** For each cell, the steps at which it was first opened and at which it was closed. */
    this.opened = new Int32Array(cellCount).fill(NEVER);
    this.closed = new Int32Array(cellCount).fill(NEVER);
    /** For each cell, its last entry; and for each entry, the one that it replaced. */
    this.newest = new Int32Array(cellCount).fill(-1);
    this.replaced = new Int32Array(cells.length);
    /** For each entry, the steps at which it joined and left the open list. */
    this.joined = new Int32Array(cells.length);
    this.left = new Int32Array(cells.length).fill(NEVER);
    this.#index();
  }

  #index() {
    const { cells, taken, opened, closed, newest, replaced, joined, left } = this;
    for (let step = 0, entry = 0; step <= this.length; step++) {
      if (step > 0) closed[cells[taken[step - 1]]] = left[taken[step - 1]] = step;
      for (const end = this.#entriesAt(step); entry < end; entry++) {
        const cell = cells[entry];
        const old = (replaced[entry] = newest[cell]);
        if (old < 0) opened[cell] = step;
        else if (left[old] === NEVER) left[old] = step;
        newest[cell] = entry;
        joined[entry] = step;
      }
    }
  }

  /** @param {number} step */
  #entriesAt(step) {
    return step === 0 ? Math.min(1, this.cells.length) : this.ends[step - 1];
  }

  /** @param {number} entry */
  valuesOf(entry) {
    const { values } = this;
    return { g: values[entry * 3], h: values[entry * 3 + 1], f: values[entry * 3 + 2] };
  }

  /** A cell's entry as it stood at a step, or -1. @param {number} cell @param {number} step */
  entryOf(cell, step) {
    let entry = this.newest[cell];
    while (entry >= 0 && this.joined[entry] > step) entry = this.replaced[entry];
    return entry;
  }

  /** The entry whose expansion made this one, or -1 for the start. @param {number} entry */
  parentOf(entry) {
    return entry === 0 ? -1 : this.taken[this.joined[entry] - 1];
  }

  /** The cells from an entry back to the start. @param {number} entry */
  wayTo(entry) {
    const way = [];
    for (; entry >= 0; entry = this.parentOf(entry)) way.push(this.cells[entry]);
    return way;
  }

  /** What an entry was when it was made. @param {number} entry */
  kindOf(entry) {
    const old = this.replaced[entry];
    if (old < 0) return "new";
    return this.taken[this.left[old] - 1] === old ? "reopened" : "better";
  }

  /** How many entries of each kind a step's expansion made. @param {number} step */
  effectOf(step) {
    const made = { new: 0, better: 0, reopened: 0 };
    for (let entry = this.#entriesAt(step - 1); entry < this.#entriesAt(step); entry++)
      made[this.kindOf(entry)]++;
    return made;
  }

  /** The entries on the open list at a step, oldest first. @param {number} step */
  openAt(step) {
    const [open, { left }] = [/** @type {number[]} */ ([]), this];
    for (let entry = 0, end = this.#entriesAt(step); entry < end; entry++) {
      if (left[entry] > step) open.push(entry);
    }
    return open;
  }
}
