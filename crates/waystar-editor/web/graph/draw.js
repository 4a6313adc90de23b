// Draws a graph and its search. What must be told apart differs in shape too.

import { FONT, colours } from "../theme.js";
import { number, usesHeuristic } from "../words.js";
import { auditOf } from "./explain.js";
import { radiusAt, shapesOf } from "./shapes.js";

/** @import {Point, Surface} from "../surface.js" */
/** @import {Method} from "../words.js" */
/** @import {Graph} from "./graph.js" */
/** @import {Run} from "./searcher.js" */
/** @import {Curve} from "./shapes.js" */

/**
 * @typedef {object} Scene
 * @property {Graph} graph
 * @property {Method} search
 * @property {Run | undefined} run
 * @property {number} step How many expansions are shown.
 * @property {boolean} isFinished
 * @property {Point} [cursor] The keyboard's.
 * @property {number} [pointed] A node to pick out.
 * @property {{from: number, to?: Point}} [joining] An edge that is being drawn.
 */

/** With fewer pixels to a square than this, figures would hide the graph. */
const ROOM_FOR_FIGURES = 18;

/** @param {Surface} surface @param {Scene} scene */
export function draw(surface, scene) {
  const { graph, run, step, isFinished, cursor, joining } = scene;
  const pen = new Pen(surface);
  const [{ places, curves }, audit, trace] = [shapesOf(graph), auditOf(scene), run?.trace];
  pen.sheet(graph.sheet);

  const current = isFinished ? undefined : trace?.taken[step - 1];
  const way = current === undefined ? [] : (trace?.wayTo(current) ?? []);
  const isOnWay = (/** @type {number} */ from, /** @type {number} */ to) =>
    way.includes(to) && way[way.indexOf(to) + 1] === from;
  const faulty = new Set(audit?.inconsistent.map(({ edge }) => edge));
  graph.edges.forEach(({ from, to }, edge) => {
    const isPath = isFinished && run?.edges.includes(edge);
    const isTaken = isOnWay(from, to) || (!graph.isDirected && isOnWay(to, from));
    const colour =
      isPath || isTaken ? colours.path : faulty.has(edge) ? colours.bad : colours.faint;
    const width = isPath ? 5 : isTaken ? 2.5 : 1.5;
    pen.edge(curves[edge], colour, width, {
      isDashed: faulty.has(edge),
      hasHead: graph.isDirected,
    });
  });
  if (joining?.to) {
    const [from, to] = [places[joining.from], joining.to];
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    pen.edge({ from, middle, to }, colours.accent, 2, { isDashed: true, hasHead: false });
  }
  graph.edges.forEach(({ weight }, edge) => pen.figure(number(weight), curves[edge].middle, 0));

  graph.nodes.forEach((node, index) => {
    const [place, entry] = [places[index], trace?.entryOf(index, step) ?? -1];
    const isClosed = trace !== undefined && entry >= 0 && trace.left[entry] <= step;
    const [fill, rim] = isClosed
      ? [colours.closed, entry === current ? colours.current : colours.closed]
      : entry >= 0
        ? [colours.open, colours["open-edge"]]
        : [colours.panel, colours.faint];
    pen.disc(place, fill, rim, entry === current ? 3.5 : 1.5);
    if (index === scene.pointed || index === joining?.from) pen.ring(place, 5, colours.accent);
    pen.marks(place, index === graph.start, graph.goals.includes(index));
    pen.name(node.name, place);

    const h = scene.search.heuristic === "typed" ? node.h : audit?.estimates[index];
    const isTooHigh = audit?.too_high.includes(index);
    if (h !== undefined && usesHeuristic(scene.search)) {
      const text = `h ${number(h)}${isTooHigh ? ", too high" : ""}`;
      pen.figure(text, place, -1, isTooHigh ? colours.bad : colours.faint);
    }
    if (!trace || entry < 0) return;
    const { g, f } = trace.valuesOf(entry);
    pen.figure(`g ${number(g)}  f ${number(f)}`, place, 1);
  });
  if (cursor) pen.ring(cursor, 6 - pen.radius, colours.accent);
}

