// The grid tab: ties the work, the engine's answers and the moment that is shown together.

import { enable, find, oncePerFrame, setText } from "../dom.js";
import { ask } from "../engine.js";
import { Inspector } from "../inspector.js";
import { recall } from "../keep.js";
import { Latest } from "../latest.js";
import { LessonNote } from "../lesson.js";
import { attempt, dismiss, notify } from "../notice.js";
import { Quiz } from "../quiz.js";
import { Replay } from "../replay.js";
import { clamp } from "../surface.js";
import { lessMotion } from "../theme.js";
import * as subject from "./explain.js";
import { flagsFor, generated, isSavedMap, lessonState, opened, read, saved } from "./files.js";
import { Forms } from "./forms.js";
import { LESSONS } from "./lessons.js";
import { cellAt, cleared } from "./map.js";
import { Searcher, isLarge } from "./searcher.js";
import { Stage } from "./stage.js";
import { Terrains } from "./terrains.js";
import { Tools } from "./tools.js";
import { workOn } from "./work.js";

/** @import {Reading} from "../reading.js" */
/** @import {Scene} from "./draw.js" */
/** @import {Run} from "./searcher.js" */
/** @import {State, Work} from "./work.js" */

export async function startGrid() {
  const kept = await recall("grid");
  const work = workOn(kept?.value.state ?? (await lessonState("welcome")));
  if (kept) work.resume(kept);
  return new GridTab(work, kept);
}

class GridTab {
  /** @type {Run[]} */
  #runs = [];
  /** When the walker set out. @type {number | undefined} */
  #walkBegan;
  #element = find("#grid");
  #redraw = oncePerFrame(() => this.#draw());
  #latest = new Latest(this.#element, this.#redraw, () => this.#search());
  recognises = isSavedMap;

