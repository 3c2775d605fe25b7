"""Read one phrase of damage, such as 10 (2d6 + 3) slashing damage, and build an attack from several."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from dicexl.combat.abilities import ANY_ABILITY
from dicexl.combat.attack import KILLING, NORMAL, Attack, Part, Save
from dicexl.combat.damage_types import ANY_TRAIT, ANY_TYPE, WELL_KNOWN, traits_in
from dicexl.combat.hero import check_normal
from dicexl.dice.combining import added, parse_terms
from dicexl.dice.notation import parse
from dicexl.dice.odds import mean
from dicexl.dice.stream import fold
from dicexl.dice.tree import Dice, pools
from dicexl.errors import DiceError

MAX_PARTS = 12

THREAT_RANGE = re.compile(
    r"(?: ?/ ?|,? crit(?:ical)?s?:? | (?P<open>\()(?=1))"
    r"(?:(?P<low>1[1-9]) ?- ?20(?:[ /,]*[x*] ?(?P<times>[2-9]))?|(?:20[ /,]*)?[x*] ?(?P<alone>[2-9]))"
    r"(?![0-9d])(?(open)\))"
)
_HERO_MARK = r"(?:n|k|[hr]?ka)(?![a-z0-9])"
_OPENING = re.compile(r" ?(?:min|max|floor|ceil|[0-9]+ ?(?=\( ?[0-9]*d[0-9]))?\(")
_VALUE = re.compile(
    r" ?-?(?:(?:[0-9]+ 1/2|[0-9]*½?)d(?:[0-9%]|f\b"
    rf"|\{{[^}}]*\}})[a-z0-9!<>=]*|[0-9]+(?:{_HERO_MARK})?(?![a-z0-9]))"
)
_CLOSING, _OPERATOR = re.compile(r" ?\)"), re.compile(r" ?[-+*/x]| ?(?P<comma>[,;])")
_AVERAGE = re.compile(r"([0-9]+) ?\(( ?[0-9]*d[^()]*)\)")
_LABEL = re.compile(r" ?\[([^\[\]]*)\]")
# Dice can't end just before any of these.
_UNFINISHED = re.compile(r"[.,][0-9]|[a-z0-9]| ?[0-9½)\[]| ?[-+*/][ .]*$| ?[*/]| d[0-9]")

_WORD = re.compile(
    r" (?:(?:points? of|hit points?|sneak attack|vs\.? [pe]d|cold[- ]iron|[a-z]+ energy)\b|[^\W\d_]+"
    r"(?:-[a-z]+)?\b)"
)
_SET_OFF = rf"(?:{ANY_TRAIT}|{ANY_TYPE})(?: damage)?"
_AFTER_PUNCTUATION = re.compile(
    rf"(?:,| and) {_SET_OFF}(?=$|[,;.]| and | plus )| \({_SET_OFF}(?:,? {_SET_OFF})*\)"
)
_ENDS_THE_WORDS = re.compile(
    r" (?:(?:a|against|an|and|as|at|but|by|crits?|critical|dc|each|every|for|from|half|if|in|of|on|once|or"
    r"|per|plus"
    r"|save|the|then|times|to|twice|unless|until|versus|when|whenever|while|with|x|adv|dis)\b"
    rf"|vs\b(?!\.? [pe]d\b)|{ANY_ABILITY},? \(?(?:dc|sav))"
)
_FILLERS = {
    *("damage", "dmg", "hp", "hit point", "hit points", "point of", "points of", "point", "points", "body"),
    *("extra", "additional", "nonmagical", "non-magical", "precision", "sneak attack", "untyped", "attack"),
}
_STYLES = {
    **dict.fromkeys(("n", "normal", "blast", "eb"), NORMAL),
    **dict.fromkeys(("k", "killing", "ka", "hka", "rka"), KILLING),
}
_SHORT_FOR = {"b": "bludgeoning", "p": "piercing", "s": "slashing", "pd": "physical", "ed": "energy"}
# Dice followed by one of these count something other than hit points lost to the hit.
_NOT_HIT_POINTS = re.compile(
    rf"\b(?:{ANY_ABILITY}|(?:ability|bleed|bleeding|drain|ongoing|persistent|stun|temp|temporary|healing|ft|feet"
    r"|foot|m|min|(?:level|round|turn|minute|hour|day|target|attack|metre|meter)s|level|round|minute|hour)\b)"
)


@dataclass
class Phrase:
    """Dice and the words after them, which end at `end`. With no `dice`, it is no damage to hit points."""

    end: int
    dice: str = ""
    damage_type: str = ""
    label: str = ""
    style: str = ""
    traits: frozenset[str] = frozenset()
    threat: int = 20
    multiplier: int = 2
    save: Save | None = None
    # Whether it follows a + sign, so that it may be a bonus of the phrase before.
    continues: bool = False
    remarks: list[str] = field(default_factory=list)


def read_phrase(typed: str, text: str, start: int, k_is_killing: bool) -> Phrase | None:
    """The phrase at `start`, if dice or a number stand there. `text` is `typed` in lower case."""
    end = _end_of_dice(text, start)
    if end is None:
        return None
    if _UNFINISHED.match(text, end) and not (THREAT_RANGE.match(text, end) or _LABEL.match(text, end)):
        parse(typed[start:])
        raise DiceError(f'"{typed[start:]}" is not clear as damage; write it as in 2d6+3 fire.')
    phrase = Phrase(end, continues=text[:start].rstrip().endswith("+"))
    _read_dice(phrase, text[start:end].strip(), k_is_killing)
    words = _words_after(phrase, text)
    if _NOT_HIT_POINTS.search(" ".join(words)):
        return Phrase(
            phrase.end,
            remarks=[f'This is no damage to hit points, and was left out: "{typed[start : phrase.end]}".'],
        )
    _read_words(phrase, words)
    if phrase.dice.isdigit() and phrase.damage_type not in ("", *WELL_KNOWN) and "damage" not in words:
        # As in "2 claws".
        raise DiceError(
            f'"{typed[start : phrase.end]}" is not clear as damage; write it as in 2 fire damage.'
        )
    return phrase


def _end_of_dice(text: str, at: int) -> int | None:
    """The end of the longest whole expression that starts at `at`."""
    end, depth, needs_value = None, 0, True
    while True:
        if needs_value and (found := _OPENING.match(text, at)):
            depth += 1
        elif needs_value and (found := _VALUE.match(text, at)):
            needs_value = False
        elif needs_value or THREAT_RANGE.match(text, at):
            return end
        elif depth and (found := _CLOSING.match(text, at)):
            depth -= 1
        elif (found := _OPERATOR.match(text, at)) and (depth or not found["comma"]):
            needs_value = True
        else:
            return end
        at = found.end()
        if not (needs_value or depth):
            end = at


def _read_dice(phrase: Phrase, text: str, k_is_killing: bool) -> None:
    def without_average(found: re.Match[str]) -> str:
        average = math.floor(mean(parse(found[2])))
        # Books give 1 where the dice average less.
        if int(found[1]) not in (average, max(1, average)):
            phrase.remarks.append(f'The dice of "{found[0]}" average {average}; the dice were used.')
        return found[2] if found[0] == text else f"({found[2]})"

    mark = re.search(rf"(?<=[0-9]){_HERO_MARK}", text)
    if mark and (k_is_killing or mark[0] != "k"):
        phrase.style, text = _STYLES[mark[0]], text[: mark.start()] + text[mark.end() :]
    phrase.dice = _AVERAGE.sub(without_average, text).replace(" 1/2d", "½d").replace(" ", "")
    check_damage(parse(phrase.dice))


def check_damage(dice: Dice) -> None:
    """Refuse the spellings that mean something else in a game's own damage lines."""
    if not any(pools(dice.node)) and not re.fullmatch(r"[0-9+* ]+", re.sub(r"\[.*?\]", "", dice.text)):
        raise DiceError(f'"{dice.text}" is not clear as damage; write dice such as 2d6, or a whole number.')
    if re.search(r"/ ?[0-9]*d", dice.text):
        raise DiceError(f'"{dice.text}" would divide by dice; write only the dice that apply.')


