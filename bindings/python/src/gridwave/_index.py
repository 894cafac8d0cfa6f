"""A map that never changes, built for the fastest queries."""

from __future__ import annotations

import struct
import threading
import zlib
from array import array
from collections.abc import Callable
from typing import Any, Self

from . import _native
from ._encoding import Held
from ._enums import Contents, Effort
from ._errors import error_for
from ._grid import Grid
from ._map import Map

_SECONDS_BETWEEN_REPORTS = 0.05
# The two numbers that a build shares with the thread that watches it.
_FRACTION = 0
_CANCELLED = 1
# A saved index whose scale is not 1 starts with this mark, the scale and its CRC-32. The library's bytes follow.
_SCALED = b"GWSCALE1"
_HEADER = struct.Struct("<8s8sI")
_SCALE = struct.Struct("<d")
_DAMAGED = -30  # GW_ERROR_INDEX_DAMAGED


class Index(Map):
    """A snapshot of one profile of a grid, built for the fastest queries. They take no profile and no overlay."""

    def __init__(
        self,
        grid: Grid,
        *,
        profile: int = 0,
        effort: Effort = Effort.FULL,
        progress: Callable[[float], object] | None = None,
    ) -> None:
        """Build an index, which does not need the grid afterwards. Edits of the grid wait until it is built.

        `progress` is called on this thread with a fraction that rises from 0 to 1. Ctrl-C stops the build, and so does
        any exception from `progress`.
        """
        if not isinstance(grid, Grid):
            raise TypeError(f"an index is built from a Grid, as in Index(Grid(costs)), not from {type(grid).__name__}")
        source, scale = grid._held
        handle = _build(source, profile, Effort(effort), progress or (lambda _: None))
        super().__init__(Held(handle, scale), grid.shape, grid._may_have_links)

    @property
    def contents(self) -> Contents:
        """What it holds besides its map. A build keeps only what fits its budget and makes queries faster."""
        return Contents(_native.index_contents(self._held.handle))

    def to_bytes(self) -> bytes:
        """The index in a form that this and every later release can load, on any CPU.

        Every language reads it, unless the map has costs below 0.5 or above 65,535. Then only Python does.
        """
        stored = _native.save_index(self._held.handle)
        if self._held.scale == 1:
            return stored
        scale = _SCALE.pack(self._held.scale)
        return _HEADER.pack(_SCALED, scale, zlib.crc32(scale)) + stored

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview) -> Self:
        """Load what `to_bytes` gave. Anything else raises Error."""
        index = cls.__new__(cls)
        stored = data if isinstance(data, bytes) else memoryview(data).tobytes()
        scale = 1.0
        if stored.startswith(_SCALED) and len(stored) >= _HEADER.size:
            _, packed_scale, checksum = _HEADER.unpack_from(stored)
            (scale,) = _SCALE.unpack(packed_scale)
            if zlib.crc32(packed_scale) != checksum or not scale > 0:
                raise error_for(_DAMAGED)
            stored = stored[_HEADER.size :]
        handle = _native.load_index(stored)
        Map.__init__(index, Held(handle, scale), _native.index_shape(handle), may_have_links=True)
        return index

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_bytes, (self.to_bytes(),)


def _build(grid: _native.Handle, profile: int, effort: Effort, progress: Callable[[float], object]) -> _native.Handle:
    """Build on another thread, so that this one stays in Python, where signals are handled."""
    monitor = array("d", [0, 0])
    outcomes: list[_native.Handle | Exception] = []
    finished = threading.Event()

    def build() -> None:
        try:
            outcomes.append(_native.build_index(grid, profile, effort, monitor))
        except Exception as error:
            outcomes.append(error)
        finally:
            finished.set()

    progress(0.0)
    try:
        try:
            threading.Thread(target=build).start()
        except RuntimeError:  # CPython 3.12.0 to 3.12.2 start no thread once the main script has ended
            build()
        while not finished.wait(_SECONDS_BETWEEN_REPORTS):
            progress(monitor[_FRACTION])
    finally:
        monitor[_CANCELLED] = 1
    outcome = outcomes.pop()
    if isinstance(outcome, Exception):
        raise outcome
    progress(1.0)
    return outcome
