// Paths, marks and the walker.

import { clamp } from "../surface.js";
import { colours } from "../theme.js";
import { ROOM } from "./details.js";
import { cellAt } from "./map.js";
import { addHexagon, distance, middleOf } from "./shape.js";

/** @import {Point, Surface} from "../surface.js" */
/** @import {GridMap} from "./map.js" */
/** @import {Run} from "./searcher.js" */

/** Draws what stands on the map. Sizes follow the zoom, within what can be seen and hides nothing. */
export class Pen {
  /** @param {Surface} surface @param {GridMap} map */
  constructor(surface, { ground }) {
    this.surface = surface;
    this.context = surface.context;
    this.ground = ground;
    this.scale = surface.camera.scale;
    this.agent = ground.rules.agent_size;
    /** Past this size a cell holds numbers, which the marks must leave readable. */
    this.unit = this.scale < ROOM.numbers ? this.scale : Math.max(26, this.scale * 0.45);
    this.context.lineCap = this.context.lineJoin = "round";
  }

  /** @param {Point} cell */
  middle(cell) {
    return this.surface.toScreen(middleOf(this.ground, cell));
  }

  /** @param {number} index */
  centre(index) {
    return this.middle(cellAt(this.ground, index));
  }

  /** @param {Run} run */
  result({ path, waypoints, line }) {
    // Numbers must stay readable where the path crosses them.
    const style = this.scale < ROOM.numbers ? "bold" : "wash";
    if (line?.points.length) {
      this.route(waypoints ?? path, "faint");
      return this.anyAngle(line.points, style);
    }
    this.route(path, waypoints ? "faint" : style);
    if (!waypoints) return;
    this.route(waypoints, style);
    if (this.scale < ROOM.outline) return;
    for (const cell of waypoints.subarray(1, -1))
      this.dot(this.centre(cell), 0.14, 3, colours.path);
  }

  /** @param {Point[]} points @param {"bold" | "wash"} style */
  anyAngle(points, style) {
    const [line, places] = [new Path2D(), points.map((point) => this.middle(point))];
    for (const { x, y } of places) line.lineTo(x, y);
    this.trail(line, style);
    if (this.scale < ROOM.outline) return;
    for (const bend of places.slice(1, -1)) this.dot(bend, 0.14, 3, colours.path);
  }

  /** @param {ArrayLike<number>} cells @param {"bold" | "wash" | "faint"} style */
  route(cells, style) {
    const line = new Path2D();
    // A path through a large maze has far more cells than it covers pixels.
    let last = { x: Infinity, y: Infinity };
    const { width: columns, world } = this.ground;
    for (let index = 0; index < cells.length; index++) {
      const [before, cell, next] = [cells[index - 1], cells[index], cells[index + 1]];
      const isMidway =
        before + next === 2 * cell &&
        (before % columns) + (next % columns) === 2 * (cell % columns);
      if (isMidway && !world?.hex && !world?.wrap) continue;
      const point = this.centre(cell);
      if (Math.abs(point.x - last.x) + Math.abs(point.y - last.y) < 2 && index < cells.length - 1)
        continue;
      const crossesEdge = world?.wrap && distance(point, last) > Math.max(4, 1.5 * this.scale);
      line[crossesEdge ? "moveTo" : "lineTo"](point.x, point.y);
      last = point;
    }
    // A hairline is drawn many times faster than a wide one.
    const isLong = cells.length > 2000 && this.scale < 4;
    if (isLong) return this.stroke(line, colours.path, 1 / devicePixelRatio);
    this.trail(line, style);
  }

  /** @param {Path2D} line @param {"bold" | "wash" | "faint"} style */
  trail(line, style) {
    const { context } = this;
    const width = clamp(this.unit * 0.2, 2.5, 6);
    if (style === "bold") this.stroke(line, colours.floor, width + 2.5);
    context.globalAlpha = style === "bold" ? 1 : 0.55;
    this.stroke(line, colours.path, width * { bold: 1, wash: 1.5, faint: 0.6 }[style]);
    context.globalAlpha = 1;
  }

  /** @param {Path2D} shape @param {string} colour @param {number} width */
  stroke(shape, colour, width) {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke(shape);
  }

  /** @param {Path2D} shape @param {string} colour */
  solid(shape, colour) {
    this.stroke(shape, colours.floor, 3.5);
    this.context.fillStyle = colour;
    this.context.fill(shape);
  }

  /** @param {Point} point @param {number} share @param {number} least @param {string} colour */
  dot({ x, y }, share, least, colour) {
    const shape = new Path2D();
    shape.arc(x, y, Math.max(least, this.unit * share), 0, 2 * Math.PI);
    this.solid(shape, colour);
  }

  /** @param {Point} cell @param {number} side @param {string} colour @param {number} width */
  box({ x, y }, side, colour, width) {
    const hex = this.ground.world?.hex;
    const middle = this.middle({ x: x + (side - 1) / 2, y: y + (side - 1) / 2 });
    const size = Math.max(7, side * this.scale);
    const shape = new Path2D();
    if (hex && side === 1) addHexagon(shape, hex, middle, size);
    else shape.rect(middle.x - size / 2, middle.y - size / 2, size, size);
    this.stroke(shape, colour, width);
  }

  /** @param {Point} cell */
  start(cell) {
    if (this.agent > 1) this.box(cell, this.agent, colours.start, 2);
    this.dot(this.middle(cell), 0.36, 6, colours.start);
  }

  /** @param {Point} cell */
  goal(cell) {
    if (this.agent > 1) this.box(cell, this.agent, colours.goal, 2);
    const [{ x, y }, star] = [this.middle(cell), new Path2D()];
    for (let corner = 0; corner < 10; corner++) {
      const radius = Math.max(9, this.unit * 0.5) * (corner % 2 ? 0.48 : 1);
      const angle = (corner * Math.PI) / 5;
      star.lineTo(x + radius * Math.sin(angle), y - radius * Math.cos(angle));
    }
    star.closePath();
    this.solid(star, colours.goal);
  }

  /** Goes at an even pace, however long each segment is.
   * @param {Run} run
   * @param {number} share
   */
  walker({ path, waypoints, line }, share) {
    const cells = line?.points.length
      ? line.points
      : Array.from(waypoints ?? path, (index) => cellAt(this.ground, index));
    const places = cells.map((cell) => middleOf(this.ground, cell));
    const lengths = places.slice(1).map((place, index) => distance(place, places[index]));
    if (lengths.length === 0) return;
    let [rest, leg] = [share * lengths.reduce((sum, length) => sum + length), 0];
    while (leg < lengths.length - 1 && rest > lengths[leg]) rest -= lengths[leg++];
    const [from, to, part] = [places[leg], places[leg + 1], rest / lengths[leg]];
    const at = { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
    if (this.agent > 1) this.box({ x: at.x - 0.5, y: at.y - 0.5 }, this.agent, colours.text, 2);
    const [{ x, y }, size] = [this.surface.toScreen(at), Math.max(8, this.unit * 0.45)];
    const heading = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const dart = new Path2D();
    const placing = new DOMMatrix().translate(x, y).rotate(heading).scale(size);
    dart.addPath(new Path2D("M1 0 L-.8 .8 L-.35 0 L-.8 -.8 Z"), placing);
    this.solid(dart, colours.text);
  }
}
