// The tree of boards that a small search met.

import { oncePerFrame } from "../dom.js";
import { ARROWS, Camera, Surface } from "../surface.js";
import { FONT, colours } from "../theme.js";

/** @import {Point} from "../surface.js" */
/** @import {Board} from "./board.js" */

/**
 * @typedef {object} TreeNode
 * @property {number[]} tiles
 * @property {number} g
 * @property {number} h
 * @property {number} f
 * @property {number | null} parent
 * @property {number | null} order Its place in the order of expansion, from 1.
 */

/** Lengths are in tiles. */
const [PADDING, CAPTION, LEAST_WIDTH, GAP_ACROSS, GAP_DOWN] = [0.3, 1.6, 3.6, 1.3, 1.3];

export class TreeView {
  /** @type {TreeNode[]} */
  #nodes = [];
  /** The top left corner of each node's card. @type {Point[]} */
  #places = [];
  /** The nodes from the goal back to the start. @type {number[]} */
  #solution = [];
  #shape = { width: 3, height: 3 };
  #card = { width: 1, height: 1 };
  #step = 0;
  #redraw = oncePerFrame(() => this.#draw());

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.surface = new Surface(canvas, new Camera(36, this.#redraw));
    addEventListener("themechange", this.#redraw);
    canvas.onkeydown = (event) => {
      const way = ARROWS[event.key];
      if (!way) return;
      event.preventDefault();
      const { camera } = this.surface;
      camera.moveTo({ x: camera.centre.x + 4 * way[0], y: camera.centre.y + 4 * way[1] });
    };
  }

  /** How many boards were expanded. */
  get length() {
    return Math.max(0, ...this.#nodes.map((node) => node.order ?? 0));
  }

  /** @param {TreeNode[]} nodes @param {Board} shape @param {boolean} isSolved */
  load(nodes, shape, isSolved) {
    this.#nodes = nodes;
    this.#shape = shape;
    this.#card = {
      width: Math.max(LEAST_WIDTH, shape.width + 2 * PADDING),
      height: shape.height + PADDING + CAPTION,
    };
    this.#solution = [];
    const length = this.length;
    let index = isSolved ? nodes.findIndex((node) => node.order === length) : -1;
    for (; index >= 0; index = nodes[index].parent ?? -1) this.#solution.push(index);
    this.#layOut();
    this.surface.camera.fit();
  }

  /** @param {number} step How many expansions to show. */
  show(step) {
    this.#step = step;
    const place = this.#places[this.#nodes.findIndex((node) => node.order === step)];
    if (place)
      this.surface.reveal(
        { x: place.x + this.#card.width / 2, y: place.y + this.#card.height },
        this.#card.height * 1.4,
      );
    this.#redraw();
  }

  /** Puts each parent over its children, and pushes subtrees as close as their outlines allow. */
  #layOut() {
    const nodes = this.#nodes;
    const children = nodes.map(() => /** @type {number[]} */ ([]));
    nodes.forEach(({ parent }, index) => parent !== null && children[parent].push(index));
    const offsets = nodes.map(() => 0);
    /** For each level of a subtree, its first and last column from the root.
     * @param {number} index
     * @returns {number[][]}
     */
    const outline = (index) => {
      /** @type {number[][]} */
      const levels = [];
      for (const child of children[index]) {
        const own = outline(child);
        const shift = Math.max(
          0,
          ...own.slice(0, levels.length).map(([first], level) => levels[level][1] + 1 - first),
        );
        offsets[child] = shift;
        own.forEach(
          ([first, last], level) =>
            (levels[level] = [levels[level]?.[0] ?? first + shift, last + shift]),
        );
      }
      const middle = (levels[0]?.[1] ?? 0) / 2;
      for (const child of children[index]) offsets[child] -= middle;
      return [[0, 0], ...levels.map((level) => level.map((column) => column - middle))];
    };
    const levels = nodes[0] ? outline(0) : [[0, 0]];
    const [first, last] = [Math.min(...levels.flat()), Math.max(...levels.flat())];
    const [across, down] = [this.#card.width + GAP_ACROSS, this.#card.height + GAP_DOWN];
    this.#places = [];
    nodes.forEach(({ parent }, index) => {
      const above =
        parent === null
          ? { x: GAP_ACROSS - first * across, y: GAP_DOWN / 2 - down }
          : this.#places[parent];
      this.#places.push({ x: above.x + offsets[index] * across, y: above.y + down });
    });
    this.surface.camera.extent = {
      width: (last - first + 1) * across + GAP_ACROSS,
      height: levels.length * down,
    };
  }

  #draw() {
    const { surface } = this;
    const [context, { scale }, nodes] = [surface.begin(), surface.camera, this.#nodes];
    const origin = surface.toScreen({ x: 0, y: 0 });
    const isMet = (/** @type {TreeNode} */ { parent }) =>
      parent === null || (nodes[parent].order ?? 0) <= this.#step;
    const solution = this.#step === this.length ? this.#solution : [];
    const { width, height } = this.#card;
    context.translate(origin.x, origin.y);
    context.textAlign = "center";
    context.textBaseline = "middle";
    nodes.forEach((node, index) => {
      if (node.parent === null || !isMet(node)) return;
      const [from, to] = [this.#places[node.parent], this.#places[index]];
      context.strokeStyle = solution.includes(index) ? colours.path : colours.faint;
      context.lineWidth = solution.includes(index) ? 3 : 1;
      context.beginPath();
      context.moveTo((from.x + width / 2) * scale, (from.y + height) * scale);
      context.lineTo((to.x + width / 2) * scale, to.y * scale);
      context.stroke();
    });
    nodes.forEach((node, index) => {
      const { x, y } = surface.toScreen(this.#places[index]);
      const isInView =
        x > -width * scale &&
        y > -height * scale &&
        x < surface.width + scale &&
        y < surface.height + scale;
      if (isInView && isMet(node))
        this.#drawNode(node, this.#places[index], solution.includes(index));
    });
  }

  /** @param {TreeNode} node @param {Point} place @param {boolean} isOnSolution */
  #drawNode({ tiles, g, h, f, parent, order }, place, isOnSolution) {
    const {
      context,
      camera: { scale },
    } = this.surface;
    const { width, height } = this.#card;
    /** @param {number[]} box Left, top, width, height and rounding. @param {string} colour */
    const fill = ([x, y, across, down, radius], colour) => {
      context.fillStyle = colour;
      context.beginPath();
      context.roundRect(
        (place.x + x) * scale,
        (place.y + y) * scale,
        across * scale,
        down * scale,
        radius * scale,
      );
      context.fill();
    };
    /** @param {string} text @param {number[]} at Left, top and size. @param {string} colour */
    const write = (text, [x, y, size], colour, weight = "") => {
      if (scale < 7) return;
      Object.assign(context, { font: `${weight} ${size * scale}px ${FONT}`, fillStyle: colour });
      context.fillText(text, (place.x + x) * scale, (place.y + y) * scale, (width - 0.2) * scale);
    };

    const isClosed = order !== null && order <= this.#step;
    fill([0, 0, width, height, 0.3], isClosed ? colours.closed : colours.open);
    if (isOnSolution || order === this.#step || !isClosed) {
      context.strokeStyle = isOnSolution
        ? colours.path
        : isClosed
          ? colours.current
          : colours["open-edge"];
      context.lineWidth = isClosed ? 2.5 : 1;
      context.stroke();
    }
    const slid = parent === null ? -1 : this.#nodes[parent].tiles.indexOf(0);
    tiles.forEach((tile, index) => {
      if (tile === 0) return;
      const x = (width - this.#shape.width) / 2 + (index % this.#shape.width);
      const y = PADDING + Math.floor(index / this.#shape.width);
      fill([x + 0.04, y + 0.04, 0.92, 0.92, 0.12], index === slid ? colours.text : colours.panel);
      write(
        String(tile),
        [x + 0.5, y + 0.54, tile > 9 ? 0.56 : 0.7],
        index === slid ? colours.panel : colours.text,
      );
    });
    write(`f ${f}`, [width / 2, height - 1.1, 0.72], colours.text, "bold");
    write(`g ${g}  h ${h}`, [width / 2, height - 0.42, 0.62], colours.text);
    if (!isClosed) return;
    fill([-0.75, -0.6, 1.3, 1.1, 0.55], colours.accent);
    write(String(order), [-0.1, -0.02, order > 99 ? 0.52 : 0.72], colours.panel, "bold");
  }
}
