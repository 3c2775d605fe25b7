"""Arguments as callers give them: single values or ranges, and keys."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeVar, Union

from dicexl.dice.stream import fresh_key, key_bytes, range_key_bytes
from dicexl.errors import DiceError, NotationError
from dicexl.tables.cells import Rows
from dicexl.tables.values import read_text

Number = Union[int, float, Fraction, str]
DiceText = Union[str, int]
Key = Union[None, str, int, float, Sequence[Any]]
Range = Sequence[Any]
Value = Union[int, float, str]

_Read = TypeVar("_Read")


def read(name: str, reader: Callable[..., _Read], *values: Any) -> _Read:
    """Read one argument, and name it in the error if that fails."""
    try:
        return reader(*values)
    except NotationError:
        raise
    except DiceError as error:
        error.args = (f"{name}: {error}",)
        raise


def as_rows(value: Any) -> Rows:
    """A single value or a flat list counts as one column."""
    if not isinstance(value, (list, tuple)):
        return [[value]]
    return [row if isinstance(row, (list, tuple)) else [row] for row in value]


def flattened(value: Any) -> list[Any]:
    return [cell for row in as_rows(value) for cell in row]


def given_key(key: Any) -> bytes:
    """A key's bytes, which are empty if it is blank."""
    if isinstance(key, str):
        return key_bytes(key)
    return range_key_bytes([read("key", read_text, cell) for cell in flattened(key)])


def key_or_fresh(key: Key) -> bytes:
    return given_key(key) or fresh_key()
