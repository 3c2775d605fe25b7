"""Read each table once, though thousands of formulas point at it."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import chain
from typing import Any, TypeVar

from dicexl.tables.cells import Rows

_Read = TypeVar("_Read")


def read_once(reader: Callable[..., _Read], table: Rows, *more: Hashable) -> _Read:
    cells = tuple(map(tuple, table))
    # A date equals its number, and TRUE equals 1.
    types = tuple(map(type, chain.from_iterable(cells)))
    if not all(kind.__hash__ for kind in set(types)):
        return reader(table, *more)
    read: _Read = _cached(reader, cells, types, more)
    return read


@lru_cache(maxsize=64)
def _cached(reader: Callable[..., Any], table: Rows, _: object, more: tuple[Hashable, ...]) -> Any:
    return reader(table, *more)
