// Maps coming and going: files, links, lessons and generated ones.

import { field, fillForm, find, isTyping, make, setText } from "../dom.js";
import { LARGEST_REQUEST, ask, json } from "../engine.js";
import { dismiss, notify, report } from "../notice.js";
import { LESSONS } from "./lessons.js";
import { LONGEST_LINK, fileIn, isLink, linkTo } from "./link.js";
import { fromEngine, toFile, withRules } from "./map.js";
import { ReadAs, reworded } from "./reading.js";
import { USUAL_SETTINGS, settingsFrom } from "./work.js";

/** @import {State, Work} from "./work.js" */
/** @import {Reading} from "./reading.js" */
/** @typedef {Awaited<ReturnType<typeof ask>>} Answer */

/** @param {File[]} files @param {Reading} [reading] */
function read(files, reading = {}) {
  if (files.reduce((sum, file) => sum + file.size, 0) > LARGEST_REQUEST) {
    throw new Error(
      `${files[0].name}: the editor opens files of up to ${LARGEST_REQUEST >> 20} MiB.`,
    );
  }
  return ask({ ask: "open", names: files.map((file) => file.name), reading }, { parts: files });
}

/** @param {string} name @returns {Promise<State>} */
export async function lessonState(name) {
  const { art, rules = {}, settings } = LESSONS[name];
  const { head, parts } = await read([new File([art.replaceAll(" ", "")], name)]);
  const map = withRules(fromEngine(name, json(parts[0]), head.open_ends), rules);
  return { map, settings: settingsFrom(settings), lesson: name };
}

export class Files {
  /** @param {Work} work @param {(state: State, isLesson: boolean) => void} replace */
  constructor(work, replace) {
    this.work = work;
    this.replace = replace;
    this.#listenForFiles();
    this.#listenForLinks();
    find("#save").onclick = () => this.save();

    const lessons = find("#lessons", HTMLSelectElement);
    lessons.append(...Object.entries(LESSONS).map(([name, { title }]) => new Option(title, name)));
    lessons.onchange = () => {
      dismiss();
      lessonState(lessons.value).then((state) => replace(state, true), report);
    };

    for (const button of find("#generate").querySelectorAll("button")) {
      button.onclick = () => this.#generate(button.value).catch(report);
    }
  }

  /** Opens what the address or the command line names. @param {boolean} isReload */
  async start(isReload) {
    const answer = await ask({ ask: "first-map" });
    const [file] = answer.parts;
    const digest = file ? new Uint8Array(await crypto.subtle.digest("SHA-256", file)).join() : "";
    const isNew = file && !(isReload && digest === this.work.firstMap);
    this.work.firstMap = digest;
    if (isLink(location.hash)) await this.#openAddress();
    else if (isNew) this.#adopt(answer);
  }

  save() {
    const { map, settings } = this.work.state;
    const href = URL.createObjectURL(
      new Blob([toFile(map, settings)], { type: "application/json" }),
    );
    make("a", { href, download: `${map.name.replace(/\.\w+$/, "")}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** @param {Answer} answer */
  #adopt({ head, parts }) {
    const file = json(parts[0]);
    const map = fromEngine(head.name, file, head.open_ends);
    this.replace(
      {
        map,
        settings: head.settings ? settingsFrom(head.settings) : USUAL_SETTINGS,
        lesson: undefined,
      },
      false,
    );
    const missing = [file.start ? [] : "start", file.goals[0] ? [] : "destination"]
      .flat()
      .join(" or ");
    const notes = [...head.notes.map((/** @type {string} */ note) => `Note: ${reworded(note)}.`)];
    if (missing)
      notes.push(
        `It marks no ${missing}, so the editor chose; drag the marks where you want them.`,
      );
    const opened = `Opened ${head.name} (${head.format ?? "prepared"}, ${map.ground.width}×${map.ground.height}).`;
    notify([opened, ...notes].join(" "), head.notes[0] ? "note" : "news");
  }

  /** @param {File[]} files @param {Reading} [reading] */
  async #open(files, reading) {
    if (files[0]) this.#adopt(await read(files, reading));
  }

  /** @param {string} link */
  async #openLink(link) {
    await this.#open([new File([await fileIn(link)], "shared map")]);
  }

  /** The link then leaves the address, or a reload would undo all that was drawn since. */
  async #openAddress() {
    const link = location.hash;
    history.replaceState(null, "", location.pathname);
    await this.#openLink(link);
  }

  /** @param {string} kind */
  async #generate(kind) {
    const {
      map: {
        ground: { width, height, rules },
      },
      settings,
    } = this.work.state;
    dismiss();
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const { head, parts } = await ask({ ask: "generate", kind, width, height, seed });
    const map = withRules(fromEngine(kind, json(parts[0]), head.open_ends), {
      ...rules,
      costs: [],
    });
    this.replace({ map, settings, lesson: undefined }, false);
  }

  #listenForFiles() {
    const readAs = new ReadAs((files, reading) => this.#open(files, reading).catch(report));
    const picker = find("#picker", HTMLInputElement);
    find("#open").onclick = () => picker.click();
    picker.onchange = () => {
      readAs.take([...(picker.files ?? [])]);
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
      readAs.take([...event.dataTransfer.files]);
    });
  }

  #listenForLinks() {
    const [dialog, form] = [
      find("#share-dialog", HTMLDialogElement),
      find("#share-form", HTMLFormElement),
    ];
    const status = find("#share-status");
    find("#share").onclick = async () => {
      const link = await linkTo(toFile(this.work.state.map, this.work.state.settings));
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
      this.#openLink(field(form, "given").value).catch(report);
    };
    addEventListener(
      "hashchange",
      () => isLink(location.hash) && this.#openAddress().catch(report),
    );
    addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (isLink(text) && !isTyping(event)) this.#openLink(text).catch(report);
    });
  }
}
