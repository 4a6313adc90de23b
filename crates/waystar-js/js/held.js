// Objects whose data lies in WebAssembly's memory.

import { HANDLE, release } from "./bridge.js";

/** @typedef {{handle: number, size?: number[]}} Made */

const registry = new FinalizationRegistry(release);
/** What the next constructor takes over, in place of making its own. @type {Made | undefined} */
let adopted;

/** Its memory is freed some time after it is, or at once by `dispose` and `using`. */
export class Held {
  /** @type {number} */
  #handle;
  /** @protected @type {number[]} */
  sides;

  /** @protected @param {() => Made} make */
  constructor(make) {
    const { handle, size = [] } = adopted ?? make();
    adopted = undefined;
    [this.#handle, this.sides] = [handle, size];
    registry.register(this, handle, this);
  }

  get [HANDLE]() {
    return this.#handle;
  }

  /** Frees its memory now. Any later use throws. */
  dispose() {
    if (registry.unregister(this)) release(this.#handle);
    this.#handle = Infinity;
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}

/**
 * An object of a class, around what Rust has made already.
 * @template {Held} T
 * @param {new (...values: any[]) => T} Class
 * @param {Made} made
 */
export function adopt(Class, made) {
  adopted = made;
  return new Class();
}
