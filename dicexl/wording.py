"""Numbers and lists as messages and pages write them."""

from __future__ import annotations

from fractions import Fraction


def show(number: Fraction | float, places: int = 4) -> str:
    return f"{float(number):.{places}f}".rstrip("0").rstrip(".")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: list[str] | tuple[str, ...], joiner: str = "and") -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} {joiner} {names[-1]}"


def percent(chance: float) -> str:
    """Rounded, but never to "0%" or "100%" for what did happen in some run."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def shortened(text: str, longest: int = 80) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"
