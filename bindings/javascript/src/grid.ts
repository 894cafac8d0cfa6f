import * as abi from "./abi.js";
import { type Cells, flatten, type GridMap, type Ground, toFloats, toGround } from "./cells.js";
import { checkKeys, checkList, checkObject, number, refuse, whole, workBudget } from "./checks.js";
import { Handle } from "./handle.js";
import { checked, copyOut, data, GridwaveError, gw, input, output, readSmall, small } from "./module.js";
import {
  GROUND_KEYS, type GroundOptions, OPTION_KEYS, type Options, PATH_KEYS, type PathOptions, putOptions,
} from "./options.js";
import { allowingNoGoals, type Path, readSearch, result, room, searcher } from "./paths.js";
import { checkPoint, type Pair, type Point, putEach, putPoint, putPoints, readPoint, readPoints } from "./points.js";
import { copyRules, putRules, RULE_KEYS, type Rules } from "./rules.js";
import { Search } from "./search.js";

/** A way from one point to another, and not back: stairs, a portal or a jump. */
export interface Link {
  from: Point;
  to: Point;
  /** A whole number up to 65,535. The link costs this plus a straight step into `to`. */
  extraCost?: number;
}

/** Each cell's way to its nearest goal, row after row. */
export interface FlowField {
  /** The cost from the cell to that goal, or Infinity. */
  costs: Float32Array;
  /** The `Direction` of the first step. `Grid.step` tells where it leads. */
  directions: Uint8Array;
}

/** A cell of a movement range, with the cost of a cheapest path to it. */
export interface Reach extends Point {
  cost: number;
}

export interface ViewOptions extends GroundOptions {
  /** Between centres on squares, and in steps on hexagons; Infinity by default. */
  radius?: number;
}

const VIEW_KEYS = new Set([...GROUND_KEYS, "radius"]);
const LINK_KEYS = new Set<keyof Link>(["from", "to", "extraCost"]);
const ORIGIN = { x: 0, y: 0 };

/** Runs a query that lists items in the output and counts them, and again with more room if they did not fit. */
function listed(itemSize: number, query: (address: number, capacity: number) => number): number {
  if (checked(query(output.address, Math.floor(output.size / itemSize))) === abi.GW_BUFFER_TOO_SMALL) {
    const count = readSmall();
    checked(query(output.reserve(2 * count * itemSize), count));
  }
  return readSmall();
}

/** A copy of a map, kept ready to be asked many times and edited. */
export class Grid extends Handle {
  readonly width: number;
  readonly height: number;
  readonly #profiles: Rules[];
  readonly #tiled: boolean;
  /** The map's costs that no byte can hold. The library has them by profile, so each new profile needs them again. */
  #ownCosts: Float32Array | null = null;
  #linked = false;

  /** `rules` become profile 0. */
  constructor(map: GridMap, rules: Rules = {}) {
    checkKeys(rules, RULE_KEYS);
    const tiled = rules.tileCosts !== undefined;
    const ground = toGround(map, tiled);
    const { bytes, width, height } = ground;
    const create = (out: number): number => gw.gw_grid_create(input.putBytes(bytes), width, height, 0, putRules(rules), 0, out);
    super("Grid", create, gw.gw_grid_destroy);
    this.width = width;
    this.height = height;
    this.#tiled = tiled;
    this.#profiles = [copyRules(rules)];
    this.#writeOwnCosts(ORIGIN, ground);
  }

