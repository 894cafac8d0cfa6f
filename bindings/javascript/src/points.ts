import { gw_pair, gw_point } from "./abi.js";
import { checkList, checkObject, whole } from "./checks.js";
import { data, input, integers } from "./module.js";

/** A cell: x is its column and y its row, from the top left. For a large unit, the top-left cell under it. */
export interface Point {
  x: number;
  y: number;
}

/** One question of a batch, or a unit of a crowd. */
export interface Pair {
  start: Point;
  goal: Point;
}

/** Checks that a point is made of 32-bit integers. The library checks that it is on the map. */
export function checkPoint(point: Point, name: string): void {
  checkObject(point, name, "a point { x, y }");
  if (typeof point.x === "number" && typeof point.y === "number") {
    if ((point.x | 0) === point.x && (point.y | 0) === point.y) return;
  }
  whole(point.x, `${name}.x`);
  whole(point.y, `${name}.y`);
}

export function putPoint(address: number, point: Point, name: string): void {
  checkPoint(point, name);
  data().setInt32(address + gw_point.x, point.x, true);
  data().setInt32(address + gw_point.y, point.y, true);
}

/** Writes an array of structs as the call's input. */
export function putEach<Item>(
  items: readonly Item[], name: string, size: number, put: (address: number, item: Item) => void,
): number {
  checkList(items, name);
  let address = input.reserve(items.length * size);
  for (const item of items) {
    put(address, item);
    address += size;
  }
  return input.address;
}

export function putPoints(points: readonly Point[], name: string): number {
  const each = `each of ${name}`;
  return putEach(points, name, gw_point.BYTES, (address, point) => { putPoint(address, point, each); });
}

export function putPairs(pairs: readonly Pair[], name: string): number {
  const each = `each of ${name}`;
  return putEach(pairs, name, gw_pair.BYTES, (address, pair) => {
    checkObject(pair, each, "{ start, goal }");
    putPoint(address + gw_pair.start, pair.start, "start");
    putPoint(address + gw_pair.goal, pair.goal, "goal");
  });
}

export function readPoint(address: number): Point {
  const view = data();
  return { x: view.getInt32(address + gw_point.x, true), y: view.getInt32(address + gw_point.y, true) };
}

/** This is most of what the package adds to a long path, and a typed array is quicker to read than a DataView. */
export function readPoints(address: number, count: number): Point[] {
  const view = integers();
  const points = new Array<Point>(count);
  for (let i = 0, at = address >>> 2; i < count; i++, at += 2) points[i] = { x: view[at] ?? 0, y: view[at + 1] ?? 0 };
  return points;
}