def _words_after(phrase: Phrase, text: str) -> list[str]:
    """Move past the words, label and threat range that follow the dice."""
    words: list[str] = []
    while True:
        if found := THREAT_RANGE.match(text, phrase.end):
            phrase.threat, phrase.multiplier = (
                int(found["low"] or 20),
                int(found["times"] or found["alone"] or 2),
            )
        elif found := _LABEL.match(text, phrase.end):
            phrase.label = found[1]
        elif (found := _AFTER_PUNCTUATION.match(text, phrase.end)) and _adds_no_second_type(found[0], words):
            words += re.findall(rf"{ANY_TRAIT}|{ANY_TYPE}", found[0])
        elif (
            len(words) < 6
            and not _ENDS_THE_WORDS.match(text, phrase.end)
            and (found := _WORD.match(text, phrase.end))
        ):
            words.append(found[0].strip())
        else:
            return words
        phrase.end = found.end()


def _adds_no_second_type(text: str, words: Sequence[str]) -> bool:
    return WELL_KNOWN.isdisjoint(words) or not re.search(ANY_TYPE, re.sub(ANY_TRAIT, "", text))


def _read_words(phrase: Phrase, words: Sequence[str]) -> None:
    others = []
    for word in words:
        word = _SHORT_FOR.get(re.sub(r"vs\.? ", "", word), word)
        if word in _STYLES:
            phrase.style = _STYLES[word]
        elif re.fullmatch(ANY_TRAIT, word):
            phrase.traits |= traits_in(word)
        elif word in WELL_KNOWN and not phrase.damage_type:
            phrase.damage_type = word
        elif word not in _FILLERS:
            others.append(word)
    if (
        len(others) <= 2
        and not phrase.damage_type
        and not {"nonlethal", "subdual"} & set(others)
        and not phrase.style
    ):
        phrase.damage_type = fold(" ".join(others))
    elif others:
        phrase.remarks.append(f'This was left out: "{" ".join(others)}".')
    # A half die is no second pool.
    if phrase.damage_type and not phrase.style and re.search(r"d[0-9].*\+[0-9]*d", phrase.dice):
        phrase.remarks.append(
            f'All of {phrase.dice} was taken for {phrase.damage_type}; write "plus" between parts of '
            "different types."
        )


def attack_of(phrases: Sequence[Phrase]) -> Attack:
    damaging = [phrase for phrase in phrases if phrase.dice] or [Phrase(0, "0")]
    styles = {phrase.style for phrase in damaging} - {""}
    if len(styles) > 1:
        raise DiceError("One attack can't be both normal and killing; give each a row.")
    style = max(styles, default="")
    terms = parse_terms([phrase.dice for phrase in damaging])
    parts = [
        Part(
            dice,
            one.damage_type,
            one.save,
            one.label,
            bool(number and one.continues and not one.damage_type and one.save == damaging[number - 1].save),
        )
        for number, (one, dice) in enumerate(zip(damaging, terms))
    ]
    words = [" ".join(filter(None, (part.dice.text, part.damage_type))) for part in parts]
    dice = replace(added(terms), text=" ".join(filter(None, (" + ".join(words), style))))
    if style == NORMAL:
        check_normal(dice)
    return Attack(
        dice,
        tuple(parts),
        frozenset().union(*(phrase.traits for phrase in phrases)),
        style,
        threat=min(phrase.threat for phrase in phrases),
        multiplier=max(phrase.multiplier for phrase in phrases),
    )
