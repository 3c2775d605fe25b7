"""Read an attack as books print it: plain dice, damage with types and saves, or a whole action line."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from dicexl.combat.attack import Attack, Part
from dicexl.combat.d20 import BONUSES, D20, EDGE, d20s
from dicexl.combat.damage_phrase import MAX_PARTS, THREAT_RANGE, check_damage
from dicexl.combat.damage_text import lowered, read_damage
from dicexl.combat.damage_types import ANY_TYPE, MAGIC, traits_in
from dicexl.dice.combining import parse_terms
from dicexl.dice.notation import MAX_CHARACTERS, parse
from dicexl.dice.tree import Dice
from dicexl.errors import DiceError, LimitError, NotationError
from dicexl.tables.values import NUMBER_WORDS, Remarked, left_out, read_dice, read_text
from dicexl.wording import shortened

MAX_ATTACK_CHARACTERS = 3000

_HAS_DICE = re.compile(r"(?<![a-z])d[0-9%]")
# Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 11 (2d6 + 4) slashing damage.
_TO_HIT = re.compile(
    rf"(?:attack(?: roll)?: ?|(?=[-+][0-9/+ -]{{1,60}}to hit))(?P<bonuses>{BONUSES})(?: to hit)?{EDGE}"
)
_DAMAGE_MARK = re.compile(r"(?:\bhit:|\bdamage:|(?:^|, )damage(?= [0-9])) ?")
# 2 claws +7 (1d6+4), or +1 longsword +9/+4 melee (1d8+4/19-20), up to the opening bracket.
_WEAPON = re.compile(
    rf"(?:(?:melee|ranged):? )?(?:(?P<count>[0-9]{{1,3}}|{'|'.join(NUMBER_WORDS)}) (?=[a-z+]))?"
    r"(?P<name>(?:\+[0-9] )?[a-z](?:[a-z' ,.*-]|\+[0-9] (?=[a-z])|\([^()]{1,30}\)(?= [-+][0-9])){0,80}?)??"
    rf" ?(?:(?P<bonuses>{BONUSES})(?P<manner>(?: (?:melee|ranged|incorporeal|touch))*){EDGE} ?)?\("
    r"(?!recharge|[0-9]/day|[^()]{1,30}\) [-+][0-9]+[ /]\(?[-+0-9])"
)
_NEXT_WEAPON = re.compile(r"(?:[,;]? and|[,;]) ")
# Longsword: 1d8+3, or fire 2d6.
_NAME = re.compile(rf"[a-z][a-z' -]{{0,40}}: |(?P<type>{ANY_TYPE})(?: damage)?:? ")
_K_ALONE = re.compile(r"(?<=[0-9]) ?k(?![a-z0-9])")


class AttackLine(NamedTuple):
    """An attack, and what a whole line says of how it is made: a shot at each bonus, `shots` times over."""

    attack: Attack
    bonuses: tuple[D20, ...] = ()
    shots: int | None = None


def read_attacks(value: object, k_is_killing: bool = True) -> Remarked[tuple[AttackLine, ...]]:
    """Each attack that a cell lists, with remarks on what was left out."""
    if not isinstance(value, str) or not re.search(r"[^\d\s,.']", value):
        return Remarked((AttackLine(_plain(read_dice(value))),))
    if len(value) > MAX_ATTACK_CHARACTERS:
        raise LimitError(
            f"An attack can be at most {MAX_ATTACK_CHARACTERS:,} characters long, not {len(value):,}."
        )
    return _read_text(value, k_is_killing)


def read_attack(value: object, k_is_killing: bool = True) -> Remarked[Attack]:
    """One attack, for where there is no column of shots."""
    read = read_attacks(value, k_is_killing)
    (line, *others), remarks = read.value, read.remarks
    if others or len(line.bonuses) > 1 or (line.shots or 1) > 1:
        remarks += (f'Of the attacks in "{read_text(value)}", only the first is made, once each time.',)
    return Remarked(line.attack._replace(to_hit=line.bonuses[0] if line.bonuses else None), remarks)


@lru_cache(maxsize=1024)
def _read_text(value: str, k_is_killing: bool) -> Remarked[tuple[AttackLine, ...]]:
    typed = read_text(value)
    text = lowered(typed)
    is_killing = k_is_killing and _K_ALONE.search(re.sub(r"\[.*?\]", "", text))
    if not (is_killing or THREAT_RANGE.search(text) or re.match(rf"{BONUSES} ?\(", text)):
        with suppress(NotationError):
            if len(value) <= MAX_CHARACTERS:
                return Remarked((AttackLine(_plain(parse(value))),))
    reader = _LineReader(typed, text, k_is_killing)
    lines = reader.action() or reader.weapons() or reader.damage_alone()
    if not lines:
        if not re.search("[a-z]{3}", text):
            parse(typed)
        raise DiceError(
            f'"{shortened(typed)}" is not an attack; write one as in 2d6+3 slashing, 8d6 fire DC 15 Dex '
            "or bite +5 (1d8+3)."
        )
    return Remarked(tuple(lines), tuple(reader.remarks))


def _plain(dice: Dice) -> Attack:
    """Dice text, cut into parts after each label that ends a term of the sum."""
    check_damage(dice)
    pieces = re.split(r"(?<=\]) ?\+", dice.text)
    if any(piece.count("(") != piece.count(")") for piece in pieces) or len(pieces) > MAX_PARTS:
        pieces = [dice.text]
    labels = [re.findall(r"\[(.*?)\]", piece) for piece in pieces]
    terms = parse_terms(pieces) if len(pieces) > 1 else [dice]
    parts = [
        Part(term, label=found[0] if len(set(found)) == 1 else "", continues=number > 0)
        for number, (term, found) in enumerate(zip(terms, labels))
    ]
    return Attack(dice, tuple(parts))


class _LineReader:
    """Each method reads one way of writing a line, and gives no attack if it is written otherwise."""

    def __init__(self, typed: str, text: str, k_is_killing: bool) -> None:
        self._typed, self._text, self._k_is_killing = typed, text, k_is_killing
        self.remarks: list[str] = []

    def action(self) -> list[AttackLine]:
        typed, text = self._typed, self._text
        to_hit, mark = _TO_HIT.search(text), _DAMAGE_MARK.search(text)
        if mark and _HAS_DICE.search(text, 0, mark.start()):
            mark = None
        if mark and not (to_hit and to_hit.start() < mark.start()):
            # Pathfinder's second edition gives the bonus with no words.
            to_hit = re.search(
                rf"(?<= )(?P<bonuses>{BONUSES}){EDGE}(?![0-9]| [a-z])", text[: mark.start()] + " "
            )
        if mark:
            name, body = text[: (to_hit or mark).start()], typed[mark.end() :]
            between = typed[to_hit.end() : mark.start()] if to_hit else ""
            for aside in re.findall(r"\(.*?\)|\b(?:two|three|each|all) \w+", between):
                self.remarks += left_out(aside)
        elif to_hit and not _HAS_DICE.search(text, 0, to_hit.start()):
            name, body = text[: to_hit.start()], typed[to_hit.end() :].lstrip(",;:. ").removeprefix("for ")
        elif to_hit and re.fullmatch(r"\)?\.?", text[to_hit.end() :]):
            name, body = "", typed[: to_hit.start()].rstrip(",;( ")
        else:
            return []
        for limit in re.findall(r"\(.*?\)", typed[: len(name)]):
            self.remarks += left_out(limit)
        bonuses = d20s(to_hit["bonuses"], to_hit["edge"]) if to_hit else ()
        return [self._line(name, body, bonuses, None)]

    def weapons(self) -> list[AttackLine]:
        typed, text, at = self._typed, self._text, 0
        lines: list[AttackLine] = []
        while len(lines) < MAX_PARTS and (found := _WEAPON.match(text, at)):
            close = _closing_bracket(text, found.end())
            body, name = typed[found.end() : close], found["name"] or ""
            if not found["bonuses"] and not (
                self._is_damage(body) and re.sub("min|max|floor|ceil", "", name)
            ):
                break
            following = _NEXT_WEAPON.match(text, close + 1)
            if not name and not following:
                body, close = body + typed[close + 1 :], len(text)
            if "touch" in (found["manner"] or "") or re.search(r"\btouch\b", name):
                self.remarks.append(f'"{typed[at : found.end() - 1].strip()}" is rolled against the full AC.')
            count = found["count"] and (NUMBER_WORDS.get(found["count"]) or int(found["count"]))
            bonuses = d20s(found["bonuses"], found["edge"]) if found["bonuses"] else ()
            lines.append(self._line(name, body, bonuses, count or None))
            at = following.end() if following else close + 1
            if not following:
                break
        self.remarks += left_out(typed[at:]) if lines else []
        return lines

    def damage_alone(self) -> list[AttackLine]:
        damage = read_damage(self._typed, False, self._k_is_killing)
        if not damage and (name := _NAME.match(self._text)):
            damage = read_damage(self._typed[name.end() :], False, self._k_is_killing)
            if damage and name["type"]:
                damage = damage._replace(attack=damage.attack.completed((), name["type"]))
        if not damage:
            return []
        self.remarks += damage.remarks
        return [AttackLine(damage.attack)]

    def _is_damage(self, body: str) -> bool:
        return bool(_HAS_DICE.search(lowered(body)) and read_damage(body, False, self._k_is_killing))

    def _line(self, name: str, body: str, bonuses: tuple[D20, ...], count: int | None) -> AttackLine:
        """A hit that deals no damage, such as a web's, is an attack of 0."""
        body = body.strip()
        if not body:
            raise DiceError(f'"{shortened(self._typed)}" has no damage; add it, as in +5 to hit, 1d8+3.')
        damage = read_damage(body, bool(bonuses), self._k_is_killing)
        attack, remarks = damage or (Attack.of(parse("0")), left_out(body))
        self.remarks += remarks
        traits = traits_in(name) | ({MAGIC} if re.match(r"\+[1-9] ", name) else set())
        return AttackLine(attack._replace(traits=attack.traits | traits), bonuses, count)


def _closing_bracket(text: str, start: int) -> int:
    depth = 1
    for found in re.compile(r"[()]").finditer(text, start):
        depth += 1 if found[0] == "(" else -1
        if not depth:
            return found.start()
    return len(text)
