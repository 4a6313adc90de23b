// The built-in graphs. Each teaches one thing.

import { USUAL_METHOD } from "../words.js";
import { USUAL_SHEET } from "./graph.js";

/** @import {Lesson} from "../lesson.js" */
/** @import {State} from "./main.js" */

/**
 * A node is its x, y and h. The first is the start, and the last the destination.
 * @typedef {Lesson & {nodes: Record<string, number[]>, edges: Record<string, number>}} GraphLesson
 */

/** @type {Record<string, GraphLesson>} */
export const LESSONS = {
  exercise: {
    title: "A textbook exercise",
    text: "Each edge has its cost, and each node an estimate h of the cost from there to G. A* takes the open node with the lowest f = g + h. Pick each node before it is shown, and watch the way to D get cheaper.",
    isByHand: true,
    nodes: {
      S: [1, 4, 8],
      A: [4.5, 6.5, 6],
      B: [4, 1.5, 6],
      C: [9.5, 7, 4],
      D: [8, 4, 4],
      E: [9, 1, 5],
      G: [13, 4, 0],
    },
    edges: { SA: 3, SB: 2, AC: 4, AD: 2, BD: 5, BE: 4, CG: 4, DG: 5, EG: 6 },
  },
  misleading: {
    title: "An estimate that misleads",
    text: "The cheapest way leads through A, but its h claims 12 where 6 would do. So A* reaches G by the other road before it tries A. Find the path, then click A and lower its h: how high may it be?",
    nodes: {
      S: [1, 4, 7],
      A: [5, 6.5, 12],
      B: [4.5, 1.5, 6],
      C: [9, 6.5, 3],
      D: [9, 1.5, 4],
      G: [13, 4, 0],
    },
    edges: { SA: 2, SB: 3, AC: 3, BD: 4, CG: 3, DG: 5 },
  },
};

/** @param {string} name @returns {State} */
export function lessonState(name) {
  const lesson = LESSONS[name];
  const nodes = Object.entries(lesson.nodes).map(([name, [x, y, h]]) => ({ name, x, y, h }));
  const edges = Object.entries(lesson.edges).map(([ends, weight]) => {
    const [from, to] = [...ends].map((end) => nodes.findIndex((node) => node.name === end));
    return { from, to, weight };
  });
  const ends = { start: 0, goals: [nodes.length - 1] };
  return {
    graph: { name, sheet: USUAL_SHEET, nodes, edges, isDirected: false, ...ends },
    search: { ...USUAL_METHOD, heuristic: "typed", tie_break: "oldest" },
    lesson: name,
  };
}
