// What is written in each cell. The closer the view, the more there is.

import { FONT, colours } from "../theme.js";
import { cellAt, costsOf, nameOf } from "./map.js";
import { addHexagon, middleOf } from "./shape.js";

/** @import {Point, Surface} from "../surface.js" */
/** @import {Scene, Window} from "./draw.js" */

/** The pixels that a cell needs for each kind of detail. */
export const ROOM = { outline: 9, cost: 15, arrow: 20, numbers: 46 };

/** @param {Surface} surface @param {Window} window @param {Scene} scene */
export function drawCellDetails(surface, window, { map: { ground }, run, step, isFinished }) {
  const {
    context,
    camera: { scale },
  } = surface;
  if (scale < ROOM.outline) return;
  const [costs, trace] = [costsOf(ground), step > 0 ? run?.trace : undefined];
  const [outlines, arrows] = [new Path2D(), new Path2D()];
  const [field, flow] = [isFinished ? run?.field : undefined, new Path2D()];
  const hasNumbers = scale >= ROOM.numbers;
  const hex = ground.world?.hex;
  // Texts stand in a square, which must fit in a hexagon.
  const side = hex ? scale * 0.8 : scale;
  const labels = new Labels(context, side);
  /** @param {number} index @param {Point} from */
  const angleTo = (index, from) => {
    const to = surface.toScreen(middleOf(ground, cellAt(ground, index)));
    return Math.atan2(to.y - from.y, to.x - from.x);
  };

  for (let y = window.top; y < window.bottom; y++) {
    for (let x = window.left; x < window.right; x++) {
      const index = y * ground.width + x;
      const cost = costs[ground.cells[index]];
      const entry = trace?.entryOf(index, step) ?? -1;
      const next = field?.[index] ?? index;
      if (entry < 0 && next === index && (cost === 1 || cost === Infinity)) continue;
      const middle = surface.toScreen(middleOf(ground, { x, y }));
      const corner = { x: middle.x - side / 2, y: middle.y - side / 2 };
      if (next !== index)
        addArrow(flow, middle, angleTo(next, middle), scale * (hasNumbers ? 0.13 : 0.28));
      const isRough = cost !== 1 && cost !== Infinity && scale >= ROOM.cost;
      if (isRough && next === index && !(hasNumbers && entry >= 0)) {
        labels.add(
          "cost",
          corner,
          cost > 0 ? short(cost) : `${nameOf(ground.terrains[ground.cells[index]]).slice(0, 2)}?`,
        );
      }
      if (!trace || entry < 0) continue;
      if (trace.closed[index] > step) {
        if (hex) addHexagon(outlines, hex, middle, scale - 2);
        else outlines.rect(corner.x + 1.5, corner.y + 1.5, scale - 2, scale - 2);
      }
      if (entry > 0 && !field && (hasNumbers || (scale >= ROOM.arrow && !isRough))) {
        const parent = trace.cells[trace.parentOf(entry)];
        addArrow(arrows, middle, angleTo(parent, middle), scale * (hasNumbers ? 0.13 : 0.17));
      }
      if (hasNumbers) {
        const { g, h, f } = trace.valuesOf(entry);
        labels.add("f", corner, short(f));
        labels.add("g", corner, short(g));
        labels.add("h", corner, short(h));
      }
    }
  }
  context.lineWidth = scale < ROOM.arrow ? 1 : 1.5;
  context.strokeStyle = colours["open-edge"];
  context.stroke(outlines);
  context.lineWidth = hasNumbers ? 1.6 : 1.1;
  context.strokeStyle = `${colours.text}${hasNumbers ? "b0" : "60"}`;
  context.stroke(arrows);
  context.strokeStyle = colours.accent;
  context.stroke(flow);
  labels.write();
}

/** @param {Path2D} path @param {Point} middle @param {number} angle @param {number} reach */
function addArrow(path, { x, y }, angle, reach) {
  const tip = { x: x + reach * Math.cos(angle), y: y + reach * Math.sin(angle) };
  path.moveTo(2 * x - tip.x, 2 * y - tip.y);
  path.lineTo(tip.x, tip.y);
  for (const turn of [-0.65, 0.65]) {
    path.moveTo(tip.x - reach * Math.cos(angle + turn), tip.y - reach * Math.sin(angle + turn));
    path.lineTo(tip.x, tip.y);
  }
}

/** @param {number} value */
function short(value) {
  if (value >= 1e6) return value.toExponential(1);
  return String(Number(value < 1 ? value.toPrecision(2) : value.toFixed(value < 1000 ? 1 : 0)));
}

/** Gathers texts by kind, since to change a canvas's font is slow. */
class Labels {
  /** @type {Record<"cost" | "f" | "g" | "h", [Point, string][]>} */
  #texts = { cost: [], f: [], g: [], h: [] };

  /** @param {CanvasRenderingContext2D} context @param {number} scale */
  constructor(context, scale) {
    this.context = context;
    this.scale = scale;
  }

  /** @param {"cost" | "f" | "g" | "h"} kind @param {Point} corner @param {string} text */
  add(kind, corner, text) {
    const isNamed = kind !== "cost" && this.scale >= 76;
    this.#texts[kind].push([corner, isNamed ? `${kind} ${text}` : text]);
  }

  write() {
    const { context, scale } = this;
    const small = Math.max(9.5, scale * 0.14);
    context.textBaseline = "middle";
    for (const [kind, align, x, y, width, font, alpha] of /** @type {const} */ ([
      ["cost", "center", 0.5, 0.54, 0.9, `${Math.min(15, scale * 0.5)}px`, 0.6],
      ["f", "center", 0.5, 0.19, 0.86, `bold ${small * 1.2}px`, 1],
      ["g", "left", 0.07, 0.85, 0.42, `${small}px`, 0.9],
      ["h", "right", 0.94, 0.85, 0.42, `${small}px`, 0.9],
    ])) {
      Object.assign(context, {
        font: `${font} ${FONT}`,
        textAlign: align,
        globalAlpha: alpha,
        fillStyle: colours.text,
      });
      for (const [corner, text] of this.#texts[kind]) {
        context.fillText(text, corner.x + x * scale, corner.y + y * scale, width * scale);
      }
    }
    context.globalAlpha = 1;
  }
}
