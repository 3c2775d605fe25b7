from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from dicexl.combat.attack import Attack
from dicexl.combat.defences import Defences
from dicexl.combat.hit import Hit
from dicexl.combat.hit_throwing import AttackDice
from dicexl.dice.notation import parse
from dicexl.dice.stream import Stream
from tests.fit import assert_fits

ATTACKS = st.builds(
    Attack,
    st.sampled_from(["8d6", "2d6+2d6", "4d6kh3", "3d8-4"]).map(parse),
    st.sampled_from(["", "fire"]),
    st.none() | st.integers(5, 25),
    st.none() | st.integers(-3, 12),
    st.just(Fraction(1)),
)
DEFENCES = st.builds(
    Defences, st.integers(0, 2), st.frozensets(st.just("fire")), st.integers(-2, 9), st.integers(8, 20)
)


@settings(max_examples=40)
@given(ATTACKS, DEFENCES)
def test_the_thrower_follows_the_exact_odds(attack, defences):
    hit, dice = Hit(attack, defences), AttackDice(attack, Stream(b"test"))
    sources = hit.harms_by_roll(dice)
    landed = [next(sources[roll]) for roll in dice.rolls_to_hit(3000) if sources[roll]]
    assert abs(len(landed) / 3000 - hit.chance_to_hit) < 0.04
    assert_fits(landed, {harm: ways / hit.odds.total for harm, ways in hit.odds})
    assert hit.mean == hit.odds.mean