  /** The memory that it holds. */
  get bytes(): number {
    return Number(gw.gw_grid_bytes(this.address)) + (this.#ownCosts?.byteLength ?? 0);
  }

  get profileCount(): number {
    return gw.gw_grid_profile_count(this.address);
  }

  /** Adds a kind of unit, and gives its number for the option `profile`. */
  addProfile(rules: Rules): number {
    checked(gw.gw_grid_add_profile(this.address, this.#putRules(rules), small));
    const profile = readSmall();
    this.#profiles.push(copyRules(rules));
    if (this.#ownCosts) this.#putCosts(profile, ORIGIN, this.#ownCosts, this.width);
    return profile;
  }

  /** A profile's rules, as they were given. */
  rules(profile = 0): Rules {
    const rules = this.#profiles[whole(profile, "profile")];
    if (!rules) throw new GridwaveError(abi.GW_ERROR_UNKNOWN_PROFILE);
    return copyRules(rules);
  }

  /** Replaces a profile's rules, and keeps its links. To change one, pass `{ ...grid.rules(), moves: 8 }`. */
  setRules(rules: Rules, profile = 0): void {
    checked(gw.gw_grid_set_rules(this.address, whole(profile, "profile"), this.#putRules(rules)));
    this.#profiles[profile] = copyRules(rules);
  }

  /** Replaces a profile's whole list of links. */
  setLinks(links: readonly Link[], profile = 0): void {
    const list = putEach(links, "links", abi.gw_link.BYTES, (address, link) => {
      checkKeys(link, LINK_KEYS);
      putPoint(address + abi.gw_link.from, link.from, "from");
      putPoint(address + abi.gw_link.to, link.to, "to");
      data().setUint32(address + abi.gw_link.extra_cost, whole(link.extraCost ?? 0, "extraCost"), true);
    });
    checked(gw.gw_grid_set_links(this.address, whole(profile, "profile"), list, links.length));
    this.#linked ||= links.length > 0;
  }

  /** Gives one cell a new cost, or a new tile. */
  set(at: Point, value: number): void {
    const values = [value];
    this.write(at, this.#tiled ? { tiles: values, width: 1 } : { costs: values, width: 1 });
  }

  /** Replaces the rectangle whose top left is `at`, in time that follows its area. */
  write(at: Point, map: GridMap): void {
    checkPoint(at, "at");
    const ground = toGround(map, this.#tiled);
    checked(gw.gw_grid_write(this.address, at.x, at.y, input.putBytes(ground.bytes), ground.width, ground.height, 0));
    this.#writeOwnCosts(at, ground);
  }

  /** On a map of tiles, gives cells costs of their own for one profile. 0 gives the tile's back. Walls stay walls. */
  writeCosts(at: Point, costs: Cells<"costs">, profile = 0): void {
    if (!this.#tiled) throw new TypeError("writeCosts is for a map of tiles; on a map of costs, use write");
    checkPoint(at, "at");
    const rectangle = flatten(costs, "costs");
    this.#putCosts(whole(profile, "profile"), at, toFloats(rectangle), rectangle.width);
  }

  /** Replaces the heights of a rectangle. They are 0 until written, and matter to rules such as `climbCost`. */
  writeHeights(at: Point, heights: Cells<"heights">): void {
    checkPoint(at, "at");
    const rectangle = flatten(heights, "heights");
    const floats = input.putFloats(toFloats(rectangle));
    checked(gw.gw_grid_write_heights(this.address, at.x, at.y, floats, rectangle.width, rectangle.height, 0));
  }

  /** Works toward faster searches, and tells whether nothing is left. Call it after edits, or in every frame. */
  prepare(budget = Infinity, profile = 0): boolean {
    return checked(gw.gw_grid_prepare(this.address, whole(profile, "profile"), workBudget(budget))) === abi.GW_OK;
  }

  /** A cheapest path, or null. */
  findPath(start: Point, goal: Point, options?: PathOptions): Path | null {
    checkPoint(start, "start");
    checkPoint(goal, "goal");
    const settings = putOptions(options, PATH_KEYS, this);
    const status =
      gw.gw_search(searcher, this.address, settings, start.x, start.y, goal.x, goal.y, output.address, room(), result);
    return readSearch(searcher, status, options?.check, this.#linked);
  }

  /** `findPath` for each pair. */
  findPaths(pairs: readonly Pair[], options?: PathOptions): (Path | null)[] {
    return eachPair(pairs, ({ start, goal }) => this.findPath(start, goal, options));
  }

  /** A cheapest path to whichever goal is cheapest to reach, in one search; or null. */
  findNearest(start: Point, goals: readonly Point[], options?: PathOptions): Path | null {
    checkPoint(start, "start");
    const [settings, list] = [putOptions(options, PATH_KEYS, this), putPoints(goals, "goals")];
    const status = gw.gw_search_nearest(
      searcher, this.address, settings, start.x, start.y, list, goals.length, output.address, room(), result);
    return readSearch(searcher, allowingNoGoals(status), options?.check, this.#linked);
  }

  /** Sets up `findPath` to be spread over frames. */
  beginPath(start: Point, goal: Point, options?: PathOptions): Search {
    checkPoint(start, "start");
    checkPoint(goal, "goal");
    const [grid, settings] = [this.address, putOptions(options, PATH_KEYS, this)];
    return new Search(this, options?.check, (own) => gw.gw_search_begin(own, grid, settings, start.x, start.y, goal.x, goal.y));
  }

  /** Sets up `findNearest` to be spread over frames. */
  beginNearest(start: Point, goals: readonly Point[], options?: PathOptions): Search {
    checkPoint(start, "start");
    const [grid, settings, list] = [this.address, putOptions(options, PATH_KEYS, this), putPoints(goals, "goals")];
    return new Search(this, options?.check, (own) =>
      gw.gw_search_begin_nearest(own, grid, settings, start.x, start.y, list, goals.length));
  }

  /** Each cell's way to its nearest goal, worked out now. A `Field` keeps that through edits. */
  flowField(goals: readonly Point[], options?: Options): FlowField {
    const [grid, settings, list] = [this.address, putOptions(options, OPTION_KEYS, this), putPoints(goals, "goals")];
    const cells = this.width * this.height;
    if (goals.length === 0) return leadingNowhere(cells);
    const costs = output.reserve(5 * cells);
    const directions = costs + 4 * cells;
    checked(gw.gw_flow_field(searcher, grid, settings, list, goals.length, costs, directions, cells));
    return { costs: new Float32Array(copyOut(costs, 4 * cells)), directions: new Uint8Array(copyOut(directions, cells)) };
  }

  /** The cells that can be reached within the option `maxCost`, cheapest first. There are none from a blocked start. */
  movementRange(start: Point, options?: Options): Reach[] {
    checkPoint(start, "start");
    const settings = putOptions(options, OPTION_KEYS, this);
    const count = listed(abi.gw_reach.BYTES, (range, capacity) =>
      gw.gw_movement_range(searcher, this.address, settings, start.x, start.y, range, capacity, small));
    return Array.from({ length: count }, (_, i) => {
      const address = output.address + i * abi.gw_reach.BYTES;
      const { x, y } = readPoint(address + abi.gw_reach.point);
      return { x, y, cost: data().getFloat64(address + abi.gw_reach.cost, true) };
    });
  }

  /** Whether any path joins two points. It searches only in a world with one-way steps or links. */
  connected(start: Point, goal: Point, profile = 0): boolean {
    const status = this.#between(gw.gw_grid_connected, start, goal, profile);
    return status === abi.GW_UNSURE ? this.findPath(start, goal, { profile, shape: "turns" }) !== null : status === abi.GW_OK;
  }

  /** Whether the unit can slide straight between two points. For what it can see, use `sees`. */
  lineOfSight(start: Point, goal: Point, profile = 0): boolean {
    return this.#between(gw.gw_grid_line_of_sight, start, goal, profile) === abi.GW_OK;
  }

  /** The number of the room or island that holds a point, or null if the point is blocked. */
  region(at: Point, profile = 0): number | null {
    checkPoint(at, "at");
    const status = gw.gw_grid_region(this.address, whole(profile, "profile"), at.x, at.y, small);
    return checked(status) === abi.GW_OK ? readSmall() : null;
  }

  /** Where a `Direction` leads from a point, walls aside; or null if it leads nowhere. */
  step(from: Point, direction: number, profile = 0): Point | null {
    checkPoint(from, "from");
    const status = gw.gw_grid_step(this.address, whole(profile, "profile"), from.x, from.y, whole(direction, "direction"), small);
    return checked(status) === abi.GW_OK ? readPoint(small) : null;
  }

  /** The cells that are seen from `eye`, walls and its own included, by y and then x. */
  fieldOfView(eye: Point, options?: ViewOptions): Point[] {
    checkPoint(eye, "eye");
    const settings = putOptions(options, VIEW_KEYS, this);
    const radius = number(options?.radius ?? Infinity, "radius");
    const count = listed(abi.gw_point.BYTES, (cells, capacity) =>
      gw.gw_field_of_view(searcher, this.address, settings, eye.x, eye.y, radius, cells, capacity, small));
    return readPoints(output.address, count);
  }

  /** Whether `target` is in the field of view from `eye`. */
  sees(eye: Point, target: Point, options?: GroundOptions): boolean {
    return this.blocker(eye, target, options) === null;
  }

  /** What hides `target`: the first opaque cell on the line, or the last one before a thin wall. Null if it is seen. */
  blocker(eye: Point, target: Point, options?: GroundOptions): Point | null {
    checkPoint(eye, "eye");
    checkPoint(target, "target");
    const status = gw.gw_grid_sees(this.address, putOptions(options, GROUND_KEYS, this), eye.x, eye.y, target.x, target.y, small);
    return checked(status) === abi.GW_OK ? null : readPoint(small);
  }

  #between(ask: typeof gw.gw_grid_connected, start: Point, goal: Point, profile: number): number {
    checkPoint(start, "start");
    checkPoint(goal, "goal");
    return checked(ask(this.address, whole(profile, "profile"), start.x, start.y, goal.x, goal.y));
  }

  #putRules(rules: Rules): number {
    checkKeys(rules, RULE_KEYS);
    if (this.#tiled && rules.tileCosts === undefined) throw new TypeError("this map holds tiles, so rules need tileCosts");
    if (!this.#tiled && rules.tileCosts !== undefined) throw new TypeError("this map holds costs, so rules take no tileCosts");
    return putRules(rules);
  }

  #putCosts(profile: number, at: Point, costs: Float32Array, width: number): void {
    checked(gw.gw_grid_write_costs(this.address, profile, at.x, at.y, input.putFloats(costs), width, costs.length / width, 0));
  }

  #writeOwnCosts(at: Point, { ownCosts, width, height }: Ground): void {
    if (!ownCosts && !this.#ownCosts) return;
    const costs = ownCosts ?? new Float32Array(width * height);
    this.#ownCosts ??= new Float32Array(this.width * this.height);
    for (let y = 0; y < height; y++) {
      this.#ownCosts.set(costs.subarray(y * width, (y + 1) * width), (at.y + y) * this.width + at.x);
    }
    for (const profile of this.#profiles.keys()) this.#putCosts(profile, at, costs, width);
  }
}

function leadingNowhere(cells: number): FlowField {
  return { costs: new Float32Array(cells).fill(Infinity), directions: new Uint8Array(cells).fill(abi.GW_NO_DIRECTION) };
}

export function checkGrid(grid: unknown): void {
  if (!(grid instanceof Grid)) refuse("grid", "a Grid", grid);
}

export function eachPair<Answer>(pairs: readonly Pair[], answer: (pair: Pair) => Answer): Answer[] {
  checkList(pairs, "pairs");
  return Array.from(pairs, (pair) => {
    checkObject(pair, "each of pairs", "{ start, goal }");
    return answer(pair);
  });
}
