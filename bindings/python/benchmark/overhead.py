"""Times what Python adds to a warm query, against gw_search_batch of the shared library that the argument names."""

import sys
import timeit
from ctypes import CDLL, byref, c_void_p

import numpy as np

import gridwave

SIDE = 512
QUERIES = 2000
ROUNDS = 41
ANSWER_SIZE = 32  # sizeof(gw_answer)


def main() -> None:
    library = CDLL(sys.argv[1])
    zeros = np.zeros((SIDE, SIDE), np.uint8)
    c_grid = c_void_p()
    searcher = c_void_p()
    assert library.gw_grid_create(zeros.ctypes, SIDE, SIDE, 0, None, None, byref(c_grid)) == 0
    assert library.gw_searcher_create(None, byref(searcher)) == 0
    grid = gridwave.Grid(zeros == 0)

    print("| points | in C | Python adds | with a keyword argument |\n| ---: | ---: | ---: | ---: |")
    for steps in 5, 50, 250:
        length = 2 * steps + 1
        # Small batches keep C's output in the cache, as Python's is.
        batch = 20
        pairs = np.tile(np.array([0, 0, steps, steps], np.int32), batch)
        points = np.empty((batch * length, 2), np.int32)
        answers = np.empty(batch * ANSWER_SIZE, np.uint8)
        arguments = searcher, c_grid, None, *(c_void_p(pairs.ctypes.data), batch), c_void_p(points.ctypes.data)
        arguments += len(points), c_void_p(answers.ctypes.data)
        assert library.gw_search_batch(*arguments) == 0
        names = {"search": library.gw_search_batch, "arguments": arguments, "grid": grid, "goal": (steps, steps)}
        timers = [
            (timeit.Timer("search(*arguments)", globals=names), QUERIES // batch),
            (timeit.Timer("grid.find_path((0, 0), goal)", globals=names), QUERIES),
            (timeit.Timer("grid.find_path((0, 0), goal, profile=0)", globals=names), QUERIES),
        ]
        rounds = [[timer.timeit(calls) * 1e6 / QUERIES for timer, calls in timers] for _ in range(ROUNDS)]
        in_c, plain, with_option = np.median(rounds, axis=0)
        print(f"| {length} | {in_c:.2f} | {plain - in_c:.2f} | {with_option - in_c:.2f} |")


if __name__ == "__main__":
    main()
