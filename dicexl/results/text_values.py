"""Values that a sheet holds as text, each with the way to read it back."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction

_SHOWN = re.compile(r"(?:([0-9]{1,9}):)?([0-9]{1,2}):([0-9]{2})(?:\.([0-9]))?")


@dataclass(frozen=True, order=True)
class Clock:
    """A moment on a route, shown as 4:00 or 1:04:00, to a tenth of a second."""

    tenths: int

    @classmethod
    def at(cls, seconds: Fraction) -> Clock:
        return cls(round(seconds * 10))

    @classmethod
    def read(cls, text: str) -> Clock | None:
        if not (found := _SHOWN.fullmatch(text)):
            return None
        clock = cls(sum(int(part) * size for part, size in zip(found.groups("0"), (36_000, 600, 10, 1))))
        return clock if str(clock) == text else None

    @property
    def seconds(self) -> float:
        return self.tenths / 10

    def in_words(self) -> str:
        """With its units, as in 4 min 30 s."""
        minutes, tenths = divmod(self.tenths, 600)
        parts = ((minutes // 60, "h"), (minutes % 60, "min"), (tenths / 10, "s"))
        return (
            " ".join(f"{size:g}\N{NO-BREAK SPACE}{unit}" for size, unit in parts if size)
            or "0\N{NO-BREAK SPACE}s"
        )

    def __str__(self) -> str:
        whole, tenths = divmod(self.tenths, 10)
        minutes, second = divmod(whole, 60)
        hours, minute = divmod(minutes, 60)
        start = f"{hours}:{minute:02}" if hours else str(minute)
        return f"{start}:{second:02}" + (f".{tenths}" if tenths else "")


class Faces(tuple[str, ...]):
    """The faces behind each of several scores."""

    @classmethod
    def read(cls, text: str) -> Faces:
        return cls(faces.strip() for faces in text.split("|"))

    def __str__(self) -> str:
        return " | ".join(self)
