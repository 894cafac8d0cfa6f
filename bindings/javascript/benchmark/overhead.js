// Times what the package adds to a warm query, beside the same call straight into the module.

import { Grid } from "gridwave";
import { gw, output } from "./node_modules/gridwave/dist/module.js";
import { result, room, searcher } from "./node_modules/gridwave/dist/paths.js";

const [SIDE, CALLS, ROUNDS] = [512, 2000, 41];
const grid = new Grid({ costs: new Uint8Array(SIDE * SIDE).fill(1), width: SIDE });

/**
 * The microseconds that each call takes in its best round. They take turns, so that a slow spell falls on all alike.
 * @type {(...calls: (() => unknown)[]) => number[]}
 */
function race(...calls) {
  const best = calls.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    calls.forEach((call, nth) => {
      const began = performance.now();
      for (let i = 0; i < CALLS; i++) globalThis.kept = call();
      best[nth] = Math.min(best[nth], (1000 * (performance.now() - began)) / CALLS);
    });
  }
  return best;
}

console.log("| points | in the module | the package adds | with options |\n| ---: | ---: | ---: | ---: |");
for (const points of [11, 101, 501]) {
  const [start, goal] = [{ x: 0, y: 0 }, { x: points - 1, y: 0 }];
  const [raw, plain, withOptions] = race(
    () => gw.gw_search(searcher, grid.address, 0, 0, 0, goal.x, 0, output.address, room(), result),
    () => grid.findPath(start, goal),
    () => grid.findPath(start, goal, { shape: "cells" }),
  );
  console.log(`| ${points} | ${[raw, plain - raw, withOptions - raw].map((time) => time.toFixed(2)).join(" | ")} |`);
}
