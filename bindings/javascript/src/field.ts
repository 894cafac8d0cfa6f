import { GW_OK, gw_point } from "./abi.js";
import { checkKeys, workBudget } from "./checks.js";
import { checkGrid, type FlowField, type Grid } from "./grid.js";
import { Handle } from "./handle.js";
import { checked, copyOut, gw, output } from "./module.js";
import { OPTION_KEYS, type Options, putOptions } from "./options.js";
import { grewFor, type Path, readPath, result, room } from "./paths.js";
import { checkPoint, type Point, putPoints, readPoints } from "./points.js";

const CHECK_KEY = new Set(["check"]);

/** A flow field that is kept. It notices edits of its grid, and mends only what an answer needs. */
export class Field extends Handle {
  readonly #grid: Grid;

  constructor(grid: Grid, goals: readonly Point[], options?: Options) {
    checkGrid(grid);
    super("Field", (out) => gw.gw_field_create(0, out), gw.gw_field_destroy);
    this.#grid = grid;
    this.aim(goals, options);
  }

  /** The memory that it holds. */
  get bytes(): number {
    return Number(gw.gw_field_bytes(this.address));
  }

  /** Replaces the goals and the options, and keeps the work that still holds. */
  aim(goals: readonly Point[], options?: Options): void {
    const settings = putOptions(options, OPTION_KEYS, this.#grid);
    const [field, grid, list] = [this.address, this.#grid.address, putPoints(goals, "goals")];
    checked(gw.gw_field_aim(field, grid, settings, list, goals.length));
  }

  /** Works toward the whole field, and tells whether nothing is left. Later questions are then only look-ups. */
  update(budget = Infinity): boolean {
    return checked(gw.gw_field_update(this.address, this.#grid.address, workBudget(budget))) === GW_OK;
  }

  /** The cost and the first step from each point. */
  ask(points: readonly Point[]): FlowField {
    const [list, count] = [putPoints(points, "points"), points.length];
    const costs = output.reserve(5 * count);
    const directions = costs + 4 * count;
    checked(gw.gw_field_ask(this.address, this.#grid.address, list, count, costs, directions, 0));
    return { costs: new Float32Array(copyOut(costs, 4 * count)), directions: new Uint8Array(copyOut(directions, count)) };
  }

  /** For units that glide: from each point, one further along to head straight for. Ask again in each new cell. */
  waypoints(points: readonly Point[]): Point[] {
    const list = putPoints(points, "points");
    const waypoints = output.reserve(points.length * gw_point.BYTES);
    checked(gw.gw_field_ask(this.address, this.#grid.address, list, points.length, 0, 0, waypoints));
    return readPoints(waypoints, points.length);
  }

  /** The path that the directions give from a point, or null. A field does not list the links that it takes. */
  path(start: Point, options: { check?: boolean } = {}): Omit<Path, "links"> | null {
    checkPoint(start, "start");
    checkKeys(options, CHECK_KEY);
    const follow = (): number =>
      gw.gw_field_path(this.address, this.#grid.address, start.x, start.y, output.address, room(), result);
    const status = follow();
    const path = readPath(grewFor(status) ? follow() : status, options.check);
    return path && { points: path.points, cost: path.cost, goal: path.goal, partial: path.partial };
  }

  /** The whole field. `goals` has the goal that each cell's directions end at, or -1. */
  read(): FlowField & { goals: Int32Array } {
    const cells = this.#grid.width * this.#grid.height;
    const costs = output.reserve(9 * cells);
    const [goals, directions] = [costs + 4 * cells, costs + 8 * cells];
    checked(gw.gw_field_read(this.address, this.#grid.address, costs, directions, goals, cells));
    return {
      costs: new Float32Array(copyOut(costs, 4 * cells)),
      directions: new Uint8Array(copyOut(directions, cells)),
      goals: new Int32Array(copyOut(goals, 4 * cells)),
    };
  }
}
