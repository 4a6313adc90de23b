// Opening a file again, with what its content does not say.

import { field, find } from "../dom.js";
import { ask } from "../engine.js";
import { report } from "../notice.js";

/** @typedef {{format?: string, header?: boolean, threshold?: number}} Reading */

/** A reader's note, with this dialog in place of the command's flags. @param {string} note */
export function reworded(note) {
  return note
    .replace("add --header", "say so under “Read as”")
    .replace(/add --format (\S+)/, "choose the format $1 under “Read as”");
}

export class ReadAs {
  /** @type {File[]} */
  #files = [];
  #button = find("#read-as");
  #dialog = find("#reading-dialog", HTMLDialogElement);
  #form = find("#reading-form", HTMLFormElement);

  /** @param {(files: File[], reading?: Reading) => void} open */
  constructor(open) {
    this.open = open;
    this.#button.onclick = () => this.#show().catch(report);
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#dialog.close();
      const threshold = field(this.#form, "threshold");
      open(this.#files, {
        format: field(this.#form, "format").value || undefined,
        header: field(this.#form, "header").checked,
        threshold: threshold.value ? threshold.valueAsNumber : undefined,
      });
    };
  }

  /** Opens files as their content says, and keeps them for another try. @param {File[]} files */
  take(files) {
    if (!files[0]) return;
    this.#files = files;
    this.#form.reset();
    this.#button.hidden = false;
    this.open(files);
  }

  async #show() {
    const list = field(this.#form, "format");
    if (!list.hasChildNodes()) {
      /** @type {string[]} */
      const formats = (await ask({ ask: "formats" })).head.formats;
      const named = formats.map((name) => new Option(name));
      list.replaceChildren(new Option("as its content says", ""), ...named);
    }
    this.#dialog.showModal();
  }
}
