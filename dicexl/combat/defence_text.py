"""Read defences as stat blocks print them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain

from dicexl.combat.abilities import ABILITY_OF_WORD, ANY_ABILITY
from dicexl.combat.d20 import D20, EDGE, d20s
from dicexl.combat.damage_types import (
    ANY_TRAIT,
    MAGIC,
    PHYSICAL,
    WELL_KNOWN,
    damage_type,
    traits_in,
    type_and_traits,
)
from dicexl.combat.defences import EVASION, IMPROVED_EVASION, Barrier, Figures, TypeRule
from dicexl.dice.scanner import PLAIN_SIGNS
from dicexl.dice.stream import fold
from dicexl.errors import DiceError
from dicexl.tables.quantities import read_share
from dicexl.tables.values import Remarked, left_out, read_text, read_typed, read_whole, read_yes, without

_LEAD_IN = re.compile(r"^(?:(?:resist|immun|vulnerab|weak)[a-z]*:? (?:to )?|and )")
# ... from nonmagical attacks that aren't silvered
_QUALIFIER = re.compile(r" (?:from|by|except|that|not|unless|dealt)\b.*| ?\(.*")
_QUALIFIER_FILLER = re.compile(
    rf"\b(?:{ANY_TRAIT}|(?:non[- ]?magical|from|by|except|that|not|unless|dealt|aren't|are|isn't|is|made"
    r"|with|attacks?"
    r"|weapons?|wielded|creatures?|spells|sources?|damage|and|or|a|of)\b)|[ ,().]"
)
_FIGURE = re.compile(
    r"(?:(?P<before>[a-z][a-z ]*?):? )?(?P<points>[0-9]+)(?: (?:vs\.? |against )?(?P<after>[a-z][a-z ]*))?"
)
_BARRIER = re.compile(r"(?:dr )?([0-9]+) ?/ ?(-+|none|[a-z][a-z -]*)")
_PLAIN_FIGURE = ("dr", "hardness", "threshold", "def", "defence", "defense", "all", "others", "otherwise")
_SAVE = re.compile(rf"(?:(?P<ability>{ANY_ABILITY})(?: save)?:? ?)?(?P<bonus>[-+]? ?[0-9]{{1,4}})?{EDGE}")
_HERO_KINDS = {"pd": "physical", "ed": "energy"}


def read_type_rules(value: object) -> Remarked[tuple[TypeRule, ...]]:
    """Such as fire 10, cold; bludgeoning, piercing, and slashing from nonmagical attacks."""
    rules: list[TypeRule] = []
    remarks: list[str] = []
    for clause in re.split("[;；]", fold(read_text(value)).translate(PLAIN_SIGNS)):
        qualifier = _QUALIFIER.search(clause)
        items = re.split(r"[,，、&/]| and | or ", clause[: qualifier.start()] if qualifier else clause)
        listed = list(_type_rules(filter(None, (_LEAD_IN.sub("", item.strip()) for item in items)), remarks))
        if qualifier and _QUALIFIER_FILLER.sub("", qualifier[0]):
            # Only the last entry is known to be under a condition that can't be followed.
            remarks += left_out(items[-1] + qualifier[0])
            del listed[-1:]
        elif qualifier:
            listed = _qualified(listed, qualifier[0])
        rules += listed
    return Remarked(tuple(rules), tuple(remarks))


def _type_rules(items: Iterable[str], remarks: list[str]) -> Iterator[TypeRule]:
    is_mundane = False
    for item in items:
        name = re.sub(r"^non[- ]?magical ", "", item)
        figure = _FIGURE.fullmatch(name.rstrip("."))
        points = int(figure["points"]) if figure else 0
        if figure:
            name = figure["before"] or figure["after"] or ""
        kind, only = type_and_traits("all" if name == "damage" else name)
        # In "nonmagical bludgeoning, piercing and slashing", the first word covers all three.
        is_mundane = (item.startswith("non") and "magical " in item) or (is_mundane and kind in PHYSICAL)
        if not kind or (figure and not points) or re.search("[0-9]", kind):
            remarks += left_out(item)
        else:
            yield TypeRule(kind, points, frozenset([MAGIC] * is_mundane), only)


def _qualified(rules: Sequence[TypeRule], qualifier: str) -> list[TypeRule]:
    """A qualifier covers the weapon types in its list, or all of a list that has none."""
    traits = traits_in(qualifier.replace("spells", "spell"))
    is_mundane = re.search("non[- ]?magical", qualifier)
    is_negative = is_mundane or re.search(r"\b(?:not|except|unless)\b|n't", qualifier)
    unless, only = (
        (traits | {MAGIC} if is_mundane else traits, frozenset[str]())
        if is_negative
        else (frozenset[str](), traits)
    )
    covered = {rule.damage_type for rule in rules} & PHYSICAL or {rule.damage_type for rule in rules}
    return [
        rule._replace(unless=rule.unless | unless, only=rule.only | only)
        if rule.damage_type in covered
        else rule
        for rule in rules
    ]


def read_figures(value: object) -> Remarked[Figures]:
    """Such as 20, or 20; fire 28, or 10/cold iron or good."""
    if not isinstance(value, str) or not re.search(r"[a-z]|/ ?-", read_typed(value)):
        return Remarked(Figures(read_whole(value, 0)))
    usual: list[int] = []
    by_type: list[tuple[str, int]] = []
    barriers: list[Barrier] = []
    remarks: list[str] = []
    for item in filter(None, (item.strip(" .") for item in re.split(r"[;()]|,(?![0-9])", read_typed(value)))):
        figure = _FIGURE.fullmatch(item)
        kind = damage_type(figure["before"] or figure["after"] or "") if figure else ""
        if barrier := _BARRIER.fullmatch(item):
            barriers.append(Barrier(int(barrier[1]), _passed_by(barrier[2], remarks)))
        elif figure and kind in ("", *_PLAIN_FIGURE) and not usual:
            usual.append(int(figure["points"]))
        elif figure and kind not in ("", "sr", *_PLAIN_FIGURE) and not (figure["before"] and figure["after"]):
            by_type.append((_HERO_KINDS.get(kind, kind), int(figure["points"])))
        else:
            remarks += left_out(item)
    if not (usual or by_type or barriers):
        raise DiceError(f'"{read_text(value)}" is not a defence; write 20, or 20; fire 28, or 5/slashing.')
    return Remarked(Figures(next(iter(usual), None), tuple(by_type), tuple(barriers)), tuple(remarks))


def _passed_by(text: str, remarks: list[str]) -> tuple[frozenset[str], ...]:
    if text.startswith("-") or text == "none":
        return ()
    names = [re.split(" and ", way) for way in text.split(" or ")]
    for name in chain.from_iterable(names):
        if not traits_in(name) and name not in WELL_KNOWN:
            remarks.append(f'"{name}" is no known type or trait, so only an attack of that very type passes.')
    return tuple(frozenset(min(traits_in(name), default=name) for name in way) for way in names)


def read_reduction(value: object) -> Fraction:
    """A share that is lost: 50%, half, or a bare 25, 50 or 75."""
    return read_share(f"{read_text(value)}%" if read_text(value) in ("25", "50", "75") else value)


def read_saves(value: object) -> Remarked[tuple[tuple[str, D20], ...]]:
    """Such as Dex +5, Con +3. A bonus with no ability is for every save."""
    if not isinstance(value, str) or not re.search("[a-z]", read_typed(value)):
        return Remarked((("", D20(read_whole(value))),))
    saves, remarks = [], []
    for item in filter(
        None, map(str.strip, re.split(r"[,;](?! ?(?:adv|dis))|(?=\((?!adv|dis))", read_typed(value)))
    ):
        found = _SAVE.fullmatch(f"+0 {item}" if re.match("adv|dis", item) else item.rstrip("."))
        if found and found["bonus"]:
            [d20] = d20s(found["bonus"].replace(" ", ""), found["edge"])
            saves.append((ABILITY_OF_WORD.get(found["ability"], ""), d20))
        else:
            remarks += left_out(item)
    if not saves:
        raise DiceError(f'"{read_text(value)}" is not a save; write +5, +5 adv, or Dex +5, Con +3.')
    return Remarked(tuple(sorted(saves, key=lambda save: not save[0])), tuple(remarks))


def read_evasion(value: object) -> int:
    text = read_typed(value)
    if re.fullmatch("improved(?: evasion)?", text):
        return IMPROVED_EVASION
    return EVASION if text == "evasion" or read_yes(value) else 0


def read_ac(value: object) -> int:
    """The first figure of 15 (natural armor), or of 15, touch 10."""
    return read_whole(without(r"^ac:? ?|(?<=[0-9])(?: ?[(;]|,? [a-z]|, [0-9]+ [a-z(]).*", value))
