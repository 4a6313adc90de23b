// The graph tab: ties the work, the engine's answer and the moment that is shown together.

import { showCaption } from "../caption.js";
import { download, find, oncePerFrame, setText, stamp } from "../dom.js";
import { History } from "../history.js";
import { Inspector } from "../inspector.js";
import { recall } from "../keep.js";
import { KeyPointer } from "../keys.js";
import { Latest } from "../latest.js";
import { LessonNote } from "../lesson.js";
import { notify } from "../notice.js";
import { Quiz } from "../quiz.js";
import { Replay } from "../replay.js";
import { Camera, Surface, clamp } from "../surface.js";
import { USUAL_METHOD, count } from "../words.js";
import { draw } from "./draw.js";
import * as subject from "./explain.js";
import { isSavedGraph, read, saved, savedNodes } from "./files.js";
import { Forms } from "./forms.js";
import { blank, onSheet } from "./graph.js";
import { LESSONS, lessonState } from "./lessons.js";
import { search } from "./searcher.js";
import { partAt, shapesOf } from "./shapes.js";
import { StepTable } from "./steps.js";
import { Tools } from "./tools.js";

/** @import {Reading} from "../reading.js" */
/** @import {Point} from "../surface.js" */
/** @import {Method} from "../words.js" */
/** @import {Scene} from "./draw.js" */
/** @import {Graph, Part} from "./graph.js" */
/** @import {Run} from "./searcher.js" */
/** @typedef {{graph: Graph, search: Method, lesson?: string}} State */
/** @typedef {History<State>} Work */

const LARGEST_SQUARE = 120;
/** @type {Record<string, string>} */
const HINTS = {
  node: "Click to place a node, or drag one. Click a node to type its h, or a cost to change it.",
  join: "Drag from one node to another, or click each. Then type the edge's cost.",
  start: "Click the node to start from.",
  goal: "Click the destination. With Shift, add or remove one.",
  erase: "Click a node, or an edge's cost.",
  pan: "Drag to move the view.",
};

export async function startGraph() {
  const kept = await recall("graph");
  /** @type {State} */
  const state = kept?.value.state ?? lessonState("exercise");
  const work = new History("graph", state, ({ graph }) => {
    return `${graph.name}, ${count(graph.nodes.length, "node")}`;
  });
  if (kept) work.resume(kept);
  return new GraphTab(work);
}

class GraphTab {
  /** @type {Run | undefined} */
  #run;
  /** Where the pointer or the keyboard's cursor is. @type {Point & {isKeyed?: boolean} | undefined} */
  #cursor;
  /** The node whose row in the open list is under the pointer. @type {number | undefined} */
  #pointed;
  #element = find("#graph");
  #pane = stamp("#pane");
  #redraw = oncePerFrame(() => this.#draw());
  #latest = new Latest(this.#element, this.#redraw, () => this.#search());
  #steps = new StepTable();
  recognises = isSavedGraph;

