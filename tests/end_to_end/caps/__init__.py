"""Inputs at and past the caps of docs/caps.md.

limits_test.py checks what tfconfig says of each, and tests/benchmarks/scale.py measures them.
Each module here lists its own, as PAST and GROWING.
"""

import dataclasses
import importlib
import pkgutil
from typing import Any, Callable, Mapping

Files = Mapping[str, str | bytes]


@dataclasses.dataclass
class Past:
    """A workspace that passes one cap."""

    name: str
    files: Callable[[], Files]
    arguments: list[str]
    exit_code: int
    message: str  # A regular expression for the output: the place, and the cap.


@dataclasses.dataclass
class Growing:
    """A sound workspace of any size, on which the command exits with 0 and names no cap."""

    name: str
    files: Callable[[int], Files]
    arguments: list[str]
    usual_size: int
    power: int = 1  # Of the size, that time goes with. docs/caps.md explains each that is not 1.


def collect(name: str) -> list[Any]:
    modules = [importlib.import_module(f"{__name__}.{module.name}")
               for module in pkgutil.iter_modules(__path__)]
    return [case for module in modules for case in getattr(module, name)]
