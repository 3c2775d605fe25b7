"""Make the engine join and compare numbers at 15 digits, as spreadsheets do, rather than at 17."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from dicexl.formulas.recipe import AS_TEXT, COMPARABLE

_COMPARISONS = ("=", "<>", "<", ">", "<=", ">=")


class Piece(NamedTuple):
    """A part of a formula, translated for the engine."""

    code: str
    # Whether it is surely many values, and whether it holds a call of ours.
    many: bool = False
    rolls: bool = False
    # Whether only working it out shows if it is one value or many, as with INDEX and OFFSET.
    may_be_many: bool = False
    # Its index in the recipe's references, if it is a reference and no more.
    slot: int | None = None
    is_text: bool = False


def call(name: str, pieces: list[Piece]) -> str:
    return f"{name}({','.join(piece.code for piece in pieces)})"


def corrected(callback: str, piece: Piece) -> Piece:
    return piece._replace(code=f"{callback}({piece.code})", slot=None) if piece.code else piece


def as_text(piece: Piece) -> str:
    return piece.code if piece.is_text or piece.code.isdigit() else f"{AS_TEXT}({piece.code})"


def joined(items: list[Piece | str], orderable: Callable[[Piece], Piece]) -> Piece:
    """Operands and the operators between them. Comparisons bind most loosely, and then &."""
    sides, signs = _split(items, _COMPARISONS)
    pieces = [_concatenated(side) for side in sides]
    if not signs:
        return pieces[0]
    if set(signs) - {"=", "<>"} and not any(piece.code.isdigit() for piece in pieces):
        pieces = [orderable(piece) for piece in pieces]
    codes = [p.code if p.code.isdigit() else f"{COMPARABLE}({p.code})" for p in pieces]
    return Piece("".join(code + sign for code, sign in zip(codes, [*signs, ""], strict=True)))


def _concatenated(items: list[Piece | str]) -> Piece:
    parts = [_plain(part) for part in _split(items, ("&",))[0]]
    return parts[0] if len(parts) == 1 else Piece("&".join(map(as_text, parts)), is_text=True)


def _plain(items: list[Piece | str]) -> Piece:
    if len(items) == 1 and isinstance(items[0], Piece):
        return items[0]
    # A missing operand must stay a mistake, which it wouldn't as the empty argument of a callback.
    return Piece("".join(item if isinstance(item, str) else item.code for item in items) or "*")


def _split(items: list[Piece | str], operators: Collection[str]) -> tuple[list[list[Piece | str]], list[str]]:
    parts: list[list[Piece | str]] = [[]]
    found = []
    for item in items:
        if isinstance(item, str) and item in operators:
            found.append(item)
            parts.append([])
        else:
            parts[-1].append(item)
    return parts, found
