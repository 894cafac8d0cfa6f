import * as abi from "./abi.js";
import { checkKeys, choice, refuse, whole } from "./checks.js";
import { checkGrid, eachPair, type Grid } from "./grid.js";
import { Handle } from "./handle.js";
import { allocate, checked, copyOut, data, gw, input, output, readSmall, small } from "./module.js";
import { PATH_KEYS, type PathOptions, putOptions } from "./options.js";
import { type Path, readSearch, result, room, searcher } from "./paths.js";
import { checkPoint, type Pair, type Point } from "./points.js";

export interface IndexOptions {
  /** The profile of the grid to take the snapshot of. */
  profile?: number;
  /** "quick" builds sooner, for slower queries. The default is "full". */
  effort?: "full" | "quick";
}

const KEYS = new Set<keyof IndexOptions>(["profile", "effort"]);
const EFFORTS = new Map([["full", abi.GW_EFFORT_FULL], ["quick", abi.GW_EFFORT_QUICK]]);
const CONTENTS = {
  [abi.GW_INDEX_MAP_ONLY]: "map-only",
  [abi.GW_INDEX_LANDMARKS]: "landmarks",
  [abi.GW_INDEX_HIERARCHY]: "hierarchy",
} as const;

const struct = allocate(abi.gw_index_options.BYTES);

/** A snapshot of one profile of a grid, built for the fastest queries. Make one with `build` or `load`. */
export class Index extends Handle {
  readonly width: number;
  readonly height: number;

  private constructor(create: (out: number) => number) {
    if (typeof create !== "function") throw new TypeError("make an Index with Index.build or Index.load");
    super("Index", create, gw.gw_index_destroy);
    checked(gw.gw_index_size(this.address, small, small + 4));
    this.width = readSmall();
    this.height = readSmall(4);
  }

  /** This can take seconds, so in a page do it in a worker, or load an index that was built beforehand. */
  static build(grid: Grid, options: IndexOptions = {}): Index {
    checkGrid(grid);
    checkKeys(options, KEYS);
    const field = abi.gw_index_options;
    data().setUint32(struct + field.size, field.BYTES, true);
    data().setUint32(struct + field.profile, whole(options.profile ?? 0, "profile"), true);
    data().setUint32(struct + field.effort, choice(options.effort ?? "full", "effort", EFFORTS), true);
    return new Index((out) => gw.gw_index_build(grid.address, struct, out));
  }

  /** Takes the bytes that `save` gave, in this or any other language. */
  static load(stored: Uint8Array | ArrayBuffer): Index {
    const bytes: unknown = stored instanceof ArrayBuffer ? new Uint8Array(stored) : stored;
    if (!(bytes instanceof Uint8Array)) refuse("a stored index", "a Uint8Array or an ArrayBuffer", stored);
    return new Index((out) => gw.gw_index_load(input.putBytes(bytes), BigInt(bytes.length), 0, out));
  }

  /** The memory that it holds. */
  get bytes(): number {
    return Number(gw.gw_index_bytes(this.address));
  }

  /** What it holds besides its map. A build keeps only what makes queries faster. */
  get contents(): "map-only" | "landmarks" | "hierarchy" {
    return CONTENTS[gw.gw_index_contents(this.address) as keyof typeof CONTENTS];
  }

  /** Bytes that this and every later release can load. */
  save(): Uint8Array<ArrayBuffer> {
    checked(gw.gw_index_save(this.address, 0, 0n, small));
    const length = data().getBigUint64(small, true);
    checked(gw.gw_index_save(this.address, output.reserve(Number(length)), length, small));
    return new Uint8Array(copyOut(output.address, Number(length)));
  }

  /** As `Grid.findPath`, but with no profile, overlay or cost of turning. */
  findPath(start: Point, goal: Point, options?: PathOptions): Path | null {
    checkPoint(start, "start");
    checkPoint(goal, "goal");
    const settings = putOptions(options, PATH_KEYS, this);
    const status =
      gw.gw_index_search(searcher, this.address, settings, start.x, start.y, goal.x, goal.y, output.address, room(), result);
    return readSearch(searcher, status, options?.check, true);
  }

  /** `findPath` for each pair. */
  findPaths(pairs: readonly Pair[], options?: PathOptions): (Path | null)[] {
    return eachPair(pairs, ({ start, goal }) => this.findPath(start, goal, options));
  }
}
