"""A fight between stat blocks, played die by die from the rule book and sharing no code with dicexl."""

from dataclasses import dataclass, field


@dataclass
class Strike:
    # Each part is (count, sides, bonus, type), with a fifth figure if it has a DC for half.
    parts: list
    bonus: int
    times: int = 1
    advantage: bool = False
    threat: int = 20
    multiplier: int = 2
    style: str = ""


@dataclass
class Creature:
    name: str
    count: int
    hp: int
    ac: int
    strikes: list
    stun: int = None
    save: int = 0
    defence: int = 0
    resistant: int = 0
    # What each type is multiplied by.
    takes: dict = field(default_factory=dict)


def fight(rng, sides, confirms):
    """How many of each of two lists of creatures stand after each round."""
    figures = [[[one, one.hp, one.stun or 1] for one in side for _ in range(one.count)] for side in sides]
    history = []
    while all(figures) and len(history) < 100:
        for own, enemies in (figures, figures[::-1]):
            for strike in (
                one for creature, _, _ in own for one in creature.strikes for _ in range(one.times)
            ):
                target = rng.choice(enemies)
                hp, stun = _strike(rng, strike, target[0], confirms)
                target[1:] = target[1] - hp, target[2] - stun
        figures = [[one for one in side if one[1] > 0 and one[2] > 0] for side in figures]
        history.append([len(side) for side in figures])
    return history


def _strike(rng, strike, target, confirms):
    def roll_to_hit():
        roll = max(rng.randint(1, 20) for _ in range(1 + strike.advantage))
        return roll if roll == 20 or (roll > 1 and roll + strike.bonus >= target.ac) else 0

    roll = roll_to_hit()
    if not roll:
        return 0, 0
    is_critical = roll >= strike.threat and (not confirms or roll_to_hit())
    total = 0
    for number, (count, sides, bonus, kind, *dc) in enumerate(strike.parts):
        times = strike.multiplier if is_critical and not dc and not (confirms and number) else 1
        faces = [rng.randint(1, sides) for _ in range(count * times)]
        amount = sum(faces) + bonus * (times if confirms else 1)
        if dc and rng.randint(1, 20) + target.save >= dc[0]:
            amount //= 2
        total += int(amount * target.takes.get(kind, 1))
    if strike.style == "normal":
        body = max(0, len(faces) + faces.count(6) - faces.count(1) - target.defence)
        return body, max(body, total - target.defence)
    if strike.style == "killing":
        body = max(0, total - target.resistant)
        return body, max(body, total * rng.randint(1, 3) - target.defence)
    return max(0, total - target.defence), 0
