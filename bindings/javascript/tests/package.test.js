// What the shared cases do not reach: JavaScript's arrays, misuse, memory, and the docs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import test from "node:test";
import { setImmediate } from "node:timers/promises";
import { crc32, gzipSync } from "node:zlib";
import * as gridwave from "gridwave";
import { Barrier, Crowd, Direction, Field, findPath, Grid, Index, Overlay, version } from "gridwave";
import { binary } from "./node_modules/gridwave/dist/binary.js";
import { gw } from "./node_modules/gridwave/dist/module.js";

const at = (x, y) => ({ x, y });
const origin = at(0, 0);
const open = (width, height = width) => ({ costs: new Uint8Array(width * height).fill(1), width });

let seed = 1;
const random = (below) => (seed = (seed * 48271) % 2147483647) % below;

/** The cost from the top left to each cell by 4-way steps, found by relaxing until nothing changes. */
function naiveCosts(costs, width) {
  const best = costs.map((cost, i) => (i === 0 && cost ? 0 : Infinity));
  for (let changed = true; changed; ) {
    changed = false;
    costs.forEach((cost, i) => {
      const beside = [i - width, i + width, i % width ? i - 1 : -1, (i + 1) % width ? i + 1 : -1];
      const through = cost + Math.min(...beside.map((each) => best[each] ?? Infinity));
      if (cost && through < best[i]) [best[i], changed] = [through, true];
    });
  }
  return best;
}

test("every kind of array gives the naive cost, also after edits and for a later profile", () => {
  const kinds = [[Uint8Array, 1], [Int32Array, 1], [Uint16Array, 100], [Float32Array, 0.25], [Float64Array, 0.37], [Array, 1.5]];
  for (let round = 0; round < 120; round++) {
    const [kind, unit] = kinds[round % kinds.length];
    const [width, height] = [1 + random(12), 1 + random(12)];
    const costs = Array.from({ length: width * height }, () => random(7) * unit);
    const grid = new Grid({ costs: kind.from(costs), width });
    for (let edit = 0; edit < 6; edit++) {
      const cell = random(costs.length);
      grid.set(at(cell % width, Math.floor(cell / width)), (costs[cell] = random(2) ? random(5) : random(7) * unit));
    }
    const rows = Array.from({ length: height }, (_, y) => kind.from(costs.slice(y * width, (y + 1) * width)));
    const goal = at(random(width), random(height));
    const expected = naiveCosts(costs, width)[goal.y * width + goal.x];
    const paths = [
      findPath({ costs: kind.from(costs), width }, origin, goal),
      findPath(rows, origin, goal),
      grid.findPath(origin, goal),
      grid.findPath(origin, goal, { profile: grid.addProfile({}) }),
      new Field(grid, [goal]).path(origin),
    ];
    for (const path of paths) {
      if (expected === Infinity) assert.equal(path, null);
      else assert.ok(Math.abs(path.cost - expected) <= 1e-3 * expected, `${path.cost} for ${expected}`);
    }
  }
});

test("Infinity is a wall, and a path is plain data", () => {
  assert.equal(findPath([[1, Infinity, 1]], origin, at(2, 0)), null);
  const path = findPath([[1, 2]], origin, at(1, 0));
  assert.deepEqual(structuredClone(path), { points: [origin, at(1, 0)], cost: 2, goal: 0, partial: false, links: [] });
});

test("heights, turns, goal costs and a tile's own cost reach the library", () => {
  const cost = (settings) => findPath([[1, 1, 1]], origin, at(2, 0), settings)?.cost;
  const heights = [[0, 2, 1]];
  assert.equal(cost({ heights, climbCost: 3, descentCost: 10 }), 18);
  assert.deepEqual([0, 1, 2, Infinity].map((maxClimb) => cost({ heights, maxClimb })), [undefined, undefined, 2, 2]);
  assert.equal(cost({ heights, maxDrop: 0 }), undefined);
  assert.equal(cost({ turnCost: 5, facing: Direction.west }), 12);
  assert.equal(findPath([[1, 3]], origin, at(1, 0), { pricing: "mean" }).cost, 2);

  const grid = new Grid({ tiles: [7, 7, 7], width: 3 }, { tileCosts: { 7: 1 } });
  assert.equal(grid.findNearest(origin, [at(1, 0), at(2, 0)], { goalCosts: [9, 0] }).goal, 1);
  grid.writeCosts(at(1, 0), [[40]]);
  assert.equal(grid.findPath(origin, at(2, 0)).cost, 41);
  grid.setRules({ ...grid.rules(), barriers: { 7: Barrier.noExit(Direction.east) } });
  assert.deepEqual([grid.connected(origin, at(2, 0)), grid.connected(at(2, 0), origin)], [false, true]);
});

