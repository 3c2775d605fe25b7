"""The hazard and siege rules played die by die, sharing no code with dicexl.

Dice are (count, sides, bonus), chances are (ways, out of), and times are whole seconds.
"""

from dataclasses import dataclass


def throw(rng, dice, times=1):
    count, sides, bonus = dice
    return sum(rng.randint(1, sides) for _ in range(count * times)) + bonus


def comes_up(rng, chance):
    return rng.randint(1, chance[1]) <= chance[0]


@dataclass
class Hero:
    name: str
    hp: int
    stun: int = None
    defence: int = 0
    hp_recovery: tuple = None  # points, every so many seconds
    stun_recovery: tuple = None
    move: int = None  # metres a round
    save: int = 0
    resists: str = None


@dataclass
class Stretch:
    damage: tuple
    seconds: int = None
    metres: int = None
    minutes: tuple = None
    every: int = None
    kind: str = None
    dc: int = None
    who: tuple = None
    chance: tuple = None


def cross(rng, party, legs, round_seconds, multiplier):
    """The names of those who went out, and of those who went down. `multiplier` is whole."""
    hits, clock = {}, 0
    for leg in legs:
        if leg.chance and not comes_up(rng, leg.chance):
            continue
        seconds = leg.seconds
        if leg.metres:
            seconds = leg.metres * round_seconds // min(hero.move for hero in party)
        if leg.minutes:
            seconds = 60 * throw(rng, leg.minutes)
        every = leg.every or round_seconds
        for start in range(0, seconds, every):
            end = min(seconds, start + every)
            hits[clock + end] = leg, throw(rng, leg.damage), end - start, every
        clock += seconds
    out, down = set(), set()
    for hero in party:
        hp, stun = hero.hp, hero.stun
        for second in range(1, clock + 1):
            if second in hits:
                leg, damage, lasted, every = hits[second]
                if leg.dc is not None and rng.randint(1, 20) + hero.save >= leg.dc:
                    damage //= 2
                if leg.kind and leg.kind == hero.resists:
                    damage //= 2
                damage = max(0, damage - hero.defence) * lasted // every
                if leg.who and hero.name not in leg.who:
                    damage = 0
                hp -= damage
                if stun is not None:
                    stun -= damage * multiplier
                    if stun <= 0:
                        out.add(hero.name)
                if hp <= 0:
                    down.add(hero.name)
                    break
            if hero.hp_recovery and second % hero.hp_recovery[1] == 0:
                hp = min(hero.hp, hp + hero.hp_recovery[0])
            if hero.stun_recovery and second % hero.stun_recovery[1] == 0:
                stun = min(hero.stun, stun + hero.stun_recovery[0])
    return out, down


@dataclass
class Troop:
    side: str
    name: str
    hp: tuple
    count: int = 1
    defence: int = 0
    ac: int = None
    shots: int = 1
    reload: int = 1  # the shots come once in this many rounds
    hit: tuple = None
    attack: int = None
    damage: tuple = None
    cover: tuple = None
    targets: str = "random"
    arrives: int = 1
    breaks: tuple = None


class Figure:
    def __init__(self, troop, name, hp):
        self.troop, self.name, self.full, self.hp, self.gone = troop, name, hp, hp, False


def fight(rng, troops, hit_points, events=(), rounds=100):
    """How many of each side stand after each round. Events are (round, name, change)."""
    figures = [
        Figure(troop, name, hit_points[name])
        for troop in troops
        for name in (
            [f"{troop.name} {n + 1}" for n in range(troop.count)] if troop.count > 1 else [troop.name]
        )
    ]
    sides = list(dict.fromkeys(troop.side for troop in troops))
    history = []
    for number in range(1, rounds + 1):
        for when, who, change in events:
            if when == number:
                _event(rng, figures, who, change)
                _clear_the_field(troops, figures)
        present = [figure for figure in figures if not figure.gone and figure.troop.arrives <= number]
        enemies = {side: [figure for figure in present if figure.troop.side != side] for side in sides}
        for figure in present:
            troop = figure.troop
            if troop.damage and enemies[troop.side] and (number - troop.arrives) % troop.reload == 0:
                for _ in range(troop.shots):
                    _shoot(rng, troop, enemies[troop.side])
        _clear_the_field(troops, figures)
        history.append({side: sum(not f.gone and f.troop.side == side for f in present) for side in sides})
        if 0 in history[-1].values():
            break
    return history


def _event(rng, figures, who, change):
    amount = change[0] * throw(rng, change[1]) if isinstance(change, tuple) else 0
    for figure in figures:
        if who in (figure.name, figure.troop.name) and not figure.gone:
            figure.hp = min(figure.full, figure.hp + amount)
            figure.gone = change in ("dead", "leaves")


def _shoot(rng, troop, enemies):
    # The cheapest order of throws, so that the benchmark is fair: a plain miss needs no target.
    if troop.hit and not comes_up(rng, troop.hit):
        return
    if troop.targets == "focus":
        target = min(
            (enemy for enemy in enemies if enemy.hp > 0), key=lambda enemy: enemy.hp, default=enemies[0]
        )
    else:
        named = (
            [enemy for enemy in enemies if enemy.troop.name == troop.targets]
            if troop.targets != "random"
            else ()
        )
        choices = named or enemies
        target = choices[rng.randint(1, len(choices)) - 1]
    d20 = None if troop.hit else rng.randint(1, 20)
    if d20 and d20 != 20 and (d20 == 1 or d20 + troop.attack < target.troop.ac):
        return
    if target.troop.cover and comes_up(rng, target.troop.cover):
        return
    target.hp -= max(0, throw(rng, troop.damage, 2 if d20 == 20 else 1) - target.troop.defence)


def _clear_the_field(troops, figures):
    for figure in figures:
        figure.gone = figure.gone or figure.hp <= 0
    for troop in troops:
        if troop.breaks:
            own = [figure for figure in figures if figure.troop is troop]
            if sum(figure.gone for figure in own) * troop.breaks[1] >= troop.breaks[0] * troop.count:
                for figure in own:
                    figure.gone = True


def dice_text(dice):
    return dice and f"{dice[0]}d{dice[1]}{dice[2]:+}"


def chance_text(chance):
    return chance and f"{chance[0]} in {chance[1]}"


def forces_table(troops):
    header = "Side Name Count HP Defence AC Shots Hit Attack Damage Cover Targets Arrives Breaks"
    rows = [
        [
            *(
                t.side,
                t.name,
                t.count,
                dice_text(t.hp),
                t.defence,
                t.ac,
                f"{t.shots} every {t.reload} rounds",
            ),
            *(chance_text(t.hit), t.attack, dice_text(t.damage), chance_text(t.cover), t.targets, t.arrives),
            chance_text(t.breaks),
        ]
        for t in troops
    ]
    return [header.split(), *rows]


ARCHERS_AT_THE_WALL = [
    Troop("Besiegers", "Archer", (0, 1, 6), 200, shots=2, hit=(3, 20), damage=(1, 6, 0)),
    Troop("Garrison", "Defender", (0, 1, 20), 25, cover=(1, 2)),
]
