import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import * as all from "waystar";
import * as small from "waystar/grid";
import { cheapest, seeded } from "./reference.js";

const near = (found, wanted) =>
  assert(
    (found ?? Infinity) === wanted || Math.abs(found - wanted) < 1e-6 * wanted,
    `${found} is not ${wanted}`,
  );

for (const [name, { Grid, WaystarError }] of Object.entries({
  waystar: all,
  "waystar/grid": small,
})) {
  test(`${name}: paths, slices, fields and indices agree with Dijkstra through edits`, () => {
    for (let seed = 1; seed <= 25; seed++) {
      const random = seeded(seed * 7919);
      const terrain = () => [1, 1, 1, seed % 2 ? 1 : 2.5, Infinity][random(5)];
      const rows = Array.from({ length: 9 }, () => Array.from({ length: 13 }, terrain));
      const [grid, cell] = [
        Grid.fromCosts(rows).warmUp(seed % 3 ? 0 : 5000),
        () => [random(13), random(9)],
      ];
      const [start, goal] = [cell(), cell()];
      const field = grid.fieldTo(goal);
      for (let round = 0; round < 4; round++) {
        const [search, [x, y]] = [grid.slicedSearch(start, goal), cell()];
        grid.set({ x, y }, (rows[y][x] = terrain()));
        const wanted = cheapest(rows, start, goal);
        let result;
        while (!(result = search.resume(5)));
        field.repair();
        const stored = Grid.fromBytes(grid.copy().prepare().toBytes());
        const paths = [result, grid.findPath(start, goal), stored.findPath(start, goal)];
        for (const cost of [
          ...paths.map((it) => it.cost),
          field.cost(start),
          field.costs()[start[1] * 13 + start[0]],
        ])
          near(cost, wanted);
        for (const { path } of paths) assert.equal(grid.firstBlocked(path), null);
      }
    }
  });

  test(`${name}: a map is rows, text or flat data, and a path is pairs or one array`, () => {
    const grids = [
      Grid.fromCosts([
        [1, Infinity],
        [1, 1],
      ]),
      Grid.fromCosts([".#", ".."]),
      Grid.fromCosts(
        [
          [0, 1],
          [0, 0],
        ],
        { wall: 1 },
      ),
      Grid.fromCosts(
        [
          ["grass", "sea"],
          ["grass", 1],
        ],
        { cost: { grass: 1 }, wall: "sea" },
      ),
      Grid.fromCosts({ width: 2, height: 2, data: Uint8Array.of(7, 9, 7, 7) }, { open: 7 }),
      Grid.fromCosts({ width: 2, height: 2, data: Float32Array.of(1, Infinity, 1, 1) }),
      Grid.fromOccupancy([
        [0, 100],
        [0, 0],
      ]),
    ];
    for (const grid of grids) {
      const { status, cost, path } = grid.findPath([0, 0], { x: 1, y: 1, z: 0 });
      assert.deepEqual(
        [status, cost, path],
        [
          "found",
          2,
          [
            [0, 0],
            [0, 1],
            [1, 1],
          ],
        ],
      );
      assert.deepEqual(
        grid.findPath([0, 0], [1, 1], { flat: true }).path,
        Int32Array.of(0, 0, 0, 1, 1, 1),
      );
      assert.deepEqual(grid.copy(grid.rules).rules, grid.rules);
    }
  });

  test(`${name}: bad input throws an error with a kind, and changes nothing`, () => {
    const [grid, loop, gone] = [new Grid(3, 3), [], new Grid(1, 1)];
    loop.push(loop);
    gone[Symbol.dispose]();
    gone.dispose();
    const wrongs = {
      "invalid-input": [
        () => new Grid(1.5, 2),
        () => Grid.fromCosts([[1, 1], [1]]),
        () => Grid.fromCosts(null),
        () => Grid.fromCosts({ width: 9, height: 9, data: "..." }),
        () => grid.findPath([0.5, 0], [1, 1]),
        () => grid.findPath([NaN, 0], [1, 1]),
        () => grid.findPath([0, 0]),
        () => grid.findPath([0, 0], loop),
        () => grid.findPath([0, 0], [1n, 1n]),
        () => grid.findPath([0, 0], [1, 1], { diagonals: "never" }),
        () => grid.findPath([0, 0], [1, 1], { diagonal: "often" }),
        () => grid.addLink([0, 0], [2, 2], -1),
        () => grid.addBarrier([0, 0], [2, 2]),
        () => grid.setElevation([1, 2]),
        () => grid.setExits(Array(9).fill(300)),
        () => gone.get([0, 0]),
      ],
      "out-of-bounds": [
        () => grid.findPath([0, 0], [3, 0]),
        () =>
          grid.setMany(
            [
              [1, 1],
              [9, 9],
            ],
            "#",
          ),
      ],
      "unpriced-terrain": [() => grid.set([1, 1], "lava"), () => Grid.fromCosts([[1, -2]])],
      unsupported: [() => grid.findPath([0, 0], [1, 1], { anyAngle: true, nearest: true })],
      malformed: [() => Grid.fromBytes(new Uint8Array(50))],
      "too-large": [() => new Grid(60000, 60000)],
    };
    for (const [kind, calls] of Object.entries(wrongs)) {
      for (const wrong of calls) {
        assert.throws(
          wrong,
          (error) => error instanceof WaystarError && error.kind === kind,
          `${wrong}`,
        );
        near(grid.findPath([0, 0], [2, 2]).cost, 2 * Math.SQRT2);
      }
    }
  });
}