test("an answer that outgrows the room for it comes back whole", () => {
  const side = 301;
  const snake = open(side);
  for (let y = 1; y < side; y += 2) snake.costs.fill(0, y * side + (y % 4 === 1 ? 0 : 1), (y + 1) * side - (y % 4 === 1 ? 1 : 0));
  const floor = snake.costs.reduce((sum, cost) => sum + cost);
  // Each runs in a new process, whose room is still small.
  const calls = [
    "findPath(map, start, goal).points", "grid.findPath(start, goal).points", "grid.movementRange(start)",
    "new Field(grid, [goal]).path(start).points",
  ];
  for (const call of calls) {
    const program = `import { findPath, Grid, Field } from "gridwave"; import { readFileSync } from "node:fs";
      const map = { costs: readFileSync(0), width: ${side} }, grid = new Grid(map);
      const start = { x: 0, y: 0 }, goal = { x: ${side - 1}, y: ${side - 1} }, points = ${call};
      console.log([points.length, points.at(-1).x, points.at(-1).y].join());`;
    const printed = execFileSync(process.execPath, ["--input-type=module", "-e", program], { input: snake.costs });
    assert.equal(String(printed).trim(), [floor, side - 1, side - 1].join(), call);
  }
});

test("a kept field follows edits and new aims", () => {
  const grid = new Grid(open(9), { moves: 8 });
  const field = new Field(grid, []);
  assert.equal(field.path(origin), null);
  field.aim([at(8, 0), at(8, 8)]);
  grid.write(at(4, 0), { costs: new Uint8Array(8), width: 1 });
  assert.equal(field.update(), true);
  const whole = field.read();
  assert.deepEqual(whole.costs, grid.flowField([at(8, 0), at(8, 8)]).costs);
  assert.deepEqual([whole.goals[0], whole.goals[4], whole.goals[8]], [1, -1, 0]);
  assert.deepEqual(field.ask([origin, at(8, 0)]), {
    costs: Float32Array.of(whole.costs[0], 0), directions: Uint8Array.of(whole.directions[0], Direction.none),
  });
  const [waypoint] = field.waypoints([origin]);
  assert.ok(grid.lineOfSight(origin, waypoint) && whole.costs[waypoint.y * 9 + waypoint.x] < whole.costs[0]);
});

test("a prepared grid gives the same cost", () => {
  const map = { costs: Uint8Array.from({ length: 64 * 64 }, () => 1 + random(9)), width: 64 };
  const grid = new Grid(map);
  while (!grid.prepare(1000));
  assert.equal(grid.prepare(), true);
  assert.equal(grid.findPath(origin, at(63, 63)).cost, findPath(map, origin, at(63, 63)).cost);
});

test("sight stops at walls and at an overlay's", () => {
  const grid = new Grid([[1, 1, 0, 1]]);
  assert.deepEqual(grid.fieldOfView(origin), [origin, at(1, 0), at(2, 0)]);
  assert.deepEqual(grid.fieldOfView(origin, { radius: 1 }), [origin, at(1, 0)]);
  assert.deepEqual([grid.sees(origin, at(2, 0)), grid.sees(origin, at(3, 0))], [true, false]);
  assert.deepEqual(grid.blocker(origin, at(3, 0)), at(2, 0));
  assert.deepEqual(grid.blocker(origin, at(3, 0), { overlay: [0, Overlay.wall, 0, 0] }), at(1, 0));
  assert.equal(new Grid(open(300)).fieldOfView(origin).length, 300 * 300);
});

