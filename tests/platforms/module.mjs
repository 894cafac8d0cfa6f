// Tests the WebAssembly module that GRIDWAVE_WASM names, as a JavaScript host meets it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

const compiled = new WebAssembly.Module(readFileSync(process.env.GRIDWAVE_WASM));
const header = readFileSync(new URL("../../include/gridwave.h", import.meta.url), "utf8");
const constant = (name) => Number(header.match(new RegExp(`#define ${name} (\\S+)`))[1]);
const load = () => new WebAssembly.Instance(compiled).exports;

test("it imports nothing, and exports the header's functions and the two for buffers", () => {
  assert.deepEqual(WebAssembly.Module.imports(compiled), []);
  const declared = [...header.matchAll(/^[a-z].*?(gw_\w+)\(/gm)].map((match) => match[1]);
  const functions = WebAssembly.Module.exports(compiled).filter(({ kind }) => kind === "function");
  assert.deepEqual(functions.map(({ name }) => name).sort(), [...declared, "gw_buffer_create", "gw_buffer_destroy"].sort());
});

test("buffers are aligned and zeroed, and their memory is used again", () => {
  const gw = load();
  for (let size = 0; size < 1 << 20; size = size * 3 + 1) {
    for (let round = 0; round < 100; round++) {
      const buffer = gw.gw_buffer_create(size);
      assert.ok(buffer !== 0 && buffer % 8 === 0);
      const bytes = new Uint8Array(gw.memory.buffer, buffer, size);
      assert.equal(bytes.indexOf(255), -1);
      bytes.fill(255);
      gw.gw_buffer_destroy(buffer);
    }
  }
  assert.ok(gw.memory.buffer.byteLength < 8 << 20);
});

test("a buffer that cannot be had is NULL, which may be destroyed", () => {
  const gw = load();
  for (const size of [2 ** 31, 2 ** 32 - 8, -1]) assert.equal(gw.gw_buffer_create(size), 0);
  gw.gw_buffer_destroy(0);
});

test("a search on a large grid grows the memory, and finds its way round a wall", () => {
  const gw = load();
  const side = 2000;
  const [cells, grid, searcher, result] = [side * side, 4, 4, 24].map((size) => gw.gw_buffer_create(size));
  new Uint8Array(gw.memory.buffer).fill(1, cells + side, cells + 2 * side - 1);
  const handle = (address) => new DataView(gw.memory.buffer).getUint32(address, true);

  assert.equal(gw.gw_grid_create(cells, side, side, 0, 0, 0, grid), constant("GW_OK"));
  assert.equal(gw.gw_searcher_create(0, searcher), constant("GW_OK"));
  const status = gw.gw_search(handle(searcher), handle(grid), 0, 0, 0, 0, side - 1, 0, 0, result);
  assert.equal(status, constant("GW_BUFFER_TOO_SMALL"));
  assert.equal(new DataView(gw.memory.buffer).getFloat64(result + 16, true), 3 * (side - 1));
});
