// The grid tab: ties the work, the engine's answers and the moment that is shown together.

import { find, oncePerFrame, setText } from "../dom.js";
import { recall } from "../keep.js";
import { report } from "../notice.js";
import { clamp } from "../surface.js";
import { lessMotion } from "../theme.js";
import { Transport } from "../transport.js";
import { Files, lessonState } from "./files.js";
import { Forms } from "./forms.js";
import { Inspector } from "./inspector.js";
import { LESSONS } from "./lessons.js";
import { cellAt, cleared } from "./map.js";
import { Searcher } from "./searcher.js";
import { Stage } from "./stage.js";
import { Tools } from "./tools.js";
import { Work } from "./work.js";

/** @import {Scene} from "./draw.js" */
/** @import {Run} from "./searcher.js" */
/** @import {State} from "./work.js" */

/** Starts the tab, and gives the function that obeys its shortcuts. */
export async function startGrid() {
  const kept = await recall("grid");
  const work = new Work(kept?.value.state ?? (await lessonState("welcome")));
  if (kept) Object.assign(work, kept.value);
  const editor = new Editor(work);
  await editor.files.start(kept?.isOwn ?? false).catch(report);
  work.save();
  editor.searcher.want(work.state, false);
  return (/** @type {string} */ key) => editor.obey(key);
}

class Editor {
  /** @type {Run[]} */
  #runs = [];
  /** Where the next answer is shown from: before its search, after it, playing, or where it is.
   * @type {"start" | "end" | "play" | "stay"} */
  #cue = "end";
  /** When the walker set out. @type {number | undefined} */
  #walkBegan;
  #isBusy = false;
  #redraw = oncePerFrame(() => this.#draw());

