import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import {
  Graph,
  Grid,
  Stepper,
  Volume,
  astar,
  checkPlan,
  generateMap,
  planAgents,
  reachable,
  readMap,
  readVolume,
  solvePuzzle,
  toRaster,
} from "waystar";

const file = (name) => readFileSync(new URL(`../../../${name}`, import.meta.url));

test("a volume has paths, slices, fields, links and files", () => {
  const volume = Volume.fromCosts([["..."], ["##."], ["..."]], { moves: 6 });
  const [start, goal] = [[0, 0, 0], { x: 0, y: 0, z: 2 }];
  const [search, field] = [volume.slicedSearch(start, goal), volume.fieldTo(goal)];
  assert.deepEqual([volume.findPath(start, goal).cost, field.costs()[0]], [6, 6]);
  volume.addLink(start, goal, 3);
  field.repair();
  assert.deepEqual([search.resume(Infinity).links, field.nextStep(start)], [[1], [0, 0, 2]]);
  volume.set([0, 0, 1], 1);
  assert.equal(
    Volume.fromBytes(volume.prepare().toBytes()).findPath(start, goal, { flat: true }).path.length,
    9,
  );
  assert.throws(() => volume.findPath([0, 0], goal), /\[x, y, z\]/);
  assert.equal(readVolume(file("examples/maps/tower.txt")).volume.depth, 3);
});

test("a graph keeps the caller's nodes", () => {
  const graph = new Graph(
    [
      ["a", 1, 1],
      [1, "c", 1],
      ["a", "c", 5],
    ],
    { nodes: ["alone"] },
  );
  const { path, arcs } = graph.findPath("a", "c");
  assert.deepEqual(
    [path, arcs, graph.arc(1)],
    [["a", 1, "c"], [0, 1], { from: 1, to: "c", weight: 1 }],
  );
  assert.equal(graph.findPath("a", ["c", "alone"], { avoid: [1] }).cost, 5);
  assert.deepEqual(
    graph.bestPaths("a", "c", 5).paths.map((it) => it.cost),
    [2, 5],
  );
  const square = new Graph([
    [0, 1],
    [1, 2],
    [0, 3],
    [3, 2, 2],
  ]);
  assert.equal(square.alternatives(0, 2, 2, { stretch: 2 }).paths.length, 2);
  assert.deepEqual(
    [...graph.fieldFrom("a", { maxCost: 1 })],
    [
      ["a", 0],
      [1, 1],
    ],
  );
  graph.setCoordinates((node) => [graph.nodes.indexOf(node), 0]);
  assert.equal(graph.nearestNode([2.2, 1]), 1);
  graph.setWeight("a", 1, Infinity);
  assert.equal(Graph.fromBytes(graph.prepare().toBytes()).findPath("a", "c").cost, 5);
  assert.throws(() => graph.findPath("a", "nowhere"), { kind: "out-of-bounds" });
  assert.equal(
    Graph.read("from,to,cost\nx,y,2\n", { undirected: true }).findPath("y", "x").cost,
    2,
  );
});

const doubling = {
  start: 1,
  successors: (n) => [
    [n + 1, 1],
    [n * 2, 1],
  ],
  isGoal: (n) => n === 10,
};

test("any state space, and puzzles", () => {
  assert.deepEqual(astar(doubling).path, [1, 2, 4, 5, 10]);
  assert.deepEqual(
    [...reachable({ start: [0], successors: ([n]) => [[[n + 1], 2]], maxCost: 3 })],
    [
      [[0], 0],
      [[1], 2],
    ],
  );
  assert.deepEqual(
    solvePuzzle([
      [1, 2, 3],
      [4, 0, 6],
      [7, 5, 8],
    ]).moves,
    [5, 8],
  );
  assert.equal(solvePuzzle("867/254/3_1").cost, 31);
});

test("a callback may throw, or call back in", () => {
  const own = new RangeError("mine");
  for (let round = 0; round < 3000; round++) {
    const estimate = () => {
      throw own;
    };
    assert.throws(
      () => astar({ ...doubling, estimate }),
      (error) => error === own,
    );
  }
  assert.equal(astar({ ...doubling, estimate: () => astar(doubling).cost * 0 }).cost, 4);
  const endless = () => astar({ ...doubling, estimate: endless });
  assert.throws(endless, { kind: "too-large" });
  assert.throws(() => astar({ ...doubling, successors: (n) => [[n + 1, -1]] }), {
    kind: "invalid-input",
  });
  assert.equal(astar(doubling).cost, 4);
});

test("files are read as the command reads them", () => {
  const office = readMap(file("examples/maps/office.yaml"), {
    files: { "office.png": file("examples/maps/office.png") },
  });
  assert.deepEqual(office.grid.layout.cellSize, [0.05, 0.05]);
  const farm = readMap(file("examples/maps/farm.tmx"));
  assert.deepEqual(farm.grid.fromPixel(farm.grid.toPixel(farm.start)), farm.start);
  assert.equal(
    Grid.fromBytes(file("crates/waystar/tests/grid/labels-v1.waystar")).index.kind,
    "block-labels",
  );
  assert.throws(() => readMap("1,2,3\n4,5,6\n7\n"), { kind: "malformed", line: 3 });
  const { grid, start, goals } = generateMap("maze", 21, 21, { seed: 3 });
  const raster = toRaster(grid, grid.fieldFrom(start).costs(), "geotiff");
  assert.equal(readMap(raster, { wall: 0 }).grid.get(goals[0]), grid.findPath(start, goals).cost);
});

test("agents pass each other", () => {
  const [grid, ends] = [
    Grid.fromCosts(["....", "#.##"]),
    [
      [0, 0],
      [3, 0],
    ],
  ];
  const plan = planAgents(grid, ends, ends.toReversed());
  assert.deepEqual(
    [plan.sumOfCosts, checkPlan(grid, ends, ends.toReversed(), plan.paths)],
    [8, null],
  );
  const alone = ends.map((end, agent) => grid.findPath(end, ends[1 - agent]).path);
  assert.equal(checkPlan(grid, ends, ends.toReversed(), alone).kind, "swap");
  assert.throws(() => planAgents(grid, ends, ends, { timeLimit: 1 }), { kind: "unsupported" });
  const stepper = new Stepper(grid);
  stepper.setGoal(stepper.add([0, 0]), [1, 0]);
  assert.deepEqual(stepper.step(), [{ agent: 0, cell: [1, 0], goal: [1, 0], arrived: true }]);
});

test("it works in a worker", async () => {
  const code = `import { parentPort } from "node:worker_threads";
    import { Grid } from "${import.meta.resolve("waystar/grid")}";
    parentPort.postMessage(new Grid(4, 1).findPath([0, 0], [3, 0]).cost);`;
  assert.deepEqual(
    await once(new Worker(new URL(`data:text/javascript,${encodeURIComponent(code)}`)), "message"),
    [3],
  );
});
