// Finds a path with the WebAssembly module: node path.mjs gridwave.wasm
// In a browser, load it with WebAssembly.instantiateStreaming(fetch("gridwave.wasm")) instead.

import { readFileSync } from "node:fs";

if (process.argv.length !== 3) throw new Error("usage: node path.mjs gridwave.wasm");
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const gw = instance.exports;

const [width, height] = [3, 2];
const maze = [0, 1, 0, // 0 is floor, and any other byte is a wall
              0, 0, 0];

// A pointer is an offset into gw.memory. A gw_point is 8 bytes, and a gw_result 24.
const cells = gw.gw_buffer_create(maze.length);
const path = gw.gw_buffer_create(maze.length * 8);
const result = gw.gw_buffer_create(24);
if (!cells || !path || !result) throw new Error("out of memory");
new Uint8Array(gw.memory.buffer).set(maze, cells);

const status = gw.gw_find_path(cells, width, height, 0, 0, 0, 0, 2, 0, path, maze.length, result);
if (status !== 0) {
  const text = new Uint8Array(gw.memory.buffer, gw.gw_status_message(status));
  throw new Error(new TextDecoder().decode(text.subarray(0, text.indexOf(0))));
}

// Any call may grow the memory, which empties older views of it, so make them after the call.
const view = new DataView(gw.memory.buffer);
const length = view.getInt32(result, true);
const point = (at) => `(${view.getInt32(at, true)}, ${view.getInt32(at + 4, true)})`;
const points = Array.from({ length }, (_, i) => point(path + 8 * i));
console.log(`${points.join(" ")} costs ${view.getFloat64(result + 16, true)}`);

for (const buffer of [cells, path, result]) gw.gw_buffer_destroy(buffer);
