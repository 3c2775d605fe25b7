"""Ability scores."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from dicexl.combat.abilities import ABILITIES, ABILITY_NAMES
from dicexl.dice.notation import parse
from dicexl.dice.stream import Stream
from dicexl.dice.throwing import TakeFaces, keyed_faces, throw_on_record
from dicexl.dice.tree import Dice, Pool
from dicexl.errors import DiceError
from dicexl.tables.values import read_text, read_typed
from dicexl.wording import counted

METHODS = {"one": "4d6ro1=1dl1", "each": "4d6ro1dl1", "4d6": "4d6dl1", "3d6": "3d6"}


def read_method(value: object) -> Dice:
    name = read_typed(value).replace(" ", "") or "one"
    if name in METHODS:
        return parse(METHODS[name])
    if name.isalpha():
        raise DiceError(f'"{read_text(value)}" is not a method; write one, each, 4d6, 3d6 or any other dice.')
    return parse(read_text(value))


def read_priority(value: object) -> tuple[str, ...]:
    spellings = {text: ability for ability, name in ABILITY_NAMES.items() for text in (ability.lower(), name)}
    priority: list[str] = []
    for word in filter(None, re.split(r"[\s>,;]+", read_typed(value))):
        if word not in spellings:
            raise DiceError(f'"{word}" is not an ability; write the best first, as in STR>CON.')
        if spellings[word] in priority:
            raise DiceError(f"{spellings[word]} is in the priority twice.")
        priority.append(spellings[word])
    return tuple(priority)


def read_bonuses(value: object) -> dict[str, int]:
    """Such as CON +2, WIS +1, or +2 Constitution, or all +1."""
    bonuses: dict[str, int] = {}
    for item in filter(None, re.split(r" ?[,;] ?(?:and )?| and ", read_typed(value))):
        found = re.fullmatch(r"([a-z]+):? ?([-+] ?[0-9]{1,3})|([-+] ?[0-9]{1,3}) ?(?:to )?([a-z]+)", item)
        word = found and (found[1] or found[4])
        named = [one for one, name in ABILITY_NAMES.items() if word in (one.lower(), name, "all")]
        if not (found and named):
            raise DiceError(f'"{item}" is not a bonus to a score; write CON +2, WIS +1.')
        for ability in named:
            bonuses[ability] = bonuses.get(ability, 0) + int((found[2] or found[3]).replace(" ", ""))
    return bonuses


def score_from_faces(method: Dice, faces: Sequence[int]) -> int:
    """The score that real throws give, taken in the order that the method calls for them."""
    used = 0

    def typed_faces(pool: Pool) -> TakeFaces:
        def take(number: int) -> Sequence[int]:
            nonlocal used
            taken = faces[used : used + number]
            used += number
            if len(taken) < number:
                raise DiceError(f"These faces call for {counted(used - len(faces), 'more throw')}.")
            for face in taken:
                if face not in pool.faces:
                    raise DiceError(f"A die of {pool.name} can't show {face}.")
            return taken

        return take

    score, _ = throw_on_record(method, typed_faces)
    if used < len(faces):
        raise DiceError(f"These faces call for {counted(used, 'throw')}, not {len(faces)}.")
    return score


def roll_scores(
    method: Dice, stream: Stream, priority: Sequence[str], abilities: Sequence[str] = ABILITIES
) -> Mapping[str, tuple[int, str]]:
    """Each ability's score and the faces behind it. The priorities, in turn, swap with the best left."""
    scores = {ability: _score(method, stream.branch("score", ability)) for ability in abilities}
    open_abilities = list(abilities)
    for ability in priority:
        if ability in open_abilities:
            best = max(open_abilities, key=lambda other: (scores[other][0], other == ability))
            scores[ability], scores[best] = scores[best], scores[ability]
            open_abilities.remove(ability)
    return scores


def _score(method: Dice, stream: Stream) -> tuple[int, str]:
    score, record = throw_on_record(method, lambda pool: keyed_faces(pool, stream))
    return score, ", ".join(map(str, record))