const { Grid } = small;

test("a grid has a world", () => {
  const grid = new Grid(9, 1);
  grid.addLink([1, 0], [7, 0], 2, { kind: "ladder", oneWay: true });
  assert.deepEqual(grid.findPath([0, 0], [8, 0]).links, [2]);
  assert.equal(grid.findPath([0, 0], [8, 0], { withoutLinks: "ladder" }).cost, 8);
  assert.deepEqual(grid.removeLinks([7, 0], [1, 0]), [
    { from: [1, 0], to: [7, 0], cost: 2, oneWay: true, kind: "ladder" },
  ]);
  grid.addOneWay([4, 0], [3, 0]);
  assert.equal(grid.findPath([0, 0], [8, 0]).reason, "disconnected");
  assert.equal(grid.copy({ wrap: "x" }).findPath([0, 0], [8, 0]).cost, 1);
  const hill = new Grid(3, 1, { elevation: [0, 2, 0], climbCost: [5, 1] });
  assert.equal(hill.findPath([0, 0], [2, 0]).cost, 14);
  const hexagons = new Grid(5, 5, { hex: "odd-r", turnCost: 1 });
  assert.equal(hexagons.findPath([0, 0], [2, 2]).cost, 4);
  assert.deepEqual(hexagons.fromPixel(hexagons.toPixel([3, 3], 32), 32), [3, 3]);
  assert.deepEqual(hexagons.fromAxial(hexagons.toAxial([3, 4])), [3, 4]);
});

test("a query has goals, surroundings and senses", () => {
  const grid = Grid.fromCosts([".....", "..#..", "....."], { diagonal: "never" });
  const cost = (query, goal = [4, 1]) => grid.findPath([0, 1], goal, query).cost;
  assert.equal(cost({ within: 1 }), 5);
  assert.equal(cost({ avoid: [[2, 0]], extraCosts: [[[2, 2], 10]] }), 16);
  assert.equal(cost({ zones: Int32Array.of(2, 0, 2, 2) }), null);
  assert.equal(cost({ snap: 1 }, [2, 1]), 1);
  assert.equal(
    cost({}, [
      [4, 1],
      [0, 2],
    ]),
    1,
  );
  near(cost({ anyAngle: true }), 1 + 2 * Math.hypot(1.5, 0.5));
  assert.deepEqual(
    grid.findPath([0, 0], [1, 0], { trace: true }).trace.map((it) => it.state),
    [
      [0, 0],
      [1, 0],
    ],
  );
  const field = grid.fieldTo(
    [
      [0, 0],
      [4, 0],
    ],
    { values: [0, -9] },
  );
  assert.deepEqual(
    [field.source([1, 0]), field.nextStep([1, 0]), field.steps([1, 0])[0].cost],
    [1, [2, 0], -6],
  );
  assert.deepEqual([grid.canSee([0, 1], [4, 1]), grid.placesNear([0, 0], 3).length], [false, 3]);
  assert.deepEqual(
    grid.poses(
      [
        [0, 0],
        [2, 0],
      ],
      1,
    ).length,
    3,
  );
});

test("memory is freed with its objects, and at once by dispose", async () => {
  const big = new Grid(4000, 4000);
  const grows = async (round) => {
    const before = process.memoryUsage().rss;
    for (let count = 0; count < 30; count++) await round(big.copy());
    return process.memoryUsage().rss - before > 10 * 16e6;
  };
  const forget = async () => {
    await setImmediate();
    globalThis.gc();
    await setImmediate();
  };
  const kept = [];
  assert.equal(await grows((copy) => copy[Symbol.dispose]()), false);
  assert.equal(await grows(forget), false);
  assert.equal(await grows((copy) => kept.push(copy)), true);
});
