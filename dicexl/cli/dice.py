"""The commands that roll in the terminal."""

import warnings
from typing import Annotated

import typer

import dicexl
from dicexl.cli.bars import draw_odds
from dicexl.cli.rolls import repeated_streams, show_rolls, typed_dice
from dicexl.cli.terminal import say
from dicexl.combat.abilities import ABILITIES
from dicexl.combat.methods.root import MAX_ROLLS, finer_split, nearest_handy, read_rolls
from dicexl.errors import DiceError, DiceWarning
from dicexl.functions.arguments import read
from dicexl.generators.ability_scores import read_method, roll_scores
from dicexl.tables.values import read_amount, read_whole
from dicexl.wording import show

DiceArgument = Annotated[str, typer.Argument(metavar="DICE", help='Dice text, such as 8d6 or "4d6kh3".')]
KeyOption = Annotated[str | None, typer.Option(help="Any text. The same key gives the same dice.")]


def roll(
    dice: DiceArgument,
    times: Annotated[int, typer.Option(help="How many rolls to make.")] = 1,
    key: KeyOption = None,
    odds: Annotated[bool, typer.Option("--odds", help="Draw the distribution instead of rolling.")] = False,
) -> None:
    """Roll dice, and show the faces thrown."""
    if odds:
        draw_odds(typed_dice(dice))
    else:
        show_rolls(dice, read("--times", read_whole, times, 1, MAX_ROLLS), key)


def collapse(
    dice: DiceArgument,
    rolls: Annotated[str, typer.Argument(metavar="ROLLS", help="How many rolls the one stands in for.")],
    defence: Annotated[
        str, typer.Option("--defence", "--defense", metavar="N", help="Points taken off each hit.")
    ] = "0",
    roll: Annotated[int | None, typer.Option(help="The total that you threw with real dice.")] = None,
    key: KeyOption = None,
) -> None:
    """Turn one roll into the total of many, with the working and the exact total."""
    parsed = typed_dice(dice)
    warnings.simplefilter("ignore", DiceWarning)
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
        say(f"The nearest handy R is {show(handy)}, whose root is {show(float(handy) ** 0.5)}.")
    if not read_amount(defence) and (split := finer_split(parsed, count)):
        say(f"The same dice give finer results as {split[1]} rolls of {split[0]}.")


def stats(
    count: Annotated[int, typer.Option(help="How many sets of six.")] = 1,
    method: Annotated[str, typer.Option(help="one, each, 4d6, 3d6 or any other dice.")] = "one",
    key: KeyOption = None,
) -> None:
    """Roll ability scores."""
    dice = read_method(method)
    streams = repeated_streams(
        key, read("--count", read_whole, count, 1, MAX_ROLLS), len(ABILITIES) * dice.effort
    )
    say(" ".join(f"{name:>3}" for name in ABILITIES) + "  Total  Dice thrown")
    for stream in streams:
        scores, faces = zip(*roll_scores(dice, stream, ()).values(), strict=True)
        say(" ".join(f"{score:>3}" for score in scores) + f"  {sum(scores):>5}  {' | '.join(faces)}")
