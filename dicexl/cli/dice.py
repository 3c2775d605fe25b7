"""The commands that roll in the terminal."""

from __future__ import annotations

from fractions import Fraction
from typing import Annotated

import typer

import dicexl
from dicexl.cli.terminal import say
from dicexl.dice.distribution import MAX_STEPS
from dicexl.dice.notation import parse
from dicexl.dice.odds import odds as exact_odds
from dicexl.dice.stream import Stream
from dicexl.dice.throwing import Thrown, keyed_faces, throw_on_record
from dicexl.dice.tree import Dice
from dicexl.errors import DiceError, LimitError
from dicexl.functions.arguments import key_or_fresh, read
from dicexl.rules.root import MAX_ROLLS, finer_split, nearest_handy, read_rolls
from dicexl.rules.scores import ABILITIES, read_method, roll_scores
from dicexl.rules.values import read_amount, read_whole, show

DiceArgument = Annotated[str, typer.Argument(metavar="DICE", help='Dice text, such as 8d6 or "4d6kh3".')]
KeyOption = Annotated[str | None, typer.Option(help="Any text. The same key gives the same dice.")]

_MOST_FACES_SHOWN = 200
_MOST_BARS, _LONGEST_BAR = 48, 40
# Tails rarer than this share a bar.
_TAIL = Fraction(1, 10_000)


def roll(
    dice: DiceArgument,
    times: Annotated[int, typer.Option(help="How many rolls to make.")] = 1,
    key: KeyOption = None,
    odds: Annotated[bool, typer.Option("--odds", help="Draw the distribution instead of rolling.")] = False,
) -> None:
    """Roll dice, and show the faces thrown."""
    parsed = parse(dice)
    if odds:
        _draw_odds(parsed)
        return
    for stream in _streams(key, read("--times", read_whole, times, 1, MAX_ROLLS), parsed.effort):
        say(_described_roll(parsed, stream))


def _streams(key: str | None, count: int, effort: int) -> list[Stream]:
    """The first is the key's own, so that it matches a spreadsheet's roll."""
    if count * effort > MAX_STEPS:
        raise LimitError("So many rolls of so many dice are past the limit of a few seconds' work.")
    first = Stream(key_or_fresh(key))
    return [first, *(first.branch("repeat", number) for number in range(2, count + 1))]


def _described_roll(dice: Dice, stream: Stream) -> str:
    total, record = throw_on_record(dice, lambda pool: keyed_faces(pool, stream))
    faces = "; ".join(map(_described_pool, record))
    return f"{total}   ({faces})" if faces else str(total)


def _described_pool(thrown: Thrown) -> str:
    count = sum(map(len, thrown.throws))
    if count > _MOST_FACES_SHOWN:
        return f"{thrown.pool.name}: {count:,} dice"
    kept = "" if len(thrown.kept) == count else f", keeping {' '.join(map(str, thrown.kept)) or 'none'}"
    return f"{thrown.pool.name}: {thrown}{kept}"


def _draw_odds(dice: Dice) -> None:
    distribution = exact_odds(dice)
    lowest, highest = distribution.outcomes[0], distribution.outcomes[-1]
    edges = list(distribution.outcomes)
    if len(edges) > _MOST_BARS:
        first, last = distribution.at_rank(_TAIL), distribution.at_rank(1 - _TAIL)
        edges = sorted({lowest, *range(first, last + 1, (last - first) // _MOST_BARS + 1)})
    ends = [
        distribution.at_rank(distribution.chance_below(edge) - Fraction(1, distribution.total))
        for edge in edges[1:]
    ]
    bars = [
        (str(low) if high <= low else f"{low} to {high}", distribution.chance_below(low), high)
        for low, high in zip(edges, [*ends, highest], strict=True)
    ]
    chances = [distribution.chance_below(high + 1) - below for _, below, high in bars]
    width = max(len("Roll"), *(len(bar[0]) for bar in bars))
    say(f"{dice.text}: mean {show(dicexl.dice_mean(dice.text))}")
    say(f"{'Roll':>{width}}   Chance  At least")
    for (label, below, _), chance in zip(bars, chances, strict=True):
        if chance:
            bar = "#" * round(_LONGEST_BAR * chance / max(chances))
            say(f"{label:>{width}}  {float(chance):7.2%}  {float(1 - below):8.2%}  {bar}".rstrip())


def collapse(
    dice: DiceArgument,
    rolls: Annotated[str, typer.Argument(metavar="ROLLS", help="How many rolls the one stands in for.")],
    defence: Annotated[str, typer.Option(metavar="N", help="Points taken off each hit.")] = "0",
    roll: Annotated[int | None, typer.Option(help="The total that you threw with real dice.")] = None,
    key: KeyOption = None,
) -> None:
    """Turn one roll into the total of many, with the working and the exact total."""
    thrown = dicexl.roll(dice, key) if roll is None else roll
    steps = dicexl.collapse_steps(dice, rolls, defence, thrown)
    width = max(len(label) for label, _ in steps)
    for label, value in steps:
        say(f"{label:<{width}}  {show(value):>10}")
    try:
        say(f"\nRoot {show(steps[-1][1])}, exact {dicexl.damage(dice, rolls, defence, thrown)}.")
    except DiceError as reason:
        say(f"\nRoot {show(steps[-1][1])}. There is no exact total ({reason})")
    count = read_rolls(rolls)
    if count and (handy := nearest_handy(count)) != count:
        say(f"The nearest handy number of rolls is {show(handy)}, whose root is {show(float(handy) ** 0.5)}.")
    if not read_amount(defence) and (split := finer_split(parse(dice), count)):
        say(f"The same dice give finer results as {split[1]} rolls of {split[0]}.")


def stats(
    count: Annotated[int, typer.Option(help="How many sets of six.")] = 1,
    method: Annotated[str, typer.Option(help="one, each, 4d6, 3d6 or any other dice.")] = "one",
    key: KeyOption = None,
) -> None:
    """Roll ability scores."""
    dice = read_method(method)
    streams = _streams(key, read("--count", read_whole, count, 1, MAX_ROLLS), len(ABILITIES) * dice.effort)
    say(" ".join(f"{name:>3}" for name in ABILITIES) + "  Total  Dice thrown")
    for stream in streams:
        scores, faces = zip(*roll_scores(dice, stream, ()).values(), strict=True)
        say(" ".join(f"{score:>3}" for score in scores) + f"  {sum(scores):>5}  {' | '.join(faces)}")
