"""The caller's arrays, checked and put into the library's layouts. No value is ever rounded or wrapped."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import MAP_SIZE, error_for

PointLike: TypeAlias = Sequence[int | np.integer[Any]] | NDArray[np.integer[Any]]
Points: TypeAlias = Iterable[PointLike] | NDArray[np.integer[Any]]
Values: TypeAlias = NDArray[np.uint8] | NDArray[np.uint16]

MAX_SIDE = 32768
MAX_VALUE = 65535
_MAX_INT32 = 2**31 - 1
_BYTE = np.dtype(np.uint8)


def as_array(values: ArrayLike) -> NDArray[Any]:
    """A masked cell becomes 0."""
    if type(values) is np.ndarray:
        return values
    return np.asarray(np.ma.filled(values, 0) if hasattr(values, "mask") else values)


def as_map(costs: ArrayLike) -> Values:
    array = as_array(costs)
    if array.ndim != 2:
        raise ValueError(f"the map must be a 2D array, not one of shape {array.shape}")
    if not (0 < array.shape[0] <= MAX_SIDE and 0 < array.shape[1] <= MAX_SIDE):
        raise error_for(MAP_SIZE)
    return as_values(array)


def as_values(array: NDArray[Any]) -> Values:
    """The same numbers in the narrowest type that holds them, with infinity as 0. Bytes are not copied."""
    if array.dtype == _BYTE:
        return array
    kind = array.dtype.kind
    if kind == "b":
        return array.view(np.uint8)
    if kind not in "iuf":
        raise TypeError(f"costs must be integers, booleans or whole floats, not {array.dtype}")
    lowest = array.min(initial=0)
    if not lowest >= 0:
        raise ValueError(f"a cost of {lowest} has no meaning: mark walls with 0, as in np.where(costs > 0, costs, 0)")
    highest = array.max(initial=0)
    if highest == np.inf:
        return as_values(np.where(array == np.inf, 0, array))
    if int(highest) > MAX_VALUE:
        raise ValueError(f"a cost of {highest} is above {MAX_VALUE}: scale the costs down, or mark walls with 0")
    if array.itemsize == 1:
        return array.view(np.uint8)
    values = array.astype(np.uint8, order="C") if highest < 256 else array.astype(np.uint16)
    if kind == "f" and not np.array_equal(values, array):
        raise ValueError(
            f"a cost of {array[values != array].flat[0]} is not a whole number: scale and round the costs, "
            "as in np.ceil(costs * 10), and divide the path's cost by the same factor"
        )
    return values


def with_contiguous_rows(cells: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The array itself if the library can read it in place, as it can a window of a larger one."""
    row_stride, column_stride = cells.strides
    if column_stride == 1 and cells.shape[1] <= row_stride <= _MAX_INT32:
        return cells
    return np.ascontiguousarray(cells)


def as_records(rows: Any, width: int, expected: str) -> NDArray[np.int32]:
    """Rows of integers. One that is too large becomes the largest that fits, which the library then refuses."""
    array = rows if isinstance(rows, np.ndarray) else np.array(list(rows))
    if array.shape == (0,):
        return np.empty((0, width), np.int32)
    if array.dtype.kind not in "iu" or array.ndim != 2 or array.shape[1] != width:
        raise TypeError(f"expected {expected}, not {array.dtype} values of shape {array.shape}")
    narrow = array.astype(np.int32)
    narrow[narrow != array] = _MAX_INT32
    return narrow


def as_goals(goals: Points) -> NDArray[np.int32]:
    """Rows of (x, y)."""
    return as_records(goals, 2, "a list of goals, each two integers (row, column)")[:, ::-1].copy()


def as_links(links: Iterable[Any]) -> NDArray[np.int32]:
    """Rows of gw_link."""
    expected = "links of the form (start, end) or (start, end, extra_cost), in integers"
    try:
        rows = [(x, y, to_x, to_y, *(extra or [0])) for (y, x), (to_y, to_x), *extra in links]
    except (TypeError, ValueError) as error:
        raise TypeError(f"expected {expected}") from error
    return as_records(rows, 5, expected)
