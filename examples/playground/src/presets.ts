import type { Point } from "gridwave";
import { CELLS, clamp, distance, HIGHEST, pointOf, type Scene, Tile, WIDTH } from "./scene.js";

type Ground = (point: Point) => number;

function scene(settings: Partial<Scene>, tile: Ground = () => Tile.grass, height: Ground = () => 0): Scene {
  const fill = (ground: Ground): Uint8Array => Uint8Array.from({ length: CELLS }, (_, cell) => ground(pointOf(cell)));
  return {
    mode: "path", tiling: "squares", shape: "smooth", start: { x: 8, y: 35 }, goal: { x: 103, y: 35 }, portals: [],
    tiles: fill(tile), heights: fill(height), ...settings,
  };
}

/** A number from 0 to 1 that looks random, and is always the same for one place. */
function noise(x: number, y: number): number {
  const mixed = Math.imul(x + 7, 374761393) + Math.imul(y + 3, 668265263);
  return (Math.imul(mixed ^ (mixed >>> 13), 1274126177) >>> 0) / 2 ** 32;
}

function valleyTile({ x, y }: Point): number {
  const fromKeep = Math.max(Math.abs(x - 96), Math.abs(y - 15));
  if (fromKeep === 10 || fromKeep === 9) return y > 22 && Math.abs(x - 99) < 3 ? Tile.road : Tile.wall;
  if (fromKeep === 4 && !(x === 92 && Math.abs(y - 15) < 2)) return Tile.wall;
  if (Math.abs(x - 24 - 3 * Math.sin(y / 6)) < 1.2 && y > 41) return Tile.wall;
  const highway = 40 + 8 * Math.sin((x - 36) / 11);
  if (Math.abs(y - highway) < 1.5 || (Math.abs(x - 99) < 1.5 && y > 24 && y < highway)) return Tile.road;
  return Math.abs(x - 58 - 7 * Math.sin(y / 9 + 2)) < 4.5 + 2 * Math.sin(y / 5) ? Tile.mud : Tile.grass;
}

function valleyHeight(point: Point): number {
  const hills = [[36, 12, 11], [14, 11, 7], [84, 58, 10], [101, 55, 6], [39, 60, 6], [73, 9, 5]] as const;
  const sum = hills.reduce((total, [x, y, size]) => total + size * Math.exp(-((distance(point, { x, y }) / size) ** 2)), 0);
  return clamp(Math.floor(sum * 1.2), 0, HIGHEST);
}

function roomTile({ x, y }: Point): number {
  const [column, row, across, down] = [Math.floor(x / 14), Math.floor(y / 14), x % 14, y % 14];
  const door = (along: number, luck: number): boolean => luck < 0.72 && Math.abs(along - 3 - luck * 11) < 1.6;
  if (across === 0 && x > 0) return door(down, noise(column, row)) ? Tile.grass : Tile.wall;
  if (down === 0 && y > 0) return door(across, noise(row + 41, column)) ? Tile.grass : Tile.wall;
  return Tile.grass;
}

function pillarTile({ x, y }: Point): number {
  const [column, row] = [Math.floor(x / 8), Math.floor(y / 8)];
  const centre = { x: column * 8 + 2 + Math.floor(4 * noise(column, row)), y: row * 8 + 2 + Math.floor(4 * noise(row, column + 9)) };
  const standing = noise(column + 20, row) < 0.55 && distance(centre, { x: 55, y: 34 }) > 8;
  return standing && distance({ x, y }, centre) < 1.5 ? Tile.wall : Tile.grass;
}

function islandTile(point: Point): number {
  const shore = Math.min(...[[22, 24], [56, 46], [90, 24]].map(([x = 0, y = 0]) => distance(point, { x, y })));
  if (shore > 17.4 && shore < 19.2) return Tile.wall;
  return shore < 17.4 && Math.sin(point.x / 2.9) + Math.sin(point.y / 2.6) > 0.75 ? Tile.mud : Tile.grass;
}

export const PRESETS = {
  Valley: () => scene({ start: { x: 8, y: 60 }, goal: { x: 96, y: 15 } }, valleyTile, valleyHeight),
  Portals: () => scene({
    tiling: "hexagons", shape: "cells", start: { x: 12, y: 15 }, goal: { x: 100, y: 14 },
    portals: [[{ x: 28, y: 36 }, { x: 44, y: 53 }], [{ x: 68, y: 52 }, { x: 84, y: 36 }]],
  }, islandTile),
  Rooms: () => scene({ mode: "field", start: { x: 6, y: 63 }, goal: { x: 77, y: 35 } }, roomTile),
  Door: () => scene({ mode: "crowd", start: { x: 8, y: 35 }, goal: { x: 98, y: 35 } },
    ({ x, y }) => (Math.abs(x - WIDTH / 2 - 1.5) < 1 && Math.abs(y - 34.5) > 4 ? Tile.wall : Tile.grass)),
  Pillars: () => scene({ mode: "sight", start: { x: 55, y: 34 }, goal: { x: 88, y: 22 } }, pillarTile),
  Empty: () => scene({}),
} satisfies Record<string, () => Scene>;
