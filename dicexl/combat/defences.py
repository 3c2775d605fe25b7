"""All that stands between an attack's dice and its target."""

from __future__ import annotations

import re
from typing import NamedTuple

from dicexl.combat.attack import damage_type
from dicexl.dice.stream import fold
from dicexl.tables.values import read_list, read_whole, without


class Defences(NamedTuple):
    defence: int = 0
    resists: frozenset[str] = frozenset()
    save: int = 0
    ac: int = 0


def read_types(value: object) -> tuple[str, ...]:
    names = (name for item in read_list(value) for name in re.split(" and |[&/]", fold(item)))
    return tuple(filter(None, map(damage_type, names)))


def read_ac(value: object) -> int:
    return read_whole(without(r" ?\([^0-9]*\)$", value))
