"""Holds the package to the public names of each release, which are listed in released/."""

import inspect
import os
import unittest
from collections.abc import Callable, Iterator
from enum import Enum
from pathlib import Path

import gridwave

SPECIAL_METHODS = ("__array__", "__getitem__", "__setitem__")
# A caller only receives these, so how they are made is free to change.
ANSWERS = (gridwave.Path, gridwave.Search)


def function_lines(name: str, function: Callable[..., object]) -> Iterator[str]:
    """The required parameters share a line and each other has its own, so only optional ones can be added."""
    required = []
    for parameter in inspect.signature(function).parameters.values():
        text = str(parameter.replace(annotation=parameter.empty))
        if parameter.kind in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD) or "=" in text:
            yield f"{name}(..., {text})"
        elif text != "self":
            required.append(text)
    yield f"{name}({', '.join(required)})"


def class_lines(name: str, kind: type) -> Iterator[str]:
    yield from (f"{name} extends {base.__name__}" for base in kind.__bases__ if "._" not in base.__module__)
    yield from (f"{name}.{key}" for key in inspect.get_annotations(kind) if not key.startswith("_"))
    if issubclass(kind, Enum):
        yield from (f"{name}.{key} = {member.value}" for key, member in kind.__members__.items())
    if issubclass(kind, tuple):
        yield f"{name} unpacks as {', '.join(inspect.get_annotations(kind))}"
    for owner in (base for base in kind.__mro__ if base.__module__.startswith("gridwave")):
        for key, member in vars(owner).items():
            if key == "__init__" and owner is kind and kind not in ANSWERS:
                yield from function_lines(name, member)
            elif (key.startswith("_") and key not in SPECIAL_METHODS) or isinstance(member, Enum):
                continue
            elif callable(getattr(kind, key)):
                yield from function_lines(f"{name}.{key}", getattr(kind, key))
            else:
                yield f"{name}.{key}"


def surface() -> Iterator[str]:
    for name in gridwave.__all__:
        value = getattr(gridwave, name)
        if isinstance(value, type):
            yield from class_lines(name, value)
        elif callable(value):
            yield from function_lines(name, value)
        else:
            yield f"{name} = {value!r}"


class Surface(unittest.TestCase):
    def test_released_names_are_kept(self) -> None:
        present = sorted(set(surface()))
        if file := os.environ.get("GRIDWAVE_FREEZE"):
            Path(file).write_text("\n".join(present) + "\n")
        lists = Path(__file__).parent.glob("released/*.txt")
        released = [line for file in lists for line in file.read_text().splitlines()]
        self.assertTrue(released)
        self.assertEqual([line for line in released if line not in present], [])
