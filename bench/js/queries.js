// The npm package beside PathFinding.js, l1-path-finder and the native command, and its size.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { gzipSync } from "node:zlib";
import l1Planner from "l1-path-finder";
import ndarray from "ndarray";
import PF from "pathfinding";
import { readMap } from "../../crates/waystar-js/dist/all/index.js";

const MAPS = ["brc202d", "Aftershock", "8room_000", "random512-10-0"];
const [EVERY, PEER_EVERY] = [10, 80];
const folder = path.join(process.env.WAYSTAR_DATA, "movingai");
const files = readdirSync(folder, { recursive: true });

/** The median of three passes after three that warm the compiler, in microseconds a query. `begin` makes a new engine for each.
 * @param {any[]} queries
 * @param {() => (query: any) => unknown} begin
 */
function time(queries, begin) {
  const passes = [0, 1, 2, 3, 4, 5].map(() => {
    const [ask, began] = [begin(), performance.now()];
    for (const query of queries) ask(query);
    return ((performance.now() - began) * 1000) / queries.length;
  });
  return passes.slice(3).sort((one, other) => one - other)[1];
}

/** @param {number[][]} points */
function lengthOf(points) {
  return points
    .slice(1)
    .reduce((sum, [x, y], at) => sum + Math.hypot(x - points[at][0], y - points[at][1]), 0);
}

/** The faster of its two exact finders. Its copy of the grid is not timed. */
function timePathFinding(walls, queries) {
  const [grid, rule] = [
    new PF.Grid(walls),
    { diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles },
  ];
  const finders = [
    new PF.AStarFinder(rule),
    PF.JumpPointFinder({ ...rule, heuristic: PF.Heuristic.octile }),
  ];
  const totals = finders.map((finder) =>
    queries.reduce((sum, { start, goal, cost }) => {
      const [copy, began] = [grid.clone(), performance.now()];
      const [found, ended] = [finder.findPath(...start, ...goal, copy), performance.now()];
      assert(Math.abs(lengthOf(found) - cost) < 0.01);
      return sum + ended - began;
    }, 0),
  );
  return (Math.min(...totals) * 1000) / queries.length;
}

/** The command's time for the same queries, if `WAYSTAR` names it. */
function timeNative(file, lines) {
  if (!process.env.WAYSTAR) return NaN;
  const scratch = mkdtempSync(path.join(tmpdir(), "waystar-"));
  writeFileSync(path.join(scratch, "some.scen"), ["version 1", ...lines].join("\n"));
  const words = ["grid", "bench", file, path.join(scratch, "some.scen"), "--json", "--no-warm-up"];
  const passes = [0, 1, 2].map(() => JSON.parse(execFileSync(process.env.WAYSTAR, words)).mean_us);
  rmSync(scratch, { recursive: true });
  return passes.sort((one, other) => one - other)[1];
}

console.log(
  "| map | PathFinding.js | Waystar | ratio | native | l1-path-finder | four ways | prepared |",
);
console.log("|---|--:|--:|--:|--:|--:|--:|--:|");
const ratios = MAPS.map((name) => {
  const file = path.join(
    folder,
    files.find((it) => path.basename(it) === `${name}.map`),
  );
  const { grid } = readMap(readFileSync(file));
  const lines = readFileSync(`${file}.scen`, "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .filter((_, at) => at % EVERY === 0);
  const queries = lines.map((line) => {
    const [fromX, fromY, toX, toY, cost] = line.trim().split(/\s+/).slice(4).map(Number);
    return { start: [fromX, fromY], goal: [toX, toY], cost };
  });
  const room = grid.standingRoom().map((fits) => 1 - fits);
  const walls = Array.from({ length: grid.height }, (_, y) =>
    room.subarray(y * grid.width, (y + 1) * grid.width),
  );
  const planner = l1Planner(ndarray(room, [grid.height, grid.width]));
  const l1 = ({ start, goal }) => planner.search(start[1], start[0], goal[1], goal[0], []);
  const straight = grid.copy({ diagonal: "never" });
  const prepared = straight.copy().prepare();
  for (const query of queries) {
    assert(Math.abs(grid.findPath(query.start, query.goal).cost - query.cost) < 0.01);
    for (const it of [straight, prepared])
      assert.equal(it.findPath(query.start, query.goal).cost, l1(query));
  }
  const own =
    (map, expected = 0) =>
    () => {
      const fresh = map.copy().warmUp(expected);
      return ({ start, goal }) => fresh.findPath(start, goal);
    };
  const few = queries.filter((_, at) => at % (PEER_EVERY / EVERY) === 0);
  const [peer, ours] = [timePathFinding(walls, few), time(queries, own(grid))];
  const ratio = peer / time(few, own(grid));
  const others = [
    timeNative(file, lines),
    time(queries, () => l1),
    time(queries, own(straight, 2000)),
    time(queries, own(prepared)),
  ];
  console.log(
    `| ${name} | ${[peer, ours, ratio, ...others].map((it) => it.toFixed(0)).join(" | ")} |`,
  );
  return ratio;
});
const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
console.log(`| **geometric mean** | | | **${mean.toFixed(0)}** | | | | |\n`);

for (const name of ["grid", "all"]) {
  const dist = new URL(`../../crates/waystar-js/dist/${name}/`, import.meta.url);
  const code = Buffer.concat(readdirSync(dist).map((file) => readFileSync(new URL(file, dist))));
  console.log(`${name}: ${Math.round(gzipSync(code, { level: 9 }).length / 1000)} kB gzipped`);
}
