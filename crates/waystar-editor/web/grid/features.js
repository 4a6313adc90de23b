// Draws what stands between cells, and agents that share the map.

import { FONT, colours } from "../theme.js";
import { distance, middleOf, sideOf } from "./shape.js";
import { pointOf } from "./world.js";

/** @import {Point} from "../surface.js" */
/** @import {Pen} from "./pen.js" */

/** Barriers are bars, one-way steps are arrowheads on their side, and links are dashed arcs.
 * @param {Pen} pen
 */
export function drawWorld(pen) {
  const { ground, surface, scale, context } = pen;
  const { links = [], barriers = [], one_ways = [] } = ground.world ?? {};
  if (links.length + barriers.length + one_ways.length === 0) return;
  const [bars, heads, arcs] = [new Path2D(), new Path2D(), new Path2D()];
  /** A frame on a side: x leads through it, and y along it. @param {number[][]} side */
  const frameOn = (side) => {
    const [from, to] = side.map((cell) => middleOf(ground, pointOf(cell)));
    // Where edges meet, the other cell lies the opposite way.
    const gap = distance(from, to) * (distance(from, to) > 1.5 ? -1 : 1);
    const [x, y] = [(to.x - from.x) / gap, (to.y - from.y) / gap];
    const at = surface.toScreen({ x: from.x + x / 2, y: from.y + y / 2 });
    return { a: x * scale, b: y * scale, c: -y * scale, d: x * scale, e: at.x, f: at.y };
  };
  const bar = new Path2D(`M0 ${-sideOf(ground) / 2} v${sideOf(ground)}`);
  const head = new Path2D("M-.12 -.22 L.16 0 L-.12 .22 Z");
  for (const side of barriers) bars.addPath(bar, frameOn(side));
  for (const side of one_ways) heads.addPath(head, frameOn(side));
  pen.stroke(bars, colours.wall, Math.max(1, Math.min(7, scale * 0.18)));
  pen.solid(heads, colours.link);

  for (const link of links) {
    const [from, to] = [link.from, link.to].map((cell) => pen.middle(pointOf(cell)));
    const bend = {
      x: (from.x + to.x) / 2 + (to.y - from.y) / 6,
      y: (from.y + to.y) / 2 - (to.x - from.x) / 6,
    };
    arcs.moveTo(from.x, from.y);
    arcs.quadraticCurveTo(bend.x, bend.y, to.x, to.y);
    pen.dot(to, 0.22, 3, colours.link);
    pen.dot(from, link.one_way ? 0.1 : 0.22, 2, colours.link);
  }
  context.setLineDash([6, 6]);
  pen.stroke(arcs, colours.link, 2);
  context.setLineDash([]);
}

/** Each agent is a numbered disc, and its goal a ring with that number.
 * @param {Pen} pen
 * @param {Point[][]} paths
 * @param {number} tick
 */
export function drawAgents(pen, paths, tick) {
  const { context, unit } = pen;
  Object.assign(context, { textAlign: "center", textBaseline: "middle" });
  context.font = `bold ${Math.max(9, unit * 0.45)}px ${FONT}`;
  for (const isGoal of [true, false]) {
    paths.forEach((path, agent) => {
      const at = pen.middle(path[Math.min(isGoal ? Infinity : tick, path.length - 1)]);
      const colour = agent < paths.length / 2 ? colours.start : colours.goal;
      const ring = new Path2D();
      ring.arc(at.x, at.y, Math.max(7, unit * (isGoal ? 0.52 : 0.42)), 0, 2 * Math.PI);
      if (isGoal) pen.stroke(ring, colour, 2);
      else pen.solid(ring, colour);
      context.fillStyle = isGoal ? colour : colours.floor;
      context.fillText(String(agent + 1), at.x, at.y + 1);
    });
  }
}
