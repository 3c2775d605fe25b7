"""The exact distribution of one pool of dice, by the quickest method that its modifiers allow."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from dicexl.budget import Budget
from dicexl.dice.bounds import explosion_depth
from dicexl.dice.distribution import Distribution, add, certain, repeat, spaced, unpack
from dicexl.dice.hands import hand_odds
from dicexl.dice.tree import Explode, Modifier, Pool, Reroll


def pool_odds(pool: Pool, budget: Budget) -> Distribution:
    if not pool.size:
        return certain(0)
    fresh, die, rest = _after_rerolls(pool, budget)
    kept = pool.kept_by(rest)
    if kept is not None:
        if len(kept) == pool.size:
            return repeat(die.mapped(pool.score) if pool.successes else die, pool.size, budget)
        return _kept_odds(pool, die, kept, budget)
    if len(rest) == 1 and isinstance(rest[0], Explode):
        chain = fresh.mapped(pool.score)
        for _ in range(explosion_depth(pool, rest[0]) - 1):
            chain = _exploded(pool, fresh, rest[0], chain, budget)
        return repeat(_exploded(pool, die, rest[0], chain, budget), pool.size, budget)
    return hand_odds(pool, fresh, die, rest, budget)


def pool_mean(pool: Pool, budget: Budget) -> Fraction:
    """In closed form where there is one, since the odds of exploding dice fall a hair short."""
    if not pool.modifiers and not pool.successes and isinstance(pool.faces, range):
        return Fraction(pool.size * (len(pool.faces) + 1), 2)
    fresh, die, rest = _after_rerolls(pool, budget)
    one = die.mapped(pool.score).mean
    if not rest:
        return pool.size * one
    if len(rest) == 1 and isinstance(rest[0], Explode):
        match = rest[0].match
        first = Fraction(sum(ways for face, ways in die if match.low <= face <= match.high), die.total)
        extra_dice = first / (1 - match.share_of(pool.faces))
        return pool.size * (one + extra_dice * fresh.mapped(pool.score).mean)
    return pool_odds(pool, budget).mean


def _after_rerolls(pool: Pool, budget: Budget) -> tuple[Distribution, Distribution, Sequence[Modifier]]:
    """A fresh die, a die after the leading rerolls that treat all dice alike, and the modifiers left."""
    budget.spend(6 * len(pool.faces))
    fresh = die = Distribution.gathered((face, 1) for face in pool.faces)
    for done, modifier in enumerate(pool.modifiers):
        if not isinstance(modifier, Reroll) or modifier.at_most is not None:
            return fresh, die, pool.modifiers[done:]
        budget.spend(12 * len(fresh))
        low, high = modifier.match
        again = Distribution(pair for pair in fresh if not (modifier.repeatedly and low <= pair[0] <= high))
        rerolled = sum(ways for face, ways in die if low <= face <= high)
        stays = [(face, ways * again.total) for face, ways in die if not low <= face <= high]
        die = Distribution.gathered(stays + [(face, ways * rerolled) for face, ways in again])
    return fresh, die, ()


def _exploded(
    pool: Pool, die: Distribution, explode: Explode, chain: Distribution, budget: Budget
) -> Distribution:
    """The score of one die, plus the `chain` of dice that follows when it explodes."""
    low, high = explode.match
    budget.spend((len(die) + len(chain)) * (12 + chain.total.bit_length() / 200))
    stays = [(pool.score(face), ways * chain.total) for face, ways in die if not low <= face <= high]
    bursts = Distribution.gathered((pool.score(face), ways) for face, ways in die if low <= face <= high)
    return Distribution.gathered([*stays, *(add(bursts, chain, budget) if len(bursts) else ())])


def _kept_odds(pool: Pool, die: Distribution, kept: range, budget: Budget) -> Distribution:
    """Hand out the faces from the kept end inwards, until every kept die has one.

    `placed[n]` holds the ways for the first n dice, by how far their kept scores fall short of the best.
    Each such list is packed into one integer, so that a shift and a product update all of it.
    """
    if not kept:
        return certain(0)
    size = pool.size
    faces = [(pool.score(face), ways) for face, ways in die]
    sign = -1
    if size - kept.start <= kept.stop:
        sign, faces, kept = 1, faces[::-1], range(size - kept.stop, size - kept.start)
    best = max(sign * score for score, _ in faces)
    slots = (best - min(sign * score for score, _ in faces)) * len(kept) + 1
    width = size * die.total.bit_length() // 8 + 1
    budget.spend(len(faces) * kept.stop * (kept.stop + 3) / 2 * (8 + slots * width * (8 + width) / 8000))

    placed = [1] + [0] * (kept.stop - 1)
    finished, ways_left = 0, die.total
    for score, ways in faces:
        shift = (best - sign * score) * width * 8
        ways_left -= ways
        later = [ways_left**dice for dice in range(size - kept.stop + 1, size + 1)]
        for before in reversed(range(kept.stop)):
            packed, free = placed[before], size - before
            if not packed:
                continue
            first_kept = max(before, kept.start)
            finishing = (ways + ways_left) ** free
            for showing in range(kept.stop - before) if ways_left else ():
                choices = math.comb(free, showing) * ways**showing
                finishing -= choices * later[kept.stop - 1 - before - showing]
                if showing:
                    newly_kept = max(0, before + showing - first_kept)
                    placed[before + showing] += packed * choices << shift * newly_kept
            finished += packed * finishing << shift * (kept.stop - first_kept)
    by_shortfall = unpack(finished, slots, width)
    if sign < 0:
        return spaced(-best * len(kept), 1, by_shortfall)
    return spaced(best * len(kept) - slots + 1, 1, by_shortfall[::-1])