  /** @param {Work} work */
  constructor(work) {
    this.work = work;
    find("#graph .panes").prepend(this.#pane);
    const canvas = find("canvas", HTMLCanvasElement, this.#pane);
    canvas.ariaLabel = "Graph. The arrow keys move a cursor, and Space uses the tool.";
    this.surface = new Surface(canvas, new Camera(LARGEST_SQUARE, this.#redraw));
    this.note = new LessonNote(LESSONS, work);
    this.replay = new Replay(find("#graph-transport"), this.#redraw);
    /** @type {Quiz<Scene>} */
    this.quiz = new Quiz(this.#element, subject, this.replay, this.#redraw);
    this.forms = new Forms(work, canvas);
    this.tools = new Tools(work, this.quiz, (part) => this.#prompt(part), this.#redraw);
    this.inspector = new Inspector(this.#element, "graph-", subject, this.quiz);
    this.inspector.onPoint = (node) => {
      this.#pointed = node;
      this.#redraw();
    };
    work.onChange = (before) => this.#changed(before);
    addEventListener("themechange", this.#redraw);
    for (const [id, action] of Object.entries(this.#actions)) find(`#graph-${id}`).onclick = action;
    this.#listen();
    this.#begin();
    this.#showSettings();
    work.save();
  }

  #actions = {
    "find-path": () => {
      this.replay.cue = "play";
      if (!this.#latest.isBusy) this.#search();
    },
    clear: () => {
      const isBlank = JSON.stringify(this.work.state.graph) === JSON.stringify(blank());
      if (!isBlank)
        this.resume({ graph: blank(), search: { ...USUAL_METHOD, tie_break: "oldest" } });
    },
    "save-nodes": () => download(savedNodes(this.work.state.graph)),
    "zoom-in": () => this.surface.zoom(1.5),
    "zoom-out": () => this.surface.zoom(1 / 1.5),
    "zoom-fit": () => this.surface.camera.fit(),
  };

  /** Obeys a shortcut, and says whether the key was one. @param {string} key */
  obey(key) {
    const button = {
      f: "find-path",
      "+": "zoom-in",
      "=": "zoom-in",
      "-": "zoom-out",
      0: "zoom-fit",
    }[key];
    if (button) find(`#graph-${button}`).click();
    return button !== undefined || this.tools.obey(key) || this.replay.obey(key);
  }

  /** Puts other work in place of this, as one step of the history. @param {State} state */
  resume({ graph, search, lesson }) {
    this.work.aside.isNoteHidden = false;
    this.work.commit({ graph, search, lesson: this.note.known(lesson) });
    this.#begin();
  }

  /** @param {File[]} files @param {Reading} [reading] */
  async open(files, reading) {
    const { state, news, hasNotes } = await read(files, this.work.state, reading);
    this.resume(state);
    notify(news.join(" "), hasNotes ? "note" : "news");
  }

  /** @param {string} name */
  async openLesson(name) {
    this.resume(lessonState(name));
  }

  toFile() {
    return saved(this.work.state, this.note.shown);
  }

  /** A lesson opens before its answer. */
  #begin() {
    this.#run = undefined;
    this.quiz.isOn = this.note.isByHand;
    this.replay.cue = this.work.state.lesson ? "start" : "end";
    this.surface.camera.fit();
    this.#search();
  }

  #listen() {
    const { surface, tools, work } = this;
    const { canvas, camera } = surface;
    const point = (/** @type {Point | undefined} */ at, isKeyed = false) => {
      this.#cursor = at && { ...at, isKeyed };
      if (tools.joining) tools.joining.to = at;
      find("#graph-readout").ariaLive = isKeyed ? "polite" : "off";
      this.#redraw();
    };
    const at = () => {
      const { sheet, nodes, start } = work.state.graph;
      return this.#cursor ?? onSheet(sheet, nodes[start]);
    };
    const move = (/** @type {number} */ across, /** @type {number} */ down) => {
      const [{ x, y }, { width, height }] = [at(), work.state.graph.sheet];
      point({ x: clamp(x + across / 2, 0, width), y: clamp(y + down / 2, 0, height) }, true);
      surface.reveal(at(), 1.5);
    };
    // The cursor is exact, however small the drawing.
    const keys = new KeyPointer(at, move, (place, shiftKey) =>
      tools.press(place, LARGEST_SQUARE, { shiftKey }),
    );
    surface.onPress = (place, event) => {
      keys.putDown();
      this.forms.closePrompt();
      return tools.press(place, camera.scale, event);
    };
    surface.onHover = (place) => {
      const isOnPart = place && partAt(work.state.graph, place, camera.scale);
      canvas.style.cursor = tools.chosen === "pan" ? "grab" : isOnPart ? "pointer" : "crosshair";
      point(place);
    };
    canvas.onfocus = () => canvas.matches(":focus-visible") && point(at(), true);
    canvas.onblur = () => keys.putDown();
    canvas.onkeydown = (event) => keys.obey(event);
  }

  /** @param {Part} part */
  #prompt(part) {
    const { places, curves } = shapesOf(this.work.state.graph);
    const place = part.node === undefined ? curves[part.edge].middle : places[part.node];
    const [{ x, y }, { offsetLeft, offsetTop }] = [
      this.surface.toScreen(place),
      this.surface.canvas,
    ];
    this.forms.prompt(part, { x: x + offsetLeft, y: y + offsetTop });
  }

  #search() {
    const { state } = this.work;
    this.#latest.want({
      run: async (signal) => this.#answered(await search(state, signal), state),
      onFailure: () => this.#answered(undefined, state),
    });
  }

  /** @param {State} before */
  #changed(before) {
    const { state, isDragging } = this.work;
    if (!fits(before, state)) this.#run = this.tools.joining = undefined;
    if (before.lesson !== state.lesson) this.quiz.isOn = this.note.isByHand;
    const { start, goals } = state.graph;
    this.replay.edited(
      start !== before.graph.start || goals !== before.graph.goals,
      this.quiz.isOn,
    );
    if (!isDragging) this.#showSettings();
    this.#search();
    this.#redraw();
  }

  /** @param {Run | undefined} run @param {State} asked */
  #answered(run, asked) {
    if (!fits(asked, this.work.state)) return;
    this.#run = run;
    this.replay.answered(run ? [run] : [], asked === this.work.state);
    this.#redraw();
  }

  #showSettings() {
    this.forms.show();
    this.note.show();
  }

  #draw() {
    const [{ graph, search }, run, cursor] = [this.work.state, this.#run, this.#cursor];
    const { camera, canvas } = this.surface;
    const isKeyed = cursor?.isKeyed && document.activeElement === canvas;
    /** @type {Scene} */
    const scene = {
      graph,
      search,
      run,
      ...this.replay.momentOf(run),
      cursor: isKeyed ? cursor : undefined,
      pointed: this.#pointed,
      joining: this.tools.joining,
    };
    camera.extent = graph.sheet;
    this.quiz.show(scene);
    draw(this.surface, scene);
    showCaption(this.#pane, subject, scene);
    this.inspector.show(scene, this.replay.isPlaying);
    this.#steps.show(scene, this.quiz.isAsking);
    const part = cursor && partAt(graph, cursor, isKeyed ? LARGEST_SQUARE : camera.scale);
    const hint = this.quiz.isAsking ? "" : HINTS[this.tools.chosen];
    setText(find("#graph-readout"), part ? subject.describe(scene, part) : hint);
    this.#element.ariaBusy = String(this.#latest.isBusy);
  }
}

/** Whether an answer about one can stand for the other while it waits for its own.
 * @param {State} one
 * @param {State} other
 */
function fits(one, other) {
  const [{ nodes, edges }, { graph }] = [one.graph, other];
  return (
    one.search === other.search && edges === graph.edges && nodes.length === graph.nodes.length
  );
}
