// Times gridwave beside PathFinding.js, easystar and rot.js. Arguments name the grounds to run; the default is all.

import assert from "node:assert/strict";
import EasyStar from "easystarjs";
import { findPath, Grid } from "gridwave";
import PF from "pathfinding";
import { Path as Rot } from "rot-js";

const [SIDE, PAIRS] = [512, 20];
// Each finder runs for at least this many rounds and milliseconds. The engine optimises code only once it has run a while.
const [ROUNDS, LEAST_TIME] = [3, 500];

/** @typedef {import("gridwave").Point} Point */
/** @typedef {(start: Point, goal: Point) => () => Point[]} Finder sets up a query, and gives the call to time */

let seed = 1;
const random = (/** @type {number} */ below) => (seed = (seed * 48271) % 2147483647) % below;

/** @type {Record<string, (x: number, y: number) => number>} */
const GROUNDS = {
  even: () => 1,
  hills: (x, y) => Math.ceil(4.5 + 2 * Math.sin(x / 19 + y / 47) + 2 * Math.sin(y / 21 - x / 59)),
  roads: (x, y) => ((x + 9 + 9 * Math.sin(y / 23)) % 59 < 2 || (y + 9 + 9 * Math.sin(x / 31)) % 53 < 2 ? 1 : 3),
  noise: () => 1 + random(8),
};

/** @type {(name: string) => number[][]} A sixth of the 8x8 blocks are walls. */
function makeRows(name) {
  seed = 1;
  const floor = Array.from({ length: (SIDE / 8) ** 2 }, () => random(6) > 0);
  const cost = (x, y) => (floor[(y >> 3) * (SIDE / 8) + (x >> 3)] ? GROUNDS[name](x, y) : 0);
  return Array.from({ length: SIDE }, (_, y) => Array.from({ length: SIDE }, (_, x) => cost(x, y)));
}

/** @type {(rows: number[][], moves: 4 | 8, even: boolean) => Record<string, Finder>} */
function finders(rows, moves, even) {
  const map = { costs: Uint8Array.from(rows.flat()), width: SIDE };
  const [grid, prepared] = [new Grid(map, { moves }), new Grid(map, { moves })];
  prepared.prepare();

  const easy = new EasyStar.js();
  easy.setGrid(rows);
  easy.setAcceptableTiles([1, 2, 3, 4, 5, 6, 7, 8, 9]);
  for (let cost = 1; cost <= 9; cost++) easy.setTileCost(cost, cost);
  easy.enableSync();
  easy.disableCornerCutting();
  if (moves === 8) easy.enableDiagonals();

  const all = {
    Grid: (start, goal) => () => grid.findPath(start, goal).points,
    prepared: (start, goal) => () => prepared.findPath(start, goal).points,
    findPath: (start, goal) => () => findPath(map, start, goal, { moves }).points,
    easystar: (start, goal) => () => {
      let points;
      easy.findPath(start.x, start.y, goal.x, goal.y, (found) => (points = found));
      easy.calculate();
      return points;
    },
  };
  if (!even) return all;

  // A search spoils PathFinding.js's grid. The copy that each needs is not timed.
  const nodes = new PF.Grid(rows.map((row) => row.map((cost) => 1 - cost)));
  const diagonalMovement = moves === 4 ? PF.DiagonalMovement.Never : PF.DiagonalMovement.OnlyWhenNoObstacles;
  const withFinder = (finder) => (start, goal) => {
    const copy = nodes.clone();
    return () => finder.findPath(start.x, start.y, goal.x, goal.y, copy).map(([x, y]) => ({ x, y }));
  };
  all["PathFinding.js A*"] = withFinder(new PF.AStarFinder({ diagonalMovement }));
  all["PathFinding.js jump"] = withFinder(PF.JumpPointFinder({ diagonalMovement, heuristic: PF.Heuristic[moves === 4 ? "manhattan" : "octile"] }));
  // Its diagonals pass between walls and are 1 long, which neither other peer offers.
  if (moves === 4) {
    all["rot.js"] = (start, goal) => () => {
      const points = [];
      new Rot.AStar(goal.x, goal.y, (x, y) => rows[y]?.[x] > 0, { topology: 4 }).compute(start.x, start.y, (x, y) => points.push({ x, y }));
      return points;
    };
  }
  return all;
}

/** @type {(rows: number[][], points: Point[]) => number} */
function costOf(rows, points) {
  return points.slice(1).reduce((sum, { x, y }, i) => sum + rows[y][x] * Math.hypot(x - points[i].x, y - points[i].y), 0);
}

/** @type {(rows: number[][]) => [Point, Point][]} */
function joinedPairs(rows) {
  const [grid, pairs] = [new Grid(rows), []];
  while (pairs.length < PAIRS) {
    const pair = [0, 1].map(() => ({ x: random(SIDE), y: random(SIDE) }));
    if (grid.connected(...pair)) pairs.push(pair);
  }
  return pairs;
}

const OURS = ["prepared", "Grid", "findPath"];
const PEERS = ["PathFinding.js A*", "PathFinding.js jump", "easystar", "rot.js"];
const COLUMNS = [...OURS, ...PEERS];
console.log(`| ground | ${COLUMNS.join(" | ")} | ${OURS.join(" is | ")} is |\n| --- |${" ---: |".repeat(COLUMNS.length + OURS.length)}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUNDS)) {
  const rows = makeRows(name);
  const pairs = joinedPairs(rows);
  for (const moves of [4, 8]) {
    const [best, cheapest] = [{}, []];
    for (const [label, finder] of Object.entries(finders(rows, moves, name === "even"))) {
      const until = performance.now() + LEAST_TIME;
      for (let round = 0; round < ROUNDS || performance.now() < until; round++) {
        let total = 0;
        pairs.forEach((pair, i) => {
          const query = finder(...pair);
          const began = performance.now();
          const points = query();
          total += performance.now() - began;
          const cost = costOf(rows, points);
          assert.ok(cost >= (cheapest[i] ??= cost) * (1 - 1e-4), `${label} found a cheaper path than gridwave, or none`);
        });
        best[label] = Math.min(best[label] ?? Infinity, total / PAIRS);
      }
    }
    const peer = Math.min(...PEERS.map((label) => best[label] ?? Infinity));
    const times = COLUMNS.map((label) => (best[label] ? Number(best[label].toPrecision(2)) : ""));
    console.log(`| ${name}, ${moves}-way | ${times.join(" | ")} | ${OURS.map((label) => `${Number((peer / best[label]).toPrecision(2))}x`).join(" | ")} |`);
  }
}
