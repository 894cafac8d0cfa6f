"""A flow field that is kept, and follows the edits of its grid."""

from __future__ import annotations

import math
from typing import Literal, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _forks, _native, _options, _scale
from ._arrays import PointLike, Points, as_budget, as_points
from ._enums import OK
from ._goals import Goals, GoalsLike
from ._grid import Grid, checked_grid
from ._options import Options
from ._results import POINT, FlowField, Path, as_path


class Field:
    """Every cell's way to its nearest goal, always exact for the grid as it stands.

    It does only the work that an answer needs, keeps that work, and after an edit mends what has changed.
    """

    def __init__(self, grid: Grid, goals: GoalsLike, **options: Unpack[Options]) -> None:
        """The arguments after the grid are those of `aim`."""
        self._grid = checked_grid(grid, "a field")
        self._handle = _native.create_field()
        self._lock = _forks.new_lock()
        self.aim(goals, **options)

    def aim(self, goals: GoalsLike, **options: Unpack[Options]) -> None:
        """Replace the goals and all options, and keep the work that still holds.

        It takes what Grid.flow_field does, and a `shape` for find_path. It copies the arrays.
        """
        listed = Goals(goals, self._grid.shape, options)
        _options.prepare(self._grid.shape, options)
        if options.get("overlay") is not None:
            options["overlay"] = np.array(options["overlay"])
        with self._lock:
            self._aim(listed, options)

    def update(self, budget: int) -> bool:
        """Do about `budget` units of work toward the whole field, and tell whether questions are now only look-ups."""
        with self._lock:
            return _native.update_field(self._handle, self._map(), as_budget(budget)) == OK

    def ask(self, points: Points) -> FlowField:
        """The cost and the direction of each of a list of points, such as an (n, 2) array."""
        records = as_points(points, "points")
        with self._lock:
            return self._unscaled((len(records),), *_native.ask_field(self._handle, self._map(), records))

    def waypoints(self, points: Points) -> NDArray[np.int32]:
        """For each of a list of points, one further along that a unit can glide straight to, as an (n, 2) array.

        Ask again in each new cell. With no shortcut it is the next step, and with no direction the point itself.
        """
        records = as_points(points, "points")
        with self._lock:
            return np.frombuffer(_native.field_waypoints(self._handle, self._map(), records), POINT)

    @overload
    def find_path(self, start: PointLike, *, check: Literal[True]) -> Path: ...
    @overload
    def find_path(self, start: PointLike, *, check: bool = False) -> Path | None: ...
    def find_path(self, start: PointLike, *, check: bool = False) -> Path | None:
        """Follow the directions from a point. It returns as Grid.find_nearest does."""
        with self._lock:
            answer = _native.field_path(self._handle, self._map(), start)
            return as_path(self._goals.renumber(answer), check, self._held.scale)

    def read(self) -> FlowField:
        """The cost and the direction of every cell."""
        shape = self._grid.shape
        with self._lock:
            return self._unscaled(shape, *_native.read_field(self._handle, self._map(), math.prod(shape)))

    def read_goals(self) -> NDArray[np.int32]:
        """For every cell, which of the goals its directions end at, or -1."""
        shape = self._grid.shape
        with self._lock:
            numbers = _native.read_field_goals(self._handle, self._map(), math.prod(shape))
            return self._goals.renumber_all(np.ndarray(shape, np.int32, numbers))

    @property
    def nbytes(self) -> int:
        """The memory that the library holds for this field."""
        return _native.bytes_held(self._handle)

    def _aim(self, goals: Goals, options: Options) -> None:
        source = self._grid._held
        scaled = options.copy()
        held = self._grid._ready_for(scaled, None)
        _native.aim_field(self._handle, held.handle, scaled, goals.records)
        self._goals, self._options, self._source, self._held = goals, options, source, held

    def _map(self) -> _native.Handle:
        """The library notices an edit by itself, unless this is aimed on a copy or the scale has changed."""
        now = self._grid._held
        if self._held is self._source and now.scale == self._held.scale:
            self._held = self._source = now
        elif now is not self._source:
            self._aim(self._goals, self._options)
        return self._held.handle

    def _unscaled(self, shape: tuple[int, ...], costs: bytearray, directions: bytearray) -> FlowField:
        unscaled = _scale.unscaled_field(np.ndarray(shape, np.float32, costs), self._held.scale)
        return FlowField(unscaled, np.ndarray(shape, np.uint8, directions))
