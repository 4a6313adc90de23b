// What a press, a drag or a key does to the map.

import { find } from "../dom.js";
import { field } from "../fields.js";
import { clamp } from "../surface.js";
import { FLOOR, WALL, contains, indexOf, isSame, isWall, painted } from "./map.js";
import { cellUnder, cellsBetween, distance, middleOf, nearest, neighboursOf } from "./shape.js";
import { keeping, withBarrier, withLink } from "./world.js";

/** @import {Drag, Point} from "../surface.js" */
/** @import {Quiz} from "../quiz.js" */
/** @import {Scene} from "./draw.js" */
/** @import {GridMap, Terrain} from "./map.js" */
/** @import {Work} from "./work.js" */

/** @type {Record<string, string>} */
const SHORTCUTS = {
  s: "start",
  d: "goal",
  w: "wall",
  e: "empty",
  t: "terrain",
  m: "pan",
  l: "link",
  b: "barrier",
  o: "one-way",
};
/** The start's place in a list of ends, where the goals count from 0. */
const START = -1;
/** On a large map an end is drawn, and can be gripped, beyond its own cell. */
const GRIP_PIXELS = 9;

export class Tools {
  #form = find("#tools", HTMLFormElement);

  /** @param {Work} work @param {Quiz<Scene>} quiz While it asks, a press is a guess. */
  constructor(work, quiz) {
    this.quiz = quiz;
    this.work = work;
    this.#form.onsubmit = (event) => event.preventDefault();
    field(this.#form, "cost").onchange = () => this.chosen === "link" || this.obey("t");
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
    const { start, goals, ground } = this.work.state.map;
    if (["link", "barrier", "one-way"].includes(this.chosen)) return undefined;
    const reach = Math.max(0.5, GRIP_PIXELS / scale);
    const distances = [start, ...goals].map((end) => {
      const { x, y } = middleOf(ground, end);
      return Math.max(Math.abs(x - point.x), Math.abs(y - point.y));
    });
    const least = distances.reduce((one, other) => Math.min(one, other));
    return least <= reach ? distances.indexOf(least) - 1 : undefined;
  }

  /**
   * @param {Point} point
   * @param {number} scale
   * @param {{button?: number, shiftKey: boolean}} event
   * @returns {Drag | undefined}
   */
  press(point, scale, { button, shiftKey }) {
    const [{ ground }, cell] = [this.work.state.map, this.#cellUnder(point)];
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
    const [{ map }, cell, end] = [work.state, this.#cellUnder(point), this.endAt(point, scale)];
    const isAboutGoals = chosen === "goal" && withShift;
    if (isAboutGoals && end !== undefined && end !== START && map.goals.length > 1) {
      work.preview({ map: { ...map, goals: map.goals.toSpliced(end, 1) } });
      return () => {};
    }
    if (end !== undefined) return this.#mover(end, point);
    if (chosen === "pan" || !contains(map.ground, cell)) return undefined;
    if (chosen === "link") return this.#linker(cell);
    if (chosen === "barrier" || chosen === "one-way")
      return this.#barrer(point, chosen === "barrier" ? "barriers" : "one_ways");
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
    const [from, origin] = [place(this.work.state.map), this.#cellUnder(gripped)];
    return (/** @type {Point} */ point) => {
      const [{ map }, { x, y }] = [this.work.state, this.#cellUnder(point)];
      const cell = {
        x: clamp(from.x + x - origin.x, 0, map.ground.width - 1),
        y: clamp(from.y + y - origin.y, 0, map.ground.height - 1),
      };
      if (!place(map) || isSame(cell, place(map)) || isWall(map.ground, cell)) return;
      const ends = end === START ? { start: cell } : { goals: map.goals.with(end, cell) };
      this.work.preview({ map: { ...map, ...ends } });
    };
  }

  /** @param {Point} from */
  #linker(from) {
    const [{ map }, cost] = [this.work.state, Number(field(this.#form, "cost").value)];
    return (/** @type {Point} */ point) => {
      const to = this.#cellUnder(point);
      const isLink = contains(map.ground, to) && !isSame(from, to);
      this.work.preview({ map: isLink ? withLink(map, [from, to], cost) : map });
    };
  }

  /** A drag that begins on a side bars the sides that it follows, and any other those that it crosses.
   * @param {Point} first
   * @param {"barriers" | "one_ways"} kind
   */
  #barrer(first, kind) {
    const { ground } = this.work.state.map;
    /** @param {Point} point */
    const sideAt = (point) => {
      const cell = this.#cellUnder(point);
      const side = [cell, nearest(ground, neighboursOf(ground, cell), point)];
      const [one, other] = side.map((end) => middleOf(ground, end));
      return distance(point, { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 }) < 0.25
        ? [side]
        : [];
    };
    const followsSides = kind === "barriers" && sideAt(first).length > 0;
    let last = this.#cellUnder(first);
    const barTo = (/** @type {Point} */ point) => {
      const cells = cellsBetween(ground, last, (last = this.#cellUnder(point)));
      const sides = followsSides
        ? sideAt(point)
        : cells.slice(1).map((cell, at) => [cells[at], cell]);
      const inside = sides.filter((side) => side.every((cell) => contains(ground, cell)));
      this.work.preview({
        map: inside.reduce((map, side) => withBarrier(map, side, kind), this.work.state.map),
      });
    };
    barTo(first);
    return barTo;
  }

  /** @param {Point} point */
  #cellUnder(point) {
    return cellUnder(this.work.state.map.ground, point);
  }

  /** @param {Terrain} terrain @param {Point} first */
  #painter(terrain, first) {
    let last = this.#cellUnder(first);
    const paintTo = (/** @type {Point} */ point) => {
      const { map } = this.work.state;
      const stroke = cellsBetween(map.ground, last, this.#cellUnder(point)).flatMap((cell) =>
        square(cell, this.brush),
      );
      last = this.#cellUnder(point);
      const erased = new Set(terrain === FLOOR ? stroke.map(({ x, y }) => `${x},${y}`) : []);
      const rest = keeping(map, (ends) => !ends.some(({ x, y }) => erased.has(`${x},${y}`)));
      this.work.preview({ map: painted(rest, stroke, terrain) });
    };
    paintTo(first);
    return paintTo;
  }
}

/** @param {Point} middle @param {number} side An odd number. */
function square({ x, y }, side) {
  const reach = (side - 1) / 2;
  return Array.from({ length: side * side }, (_, index) => ({
    x: x - reach + (index % side),
    y: y - reach + Math.floor(index / side),
  }));
}
