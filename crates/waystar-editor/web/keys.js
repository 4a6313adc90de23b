// The keyboard in place of a pointer: arrows move a cursor, Space presses, and Shift drags.

import { ARROWS } from "./surface.js";

/** @import {Drag, Point} from "./surface.js" */

export class KeyPointer {
  /** What has been picked up. @type {Drag | undefined} */
  #carried;

  /**
   * @param {() => Point} at Where the cursor is.
   * @param {(across: number, down: number) => void} move Moves it by a number of strides.
   * @param {(point: Point, withShift: boolean) => Drag | undefined} press
   */
  constructor(at, move, press) {
    this.at = at;
    this.move = move;
    this.press = press;
    addEventListener("keyup", ({ key }) => key === "Shift" && this.putDown());
  }

  putDown() {
    const carried = this.#carried;
    this.#carried = undefined;
    carried?.end();
  }

  /** @param {KeyboardEvent} event */
  obey(event) {
    const arrow = ARROWS[event.key];
    if (arrow) {
      const stride = event.ctrlKey || event.metaKey ? 10 : 1;
      if (event.shiftKey) this.#carried ??= this.press(this.at(), false);
      this.move(arrow[0] * stride, arrow[1] * stride);
      this.#carried?.move(this.at());
    } else if (event.key === " " || event.key === "Enter") {
      this.press(this.at(), event.shiftKey)?.end();
    } else {
      return;
    }
    event.preventDefault();
  }
}
