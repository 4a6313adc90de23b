// What a press, a drag or a key does to the map.

import { find } from "../dom.js";
import { field } from "../fields.js";
import { clamp } from "../surface.js";
import { FLOOR, WALL, contains, indexOf, isSame, isWall, painted } from "./map.js";

/** @import {Drag, Point} from "../surface.js" */
/** @import {Quiz} from "../quiz.js" */
/** @import {Scene} from "./draw.js" */
/** @import {GridMap, Terrain} from "./map.js" */
/** @import {Work} from "./work.js" */

/** @type {Record<string, string>} */
const SHORTCUTS = { s: "start", d: "goal", w: "wall", e: "empty", t: "terrain", m: "pan" };
/** The start's place in a list of ends, where the goals count from 0. */
const START = -1;
/** On a large map an end is drawn, and can be gripped, beyond its own cell. */
const GRIP_PIXELS = 9;

/** @param {Point} point */
export function cellUnder({ x, y }) {
  return { x: Math.floor(x), y: Math.floor(y) };
}

export class Tools {
  #form = find("#tools", HTMLFormElement);

  /** @param {Work} work @param {Quiz<Scene>} quiz While it asks, a press is a guess. */
  constructor(work, quiz) {
    this.quiz = quiz;
    this.work = work;
    this.#form.onsubmit = (event) => event.preventDefault();
    field(this.#form, "cost").onchange = () => this.obey("t");
  }

  get chosen() {
    return field(this.#form, "tool").value;
  }

  get brush() {
    return ["wall", "empty", "terrain"].includes(this.chosen) && !this.quiz.isAsking
      ? Number(field(this.#form, "brush").value)
      : 1;
  }

  /** Obeys a shortcut, and says whether the key was one. @param {string} key */
  obey(key) {
    const tool = SHORTCUTS[key];
    if (tool) field(this.#form, "tool").value = tool;
    return tool !== undefined;
  }

  /** Which end a press there would grip. @param {Point} point @param {number} scale */
  endAt(point, scale) {
    const { start, goals } = this.work.state.map;
    const reach = Math.max(0.5, GRIP_PIXELS / scale);
    const distances = [start, ...goals].map(({ x, y }) =>
      Math.max(Math.abs(x + 0.5 - point.x), Math.abs(y + 0.5 - point.y)),
    );
    const nearest = distances.reduce((one, other) => Math.min(one, other));
    return nearest <= reach ? distances.indexOf(nearest) - 1 : undefined;
  }

  /**
   * @param {Point} point
   * @param {number} scale
   * @param {{button?: number, shiftKey: boolean}} event
   * @returns {Drag | undefined}
   */
  press(point, scale, { button, shiftKey }) {
    const [{ ground }, cell] = [this.work.state.map, cellUnder(point)];
    if (this.quiz.isAsking && this.chosen !== "pan")
      return contains(ground, cell) ? this.quiz.press(indexOf(ground, cell)) : undefined;
    const move = button === 2 ? this.#painter(FLOOR, point) : this.#begin(point, scale, shiftKey);
    // The search for a dragged end can be under way while the browser waits for its next frame.
    const isEager = button !== 2 && this.endAt(point, scale) !== undefined;
    return (
      move && { move, isEager, end: () => this.work.commit(), cancel: () => this.work.abandon() }
    );
  }

  /** @param {Point} point @param {number} scale @param {boolean} withShift */
  #begin(point, scale, withShift) {
    const { work, chosen } = this;
    const [{ map }, cell, end] = [work.state, cellUnder(point), this.endAt(point, scale)];
    const isAboutGoals = chosen === "goal" && withShift;
    if (isAboutGoals && end !== undefined && end !== START && map.goals.length > 1) {
      work.preview({ map: { ...map, goals: map.goals.toSpliced(end, 1) } });
      return () => {};
    }
    if (end !== undefined) return this.#mover(end, point);
    if (chosen === "pan" || !contains(map.ground, cell)) return undefined;
    if (chosen === "wall") return this.#painter(WALL, point);
    if (chosen === "empty") return this.#painter(FLOOR, point);
    if (chosen === "terrain") return this.#painter(Number(field(this.#form, "cost").value), point);

    const opened = isWall(map.ground, cell) ? painted(map, [cell], FLOOR) : map;
    const goals = isAboutGoals ? [...map.goals, cell] : [cell];
    work.preview({ map: { ...opened, ...(chosen === "start" ? { start: cell } : { goals }) } });
    return this.#mover(chosen === "start" ? START : goals.length - 1, point);
  }

  /** An end waits on the last open cell while it is dragged over walls.
   * @param {number} end
   * @param {Point} gripped
   */
  #mover(end, gripped) {
    const place = (/** @type {GridMap} */ map) => (end === START ? map.start : map.goals[end]);
    const [from, origin] = [place(this.work.state.map), cellUnder(gripped)];
    return (/** @type {Point} */ point) => {
      const [{ map }, { x, y }] = [this.work.state, cellUnder(point)];
      const cell = {
        x: clamp(from.x + x - origin.x, 0, map.ground.width - 1),
        y: clamp(from.y + y - origin.y, 0, map.ground.height - 1),
      };
      if (!place(map) || isSame(cell, place(map)) || isWall(map.ground, cell)) return;
      const ends = end === START ? { start: cell } : { goals: map.goals.with(end, cell) };
      this.work.preview({ map: { ...map, ...ends } });
    };
  }

  /** @param {Terrain} terrain @param {Point} first */
  #painter(terrain, first) {
    let last = cellUnder(first);
    const paintTo = (/** @type {Point} */ point) => {
      const stroke = line(last, cellUnder(point)).flatMap((cell) => square(cell, this.brush));
      last = cellUnder(point);
      this.work.preview({ map: painted(this.work.state.map, stroke, terrain) });
    };
    paintTo(first);
    return paintTo;
  }
}

/** Cells that share sides, so that a drawn wall holds under every diagonal rule.
 * @param {Point} from
 * @param {Point} to
 */
function line(from, to) {
  const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const cells = [from];
  for (let [x, y] = [0, 0]; x < across || y < down;) {
    if ((2 * x + 1) * down < (2 * y + 1) * across) x++;
    else y++;
    cells.push({
      x: from.x + x * Math.sign(to.x - from.x),
      y: from.y + y * Math.sign(to.y - from.y),
    });
  }
  return cells;
}

/** @param {Point} middle @param {number} side An odd number. */
function square({ x, y }, side) {
  const reach = (side - 1) / 2;
  return Array.from({ length: side * side }, (_, index) => ({
    x: x - reach + (index % side),
    y: y - reach + Math.floor(index / side),
  }));
}