  /** @param {Work} work @param {Awaited<ReturnType<typeof recall>>} kept */
  constructor(work, kept) {
    this.work = work;
    this.kept = kept;
    this.note = new LessonNote(LESSONS, work);
    this.replay = new Replay(find("#grid-transport"), (cause) => this.#stepped(cause));
    /** @type {Quiz<Scene>} */
    this.quiz = new Quiz(this.#element, subject, this.replay, this.#redraw);
    this.tools = new Tools(work, this.quiz);
    this.forms = new Forms(work, this.#redraw, () => this.#findPath());
    this.terrains = new Terrains(work);
    this.stage = new Stage(this.tools, this.#redraw, (pane) => this.forms.choose(pane));
    this.inspector = new Inspector(this.#element, "", subject, this.quiz);
    this.inspector.onPoint = (index) => {
      this.stage.cursor = index === undefined ? index : cellAt(work.state.map.ground, index);
      this.#redraw();
    };
    this.searcher = new Searcher(() => {
      this.terrains.show();
      this.#redraw();
    });
    work.onChange = (before) => this.#changed(before);
    this.replay.onEnd = () => lessMotion.matches || this.#walk();
    addEventListener("themechange", this.#redraw);
    for (const [id, action] of Object.entries(this.#actions)) find(`#${id}`).onclick = action;
    for (const button of find("#generate").querySelectorAll("button"))
      button.onclick = () => attempt("open", () => this.#generate(button.value));
    this.#begin();
    this.#showSettings();
    this.#search();
    work.save();
  }

  #actions = {
    "find-path": () => this.#findPath(),
    clear: () => {
      const map = cleared(this.work.state.map);
      if (map === this.work.state.map) return;
      this.work.commit({ map, lesson: undefined });
      this.replay.cue = "start";
    },
    walk: () => {
      this.replay.seek(this.replay.total);
      this.#walk();
    },
    "zoom-in": () => this.stage.zoom(1.5),
    "zoom-out": () => this.stage.zoom(1 / 1.5),
    "zoom-fit": () => this.stage.camera.fit(),
    "close-up": () => this.stage.closeUp(this.#currentCell()),
  };

  /** Obeys a shortcut, and says whether the key was one. @param {string} key */
  obey(key) {
    const button = {
      f: "find-path",
      g: "walk",
      c: "close-up",
      "+": "zoom-in",
      "=": "zoom-in",
      "-": "zoom-out",
      0: "zoom-fit",
    }[key];
    if (button) find(`#${button}`).click();
    return button !== undefined || this.tools.obey(key) || this.replay.obey(key);
  }

  /** Puts other work in place of this, as one step of the history. @param {State} state */
  resume({ map, settings, lesson, own }) {
    this.work.aside.isNoteHidden = false;
    this.work.commit({ map, settings, lesson: this.note.known(lesson), own });
    this.#runs = [];
    this.#begin();
    this.stage.camera.fit();
    this.#search();
  }

  /** @param {File[]} files @param {Reading} [reading] */
  async open(files, reading) {
    const { state, news, hasNotes } = opened(await read(files, reading));
    this.resume(state);
    notify(news, hasNotes ? "note" : "news");
  }

  /** @param {string} name */
  async openLesson(name) {
    this.resume(await lessonState(name));
  }

  /** Opens the map that the command line named, unless this browser tab has had it already. */
  async openFirstMap() {
    const [{ work, kept }, answer] = [this, await ask({ ask: "first-map" })];
    const [file] = answer.parts;
    const digest = file ? new Uint8Array(await crypto.subtle.digest("SHA-256", file)).join() : "";
    const isNew = Boolean(file) && !(kept?.isInherited && digest === work.aside.firstMap);
    work.aside.firstMap = digest;
    if (!isNew) return false;
    const [earlier, { state, news, hasNotes }] = [work.state, opened(answer)];
    work.unnoticed(() => this.resume(state));
    if (kept?.changed && earlier.map.name === state.map.name) {
      const action = { name: "Show my edits", run: () => this.resume(earlier) };
      notify(`${news} This is the file as it is; you edited it here before.`, "note", action);
    } else {
      notify(news, hasNotes ? "note" : "news");
    }
    return true;
  }

  toFile() {
    return saved(this.work.state, this.note.shown);
  }

  onSaved() {
    const [{ settings }, { chosen }] = [this.work.state, this.forms];
    const isOptimal = this.#runs[chosen]?.verdict?.optimal !== false;
    const flags = flagsFor(settings, settings.searches[chosen], isOptimal);
    const whose = settings.searches.length > 1 ? `the cost in pane ${chosen + 1}` : "this cost";
    if (flags) notify(`Saved. For ${whose}, “waystar grid path” also needs ${flags}`, "note");
  }

  /** @param {string} kind */
  async #generate(kind) {
    dismiss();
    const map = await generated(this.work.state.map, kind);
    this.resume({ ...this.work.state, map, lesson: undefined });
  }

  /** A lesson opens before its answer. */
  #begin() {
    const { lesson } = this.work.state;
    this.quiz.isOn = this.note.isByHand;
    this.replay.cue = lesson && lesson !== "welcome" ? "start" : "end";
  }

  #findPath() {
    this.replay.cue = "play";
    if (this.#latest.isBusy) return;
    if (this.#runs[0]) this.#answered(this.#runs, this.work.state);
    else this.#search();
  }

  #search() {
    const { state, isDragging } = this.work;
    const isHurried = isDragging && isLarge(state);
    this.#latest.want({
      run: async (signal) =>
        this.#answered(await this.searcher.search(state, isHurried, signal), state),
      onFailure: () => this.#answered([], state),
      isHeavy: !isHurried && isLarge(state),
    });
  }

  /** @param {State} before */
  #changed(before) {
    const { state, isDragging } = this.work;
    const { start, goals } = state.map;
    if (!isSameSize(before, state)) this.stage.camera.fit();
    if (!isSameSize(before, state) || before.settings !== state.settings) this.#runs = [];
    if (before.lesson !== state.lesson) this.quiz.isOn = this.note.isByHand;
    this.replay.edited(start !== before.map.start || goals !== before.map.goals, this.quiz.isOn);
    this.#walkBegan = undefined;
    if (!isDragging) this.#showSettings();
    this.#search();
    this.#redraw();
  }

  /** @param {Run[]} runs @param {State} asked */
  #answered(runs, asked) {
    const { state } = this.work;
    if (!isSameSize(asked, state) || asked.settings !== state.settings) return;
    this.#runs = runs;
    this.replay.answered(runs, asked === state);
    this.#redraw();
  }

  /** @param {"playing" | "user"} cause */
  #stepped(cause) {
    this.#walkBegan = undefined;
    if (cause === "user") this.stage.reveal(this.#currentCell());
    this.#redraw();
  }

  #walk() {
    this.#walkBegan = performance.now();
    this.#redraw();
  }

  /** The share of the way that the walker has gone, while it walks. */
  #walked() {
    if (this.#walkBegan === undefined) return undefined;
    const steps = Math.max(...this.#runs.map((run) => run.path.length));
    const share = (performance.now() - this.#walkBegan) / clamp(steps * 110, 600, 8000);
    // It rests a moment at the destination.
    if (share < 1.2) this.#redraw();
    else this.#walkBegan = undefined;
    return share < 1.2 ? Math.min(1, share) : undefined;
  }

  #currentCell() {
    const [{ map }, trace] = [this.work.state, this.#runs[this.forms.chosen]?.trace];
    const step = Math.min(this.replay.step, trace?.length ?? 0);
    return trace && step > 0 ? cellAt(map.ground, trace.cells[trace.taken[step - 1]]) : map.start;
  }

  #showSettings() {
    this.forms.show();
    this.terrains.show();
    this.note.show();
    setText(find("#map-name"), this.work.state.map.name);
  }

  #draw() {
    const [{ map, settings }, { chosen }] = [this.work.state, this.forms];
    const shared = {
      map,
      walked: this.#walked(),
      cursor: this.stage.cursor,
      brush: this.tools.brush,
    };
    /** @type {Scene[]} */
    const scenes = settings.searches.map((search, index) => {
      const run = this.#runs[index];
      return { ...shared, search, run, ...this.replay.momentOf(run) };
    });
    this.quiz.show(scenes[chosen]);
    this.stage.show(scenes, chosen);
    this.inspector.show(scenes[chosen], this.replay.isPlaying);
    this.terrains.askAbout(this.#runs[0]?.refusal?.unpriced ?? undefined);
    enable(
      find("#walk"),
      this.#runs.some((run) => run.path.length > 1 && !run.plan),
    );
    this.#element.ariaBusy = String(this.#latest.isBusy);
  }
}

/** @param {State} one @param {State} other */
function isSameSize({ map: one }, { map: other }) {
  return one.ground.width === other.ground.width && one.ground.height === other.ground.height;
}
