// Draws a map and its search, layer by layer. What must be told apart differs in shape too.

import { clamp } from "../surface.js";
import { colours } from "../theme.js";
import { ROOM, drawCellDetails } from "./details.js";
import { drawAgents, drawWorld } from "./features.js";
import { cellAt } from "./map.js";
import { Pen } from "./pen.js";
import { drawRulers } from "./rulers.js";
import { cellUnder } from "./shape.js";

/** @import {Point, Surface} from "../surface.js" */
/** @import {GridMap} from "./map.js" */
/** @import {Pixels} from "./pixels.js" */
/** @import {Run} from "./searcher.js" */
/** @import {Search} from "./work.js" */

/**
 * What one pane shows.
 * @typedef {object} Scene
 * @property {GridMap} map
 * @property {Search} search
 * @property {Run | undefined} run
 * @property {number} step How many expansions are shown.
 * @property {boolean} isFinished
 * @property {number} [walked] The share of the path that the walker has behind it.
 * @property {Point} [cursor]
 * @property {number} brush The side of the cursor.
 */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Window The cells in view. */

/** @param {Surface} surface @param {Pixels} pixels @param {Scene} scene */
export function draw(surface, pixels, scene) {
  surface.begin();
  const { map, run, step, isFinished, cursor, brush } = scene;
  const { scale } = surface.camera;
  const window = windowOf(surface, map);
  if (window.left === window.right || window.top === window.bottom) return;
  pixels.draw(surface, scene, window);
  if (!map.ground.world?.hex) drawGridLines(surface, window);

  const pen = new Pen(surface, map);
  const entry = isFinished ? undefined : run?.trace?.taken[step - 1];
  const way = entry === undefined ? [] : (run?.trace?.wayTo(entry) ?? []);
  const current = way.length > 0 ? cellAt(map.ground, way[0]) : undefined;
  drawWorld(pen);
  // A path may hide an arrow, but no number.
  if (scale < ROOM.numbers) drawCellDetails(surface, window, scene);
  pen.route(way, "faint");
  const paths = run?.plan?.paths ?? [];
  if (run && isFinished && !run.plan) pen.result(run);
  if (scale >= ROOM.numbers) drawCellDetails(surface, window, scene);

  if (current) pen.box(current, 1, colours.current, 3);
  if (cursor) {
    const reach = (brush - 1) / 2;
    pen.box({ x: cursor.x - reach, y: cursor.y - reach }, brush, colours.accent, 2);
  }
  drawRulers(surface, map.ground, window, cursor ?? current);
  if (paths.length > 0) return drawAgents(pen, paths, step);
  for (const goal of map.goals) pen.goal(goal);
  pen.start(map.start);
  if (run && scene.walked !== undefined) pen.walker(run, scene.walked);
}

/** @param {Surface} surface @param {GridMap} map @returns {Window} */
function windowOf(surface, { ground }) {
  const { width, height } = ground;
  const first = cellUnder(ground, surface.toDrawing({ x: 0, y: 0 }));
  const last = cellUnder(ground, surface.toDrawing({ x: surface.width, y: surface.height }));
  // Hexagons reach into the lines beside their own.
  const more = ground.world?.hex ? 1 : 0;
  return {
    left: clamp(first.x - more, 0, width),
    top: clamp(first.y - more, 0, height),
    right: clamp(last.x + 1 + more, 0, width),
    bottom: clamp(last.y + 1 + more, 0, height),
  };
}

/** @param {Surface} surface @param {Window} window */
function drawGridLines(surface, { left, top, right, bottom }) {
  const { context, camera } = surface;
  const [first, last] = [
    surface.toScreen({ x: left, y: top }),
    surface.toScreen({ x: right, y: bottom }),
  ];
  context.lineWidth = 1;
  context.strokeStyle = colours.line;
  context.strokeRect(first.x - 0.5, first.y - 0.5, last.x - first.x + 1, last.y - first.y + 1);
  if (camera.scale < 7) return;
  const snap = (/** @type {number} */ at) => Math.round(at * devicePixelRatio) / devicePixelRatio;
  context.fillStyle = `${colours.faint}30`;
  for (let column = 1; column < right - left; column++) {
    context.fillRect(snap(first.x + column * camera.scale), first.y, 1, last.y - first.y);
  }
  for (let row = 1; row < bottom - top; row++) {
    context.fillRect(first.x, snap(first.y + row * camera.scale), last.x - first.x, 1);
  }
}
