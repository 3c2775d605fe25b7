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
# Pathfinder's three saves, by the ability behind each.
SAVE_NAMES = {"CON": ("fort", "fortitude"), "DEX": ("ref", "reflex"), "WIS": ("will",)}
ABILITY_OF_WORD = {
    word: ability
    for ability, name in ABILITY_NAMES.items()
    for word in (ability.lower(), name, *SAVE_NAMES.get(ability, ()))
}
ANY_ABILITY = rf"(?:{'|'.join(ABILITY_OF_WORD)})\b"


def modifier(score: int) -> int:
    return (score - 10) // 2
