"""Solve a maze picture: dark pixels are walls, and the way leads from the top row to the bottom row."""

import argparse
import ctypes
import sys
from ctypes import POINTER, c_char_p, c_double, c_int32, c_uint8, c_uint32

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

GW_OK = 0
GW_BUFFER_TOO_SMALL = 2
GW_MOVES_4 = 0

DARKEST_FLOOR = 128
# The cost of each grey level, 0 for a wall. With this table the pixels need no converting.
COSTS = (c_uint8 * 256)(*(level >= DARKEST_FLOOR for level in range(256)))


class Rules(ctypes.Structure):
    _fields_ = (
        ("size", c_uint32),
        ("moves", c_uint32),
        ("diagonal", c_uint32),
        ("agent_size", c_uint32),
        ("costs", POINTER(c_uint8)),
    )


class Result(ctypes.Structure):
    _fields_ = (("length", c_int32), ("goal", c_int32), ("end", c_int32 * 2), ("cost", c_double))


gridwave = ctypes.CDLL("libgridwave.so")
gridwave.gw_status_message.argtypes = (c_int32,)
gridwave.gw_status_message.restype = c_char_p
gridwave.gw_find_path.restype = c_int32
# An ndpointer hands over the array's own memory, and refuses an array of another type or layout.
gridwave.gw_find_path.argtypes = (
    np.ctypeslib.ndpointer(np.uint8, ndim=2, flags="C_CONTIGUOUS"),
    *[c_int32] * 3,  # width, height, stride
    POINTER(Rules),
    *[c_int32] * 4,  # start x and y, goal x and y
    np.ctypeslib.ndpointer(np.int32, ndim=2, flags=("C_CONTIGUOUS", "WRITEABLE")),
    c_int32,  # capacity
    POINTER(Result),
)


def find_path(pixels: NDArray[np.uint8], start: tuple[int, int], goal: tuple[int, int]) -> NDArray[np.int32]:
    """Return a shortest path as rows of (x, y), start first."""
    height, width = pixels.shape
    rules = Rules(size=ctypes.sizeof(Rules), moves=GW_MOVES_4, costs=COSTS)
    result = Result(length=65536)  # a first guess; a longer path reports its length for the second try
    status = GW_BUFFER_TOO_SMALL
    while status == GW_BUFFER_TOO_SMALL:
        path = np.empty((result.length, 2), np.int32)
        status = gridwave.gw_find_path(pixels, width, height, 0, rules, *start, *goal, path, len(path), result)
    if status != GW_OK:
        raise ValueError(gridwave.gw_status_message(status).decode())
    return path[: result.length]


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


def find_gap(row: NDArray[np.uint8], name: str, side: str) -> int:
    """Return the middle of the one gap in an outer wall."""
    floor = np.flatnonzero(row >= DARKEST_FLOOR)
    if len(floor) == 0:
        raise ValueError(f"no {name}: the {side} row has no light pixel")
    if len(floor) == len(row):
        raise ValueError(f"no {name}: the {side} row has no wall; crop any margin, and draw walls dark")
    if floor[-1] - floor[0] >= len(floor):
        raise ValueError(f"more than one {name}: the {side} row has gaps at x = {floor[0]} and x = {floor[-1]}")
    return int(floor[len(floor) // 2])


def write_solved(file: str, pixels: NDArray[np.uint8], path: NDArray[np.int32]) -> None:
    """Save the maze in black and white, with the path in red."""
    colours = (pixels >= DARKEST_FLOOR).view(np.uint8)
    colours[path[:, 1], path[:, 0]] = 2
    picture = Image.fromarray(colours)
    picture.putpalette([0, 0, 0, 255, 255, 255, 255, 0, 0])
    picture.save(file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maze", help="the picture to read")
    parser.add_argument("solved", help="the picture to write, such as solved.png")
    arguments = parser.parse_args()
    try:
        pixels = read_pixels(arguments.maze)
        start = (find_gap(pixels[0], "entrance", "top"), 0)
        goal = (find_gap(pixels[-1], "exit", "bottom"), len(pixels) - 1)
        path = find_path(pixels, start, goal)
        write_solved(arguments.solved, pixels, path)
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        sys.exit(f"error: {error}")
    print(f"{len(path) - 1} steps from {start} to {goal}")


if __name__ == "__main__":
    main()
