"""Read the damage of an attack as books print it: its parts, and the saves against them."""

from __future__ import annotations

import re
import string
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from dicexl.combat.abilities import ABILITY_OF_WORD, ANY_ABILITY
from dicexl.combat.attack import Attack, Save
from dicexl.combat.damage_phrase import MAX_PARTS, Phrase, attack_of, read_phrase
from dicexl.dice.scanner import PLAIN_SIGNS
from dicexl.errors import DiceError, LimitError
from dicexl.tables.values import left_out, read_typed, read_whole

_SAME_LENGTH = {**PLAIN_SIGNS, **str.maketrans("×" + string.ascii_uppercase, "x" + string.ascii_lowercase)}

_SAVE_WORD = r"(?: (?:saving throw|save)\b)?"
_DC = (
    rf"(?:dc ?(?P<dc>[0-9]{{1,4}})\b(?: \(?(?P<after>{ANY_ABILITY})\)?)?{_SAVE_WORD}"
    rf"|(?P<before>{ANY_ABILITY}){_SAVE_WORD}[,:]? \(?dc ?(?P<later>[0-9]{{1,4}})\b\)?)"
)
_EFFECT = (
    r"(?:[,;:]? (?:for )?(?P<effect>half|halves|negates|none|no)\b(?: damage)?"
    r"(?: on a succe[a-z]+(?: save)?)?)?"
)
# 8d6 fire, DC 15 Dex half. If other words follow, it is a save against something else.
_SHORT_SAVE = re.compile(
    rf"[,;]? ?\(?(?:save )?{_DC}{_EFFECT}\)?(?=$|\.|[,;](?! (?:or|against|to)\b)| plus | ?\+ ?[0-9])"
)
# DC 15 Dex: 8d6 fire, and a breath weapon's 40-ft. cone, DC 22, 12d6 fire.
_LEADING_SAVE = re.compile(rf"{_DC}{_EFFECT}(?P<or>,? or(?: take)?)?[,;:]? ")
_AREA = re.compile(r"[0-9]+[- ]?(?:ft\.?|foot)[- ](?:cone|line|radius|burst|spread)[,;] ")
# The target must make a DC 11 Constitution saving throw, taking ...
_WHO_MUST = (
    r"(?:if (?:the target|it) is a creature, )?"
    r"(?:it|the (?:target|creature)|(?:each|every|any|a) (?:creature|target)[^.]{0,120}?) "
    r"(?:must |makes )(?:[a-z]+ ){0,3}?"
)
_SAVE_SENTENCE = re.compile(
    rf"(?:^|,? and |[.;] )(?:{_WHO_MUST})?{_DC}(?: against [a-z]+)?"
    r"(?:,? (?:taking|or takes?|or suffers?|and takes?)"
    r"|\. on a fail(?:ed save|ure), (?:it|the [a-z]+|a [a-z]+) takes"
    r"|\. (?:it|the [a-z]+|a [a-z]+) takes"
    r"|(?:,(?:[^.]|(?<=ft)\.){0,120})?\. failure:) "
)
_ON_FAILURE = re.compile(r" on (?:a )?fail(?:ed save|ed one|ure)")
_HALF_ON_SUCCESS = re.compile(
    r"(?:[,;]? (?:or |and )?|\. )(?:success: |on a success(?:ful save)?, [a-z ]{0,20}takes )?"
    r"half(?: as much| that| the)?(?: damage)?(?: only)?(?: on a success(?:ful (?:one|save))?)?"
)

_JOINER = re.compile(
    r"[,;]? (?:plus|and(?: the target takes| takes)?) (?:an? (?:extra|additional) )?| ?\+ ?|, "
)
# What may stand between two parts: another reading of the first, or an effect such as "plus grab".
_ASIDE = re.compile(
    r"[^.;]{1,200}?(?=, plus [0-9])|,? (?:plus|and) [a-z]+(?:[ -][a-z]+){0,2}?(?=,? (?:plus|and) |, )"
)
_CONDITION = re.compile(
    r",? \(?(?:if|when|whenever|while|unless|until|vs|versus|against|per|each|every|at the|on a crit|to|with"
    r"|for)\b"
)


class Damage(NamedTuple):
    attack: Attack
    # What was left out, or taken in one of two ways, as sentences for the GM.
    remarks: tuple[str, ...]


def lowered(text: str) -> str:
    """Lower case with plain signs, letter for letter, so that a position is the same in both."""
    return text.translate(_SAME_LENGTH)


def read_damage(text: str, is_aimed: bool = False, k_is_killing: bool = True) -> Damage | None:
    """None if the text doesn't begin with damage or with a save against some."""
    return _DamageReader(text, is_aimed, k_is_killing).read()