test("two units pass each other, step by step and by a plan", () => {
  const crowd = new Crowd(new Grid(open(4, 2)));
  const wishes = [{ start: origin, goal: at(3, 0) }, { start: at(3, 0), goal: origin }];
  let units = wishes;
  for (let tick = 0; tick < 12; tick++) {
    units = crowd.step(units).map((start, i) => ({ start, goal: wishes[i].goal }));
    assert.notDeepEqual(units[0].start, units[1].start);
  }
  assert.deepEqual(units.map(({ start }) => start), [at(3, 0), origin]);

  const plan = (planner) => {
    planner.begin(wishes);
    let state;
    while ((state = planner.advance(1000)) === "planning");
    return state;
  };
  assert.equal(plan(crowd), "planned");
  assert.deepEqual([crowd.path(0)[0], crowd.path(0).at(-1), crowd.path(1).at(-1)], [origin, at(3, 0), origin]);
  const inCorridor = new Crowd(new Grid(open(4, 1)));
  assert.equal(plan(inCorridor), "impossible");
  assert.equal(inCorridor.path(0), null);
  assert.throws(() => crowd.step([wishes[0], wishes[0]]), { name: "GridwaveError" });
  assert.equal(crowd.unitAtFault, 1);
  assert.throws(() => new Crowd(new Grid([[1, 1, 1, 0]])).begin(wishes.slice(0, 1)), { reason: "goal-blocked" });
});

