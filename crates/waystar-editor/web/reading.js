// Opening a file again, with what its content does not say.

import { find } from "./dom.js";
import { ask } from "./engine.js";
import { field } from "./fields.js";
import { report } from "./notice.js";

/** @import {FileKind} from "./files.js" */

/**
 * @typedef {object} Reading
 * @property {string} [format]
 * @property {boolean} [header]
 * @property {number} [threshold] For a picture.
 * @property {string[]} [layers] For a level, as are the next two.
 * @property {string[]} [wall_layers]
 * @property {string} [level]
 * @property {string} [cost_column] For a graph.
 * @property {boolean} [unweighted] For a graph.
 */

export class ReadAs {
  /** @type {{kind: FileKind, files: File[]}} */
  #last = { kind: "grid", files: [] };
  #button = find("#read-as");
  #dialog = find("#reading-dialog", HTMLDialogElement);
  #form = find("#reading-form", HTMLFormElement);

  /** @param {(kind: FileKind, files: File[], reading: Reading) => void} open */
  constructor(open) {
    this.#button.onclick = () => this.#show().catch(report);
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#dialog.close();
      const threshold = field(this.#form, "threshold");
      /** @param {string} name */
      const names = (name) =>
        field(this.#form, name)
          .value.split(",")
          .map((it) => it.trim())
          .filter(Boolean);
      open(this.#last.kind, this.#last.files, {
        format: field(this.#form, "format").value || undefined,
        header: field(this.#form, "header").checked,
        threshold: threshold.value ? threshold.valueAsNumber : undefined,
        layers: names("layers"),
        wall_layers: names("wall_layers"),
        level: field(this.#form, "level").value || undefined,
        cost_column: field(this.#form, "cost_column").value || undefined,
        unweighted: field(this.#form, "unweighted").checked,
      });
    };
  }

  /** Keeps files for another try. @param {FileKind} kind @param {File[]} files */
  offer(kind, files) {
    this.#last = { kind, files };
    this.#form.reset();
    this.#form.dataset.kind = kind;
    field(this.#form, "format").replaceChildren();
    this.#button.hidden = false;
  }

  async #show() {
    const list = field(this.#form, "format");
    if (!list.hasChildNodes()) {
      /** @type {string[]} */
      const formats = (await ask({ ask: "formats" })).head[this.#last.kind];
      const named = formats.map((name) => new Option(name));
      list.replaceChildren(new Option("as its content says", ""), ...named);
    }
    this.#dialog.showModal();
  }
}
