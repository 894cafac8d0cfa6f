import { GW_IN_PROGRESS, GW_OK, gw_point } from "./abi.js";
import { whole, workBudget } from "./checks.js";
import { checkGrid, type Grid } from "./grid.js";
import { Handle } from "./handle.js";
import { checked, gw, output } from "./module.js";
import { GROUND_KEYS, type GroundOptions, putOptions } from "./options.js";
import { grewFor, NoPathError, readPath, result, room } from "./paths.js";
import { type Pair, type Point, putPairs, readPoints } from "./points.js";

/** Moves many units of one cell each, so that no two collide. A unit's `start` is where it stands now. */
export class Crowd extends Handle {
  readonly #grid: Grid;

  constructor(grid: Grid) {
    checkGrid(grid);
    super("Crowd", (out) => gw.gw_crowd_create(0, out), gw.gw_crowd_destroy);
    this.#grid = grid;
  }

  /** The memory that it holds. */
  get bytes(): number {
    return Number(gw.gw_crowd_bytes(this.address));
  }

  /** The unit that made the last `step`, `begin` or `advance` fail, as by standing on another; or null. */
  get unitAtFault(): number | null {
    const unit = gw.gw_crowd_unit_at_fault(this.address);
    return unit < 0 ? null : unit;
  }

  /** Each unit's point for the next tick. Units are known by their position in the array; all else may change. */
  step(units: readonly Pair[], options?: GroundOptions): Point[] {
    const [settings, list] = [putOptions(options, GROUND_KEYS, this.#grid), putPairs(units, "units")];
    const next = output.reserve(units.length * gw_point.BYTES);
    checked(gw.gw_crowd_step(this.address, this.#grid.address, settings, list, units.length, next));
    return readPoints(next, units.length);
  }

  /** Sets up a whole plan, in which each unit ends at a goal of its own. A blocked end throws a `NoPathError`. */
  begin(units: readonly Pair[], options?: GroundOptions): void {
    const [settings, list] = [putOptions(options, GROUND_KEYS, this.#grid), putPairs(units, "units")];
    const status = checked(gw.gw_crowd_begin(this.address, this.#grid.address, settings, list, units.length));
    if (status !== GW_IN_PROGRESS) throw new NoPathError(status);
  }

  /** Does about `budget` units of work on the plan. Once there is one, further calls improve it. */
  advance(budget: number): "planning" | "planned" | "impossible" {
    const status = checked(gw.gw_crowd_advance(this.address, this.#grid.address, workBudget(budget)));
    if (status === GW_IN_PROGRESS) return "planning";
    return status === GW_OK ? "planned" : "impossible";
  }

  /** A unit's point at each tick of the best plan so far, until it arrives for good; or null if there is no plan. */
  path(unit: number): Point[] | null {
    const read = (): number => gw.gw_crowd_path(this.address, whole(unit, "unit"), output.address, room(), result);
    const status = read();
    return readPath(grewFor(status) ? read() : status, false)?.points ?? null;
  }
}
