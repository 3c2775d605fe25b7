"""A cursor over dice text that skips spaces and labels, and whose errors point at the character."""

from __future__ import annotations

import re
import string

from dicexl.errors import NotationError

# The signs that word processors and East Asian keyboards put in place of plain ones, one for one.
PLAIN_SIGNS = {**str.maketrans("−–—‐‑⁄’′", "-----/''"), **{code + 0xFEE0: code for code in range(0x21, 0x7F)}}
_SAME_MEANING = str.maketrans("×" + string.ascii_uppercase, "*" + string.ascii_lowercase)
_GAP = re.compile(r"(?:[\s\u200b\ufeff]|\[[^\[\]]*\])*")
_NUMBER = re.compile(r"[0-9]+")


class Scanner:
    def __init__(self, text: str) -> None:
        self.typed = text
        self._text = text.translate(PLAIN_SIGNS).translate(_SAME_MEANING)
        self.position = 0
        self.after_gap = False
        self._advance(0)

    @property
    def finished(self) -> bool:
        return self.position == len(self._text)

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self._text, self.position)

    def take(self, *words: str) -> str:
        """Move past the first of `words` that comes next, and return it; "" if none does."""
        for word in words:
            if self._text.startswith(word, self.position):
                self._advance(self.position + len(word))
                return word
        return ""

    def expect(self, word: str) -> None:
        if not self.take(word):
            raise self.error(f'a "{word}" is missing here')

    def take_number(self) -> int | None:
        found = _NUMBER.match(self._text, self.position)
        if not found:
            return None
        self._advance(found.end())
        return int(found.group())

    def signed_number(self, meaning: str) -> int:
        sign = -1 if self.take("-", "+") == "-" else 1
        number = self.take_number()
        if number is None:
            raise self.error(f"{meaning} is missing here")
        return sign * number

    def error(self, problem: str, position: int | None = None) -> NotationError:
        return NotationError(problem, self.typed, self.position if position is None else position)

    def _advance(self, position: int) -> None:
        gap = _GAP.match(self._text, position)
        self.position = gap.end() if gap else position
        self.after_gap = self.position > position
