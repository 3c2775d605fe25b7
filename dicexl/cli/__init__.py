"""The dicexl command."""

import sys

from dicexl.cli.rolls import show_rolls
from dicexl.cli.terminal import report, tolerate_any_text
from dicexl.errors import DiceError


def main() -> None:
    tolerate_any_text()
    try:
        match sys.argv[1:]:
            case ["roll", dice] if not dice.startswith("--"):
                # This is typed at the table, and setting typer up takes twice as long as all the rest.
                show_rolls(dice, times=1, key=None)
                sys.exit(0)
            case _:
                from dicexl.cli.app import app

                app(prog_name="dicexl")
    except DiceError as error:
        report(error)
        sys.exit(1)
