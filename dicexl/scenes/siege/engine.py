"""Fight a siege round by round. The log is one battle, and the odds are many."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from dicexl.budget import Budget
from dicexl.combat.events import DEAD
from dicexl.dice.stream import Stream
from dicexl.dice.throwing import Thrower
from dicexl.scenes.settings.columns import Settings
from dicexl.scenes.siege.battlefield import Field
from dicexl.scenes.siege.handfuls import HandfulShooter
from dicexl.scenes.siege.model import Event, Siege, Unit, Weapon
from dicexl.scenes.siege.shooting import Shooter

# What one attack of a unit did in a round: its shots, hits, damage, kills and Stun.
Volley = tuple[Unit, int, int, int, int, int]
_TOO_MANY_SHOTS = (
    "This siege has too many shots for the limit on one calculation; use fewer, or fewer rounds."
)


class Battle:
    """The dice of a siege. Each fight goes on drawing from them, so each is a new run."""

    def __init__(
        self, siege: Siege, settings: Settings, stream: Stream, most_steps: float, for_odds: bool = False
    ) -> None:
        self._settings, self.budget = settings, Budget(_TOO_MANY_SHOTS, most_steps)
        kind = HandfulShooter if settings.siege_method == "root" and not for_odds else Shooter
        units = sorted(siege.units, key=lambda unit: unit.figures.start)
        armed = [(unit, weapon) for unit in units for weapon in unit.weapons]
        self.shooters = [
            kind(
                [unit for unit, _ in group],
                group[0][1],
                siege.rules,
                stream.branch(group[0][0].name, *group[0][1].key),
            )
            for group in (_alike_in_turn(armed) if for_odds else [[pair] for pair in armed])
        ]
        self.handful_shooters = [one for one in self.shooters if isinstance(one, HandfulShooter)]
        self._arrivals: dict[int, list[Unit]] = defaultdict(list)
        for unit in units:
            self._arrivals[unit.arrives].append(unit)
        self._events: dict[int, list[tuple[Event, Iterator[int] | None]]] = defaultdict(list)
        for event in siege.events:
            dice = event.change.dice
            # No unit has a blank name, so this branch is apart from all of theirs.
            luck = stream.branch("", "event", event.round, *event.key)
            amounts = Thrower(dice, luck).endless() if dice else None
            self._events[event.round].append((event, amounts))
        self.events_applied: set[Event] = set()

    def fight(self, field: Field) -> Iterator[list[Volley]]:
        """Fight on from the state of `field`, pausing after each round."""
        chunk = range(0)
        while field.round < self._settings.siege_rounds and not (field.is_beaten(0) or field.is_beaten(1)):
            field.round += 1
            if self._begin_round(field) or field.round not in chunk:
                chunk = range(field.round, field.round + self._settings.siege_chunk)
                for shooter in self.handful_shooters:
                    shots = field.present(shooter.unit) * len(chunk) * shooter.weapon.shots
                    self.budget.expect(shots * shooter.steps_a_shot)
                    shooter.throw_for(field, chunk)
            yield self._exchange_shots(field)

    def _begin_round(self, field: Field) -> bool:
        """Bring on arrivals and events, and say whether there were any."""
        arrivals, events = self._arrivals.get(field.round), self._events.get(field.round)
        if arrivals:
            field.admit(arrivals)
        for event, amounts in events or ():
            if field.apply(event, max(0, next(amounts)) if amounts else 0):
                self.events_applied.add(event)
        return bool(arrivals or events)

    def _exchange_shots(self, field: Field) -> list[Volley]:
        # The fallen stay on the field until everyone has shot, since the two sides shoot at once.
        fallen: list[int] = []
        volleys: list[Volley] = []
        remaining, number = field.remaining, field.round
        self.budget.spent += 50 + len(field.hp) / 2 + len(remaining)
        for shooter in self.shooters:
            unit, weapon = shooter.unit, shooter.weapon
            standing = sum(map(remaining.__getitem__, shooter.units))
            if not standing or unit.arrives > number:
                continue
            shots, targets = shooter.shots(standing, number), field.targets_of(unit.side, weapon.prefers)
            if shots and targets:
                self.budget.spend(15 + shots * shooter.steps_a_shot + weapon.focuses * len(targets))
                earlier = len(fallen)
                hits, damage, stun = shooter.shoot(field, shots, targets, fallen)
                volleys.append((unit, shots, hits, damage, len(fallen) - earlier, stun))
        if fallen:
            field.remove(fallen, DEAD)
        return volleys


def _alike_in_turn(armed: Sequence[tuple[Unit, Weapon]]) -> list[list[tuple[Unit, Weapon]]]:
    """Group the units that shoot alike one after another. The odds keep no log, so these can share dice."""

    def manner(pair: tuple[Unit, Weapon]) -> tuple[object, ...]:
        unit, weapon = pair
        use = weapon.shots, weapon.shots_dice, weapon.focuses, weapon.prefers
        return unit.side, unit.arrives, weapon.attack, *use

    return [list(alike) for _, alike in groupby(sorted(armed, key=lambda pair: pair[0].side), manner)]
