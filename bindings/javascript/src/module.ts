// The instance of the WebAssembly module, and its memory.

import { type Functions, GW_ERROR_OUT_OF_MEMORY } from "./abi.js";
import { binary } from "./binary.js";

interface Exports extends Functions {
  readonly memory: { readonly buffer: ArrayBuffer };
  readonly gw_buffer_create: (size: number) => number;
  readonly gw_buffer_destroy: (buffer: number) => void;
}

// The module is embedded and compiled at once, because fetching it would take a top-level await. With one, a worker
// loses the messages that arrive meanwhile, Vite cannot bundle a worker, and Safari can run importers too early.
function instantiate(): Exports {
  const code = new Uint8Array(binary.length);
  for (let i = 0; i < code.length; i++) code[i] = binary.charCodeAt(i);
  return new WebAssembly.Instance(new WebAssembly.Module(code)).exports as unknown as Exports;
}

export const gw = instantiate();

let byteView = new Uint8Array(gw.memory.buffer);
let integerView = new Int32Array(gw.memory.buffer);
let dataView = new DataView(gw.memory.buffer);

/** The module's memory. Any call into the module can grow it and empty this view, so keep none across a call. */
export function bytes(): Uint8Array<ArrayBuffer> {
  if (byteView.length === 0) {
    byteView = new Uint8Array(gw.memory.buffer);
    integerView = new Int32Array(gw.memory.buffer);
    dataView = new DataView(gw.memory.buffer);
  }
  return byteView;
}

/** As `bytes`. */
export function data(): DataView {
  bytes();
  return dataView;
}

/** As `bytes`. */
export function integers(): Int32Array {
  bytes();
  return integerView;
}

/** The library refused a call, or ran out of memory. */
export class GridwaveError extends Error {
  override readonly name = "GridwaveError";
  /** The status, as in gridwave.h. */
  readonly code: number;

  constructor(code: number) {
    super(statusMessage(code));
    this.code = code;
  }
}

export function statusMessage(status: number): string {
  const start = gw.gw_status_message(status);
  return String.fromCharCode(...bytes().subarray(start, bytes().indexOf(0, start)));
}

/** Throws if the status is an error. */
export function checked(status: number): number {
  if (status < 0) throw new GridwaveError(status);
  return status;
}

/** Zeroed memory. */
export function allocate(size: number): number {
  // An address above 2 GB arrives as a negative number.
  const address = size < 2 ** 31 ? gw.gw_buffer_create(size) >>> 0 : 0;
  if (address === 0) throw new GridwaveError(GW_ERROR_OUT_OF_MEMORY);
  return address;
}

/** Room for one argument or output of a call. It is kept for the next, so a warm query allocates nothing. */
export class Slot {
  address = allocate(1024);
  size = 1024;

  /** Gives the address of at least `size` bytes. Growing loses what was there. */
  reserve(size: number): number {
    if (size > this.size) {
      const larger = allocate(size);
      gw.gw_buffer_destroy(this.address);
      this.address = larger;
      this.size = size;
    }
    return this.address;
  }

  putBytes(values: ArrayLike<number>): number {
    const address = this.reserve(values.length);
    bytes().set(values, address);
    return address;
  }

  putFloats(values: ArrayLike<number>): number {
    const address = this.reserve(4 * values.length);
    new Float32Array(bytes().buffer, address, values.length).set(values);
    return address;
  }
}

/** The array that a call reads, the one that it fills, and room for up to two numbers or a point that it gives. */
export const input = new Slot();
export const output = new Slot();
export const small = allocate(8);

export const readSmall = (offset = 0): number => data().getUint32(small + offset, true);

/** A copy of some memory, which outlives its growth. */
export const copyOut = (address: number, size: number): ArrayBuffer => bytes().buffer.slice(address, address + size);

const version32 = gw.gw_version();
/** The library's version, such as "1.2.0". */
export const version = [1e6, 1e3, 1].map((unit) => Math.floor(version32 / unit) % 1000).join(".");