  /** @param {Work} work */
  constructor(work) {
    this.work = work;
    this.tools = new Tools(work);
    this.forms = new Forms(work, this.#redraw, () => this.#findPath());
    this.stage = new Stage(this.tools, this.#redraw, (pane) => this.forms.choose(pane));
    this.files = new Files(work, (state, isLesson) => this.#replace(state, isLesson));
    this.transport = new Transport(find("#grid-transport"), "Step");
    this.inspector = new Inspector((cell) => {
      this.stage.cursor = cell;
      this.#redraw();
    });
    this.searcher = new Searcher(
      (runs, state) => this.#answered(runs, state),
      (isBusy) => {
        this.#isBusy = isBusy;
        if (isBusy) find("#grid").ariaBusy = "true";
        this.#redraw();
      },
      () => {
        this.forms.showTerrains(work.state.map.ground);
        this.#redraw();
      },
    );
    work.onChange = (before) => this.#changed(before);
    this.transport.onStep = (cause) => this.#stepped(cause);
    this.transport.onEnd = () => lessMotion.matches || this.#walk();
    addEventListener("themechange", this.#redraw);
    for (const [id, action] of Object.entries(this.#actions)) find(`#${id}`).onclick = action;
    this.#showSettings();
  }

  #actions = {
    "find-path": () => this.#findPath(),
    clear: () => {
      this.work.commit({ map: cleared(this.work.state.map), lesson: undefined });
      this.#cue = "start";
    },
    undo: () => this.work.undo(),
    redo: () => this.work.redo(),
    walk: () => {
      this.transport.seek(this.transport.total);
      this.#walk();
    },
    "zoom-in": () => this.stage.zoom(1.5),
    "zoom-out": () => this.stage.zoom(1 / 1.5),
    "zoom-fit": () => this.stage.camera.fit(),
    "close-up": () => this.stage.closeUp(this.#currentCell()),
    "lesson-close": () => this.work.commit({ lesson: undefined }),
    "price-wall": () => this.forms.price(this.#unpriced() ?? "", "wall"),
    "price-floor": () => this.forms.price(this.#unpriced() ?? "", 1),
  };

  /** @param {string} key */
  obey(key) {
    const button = {
      f: "find-path",
      g: "walk",
      c: "close-up",
      "+": "zoom-in",
      "=": "zoom-in",
      "-": "zoom-out",
      0: "zoom-fit",
      "ctrl+z": "undo",
      "ctrl+shift+z": "redo",
      "ctrl+y": "redo",
      "ctrl+s": "save",
      "ctrl+o": "open",
    }[key];
    if (button) find(`#${button}`).click();
    return button !== undefined || this.tools.obey(key) || this.transport.obey(key);
  }

  #findPath() {
    this.#cue = "play";
    if (this.#isBusy) return;
    if (this.#runs[0]) this.#answered(this.#runs, this.work.state);
    else this.searcher.want(this.work.state, false);
  }

  /** @param {State} state @param {boolean} isLesson */
  #replace(state, isLesson) {
    this.work.commit(state);
    this.#runs = [];
    this.#cue = isLesson ? "start" : "end";
    this.stage.camera.fit();
    dispatchEvent(new Event("mapopened"));
  }

  /** @param {State} before */
  #changed(before) {
    const { state, isDragging } = this.work;
    const { map } = state;
    if (!isSameSize(before, state)) this.stage.camera.fit();
    if (!isSameSize(before, state) || before.settings !== state.settings) this.#runs = [];
    // Drawing does not give the answer away before Find Path; moving an end asks for it.
    if (this.#cue !== "start" || map.start !== before.map.start || map.goals !== before.map.goals)
      this.#cue = "end";
    this.#walkBegan = undefined;
    this.transport.pause();
    if (!isDragging) this.#showSettings();
    this.searcher.want(state, isDragging);
    this.#redraw();
  }

  /** @param {Run[]} runs @param {State} asked */
  #answered(runs, asked) {
    const { state } = this.work;
    if (!isSameSize(asked, state) || asked.settings !== state.settings) return;
    this.#runs = runs;
    // A run without a recording is one step, from nothing to its path.
    const total = Math.max(0, ...runs.map((run) => run.trace?.length || (run.verdict ? 1 : 0)));
    this.transport.load(
      total,
      { start: 0, play: 0, stay: this.transport.step, end: total }[this.#cue],
    );
    if (this.#cue === "play" && asked === state) this.transport.play();
    this.#redraw();
  }

  /** @param {"playing" | "user"} cause */
  #stepped(cause) {
    const { step, total } = this.transport;
    if (cause === "playing" || step === total) this.#cue = "end";
    else this.#cue = step === 0 ? "start" : "stay";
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
    const step = Math.min(this.transport.step, trace?.length ?? 0);
    return trace && step > 0 ? cellAt(map.ground, trace.cells[trace.taken[step - 1]]) : map.start;
  }

  #unpriced() {
    return this.#runs[0]?.refusal?.unpriced ?? undefined;
  }

  #showSettings() {
    const {
      state: { map, lesson = "" },
      past,
      future,
    } = this.work;
    this.forms.show();
    find("#undo", HTMLButtonElement).disabled = past.length === 0;
    find("#redo", HTMLButtonElement).disabled = future.length === 0;
    find("#lessons", HTMLSelectElement).value = lesson;
    find("#lesson").hidden = !LESSONS[lesson];
    setText(find("#lesson-title"), LESSONS[lesson]?.title ?? "");
    setText(find("#lesson-text"), LESSONS[lesson]?.text ?? "");
    setText(find("#map-name"), map.name);
  }

  #draw() {
    const { map, settings } = this.work.state;
    const { step, isPlaying } = this.transport;
    const shared = {
      map,
      walked: this.#walked(),
      cursor: this.stage.cursor,
      brush: this.tools.brush,
    };
    /** @type {Scene[]} */
    const scenes = settings.searches.map((search, index) => {
      const run = this.#runs[index];
      const length = run?.trace?.length ?? 0;
      return {
        ...shared,
        search,
        run,
        step: Math.min(step, length),
        isFinished: step >= Math.max(1, length),
      };
    });
    this.stage.show(scenes, this.forms.chosen);
    this.inspector.show(scenes[this.forms.chosen], isPlaying);
    find("#walk", HTMLButtonElement).disabled = !this.#runs.some((run) => run.path.length > 1);
    find("#pricing").hidden = this.#unpriced() === undefined;
    setText(find("#pricing code"), this.#unpriced() ?? "");
    find("#grid").ariaBusy = String(this.#isBusy);
  }
}

/** @param {State} one @param {State} other */
function isSameSize({ map: one }, { map: other }) {
  return one.ground.width === other.ground.width && one.ground.height === other.ground.height;
}
