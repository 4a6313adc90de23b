// The panes, one for each search. They share a camera and a cursor.

import { showCaption } from "../caption.js";
import { find, setText, stamp } from "../dom.js";
import { KeyPointer } from "../keys.js";
import { Camera, Surface, clamp } from "../surface.js";
import { ROOM } from "./details.js";
import { draw } from "./draw.js";
import * as subject from "./explain.js";
import { contains } from "./map.js";
import { Pixels } from "./pixels.js";
import { rulerWidth } from "./rulers.js";
import { cellUnder, extentOf, middleOf } from "./shape.js";

/** @import {Point} from "../surface.js" */
/** @import {Scene} from "./draw.js" */
/** @import {Tools} from "./tools.js" */

const LARGEST_CELL = 140;
const CAPTION_HEIGHT = 110;

export class Stage {
  /** @type {Point | undefined} */
  cursor;
  /** @type {{element: HTMLElement, surface: Surface, pixels: Pixels}[]} */
  #panes = [];
  #element = find("#panes");
  /** The pane under the cursor. */
  #pointed = 0;
  #keys = new KeyPointer(
    () => this.#middleOf(this.cursor ?? this.tools.work.state.map.start),
    (across, down) => this.#moveCursor(across, down),
    (point, shiftKey) => this.tools.press(point, Infinity, { shiftKey }),
  );

  /** @param {Tools} tools @param {() => void} redraw @param {(pane: number) => void} onChoose */
  constructor(tools, redraw, onChoose) {
    this.tools = tools;
    this.redraw = redraw;
    this.onChoose = onChoose;
    this.camera = new Camera(LARGEST_CELL, redraw);
  }

  /** @param {Scene[]} scenes @param {number} chosen */
  show(scenes, chosen) {
    const { ground } = scenes[0].map;
    this.camera.extent = extentOf(ground);
    this.camera.margin = { x: rulerWidth(ground.height - 1) + 2, y: 18 };
    while (this.#panes.length < scenes.length) this.#addPane();
    for (const { element } of this.#panes.splice(scenes.length)) element.remove();
    this.#element.dataset.count = String(scenes.length);
    this.#element.style.setProperty("--columns", String(this.#bestColumns(scenes.length)));
    this.#element.style.setProperty("--shape", String(clamp(ground.width / ground.height, 0.8, 2)));

    this.#panes.forEach(({ element, surface, pixels }, index) => {
      draw(surface, pixels, scenes[index]);
      element.classList.toggle("chosen", index === chosen);
      showCaption(element, subject, scenes[index]);
    });
    const scene = scenes[this.#pointed] ?? scenes[0];
    const hint =
      this.camera.scale < ROOM.numbers
        ? "Zoom in to read g, h and f in every cell."
        : "Each cell shows f above, g on the left and h on the right.";
    setText(
      find("#readout"),
      this.cursor && contains(ground, this.cursor)
        ? subject.describeCell(scene, this.cursor)
        : hint,
    );
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#panes[0]?.surface.zoom(factor, this.cursor && this.#middleOf(this.cursor));
  }

  /** Goes close enough to a cell to read its numbers. @param {Point} cell */
  closeUp(cell) {
    this.camera.moveTo(this.#middleOf(cell), Math.max(this.camera.scale, 78));
  }

  /** @param {Point} cell */
  reveal(cell) {
    this.#panes[0]?.surface.reveal(this.#middleOf(cell), 1.6);
  }

  /** @param {Point} cell */
  #middleOf(cell) {
    return middleOf(this.tools.work.state.map.ground, cell);
  }

  /** The number of columns that shows the map largest. @param {number} count */
  #bestColumns(count) {
    if (count === 1) return 1;
    const [{ clientWidth, clientHeight }, { width, height }] = [this.#element, this.camera.extent];
    const scaleWith = (/** @type {number} */ columns) =>
      Math.min(
        clientWidth / columns / width,
        (clientHeight / Math.ceil(count / columns) - CAPTION_HEIGHT) / height,
      );
    const choices = [1, 2, 3, 4].filter(
      (columns) => columns === 1 || (columns <= count && clientWidth / columns >= 230),
    );
    return choices.reduce((best, columns) =>
      scaleWith(columns) > scaleWith(best) ? columns : best,
    );
  }

  #addPane() {
    const [index, element] = [this.#panes.length, stamp("#pane")];
    const canvas = find("canvas", HTMLCanvasElement, element);
    const surface = new Surface(canvas, this.camera);
    this.#element.append(element);
    this.#panes.push({ element, surface, pixels: new Pixels() });
    find(".title", HTMLElement, element).onclick = () => this.onChoose(index);
    surface.onPress = (point, event) => {
      this.#keys.putDown();
      find("#readout").ariaLive = "off";
      return this.tools.press(point, this.camera.scale, event);
    };
    surface.onHover = (point) => {
      const isOnEnd = point && this.tools.endAt(point, this.camera.scale) !== undefined;
      canvas.style.cursor = isOnEnd || this.tools.chosen === "pan" ? "grab" : "crosshair";
      this.#point(index, point && cellUnder(this.tools.work.state.map.ground, point));
    };
    canvas.onfocus = () => {
      if (canvas.matches(":focus-visible")) this.#point(index, this.tools.work.state.map.start);
    };
    canvas.onblur = () => {
      this.#keys.putDown();
      this.#point(index, undefined);
    };
    canvas.onkeydown = (event) => {
      this.#pointed = index;
      this.#keys.obey(event);
    };
  }

  /** @param {number} pane @param {Point | undefined} cell */
  #point(pane, cell) {
    this.#pointed = pane;
    this.cursor = cell && contains(this.tools.work.state.map.ground, cell) ? cell : undefined;
    this.redraw();
  }

  /** @param {number} across @param {number} down */
  #moveCursor(across, down) {
    const { start, ground } = this.tools.work.state.map;
    const { x, y } = this.cursor ?? start;
    const to = {
      x: clamp(x + across, 0, ground.width - 1),
      y: clamp(y + down, 0, ground.height - 1),
    };
    find("#readout").ariaLive = "polite";
    this.#point(this.#pointed, to);
    this.reveal(to);
  }
}
