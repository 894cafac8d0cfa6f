"""Threads, interruptions, and objects that outlive each other."""

import signal
import sys
import threading
import time
import tracemalloc
import unittest
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any
from unittest import mock

import numpy as np

import gridwave as gw
from gridwave import _native


def rough_ground(side: int) -> gw.Grid:
    return gw.Grid(np.random.default_rng(1).random((side, side)) > 0.25, moves=gw.Moves.EIGHT)


class Threads(unittest.TestCase):
    def test_searches_see_each_edit_whole_or_not_at_all(self) -> None:
        grid = gw.Grid(np.ones((64, 64), np.uint8))

        def edit_and_search(turn: int) -> float:
            grid[:] = 1 + turn % 2
            path = grid.find_path((0, 0), (63, 63))
            assert path is not None and grid.nbytes > 0
            return path.cost

        with ThreadPoolExecutor(4) as pool:
            self.assertLessEqual(set(pool.map(edit_and_search, range(1000))), {126, 252})

    def test_threads_share_a_sliced_search(self) -> None:
        grid = gw.Grid(np.random.default_rng(1).integers(1, 9, (64, 64)))
        search = grid.begin_path((0, 0), (63, 63))
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(search.advance, [3] * 500))
        self.assertEqual(repr(search.result()), repr(grid.find_path((0, 0), (63, 63))))

    def test_the_gil_is_released(self) -> None:
        # With this interval, a thread that wants the GIL gets it only when its holder gives it up.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        costs = np.ones((256, 256), np.uint8)
        grid = gw.Grid(costs)
        for search in grid.find_path, partial(gw.find_path, costs):
            go = threading.Event()
            other = threading.Thread(target=go.wait)
            other.start()
            go.set()
            self.assertTrue(any(search((0, 0), (255, 255)) and not other.is_alive() for _ in range(1_000_000)))


class Building(unittest.TestCase):
    def test_progress_rises_from_0_to_1(self) -> None:
        fractions: list[float] = []
        gw.Index(rough_ground(64), progress=fractions.append)
        self.assertEqual((fractions[0], fractions[-1], fractions), (0, 1, sorted(fractions)))

    def test_ctrl_c_stops_a_build(self) -> None:
        # A job that a shell starts in the background inherits an ignored SIGINT.
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        build_index = _native.build_index
        errors = []

        def build_after_ctrl_c(*arguments: Any) -> None:
            """Holds the build back until it has been told to stop, so that it cannot finish first."""
            signal.raise_signal(signal.SIGINT)
            monitor = arguments[-1]
            while not any(monitor):
                time.sleep(0.001)
            try:
                build_index(*arguments)
            except gw.Error as error:
                errors.append(str(error))

        with mock.patch.object(_native, "build_index", build_after_ctrl_c):
            self.assertRaises(KeyboardInterrupt, gw.Index, rough_ground(64))
        # If the signal came while the thread was starting, nothing has waited for it yet.
        for thread in set(threading.enumerate()) - {threading.current_thread()}:
            thread.join()
        self.assertRegex("".join(errors), "cancel")

    def test_progress_may_edit_the_grid(self) -> None:
        grid = rough_ground(128)
        gw.Index(grid, progress=lambda _: grid.__setitem__((0, 0), 0))
        self.assertEqual(grid[0, 0], 0)

    def test_bad_bytes(self) -> None:
        saved = gw.Index(rough_ground(16)).to_bytes()
        self.assertEqual(gw.Index.from_bytes(bytearray(saved)).shape, (16, 16))
        for data in b"", b"not an index at all", saved[:-1], saved[:-1] + bytes([saved[-1] ^ 1]):
            self.assertRaisesRegex(gw.Error, "index", gw.Index.from_bytes, data)
        self.assertRaisesRegex(TypeError, "Grid", gw.Index, np.ones((2, 2)))


class Memory(unittest.TestCase):
    def test_a_search_outlives_its_grid(self) -> None:
        search = gw.Grid(np.ones((9, 9))).begin_path((0, 0), (8, 8))
        self.assertIn("17 points from (0, 0) to (8, 8), cost 16", repr(search.result()))

    def test_reserve(self) -> None:
        grid = rough_ground(64)
        before = grid.nbytes
        grid.reserve()
        self.assertGreater(grid.nbytes, before)

    def test_answers_and_refusals_leak_nothing(self) -> None:
        costs = np.ones((8, 8), np.uint8)
        grid = gw.Grid(costs)
        grid.set_links([((0, 0), (7, 7))])

        def work() -> None:
            gw.find_path(costs, (0, 0), (7, 7))
            grid.find_nearest((0, 0), [(7, 7)], overlay=costs)
            grid.flow_field([(7, 7)], overlay=costs)
            grid.movement_range((0, 0), overlay=costs)
            grid.begin_path((0, 0), (7, 7), overlay=costs).result()
            self.assertRaises(TypeError, grid.find_path, (0, 0), None, overlay=costs)
            self.assertRaises(TypeError, gw.find_path, costs, (0, 0), None)
            self.assertRaises(gw.Error, grid.flow_field, [(8, 8)], overlay=costs)

        work()
        references = sys.getrefcount(costs)
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        for _ in range(500):
            work()
        self.assertLess(tracemalloc.get_traced_memory()[0], 20_000)
        self.assertEqual(sys.getrefcount(costs), references)