class Pen {
  /** @param {Surface} surface */
  constructor(surface) {
    this.surface = surface;
    this.context = surface.begin();
    this.scale = surface.camera.scale;
    this.radius = radiusAt(this.scale);
    Object.assign(this.context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  }

  /** A dot marks each corner of a square. @param {{width: number, height: number}} sheet */
  sheet({ width, height }) {
    const [{ context, scale }, { x, y }] = [this, this.surface.toScreen({ x: 0, y: 0 })];
    context.fillStyle = colours.floor;
    context.fillRect(x, y, width * scale, height * scale);
    context.fillStyle = colours.line;
    for (let row = 1; row < height && scale > 8; row++) {
      for (let column = 1; column < width; column++)
        context.fillRect(x + column * scale - 1, y + row * scale - 1, 2, 2);
    }
  }

  /**
   * @param {Curve} curve
   * @param {string} colour
   * @param {number} width
   * @param {{isDashed: boolean, hasHead: boolean}} style
   */
  edge(curve, colour, width, { isDashed, hasHead }) {
    const { context, radius } = this;
    const [from, middle, to] = [curve.from, curve.middle, curve.to].map((point) =>
      this.surface.toScreen(point),
    );
    const pull = { x: 2 * middle.x - (from.x + to.x) / 2, y: 2 * middle.y - (from.y + to.y) / 2 };
    const isLoop = from.x === to.x && from.y === to.y;
    Object.assign(context, { strokeStyle: colour, fillStyle: colour, lineWidth: width });
    context.setLineDash(isDashed ? [7, 5] : []);
    context.beginPath();
    if (isLoop) {
      const reach = (middle.y - from.y) / 2;
      context.arc(from.x, from.y + reach, reach, 0, 2 * Math.PI);
    } else {
      context.moveTo(from.x, from.y);
      context.quadraticCurveTo(pull.x, pull.y, to.x, to.y);
    }
    context.stroke();
    context.setLineDash([]);
    if (!hasHead || isLoop) return;
    const heading = (Math.atan2(to.y - pull.y, to.x - pull.x) * 180) / Math.PI;
    const placing = new DOMMatrix()
      .translate(to.x, to.y)
      .rotate(heading)
      .translate(3 - radius);
    const head = new Path2D();
    head.addPath(new Path2D("M0 0 L-1 .42 L-1 -.42 Z"), placing.scale(radius * 0.5 + width * 2));
    context.fill(head);
  }

  /** @param {Point} place @param {string} fill @param {string} rim @param {number} width */
  disc(place, fill, rim, width) {
    this.#circle(place, this.radius);
    Object.assign(this.context, { fillStyle: fill, strokeStyle: rim, lineWidth: width });
    this.context.fill();
    this.context.stroke();
  }

  /** @param {Point} place @param {number} gap From the rim of a node there. @param {string} colour */
  ring(place, gap, colour) {
    this.#circle(place, this.radius + gap);
    Object.assign(this.context, { strokeStyle: colour, lineWidth: 2 });
    this.context.stroke();
  }

  /** The start has an arrow into it and a destination a second ring, as in textbooks.
   * @param {Point} place
   * @param {boolean} isStart
   * @param {boolean} isGoal
   */
  marks(place, isStart, isGoal) {
    if (isGoal) for (const gap of [0, 4]) this.ring(place, gap, colours.goal);
    if (!isStart) return;
    const { x, y } = this.surface.toScreen(place);
    this.context.fillStyle = colours.start;
    this.context.fill(new Path2D(`M${x - this.radius - 1} ${y} l-11 -8 v16 Z`));
  }

  /** A long name reaches beyond its node. @param {string} text @param {Point} place */
  name(text, place) {
    const size = Math.max(10, this.radius * (text.length > 2 ? 0.62 : 0.85));
    const shown = text.length > 14 ? `${text.slice(0, 13)}…` : text;
    const halo = text.length > 3 ? colours.panel : undefined;
    this.#write(shown, this.surface.toScreen(place), `bold ${size}px`, colours.text, halo);
  }

  /** @param {string} text @param {Point} place @param {number} side -1 above a node, 1 below it. */
  figure(text, place, side, colour = colours.text) {
    if (this.scale < ROOM_FOR_FIGURES) return;
    const [{ x, y }, size] = [this.surface.toScreen(place), this.scale < 30 ? 11 : 13];
    const at = { x, y: y + side * (this.radius + size) };
    this.#write(text, at, `${side === 0 ? "600 " : ""}${size}px`, colour, colours.floor);
  }

  /** @param {string} text @param {Point} at @param {string} font @param {string} colour @param {string} [halo] */
  #write(text, { x, y }, font, colour, halo) {
    const { context } = this;
    Object.assign(context, { font: `${font} ${FONT}`, fillStyle: colour });
    if (halo) {
      Object.assign(context, { strokeStyle: halo, lineWidth: 7 });
      context.strokeText(text, x, y);
    }
    context.fillText(text, x, y);
  }

  /** @param {Point} place @param {number} radius */
  #circle(place, radius) {
    const { x, y } = this.surface.toScreen(place);
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
  }
}
