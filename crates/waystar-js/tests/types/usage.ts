// Compiled, and never run: the types that users get.

import { Graph, Grid, Stepper, Volume, WaystarError, astar, planAgents, readMap } from "waystar";
import type { Cell, GridQuery, Voxel } from "waystar";
import { Grid as SmallGrid } from "waystar/grid";

using grid = Grid.fromCosts([[1, Infinity]], { diagonal: "never" });
const query: GridQuery = { nearest: true, avoid: [[1, 1]] };
export const cells: Cell[][] = [
  grid.findPath([0, 0], { x: 1, y: 0 }).path,
  grid.findPath([0, 0], [1, 0], query).path,
  new SmallGrid(2, 2).fieldTo([0, 0]).path([1, 1]),
  readMap("S.G").goals,
  ...planAgents(grid, [[0, 0]], [[1, 0]], { effort: 9 }).paths,
];
export const flat: Int32Array = grid.findPath([0, 0], [1, 0], { flat: true }).path;
export const voxel: Voxel = new Stepper(new Volume(2, 2, 2)).step()[0].cell;
export const towns: string[] = new Graph<string>([["a", "b", 2]]).findPath("a", "b").path;
export const states: number[] = astar({
  start: 1,
  successors: (n) => [[n + 1, 1]],
  isGoal: (n) => n > 3,
}).path;
export const kindOf = (error: WaystarError): string => error.kind;

// @ts-expect-error A rule is misspelled.
grid.findPath([0, 0], [1, 0], { diagonal: "often" });
// @ts-expect-error There may be no cost.
export const cost: number = grid.findPath([0, 0], [1, 0]).cost;
// @ts-expect-error A voxel needs its z.
new Volume(2, 2, 2).get({ x: 0, y: 0 });
