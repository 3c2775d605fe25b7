"""The part of dice text that follows a "d": the faces, then the modifiers."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from dicexl.dice.advantage import ADVANTAGE
from dicexl.dice.scanner import Scanner
from dicexl.dice.tree import Clamp, Compound, Explode, Keep, Match, Modifier, Reroll
from dicexl.errors import LimitError

MAX_SIDES = 1_000_000
_WORDS = ("kh", "kl", "k", "dh", "dl", "d", "ro", "rr", "!!", "!o", "!", "cs")
_FAILURES = r"f(?![a-z])"


class Modifiers(NamedTuple):
    """The modifiers in the order written, then the faces that are counted, if any are."""

    in_order: tuple[Modifier, ...] = ()
    successes: Match | None = None
    failures: Match | None = None


def read_faces(scanner: Scanner) -> Sequence[int]:
    start = scanner.position
    if scanner.take("%"):
        return range(1, 101)
    if scanner.take("f"):
        return (-1, 0, 1)
    if scanner.take("{"):
        listed = [scanner.signed_number("a face")]
        while scanner.take(",", ";"):
            listed.append(scanner.signed_number("a face"))
        scanner.expect("}")
        listed.sort()
        ordinary = range(1, len(listed) + 1)
        return ordinary if listed == list(ordinary) else tuple(listed)
    sides = scanner.take_number()
    if sides is None:
        raise scanner.error("the number of sides is missing; write d6, d%, dF or d{1,1,2,5}")
    if sides == 0:
        raise scanner.error("a die needs at least one side", start)
    if sides > MAX_SIDES:
        raise LimitError(f"A die can have at most {MAX_SIDES:,} sides, not {sides:,}.")
    return range(1, sides + 1)


def read_modifiers(scanner: Scanner, faces: Sequence[int]) -> Modifiers:
    modifiers: list[Modifier] = []
    while True:
        start, after_gap = scanner.position, scanner.after_gap
        word = "" if scanner.sees(ADVANTAGE) else scanner.take(*_WORDS)
        if word == "cs":
            return Modifiers(tuple(modifiers), *_read_counting(scanner, faces))
        if word in ("ro", "rr"):
            modifiers.append(_read_reroll(scanner, word, faces, start))
        elif word in ("!", "!o", "!!"):
            modifiers.append(_read_explosion(scanner, word, faces, start))
        elif word == "d" and after_gap:
            raise scanner.error('write "+" before more dice, or dl to drop the lowest', start)
        elif word:
            number = scanner.take_number()
            modifiers.append(Keep(1 if number is None else number, word in ("kh", "k", "dh"), word[0] == "d"))
        elif scanner.sees(r"(?:min|max)\s*[-+]?[0-9]" if after_gap else "min|max"):
            modifiers.append(_read_clamp(scanner, faces))
        elif scanner.sees(_FAILURES):
            raise scanner.error("failures come after the successes that they take away, as in 6d10cs>=8f1")
        elif scanner.sees(r"r(?![a-z])"):
            raise scanner.error(
                '"r" rerolls once in some tools and repeatedly in others; write ro (once) or rr (repeatedly)'
            )
        elif scanner.sees("[<>=]"):
            raise scanner.error(
                "tools read a bare comparison in different ways; write cs>=5 to count the dice "
                "that show 5 or more, or use CHANCE for the odds of a total"
            )
        else:
            return Modifiers(tuple(modifiers))


def _read_counting(scanner: Scanner, faces: Sequence[int]) -> tuple[Match, Match | None]:
    successes, failures = _read_match(scanner, "cs", faces), None
    if scanner.sees(_FAILURES):
        start = scanner.position
        failures = _read_match(scanner, scanner.take("f"), faces)
        if max(successes.low, failures.low) <= min(successes.high, failures.high):
            raise scanner.error("a face can't be both a success and a failure", start)
    if scanner.sees(r"!|(?:[kd][hl]|r[or]|min|max)(?![a-z])"):
        raise scanner.error("successes are counted last; write this before cs, as in 6d10!cs>=8")
    return successes, failures


def _read_clamp(scanner: Scanner, faces: Sequence[int]) -> Clamp:
    start, after_gap = scanner.position, scanner.after_gap
    word = scanner.take("min", "max")
    face = _read_face(scanner, word, faces)
    if after_gap:
        raise scanner.error(
            f"this could limit each die or the total; write 2d6{word}{face} without a space for each die, "
            f"or {'max' if word == 'min' else 'min'}({face}, 2d6) for the total",
            start,
        )
    if abs(face) > MAX_SIDES:
        raise LimitError(f"The face after {word} can be at most {MAX_SIDES:,}.")
    return Clamp(face, word == "max")


def _read_reroll(scanner: Scanner, word: str, faces: Sequence[int], start: int) -> Reroll:
    single_face = not scanner.sees("[<>]")
    match = _read_match(scanner, word, faces)
    if word == "rr" and match.share_of(faces) == 1:
        raise scanner.error("every face would be rerolled, so the roll would never end", start)
    at_most = None
    if scanner.sees("="):
        if word == "rr" or not single_face:
            raise scanner.error("only ro with a single face takes a limit, as in ro1=1")
        scanner.take("=")
        at_most = scanner.take_number()
        if at_most is None:
            raise scanner.error("the number of dice to reroll is missing, as in ro1=1")
    return Reroll(match, word == "rr", at_most)


def _read_explosion(scanner: Scanner, word: str, faces: Sequence[int], start: int) -> Explode | Compound:
    given = scanner.sees("[<>=]") or (scanner.sees("[0-9]") and not scanner.after_gap)
    match = _read_match(scanner, word, faces) if given else Match(faces[-1], faces[-1])
    if word != "!o" and match.share_of(faces) == 1:
        raise scanner.error("every face would explode, so the roll would never end", start)
    return Compound(match) if word == "!!" else Explode(match, word == "!")


def _read_match(scanner: Scanner, word: str, faces: Sequence[int]) -> Match:
    start = scanner.position
    sign = scanner.take("<=", ">=", "≤", "≥", "<", ">", "=")
    face = scanner.signed_number(f"the face after {word}") if sign else _read_face(scanner, word, faces)
    if sign in ("<", ">"):
        beyond = face - 1 if sign == "<" else face + 1
        raise scanner.error(
            f'"{sign}{face}" includes {face} in some tools and not in others; '
            f"write {word}{sign}={face} or {word}{sign}={beyond}",
            start,
        )
    return Match(-math.inf if sign in ("<=", "≤") else face, math.inf if sign in (">=", "≥") else face)


def _read_face(scanner: Scanner, word: str, faces: Sequence[int]) -> int:
    if scanner.sees("[-+]") and isinstance(faces, range):
        raise scanner.error(f"the face is missing after {word}")
    return scanner.signed_number(f"the face after {word}")
