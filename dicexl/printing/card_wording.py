"""What a card says that it is for, and how to use it."""

from collections.abc import Iterator
from itertools import groupby

from dicexl.combat.attack import KILLING, Attack, Part
from dicexl.combat.d20 import D20
from dicexl.combat.hit import Hit
from dicexl.combat.rules import CONFIRMED, NO_CRITICALS
from dicexl.dice.tree import pools
from dicexl.printing.card_columns import CardColumns
from dicexl.wording import listed, shortened

_LONGEST_FACT = 400


def facts(columns: CardColumns) -> list[tuple[str, str]]:
    """The attack as it was understood, the target and the settings; none if the title says it all."""
    hit = columns.first_hit
    attack = hit.attack
    if not (columns.target or columns.settings or attack.saves or attack.to_hit or attack.style):
        return []
    lines = {
        "Attack": "; ".join(_attack_clauses(hit)),
        "Target": "; ".join(filter(None, [columns.target, *_unstated_defences(hit)])),
        "Settings": columns.settings,
    }
    return [(name, shortened(text, _LONGEST_FACT)) for name, text in lines.items() if text]


def _attack_clauses(hit: Hit) -> Iterator[str]:
    attack = hit.attack
    if attack.to_hit:
        yield f"{_bonus(attack.to_hit)} to hit{_edge(attack.to_hit)}"
    yield from _damage_clauses(attack)
    if attack.traits:
        yield ", ".join(sorted(attack.traits))
    if hit.to_hit and hit.rules.criticals != NO_CRITICALS:
        threat = "20" if attack.threat == 20 else f"{attack.threat}–20"
        confirmed = ", if confirmed" if hit.rules.criticals == CONFIRMED else ""
        yield f"critical ×{attack.multiplier} on {threat}{confirmed}"
    if attack.style == KILLING:
        yield f"Stun × {hit.rules.killing_stun.text}"


def _damage_clauses(attack: Attack) -> Iterator[str]:
    """A clause for each run of parts that one save covers."""
    for number, (save, parts) in enumerate(groupby(attack.parts, lambda part: part.save)):
        damage = "plus " * bool(number) + " plus ".join(_part(part, attack.style) for part in parts)
        yield f"{damage}, {save}{'' if save.negates else ' for half'}" if save else damage


def _part(part: Part, style: str) -> str:
    text = part.dice.text
    return " ".join([text, *(word for word in (style, part.damage_type) if word not in text)])


def _unstated_defences(hit: Hit) -> Iterator[str]:
    """What the totals assume where the target says nothing."""
    defences = hit.defences
    if hit.attack.to_hit and not hit.to_hit:
        yield "no AC, so every attack hits"
    for ability in dict.fromkeys(save.ability for save in hit.saves):
        if not any(name in (ability, "") for name, _ in defences.saves):
            yield f"{ability.title()} save +0".strip()
    if hit.attack.style == KILLING and not any(group.figures[0] for group in hit.groups):
        yield "no resistant defence against this attack"


def _bonus(d20: D20) -> str:
    return f"{d20.bonus:+}".replace("-", "−")


def _edge(d20: D20) -> str:
    return {1: " with advantage", 0: "", -1: " with disadvantage"}[d20.edge]


def instructions(columns: CardColumns, has_pencil: bool, is_whole: bool) -> str:
    return " ".join(_sentences(columns, has_pencil, is_whole))


def _sentences(columns: CardColumns, has_pencil: bool, is_whole: bool) -> Iterator[str]:
    hit = columns.first_hit
    dice = hit.attack.dice
    across = "the number of rounds" if None in columns.hits else "the defence and the number of rounds"
    if any(pools(dice.node)):
        yield f"Throw {shortened(dice.text)} once, find the throw in bold, and read across to {across}."
    else:
        yield f"There are no dice to throw, so these are average totals. Read across to {across}."
    included = {
        "the rolls to hit": hit.to_hit,
        "the saves": hit.saves,
        "the Stun multipliers": hit.attack.style == KILLING,
    }
    if names := [name for name, applies in included.items() if applies]:
        yield f"Each round is one attack. Throw nothing else: {listed(names)} are in the totals."
    if columns.method == "exact":
        yield "These totals are exact" + (
            "; under a heavy defence the pencil method gives less." if has_pencil else "."
        )
    elif has_pencil:
        yield "These totals are the pencil method’s, which are too low under a heavy defence."
    else:
        yield "These totals are estimates by the method root, scaled to the share that gets through."
    if not is_whole:
        yield f"Use the {'pencil' if has_pencil else 'nearest row'} for a throw too rare to be listed."
