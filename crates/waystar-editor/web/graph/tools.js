// What a press or a drag does to the graph.

import { find } from "../dom.js";
import { field } from "../fields.js";
import { report } from "../notice.js";
import { changed, edgeBetween, offSheet, withEdge, withNode, without } from "./graph.js";
import { partAt } from "./shapes.js";

/** @import {Quiz} from "../quiz.js" */
/** @import {Drag, Point} from "../surface.js" */
/** @import {Scene} from "./draw.js" */
/** @import {Graph, Part} from "./graph.js" */
/** @import {Work} from "./main.js" */

/** @type {Record<string, string>} */
const SHORTCUTS = { n: "node", j: "join", s: "start", d: "goal", e: "erase", m: "pan" };
/** A press that strays less than this many squares is a click. */
const SLOP = 0.25;

/** What is done once the press is let go, since a finger may only mean to scroll.
 * @param {() => void} end
 * @returns {Drag}
 */
function click(end) {
  return { move() {}, end, cancel() {}, isEager: false };
}

export class Tools {
  /** The edge that is being drawn. @type {Scene["joining"]} */
  joining;
  #form = find("#graph-tools", HTMLFormElement);

  /**
   * @param {Work} work
   * @param {Quiz<Scene>} quiz While it asks, a press is a guess.
   * @param {(part: Part) => void} prompt Has the user type a part's figure.
   * @param {() => void} redraw
   */
  constructor(work, quiz, prompt, redraw) {
    this.work = work;
    this.quiz = quiz;
    this.prompt = prompt;
    this.redraw = redraw;
    this.#form.onsubmit = (event) => event.preventDefault();
    this.#form.onchange = () => this.drop();
  }

  get chosen() {
    return field(this.#form, "tool").value;
  }

  /** Obeys a shortcut, and says whether the key was one. @param {string} key */
  obey(key) {
    const tool = SHORTCUTS[key];
    if (tool) field(this.#form, "tool").value = tool;
    if (tool || key === "escape") this.drop();
    return tool !== undefined;
  }

  /** Gives up the edge that is being drawn. */
  drop() {
    this.joining = undefined;
    this.redraw();
  }

  /** Commits an edit, or says why it cannot be made. @param {(graph: Graph) => Graph} edit */
  apply(edit) {
    try {
      this.work.commit({ graph: edit(this.work.state.graph) });
    } catch (error) {
      report(error);
    }
  }

  /**
   * @param {Point} point
   * @param {number} scale
   * @param {{button?: number, shiftKey: boolean}} event
   * @returns {Drag | undefined}
   */
  press(point, scale, { button, shiftKey }) {
    const [{ graph }, tool] = [this.work.state, button === 2 ? "erase" : this.chosen];
    const part = partAt(graph, point, scale);
    const node = part?.node;
    if (tool === "pan") return undefined;
    if (this.quiz.isAsking) return node === undefined ? undefined : this.quiz.press(node);
    if (!part) {
      this.drop();
      const { width, height } = graph.sheet;
      const isInside = point.x > 0 && point.y > 0 && point.x < width && point.y < height;
      if (tool !== "node" || !isInside) return undefined;
      return click(() => this.apply((it) => withNode(it, offSheet(it.sheet, point))));
    }
    if (tool === "erase") return click(() => this.apply((it) => without(it, part)));
    if (node === undefined) return click(() => this.prompt(part));
    if (tool === "node") return this.#mover(node, point);
    if (tool === "join") return this.#joiner(node, point, scale);
    if (tool === "start")
      return click(() => this.apply((it) => (it.start === node ? it : { ...it, start: node })));
    const others = shiftKey ? graph.goals.filter((goal) => goal !== node) : [];
    const goals = graph.goals.includes(node) && others.length > 0 ? others : [...others, node];
    const isSame = String(goals) === String(graph.goals);
    return click(() => this.apply((it) => (isSame ? it : { ...it, goals })));
  }

  /** A node that is clicked, and not dragged, asks for its h.
   * @param {number} node
   * @param {Point} gripped
   * @returns {Drag}
   */
  #mover(node, gripped) {
    const { work } = this;
    let hasMoved = false;
    return {
      move: (point) => {
        hasMoved ||= Math.hypot(point.x - gripped.x, point.y - gripped.y) > SLOP;
        const { graph } = work.state;
        const [{ x, y }, old] = [offSheet(graph.sheet, point), graph.nodes[node]];
        if (hasMoved && old && (x !== old.x || y !== old.y))
          work.preview({ graph: changed(graph, { node }, { x, y }) });
      },
      end: () => (hasMoved ? work.commit() : this.prompt({ node })),
      cancel: () => work.abandon(),
      isEager: true,
    };
  }

  /** Two nodes are joined by a drag from one to the other, or by a click on each.
   * @param {number} node
   * @param {Point} last
   * @param {number} scale
   * @returns {Drag}
   */
  #joiner(node, last, scale) {
    const wasBegun = this.joining !== undefined;
    const joining = (this.joining ??= { from: node });
    return {
      move: (point) => {
        joining.to = last = point;
        this.redraw();
      },
      end: () => {
        const [{ graph }, { from }] = [this.work.state, joining];
        const to = partAt(graph, last, scale)?.node;
        if (to === from && !wasBegun) return this.redraw();
        this.drop();
        if (to === undefined || to === from) return;
        if (edgeBetween(graph, from, to) < 0) this.apply((it) => withEdge(it, from, to));
        const edge = edgeBetween(this.work.state.graph, from, to);
        if (edge >= 0) this.prompt({ edge });
      },
      cancel: () => this.drop(),
      isEager: true,
    };
  }
}