class _DamageReader:
    def __init__(self, text: str, is_aimed: bool, k_is_killing: bool) -> None:
        self._typed, self._text, self._at = text, lowered(text), 0
        self._is_aimed, self._k_is_killing = is_aimed, k_is_killing
        self._phrases: list[Phrase] = []
        # Stretches that say nothing which is applied.
        self._skipped: list[tuple[int, int]] = []

    def read(self) -> Damage | None:
        self._take(_AREA)
        if not (
            self._save_sentence(anywhere=False)
            or self._first_parts()
            or self._save_sentence(not self._is_aimed)
        ):
            return None
        self._save_sentence(anywhere=False)
        self._skip_to(len(self._text))
        remarks = [remark for phrase in self._phrases for remark in phrase.remarks]
        remarks += [remark for start, end in self._skipped for remark in left_out(self._typed[start:end])]
        return Damage(attack_of(self._phrases), tuple(remarks))

    def _first_parts(self) -> bool:
        start, leading = self._at, self._take(_LEADING_SAVE)
        if not self._parts():
            self._at = start
            return False
        if leading:
            self._cover(self._phrases, _save(leading, negates=bool(leading["or"])))
        return True

    def _parts(self) -> bool:
        """A part, and those that are added to it."""
        phrase = self._phrase(self._at)
        if phrase is None:
            return False
        self._keep(phrase)
        while self._further_part() or self._part_after_asides():
            pass
        return True

    def _further_part(self, at: int | None = None) -> bool:
        joiner = _JOINER.match(self._text, self._at if at is None else at)
        try:
            phrase = joiner and self._phrase(joiner.end())
        except DiceError:
            return False
        if not joiner or not phrase or _CONDITION.match(self._text, phrase.end):
            return False
        is_plain_sum = "plus" in joiner[0] or "+" in joiner[0]
        # After a comma or "and", dice may be another reading, or count something else.
        if not is_plain_sum and phrase.damage_type in (
            "",
            *(earlier.damage_type for earlier in self._phrases[-1:]),
        ):
            return False
        self._skip_to(joiner.start())
        self._keep(phrase)
        return True

    def _part_after_asides(self) -> bool:
        at = self._at
        while aside := _ASIDE.match(self._text, at):
            at = aside.end()
            if self._further_part(at):
                return True
        return False

    def _phrase(self, at: int) -> Phrase | None:
        return read_phrase(self._typed, self._text, at, self._k_is_killing)

    def _keep(self, phrase: Phrase) -> None:
        if len(self._phrases) == MAX_PARTS:
            raise LimitError(f"An attack can have at most {MAX_PARTS} parts.")
        self._phrases.append(phrase)
        self._at = phrase.end
        if found := self._take(_SHORT_SAVE):
            uncovered = list(takewhile(lambda earlier: not earlier.save, reversed(self._phrases)))
            # On a weapon, the save is against what the weapon carries.
            is_rider = self._is_aimed or phrase.damage_type == "poison"
            self._cover(uncovered[:1] if is_rider else uncovered, _save(found))

    def _save_sentence(self, anywhere: bool) -> bool:
        """A save that covers the parts after it. Unless `anywhere`, no whole sentence may come before it."""
        found = _SAVE_SENTENCE.search(self._text, self._at)
        if not found or not (
            anywhere or _may_precede_a_save(self._text[self._at : found.start()], self._phrases)
        ):
            return False
        phrase = self._phrase(found.end())
        if not phrase or _CONDITION.match(self._text, phrase.end):
            return False
        self._skip_to(found.start())
        self._at, first = found.end(), len(self._phrases)
        self._parts()
        self._take(_ON_FAILURE)
        half = _HALF_ON_SUCCESS.search(self._text, self._at)
        if half and self._text.count(". ", self._at, half.start()) <= 1:
            self._skip_to(half.start())
            self._at = half.end()
        else:
            half = None
        self._cover(self._phrases[first:], _save(found, negates=not half))
        return True

    def _cover(self, phrases: Iterable[Phrase], save: Save) -> None:
        for phrase in phrases:
            phrase.save = phrase.save or save

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _skip_to(self, position: int) -> None:
        self._skipped.append((self._at, position))
        self._at = position


def _may_precede_a_save(between: str, phrases: Sequence[Phrase]) -> bool:
    return not between or (bool(phrases) and ". " not in between and not re.search(r"\band if\b", between))


def _save(found: re.Match[str], negates: bool = False) -> Save:
    ability = ABILITY_OF_WORD.get(found["after"] or found["before"] or "", "")
    effect = found.groupdict().get("effect")
    return Save(int(found["dc"] or found["later"]), ability, effect[0] == "n" if effect else negates)


def read_save(value: object) -> Save:
    """A Save DC cell: 15, DC 15 Dex, or 13 Con negates."""
    text = read_typed(value)
    words = re.compile(
        rf"\(?\b{ANY_ABILITY}\)?|^dc|\b(?:dc|saving throw|save|for|half|halves|negates|none)\b|[,;:](?![0-9])"
    )
    ability = re.search(rf"\b{ANY_ABILITY}", text)
    dc = read_whole(words.sub("", text) if isinstance(value, str) else value)
    return Save(dc, ABILITY_OF_WORD[ability[0]] if ability else "", bool(re.search("negates|none", text)))
