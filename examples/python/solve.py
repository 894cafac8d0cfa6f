"""Solve a maze picture, in which dark pixels are walls."""

import argparse
import sys

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

import gridwave

DARKEST_FLOOR = 128


def read_pixels(file: str) -> NDArray[np.uint8]:
    """Return the grey levels of a picture as a viewer shows it: upright, on white."""
    with Image.open(file) as picture:
        ImageOps.exif_transpose(picture, in_place=True)
        if picture.mode.startswith("I;16"):  # convert() would clip these levels, not scale them
            return np.ascontiguousarray(np.asarray(picture) >> 8, dtype=np.uint8)
        if not picture.has_transparency_data:
            return np.asarray(picture.convert("L"))
        paper = Image.new("RGBA", picture.size, "white")
        return np.asarray(Image.alpha_composite(paper, picture.convert("RGBA")).convert("L"))


def find_gap(row: NDArray[np.bool_], name: str, side: str) -> int:
    """Return the middle of the one gap in an outer wall."""
    floor = np.flatnonzero(row)
    remedy = "or give the ends as X Y X Y"
    if len(floor) == 0:
        raise ValueError(f"no {name}: the {side} row has no light pixel; draw a gap, {remedy}")
    if len(floor) == len(row):
        raise ValueError(f"no {name}: the {side} row has no wall; crop any margin and draw walls dark, {remedy}")
    if floor[-1] - floor[0] >= len(floor):
        gaps = f"gaps at x = {floor[0]} and x = {floor[-1]}"
        raise ValueError(f"more than one {name}: the {side} row has {gaps}; leave one, {remedy}")
    return int(floor[len(floor) // 2])


def write_solved(file: str, floor: NDArray[np.bool_], path: gridwave.Path) -> None:
    """Save the maze in black and white, with the path in red."""
    colours = floor.astype(np.uint8)
    colours[tuple(path.points.T)] = 2
    picture = Image.fromarray(colours)
    picture.putpalette([0, 0, 0, 255, 255, 255, 255, 0, 0])
    picture.save(file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, usage="%(prog)s MAZE SOLVED [START_X START_Y GOAL_X GOAL_Y]")
    parser.add_argument("maze", help="the picture to read")
    parser.add_argument("solved", help="the picture to write, such as solved.png")
    parser.add_argument("ends", nargs="*", type=int, help="by default, the gaps in the top and bottom rows")
    arguments = parser.parse_args()
    if len(arguments.ends) not in (0, 4):
        parser.error("the ends are four numbers")
    try:
        floor = read_pixels(arguments.maze) >= DARKEST_FLOOR
        start_x, start_y, goal_x, goal_y = arguments.ends or (
            find_gap(floor[0], "entrance", "top"),
            0,
            find_gap(floor[-1], "exit", "bottom"),
            len(floor) - 1,
        )
        path = gridwave.find_path(floor, (start_y, start_x), (goal_y, goal_x), check=True)
        write_solved(arguments.solved, floor, path)
    except (OSError, ValueError, gridwave.NoPathError, Image.DecompressionBombError) as error:
        sys.exit(f"error: {error}")
    print(f"{len(path.points) - 1} steps from {start_x, start_y} to {goal_x, goal_y}")


if __name__ == "__main__":
    main()