test("misuse names its cause, and leaves the grid as it was", () => {
  const grid = new Grid(open(3));
  const path = (settings) => findPath(open(3), origin, origin, settings);
  const misuses = [
    [() => findPath(null, origin, origin), /costs must be an array of rows/],
    [() => findPath(new Uint8Array(4), origin, origin), /array of rows, or { costs, width }/],
    [() => findPath({ costs: [1, 1, 1], width: 2 }, origin, origin), /divided by width.*1\.5/],
    [() => findPath({ costs: [1, 1] }, origin, origin), /width must be a number/],
    [() => findPath({ costs: [1, 1], width: 2, height: 2 }, origin, origin), /height must be 1/],
    [() => findPath({ tiles: [1], width: 1 }, origin, origin), /tileCosts/],
    [() => findPath([], origin, origin), /number of rows/],
    [() => findPath([[1, 1], [1]], origin, origin), /length of row 1/],
    [() => findPath([[1, "1"]], origin, origin), /\(1, 0\) must be a number, not "1"/],
    ...[NaN, -1, 1e-9, 65536].map((cost) => [() => grid.write(origin, [[0, cost]]), /\(1, 0\) must be a cost from/]),
    [() => grid.write(at(2, 2), [[0.5, 0.5]]), /inside/],
    [() => grid.findPath([0, 0], origin), /start must be a point/],
    [() => grid.findPath(at(0.5, 0), origin), /start\.x must be a whole number/],
    [() => grid.findPath(origin, at(0, 2 ** 32)), /goal\.y must be a whole number/],
    [() => grid.findPath(origin, at(-1, 0)), /goal.*outside/],
    [() => grid.findNearest(origin, origin), /goals must be an array/],
    [() => grid.findPath(origin, origin, { moves: 8 }), /"moves" is not a setting here/],
    [() => grid.findPath(origin, origin, { overlay: new Uint8Array(10) }), /overlay's length/],
    [() => grid.addProfile({ tileCosts: [1] }), /holds costs/],
    [() => grid.writeCosts(origin, [[2]]), /map of tiles/],
    [() => grid.beginPath(origin, at(2, 2)).result(), /not over/],
    [() => path({ moves: 6 }), /moves must be one of 4, 8/],
    [() => path({ closest: 1 }), /closest must be true or false/],
    [() => path({ heights: [[1]] }), /size of the map/],
    [() => path({ barriers: [] }), /need tileCosts/],
    [() => findPath([[256]], origin, origin, { tileCosts: [1] }), /from 0 to 255, not 256/],
    [() => new Field({}, []), /must be a Grid/],
    [() => new Index(grid), /Index\.build/],
    [() => Index.load("bytes"), /Uint8Array/],
    [() => Index.load(Index.build(grid).save().subarray(0, 40)), /index/],
  ];
  for (const [misuse, message] of misuses) assert.throws(misuse, { message }, String(misuse));
  assert.equal(grid.findPath(origin, at(2, 2)).cost, 4);
});

test("a disposed object refuses calls, as do those that need it", () => {
  const grid = new Grid(open(3));
  const [field, search, index] = [new Field(grid, [origin]), grid.beginPath(origin, at(2, 2)), Index.build(grid)];
  grid[Symbol.dispose]();
  grid.dispose();
  for (const call of [() => grid.findPath(origin, origin), () => field.read(), () => search.advance(1), () => grid.bytes]) {
    assert.throws(call, /this Grid has been disposed/);
  }
  assert.equal(index.findPath(origin, at(2, 2)).cost, 4);
  index.dispose();
  assert.throws(() => index.save(), /this Index has been disposed/);
});

test("nothing that was returned goes stale when the memory grows", () => {
  const grid = new Grid(open(4));
  const ask = () => [grid.findPath(origin, at(3, 3)), grid.flowField([origin]), new Field(grid, [origin]).read(), Index.build(grid).save()];
  const [answers, copies] = [ask(), structuredClone(ask())];
  const [before, large] = [gw.memory.buffer, []];
  while (gw.memory.buffer === before) large.push(new Grid(open(1024)));
  assert.deepEqual(answers, copies);
  assert.deepEqual(ask(), copies);
  for (const each of large) each.dispose();
});

test("forgotten grids are freed when collected", async () => {
  const size = new Grid(open(1024)).bytes;
  const before = gw.memory.buffer.byteLength;
  for (let made = 0; made < before + 20 * size; made += size) {
    new Grid(open(1024));
    globalThis.gc();
    await setImmediate();
  }
  assert.ok(gw.memory.buffer.byteLength < before + 10 * size);
});

test("addresses above 2 GB work, and running out of memory is an error that can be survived", () => {
  const program = `import { Grid } from "gridwave"; import { gw } from "./node_modules/gridwave/dist/module.js";
    const small = new Grid([[1, 1]]), map = { costs: new Uint8Array(256 * 256).fill(1), width: 256 };
    const start = { x: 0, y: 0 }, goal = { x: 255, y: 255 };
    gw.memory.grow(65536 - 128 - gw.memory.buffer.byteLength / 65536);
    const kept = [new Grid(map)];
    console.log(String(kept[0].findPath(start, goal).points.length));
    try { for (;;) kept.push(new Grid(map)); } catch (error) { console.log(error.name, String(error.code)); }
    kept.pop().dispose();
    console.log(String(small.findPath(start, { x: 1, y: 0 }).cost));`;
  assert.equal(String(execFileSync(process.execPath, ["--input-type=module", "-e", program])), "511\nGridwaveError -24\n1\n");
});

test("one dear cell among walls and floor is paid for, wherever it is", () => {
  const width = 21;
  for (let x = 1; x < width; x++) {
    const costs = new Uint8Array(3 * width).fill(1, width, 2 * width).fill(2 + x, width + x, width + x + 1);
    assert.equal(findPath({ costs, width }, { x: 0, y: 1 }, { x: width - 1, y: 1 }).cost, width + x);
  }
});

test("a saved index ends in the standard checksum, whatever its length", () => {
  const tails = new Set();
  for (let width = 1; width <= 40; width++) {
    const saved = Buffer.from(Index.build(new Grid([Array.from({ length: width }, (_, x) => 1 + x)])).save());
    assert.equal(saved.readUInt32LE(saved.length - 4), crc32(saved.subarray(0, -4)));
    tails.add(saved.length % 8);
  }
  assert.equal(tails.size, 8);
});

test("the package has the library's version and no dependencies, and its module is within 400 KB gzipped", () => {
  const manifest = JSON.parse(readFileSync("node_modules/gridwave/package.json", "utf8"));
  assert.equal(version, manifest.version);
  assert.equal(manifest.dependencies, undefined);
  const size = gzipSync(Buffer.from(binary, "latin1"), { level: 9 }).length;
  assert.ok(size <= 400_000, `${size} bytes`);
});

const RELEASED = "bindings/javascript/tests/released";

test("the names of each release are kept", () => {
  const names = readFileSync(`${process.env.GRIDWAVE_ROOT}/${RELEASED}/1.2.txt`, "utf8").trim().split("\n");
  for (const name of names) {
    const path = name.split(".");
    const last = path.pop();
    assert.ok(last in path.reduce((owner, key) => owner[key], gridwave), name);
  }
});

for (const page of ["docs/javascript.md", "bindings/javascript/README.md", `${RELEASED}/1.2.md`]) {
  test(`the code in ${page} prints what its comments say`, () => {
    const text = readFileSync(`${process.env.GRIDWAVE_ROOT}/${page}`, "utf8");
    const program = [...text.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code).join("");
    const expected = [...program.matchAll(/console\.log.*; \/\/ (.*)/g)].map(([, line]) => `${line}\n`).join("");
    assert.notEqual(expected, "");
    const env = { ...process.env, FORCE_COLOR: "0" };
    assert.equal(String(execFileSync(process.execPath, ["--input-type=module", "-e", program], { env })), expected);
  });
}
