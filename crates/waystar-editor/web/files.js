// Work coming and going: files, links and lessons, for the grid and the graph alike.

import { download, find, make, setText } from "./dom.js";
import { LARGEST_REQUEST } from "./engine.js";
import { Silence } from "./errors.js";
import { field, fillForm, isTextField } from "./fields.js";
import { LONGEST_LINK, fileIn, isLink, linkTo } from "./link.js";
import { attempt, dismiss, notify } from "./notice.js";
import { ReadAs } from "./reading.js";

/** @import {Kind} from "./keep.js" */
/** @import {LessonNote} from "./lesson.js" */
/** @import {Reading} from "./reading.js" */
/** @typedef {"grid" | "graph"} FileKind */

/**
 * A tab whose work is a file.
 * @typedef {object} FileTab
 * @property {LessonNote} note
 * @property {(files: File[]) => Promise<boolean>} recognises Whether they can only be its own.
 * @property {(files: File[], reading?: Reading) => Promise<void>} open
 * @property {(name: string) => Promise<void>} openLesson
 * @property {() => File} toFile
 * @property {() => void} [onSaved]
 */

export class Files {
  /** Which tab the buttons are for. @type {FileKind} */
  #kind = "grid";
  #lessons = find("#lessons", HTMLSelectElement);
  #readAs = new ReadAs((kind, files, reading) => {
    attempt("open", () => this.#open(kind, files, reading));
  });

  /**
   * @param {Record<FileKind, FileTab> & {grid: {openFirstMap: () => Promise<boolean>}}} tabs
   * @param {(kind: Kind) => void} show
   */
  constructor(tabs, show) {
    this.tabs = tabs;
    this.show = show;
    this.#listenForFiles();
    this.#listenForLinks();
    this.#listLessons();
    find("#save").onclick = () => {
      download(tabs[this.#kind].toFile());
      tabs[this.#kind].onSaved?.();
    };
  }

  /** Opens what the address or the command line names. */
  start() {
    return attempt("open", async () => {
      if (await this.tabs.grid.openFirstMap()) this.show("grid");
      if (isLink(location.hash)) await this.#openAddress();
    });
  }

  /** Makes the buttons serve the tab that is now shown. @param {Kind} kind */
  serve(kind) {
    find("#file-actions").hidden = kind === "puzzle";
    this.#kind = kind === "puzzle" ? "grid" : kind;
    this.#showLesson();
  }

  #listLessons() {
    const kinds = /** @type {const} */ ([
      ["grid", "On a grid"],
      ["graph", "On a graph"],
    ]);
    for (const [kind, label] of kinds) {
      const { note } = this.tabs[kind];
      const options = Object.entries(note.lessons).map(([name, it]) => new Option(it.title, name));
      this.#lessons.append(make("optgroup", { label }, ...options));
      note.onShow = () => this.#showLesson();
    }
    this.#lessons.onchange = () => {
      const name = this.#lessons.value;
      const kind = name in this.tabs.graph.note.lessons ? "graph" : "grid";
      dismiss();
      attempt("open", async () => {
        await this.tabs[kind].openLesson(name);
        this.show(kind);
      });
    };
  }

  #showLesson() {
    this.#lessons.value = this.tabs[this.#kind].note.shown ?? "";
  }

  /** @param {FileKind} kind @param {File[]} files @param {Reading} [reading] */
  async #open(kind, files, reading) {
    if (files.reduce((sum, file) => sum + file.size, 0) > LARGEST_REQUEST) {
      const limit = `${LARGEST_REQUEST >> 20} MiB`;
      throw new Error(`${files[0].name}: the editor opens files of up to ${limit}.`);
    }
    await this.tabs[kind].open(files, reading);
    this.show(kind);
  }

  /** A file goes to the tab that is shown, unless the other tab saved it. @param {File[]} files */
  #take(files) {
    if (!files[0]) return;
    attempt("open", async () => {
      const other = this.#kind === "grid" ? "graph" : "grid";
      const kind = (await this.tabs[other].recognises(files)) ? other : this.#kind;
      this.#readAs.offer(kind, files);
      await this.#open(kind, files);
    });
  }

  /** @param {string} link */
  async #openLink(link) {
    const { kind, file } = await fileIn(link);
    await this.#open(kind, [new File([file], `shared ${kind === "grid" ? "map" : kind}`)]);
  }

  /** The link then leaves the address, or a reload would undo all that was drawn since. While the
   * engine cannot be reached, the address is all that holds it. */
  async #openAddress() {
    const forget = () => history.replaceState(null, "", location.pathname);
    await this.#openLink(location.hash).then(forget, (error) => {
      if (!(error instanceof Silence)) forget();
      throw error;
    });
  }

  #listenForFiles() {
    const picker = find("#picker", HTMLInputElement);
    find("#open").onclick = () => picker.click();
    picker.onchange = () => {
      this.#take([...(picker.files ?? [])]);
      picker.value = "";
    };
    const { body } = document;
    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      body.classList.add("dropping");
    });
    addEventListener("dragleave", () => body.classList.remove("dropping"));
    addEventListener("drop", (event) => {
      body.classList.remove("dropping");
      if (!event.dataTransfer?.files[0]) return;
      event.preventDefault();
      this.#take([...event.dataTransfer.files]);
    });
  }

  #listenForLinks() {
    const [dialog, form] = [
      find("#share-dialog", HTMLDialogElement),
      find("#share-form", HTMLFormElement),
    ];
    const status = find("#share-status");
    const open = (/** @type {string} */ link) => attempt("open", () => this.#openLink(link));
    find("#share").onclick = async () => {
      const link = await linkTo(this.#kind, this.tabs[this.#kind].toFile());
      if (link.length > LONGEST_LINK)
        return notify("This map is too large for a link. Save it as a file.", "error");
      fillForm(form, { link, given: "" });
      setText(status, "");
      dialog.showModal();
      field(form, "link").select();
    };
    find("#copy").onclick = () => {
      field(form, "link").select();
      navigator.clipboard.writeText(field(form, "link").value).then(
        () => setText(status, "Copied."),
        () => setText(status, "Press Ctrl-C to copy it."),
      );
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      dialog.close();
      open(field(form, "given").value);
    };
    addEventListener("hashchange", () => {
      if (isLink(location.hash)) attempt("open", () => this.#openAddress());
    });
    addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (isLink(text) && !isTextField(event.target)) open(text);
    });
  }
}
