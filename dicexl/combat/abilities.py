"""The six abilities, which both saves and NPCs have."""

from __future__ import annotations

ABILITY_NAMES = {
    "STR": "strength",
    "DEX": "dexterity",
    "CON": "constitution",
    "INT": "intelligence",
    "WIS": "wisdom",
    "CHA": "charisma",
}
ABILITIES = tuple(ABILITY_NAMES)


def modifier(score: int) -> int:
    return (score - 10) // 2
