"""The part of dice text that follows a "d": the faces, then the modifiers."""

from __future__ import annotations

from collections.abc import Sequence

from dicexl.dice.scanner import Scanner
from dicexl.dice.tree import Explode, Keep, Match, Modifier, Reroll
from dicexl.errors import LimitError

MAX_SIDES = 1_000_000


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


def read_modifiers(scanner: Scanner, faces: Sequence[int]) -> tuple[tuple[Modifier, ...], Match | None]:
    """The modifiers in the order written, and the faces that count as successes, if any are counted."""
    modifiers: list[Modifier] = []
    while True:
        start, after_gap = scanner.position, scanner.after_gap
        word = scanner.take("kh", "kl", "k", "dh", "dl", "d", "ro", "rr", "!!", "!", "cs")
        if word == "cs":
            return tuple(modifiers), _read_match(scanner, word, faces)
        if word in ("ro", "rr"):
            modifiers.append(_read_reroll(scanner, word, faces, start))
        elif word == "!":
            modifiers.append(_read_explosion(scanner, faces, start))
        elif word == "!!":
            raise scanner.error("dice don't compound; write ! to explode them", start)
        elif word == "d" and after_gap:
            raise scanner.error('write "+" before more dice, or dl to drop the lowest', start)
        elif word:
            number = scanner.take_number()
            modifiers.append(Keep(1 if number is None else number, word in ("kh", "k", "dh"), word[0] == "d"))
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
            return tuple(modifiers), None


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


def _read_explosion(scanner: Scanner, faces: Sequence[int], start: int) -> Explode:
    given = scanner.sees("[<>=]") or (scanner.sees("[0-9]") and not scanner.after_gap)
    match = _read_match(scanner, "!", faces) if given else Match(faces[-1], faces[-1])
    if match.share_of(faces) == 1:
        raise scanner.error("every face would explode, so the roll would never end", start)
    return Explode(match)


def _read_match(scanner: Scanner, word: str, faces: Sequence[int]) -> Match:
    start = scanner.position
    sign = scanner.take("<=", ">=", "≤", "≥", "<", ">", "=")
    if not sign and scanner.sees("[-+]") and isinstance(faces, range):
        raise scanner.error(f"the face is missing after {word}")
    face = scanner.signed_number(f"the face after {word}")
    if sign in ("<", ">"):
        beyond = face - 1 if sign == "<" else face + 1
        raise scanner.error(
            f'"{sign}{face}" includes {face} in some tools and not in others; '
            f"write {word}{sign}={face} or {word}{sign}={beyond}",
            start,
        )
    return Match(faces[0] if sign in ("<=", "≤") else face, faces[-1] if sign in (">=", "≥") else face)
