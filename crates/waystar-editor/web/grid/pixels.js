// The bottom layer of a map: one pixel for each cell in view, to be stretched over the canvas.

import { colours } from "../theme.js";
import { ROOM } from "./details.js";
import { costsOf } from "./map.js";
import { addHexagon, middleOf } from "./shape.js";

/** @import {Point, Surface} from "../surface.js" */
/** @import {Scene, Window} from "./draw.js" */
/** @import {Ground} from "./map.js" */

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

/** A canvas that is drawn again only when what it depends on has changed. */
class Layer {
  canvas = document.createElement("canvas");
  #context = /** @type {CanvasRenderingContext2D} */ (
    this.canvas.getContext("2d", { alpha: false })
  );
  /** @type {unknown[]} */
  #causes = [];

  /**
   * @param {{width: number, height: number}} size
   * @param {unknown[]} causes
   * @param {(context: CanvasRenderingContext2D) => void} paint
   */
  update({ width, height }, causes, paint) {
    const isResized = this.canvas.width !== width || this.canvas.height !== height;
    if (!isResized && causes.every((cause, index) => cause === this.#causes[index])) return;
    if (isResized) Object.assign(this.canvas, { width, height });
    this.#causes = causes;
    paint(this.#context);
  }
}

export class Pixels {
  #cells = new Layer();
  #smoothed = new Layer();
  #image = new ImageData(1, 1);

  /** @param {Surface} surface @param {Scene} scene @param {Window} window */
  draw(surface, { map: { ground }, run, step }, { left, top, right, bottom }) {
    const {
      context,
      camera: { scale },
    } = surface;
    const trace = step > 0 ? run?.trace : undefined;
    const [palette, hasOutlines] = [paletteOf(costsOf(ground)), scale >= ROOM.outline];
    const causes = [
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
    const [width, height] = [right - left, bottom - top];
    this.#cells.update({ width, height }, causes, (layer) => {
      if (this.#image.width !== width || this.#image.height !== height)
        this.#image = new ImageData(width, height);
      const shades = hasOutlines ? palette : { ...palette, open: palette.vivid };
      const pixels = new Uint32Array(this.#image.data.buffer);
      for (let y = 0; y < height; y++) {
        const row = pixels.subarray(y * width, (y + 1) * width);
        paintRow(row, ground.cells, (top + y) * ground.width + left, shades, trace, step);
      }
      layer.putImageData(this.#image, 0, 0);
    });

    if (ground.world?.hex)
      return this.#drawHexagons(surface, ground, ground.world.hex, { x: left, y: top });

    // Tiny cells must be blended, or some would vanish. That is slow, so a drag reuses it.
    const ratio = scale * devicePixelRatio;
    const isTiny = ratio < 2;
    if (isTiny) {
      const size = { width: Math.ceil(width * ratio), height: Math.ceil(height * ratio) };
      this.#smoothed.update(size, causes, (layer) =>
        layer.drawImage(this.#cells.canvas, 0, 0, size.width, size.height),
      );
    }
    const { x, y } = surface.toScreen({ x: left, y: top });
    context.imageSmoothingEnabled = false;
    if (isTiny) {
      const { canvas } = this.#smoothed;
      context.drawImage(
        canvas,
        Math.round(x),
        Math.round(y),
        canvas.width / devicePixelRatio,
        canvas.height / devicePixelRatio,
      );
    } else {
      context.drawImage(this.#cells.canvas, x, y, width * scale, height * scale);
    }
  }

  /** @param {Surface} surface @param {Ground} ground @param {string} hex @param {Point} first */
  #drawHexagons(surface, ground, hex, first) {
    const [{ context, camera }, { width, height, data }] = [surface, this.#image];
    /** @param {number} x @param {number} y */
    const place = (x, y) => surface.toScreen(middleOf(ground, { x: first.x + x, y: first.y + y }));
    if (camera.scale < 7) {
      const [from, to, half] = [place(0, 0), place(width - 1, height - 1), camera.scale / 2];
      const size = /** @type {const} */ ([to.x - from.x + 2 * half, to.y - from.y + 2 * half]);
      context.imageSmoothingEnabled = camera.scale < 2;
      return context.drawImage(this.#cells.canvas, from.x - half, from.y - half, ...size);
    }
    /** @type {Map<number, Path2D>} */
    const shapes = new Map();
    new Uint32Array(data.buffer).forEach((colour, index) => {
      const shape = shapes.get(colour) ?? new Path2D();
      shapes.set(colour, shape);
      addHexagon(shape, hex, place(index % width, Math.floor(index / width)), camera.scale);
    });
    Object.assign(context, { lineWidth: 0.6, strokeStyle: colours.line });
    for (const [colour, shape] of shapes) {
      context.fillStyle = `rgb(${colour & 255} ${(colour >> 8) & 255} ${(colour >> 16) & 255})`;
      context.fill(shape);
      context.stroke(shape);
    }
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
  const { length } = row;
  if (!trace) {
    for (let x = 0; x < length; x++) row[x] = plain[cells[first + x]];
    return;
  }
  const { opened: openedAt, closed: closedAt } = trace;
  for (let x = 0, cell = first; x < length; x++, cell++) {
    const code = cells[cell];
    if (closedAt[cell] <= step) row[x] = closed[code];
    else row[x] = openedAt[cell] <= step ? open[code] : plain[code];
  }
}
