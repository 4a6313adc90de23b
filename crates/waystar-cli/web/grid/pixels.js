// The bottom layer of a map: one pixel for each cell in view, to be stretched over the canvas.

import { colours } from "../theme.js";
import { costsOf } from "./map.js";

/** @import {Scene, Window} from "./draw.js" */

/** @typedef {Record<"plain" | "open" | "vivid" | "closed", Uint32Array>} Palette `vivid` is `open` for a cell
 * that is too small for an outline. */

/** @type {WeakMap<Float64Array, Palette>} */
let palettes = new WeakMap();
addEventListener("themechange", () => (palettes = new WeakMap()));

/** A colour as it lies in an image's memory. @param {string} colour */
function packed(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return (0xff000000 | (blue << 16) | (green << 8) | red) >>> 0;
}

/** @param {number} from @param {number} to @param {number} share */
function mixed(from, to, share) {
  let colour = 0xff000000;
  for (let shift = 0; shift < 24; shift += 8) {
    const [one, other] = [(from >> shift) & 255, (to >> shift) & 255];
    colour |= Math.round(one + (other - one) * share) << shift;
  }
  return colour >>> 0;
}

/** For each terrain, its colour when unvisited, open and closed. @param {Float64Array} costs */
function paletteOf(costs) {
  const known = palettes.get(costs);
  if (known) return known;
  const { floor, rough, wall, unpriced, open, closed } = colours;
  const [FLOOR, ROUGH, WALL, UNPRICED, OPEN, CLOSED] = [
    floor,
    rough,
    wall,
    unpriced,
    open,
    closed,
  ].map(packed);
  const EDGE = packed(colours["open-edge"]);
  // Shades follow the ratio of costs, over a range of at least 1 to 9, which the brush paints.
  const usable = costs.filter(Number.isFinite);
  const cheapest = usable.reduce((one, other) => Math.min(one, other), Infinity);
  const dearest = usable.reduce((one, other) => Math.max(one, other), cheapest * 9);
  const roughness = costs.map((cost) => Math.log(cost / cheapest) / Math.log(dearest / cheapest));
  const plain = Uint32Array.from(costs, (cost, code) => {
    if (cost === Infinity) return WALL;
    return cost > 0 ? mixed(FLOOR, ROUGH, roughness[code]) : UNPRICED;
  });
  const palette = {
    plain,
    open: plain.map((_, code) => mixed(OPEN, ROUGH, 0.25 * (roughness[code] || 0))),
    vivid: plain.map(() => mixed(OPEN, EDGE, 0.6)),
    closed: plain.map((_, code) => mixed(CLOSED, ROUGH, 0.5 * (roughness[code] || 0))),
  };
  palettes.set(costs, palette);
  return palette;
}

export class Pixels {
  #canvas = document.createElement("canvas");
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
  #image = new ImageData(1, 1);
  /** What the canvas now shows. @type {unknown[]} */
  #shown = [];

  /** @param {Scene} scene @param {Window} window @param {boolean} hasOutlines */
  paint({ map: { ground }, run, step }, { left, top, right, bottom }, hasOutlines) {
    const trace = step > 0 ? run?.trace : undefined;
    const palette = paletteOf(costsOf(ground));
    const wanted = [
      ground.cells,
      palette,
      hasOutlines,
      trace,
      trace && step,
      left,
      top,
      right,
      bottom,
    ];
    if (wanted.every((part, index) => part === this.#shown[index])) return this.#canvas;
    this.#shown = wanted;

    const [width, height] = [right - left, bottom - top];
    if (this.#image.width !== width || this.#image.height !== height) {
      Object.assign(this.#canvas, { width, height });
      this.#image = new ImageData(width, height);
    }
    const shades = hasOutlines ? palette : { ...palette, open: palette.vivid };
    const pixels = new Uint32Array(this.#image.data.buffer);
    for (let y = 0; y < height; y++) {
      const first = (top + y) * ground.width + left;
      paintRow(
        pixels.subarray(y * width, (y + 1) * width),
        ground.cells,
        first,
        shades,
        trace,
        step,
      );
    }
    this.#context.putImageData(this.#image, 0, 0);
    return this.#canvas;
  }
}

/**
 * @param {Uint32Array} row
 * @param {Uint32Array} cells
 * @param {number} first
 * @param {Palette} palette
 * @param {{opened: Int32Array, closed: Int32Array} | undefined} trace
 * @param {number} step
 */
function paintRow(row, cells, first, { plain, open, closed }, trace, step) {
  for (let x = 0, cell = first; x < row.length; x++, cell++) {
    const isMet = trace !== undefined && trace.opened[cell] <= step;
    row[x] = (isMet ? (trace.closed[cell] <= step ? closed : open) : plain)[cells[cell]];
  }
}
