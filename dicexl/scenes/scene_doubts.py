"""Warnings about a workbook's scenes taken together."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from dicexl.dice.stream import fold
from dicexl.scenes.hazard.model import Hazards
from dicexl.scenes.scene import Model, Scene
from dicexl.scenes.settings.columns import Settings
from dicexl.scenes.siege.model import Siege
from dicexl.wording import listed


def misplaced_progress(settings: Settings, scenes: Sequence[Scene]) -> Iterator[str]:
    kinds = {type(scene.model) for scene in scenes} & {Hazards, Siege}
    if kinds == {Hazards} and settings.played_through and not settings.hazard_so_far:
        yield "Played through is for a siege. For a hazard, give a time as the setting Hazard so far."
    elif kinds == {Siege} and settings.hazard_so_far and not settings.played_through:
        yield "Hazard so far is for a hazard. For a siege, give a round as the setting Played through."


def shared_rolls(scenes: Sequence[Scene]) -> Iterator[str]:
    """A roll is keyed by the seed and by names, not by its scene."""
    first: dict[tuple[object, ...], Scene] = {}
    for scene in scenes:
        shared: dict[str, list[str]] = defaultdict(list)
        for key, name in _keyed_names(scene.model):
            earlier = first.setdefault((scene.seed.path, type(scene.model), *key), scene)
            if earlier is not scene:
                shared[earlier.place].append(f'"{name}"')
        for place, names in shared.items():
            yield (
                f"{scene.place}: This scene shares the rolls of {listed(list(dict.fromkeys(names))[:5])} "
                "with "
                f"{place}. For rolls of its own, change those names, or put Settings with another Seed on "
                "its "
                "sheet."
            )


def _keyed_names(model: Model) -> list[tuple[tuple[object, ...], str]]:
    if isinstance(model, Hazards):
        legs = ((route.name, leg.key) for route in model.routes for leg in route.legs)
        return [((fold(route), fold(zone), occurrence), route) for route, (zone, occurrence) in legs]
    if isinstance(model, Siege):
        rolling = (unit for unit in model.units if unit.weapons or not isinstance(unit.hp.node, int))
        return [((fold(unit.name),), unit.name) for unit in rolling]
    return [((fold(npc.name), fold(npc.reroll)), npc.name) for npc in model]
