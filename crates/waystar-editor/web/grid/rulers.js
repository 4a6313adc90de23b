// Column and row numbers along a map's edges, so that a cell named in a sentence can be found.

import { FONT, colours } from "../theme.js";
import { middleOf } from "./shape.js";

/** @import {Point, Surface} from "../surface.js" */
/** @import {Window} from "./draw.js" */
/** @import {Ground} from "./map.js" */

const STRIDES = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000];
const [DIGIT_WIDTH, HEIGHT] = [6.5, 15];

/** The width of the ruler that counts to a number. @param {number} last */
export function rulerWidth(last) {
  return String(last).length * DIGIT_WIDTH + 6;
}

/** @param {Surface} surface @param {Ground} ground @param {Window} window @param {Point | undefined} marked */
export function drawRulers(surface, ground, { left, top, right, bottom }, marked) {
  const { context, camera } = surface;
  const corner = surface.toScreen({ x: 0, y: 0 });
  const width = rulerWidth(bottom - 1);
  const edge = { x: Math.max(corner.x, width), y: Math.max(corner.y, HEIGHT) };
  context.clearRect(0, 0, surface.width, edge.y - 1);
  context.clearRect(0, 0, edge.x - 1, surface.height);
  context.textBaseline = "middle";

  const room = rulerWidth(Math.max(right, bottom) - 1);
  const stride =
    STRIDES.find((cells) => cells * camera.scale >= room + (cells > 1 ? 8 : 0)) ?? 5000;
  for (const [axis, first, end] of /** @type {const} */ ([
    ["x", left, right],
    ["y", top, bottom],
  ])) {
    context.textAlign = axis === "x" ? "center" : "right";
    for (let index = Math.ceil(first / stride) * stride; index < end; index += stride) {
      const at = surface.toScreen(middleOf(ground, { x: 0, y: 0, [axis]: index }))[axis];
      const isMarked = marked?.[axis] === index;
      context.font = `${isMarked ? "bold " : ""}10px ${FONT}`;
      context.fillStyle = isMarked ? colours.text : colours.faint;
      if (at < edge[axis]) continue;
      if (axis === "x") context.fillText(String(index), at, edge.y - HEIGHT / 2);
      else context.fillText(String(index), edge.x - 4, at);
    }
  }
}
