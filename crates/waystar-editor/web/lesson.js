// The note that stands above a lesson.

import { find, setText, stamp } from "./dom.js";

/** @import {History} from "./history.js" */

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} text
 * @property {boolean} [isByHand] Whether the student is asked to predict each step.
 */

export class LessonNote {
  onShow = () => {};
  #element = stamp("#lesson-note");

  /** @param {Record<string, Lesson>} lessons @param {History<any>} work */
  constructor(lessons, work) {
    this.lessons = lessons;
    this.work = work;
    find(`#${work.kind} .stage`).prepend(this.#element);
    // This is no change to the work, so Undo and Redo know nothing of it.
    find("button", HTMLElement, this.#element).onclick = () => {
      work.aside.isNoteHidden = true;
      work.save();
      this.show();
    };
  }

  /** The name, if it is that of a lesson. @param {unknown} name */
  known(name) {
    return typeof name === "string" && Object.hasOwn(this.lessons, name) ? name : undefined;
  }

  /** The lesson whose note is in view. */
  get shown() {
    return this.work.aside.isNoteHidden ? undefined : this.known(this.work.state.lesson);
  }

  get isByHand() {
    return this.lessons[this.work.state.lesson]?.isByHand === true;
  }

  show() {
    const { title = "", text = "" } = this.lessons[this.shown ?? ""] ?? {};
    this.#element.hidden = !title;
    setText(find("strong", HTMLElement, this.#element), title);
    setText(find("span", HTMLElement, this.#element), text);
    this.onShow();
  }
}
