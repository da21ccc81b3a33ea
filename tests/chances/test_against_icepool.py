"""A second opinion, in exact rationals."""

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import malady
from benchmarks import peer
from malady import Affliction, Damage, Duration, Stage
from tests.chances.every_roll import assert_same

ROUND = Duration(1, "round")


def chances(die):
    return dict(zip(die.outcomes(), map(float, die.probabilities()), strict=True))


@settings(max_examples=30)
@given(
    st.lists(st.tuples(st.integers(1, 3), st.sampled_from([4, 6, 8])), min_size=1, max_size=4),
    st.integers(1, 6),
    st.integers(-15, 30),
)
def test_a_poison(dice, rounds, modifier):
    stages = tuple(Stage(damage=(Damage.parse(f"{count}d{sides} poison"),), interval=ROUND) for count, sides in dice)
    report = malady.odds(
        Affliction(name="T", dc=17, max_duration=Duration(rounds, "round"), stages=stages), fort=modifier
    )

    damage, worst = peer.poison(dice, rounds, modifier, 17)
    assert_same(report.damage, chances(damage))
    assert_same(report.worst_stage, chances(worst))
    assert report.mean_damage == pytest.approx(float(damage.mean()), rel=1e-12)
    assert report.damage_tail == 0


@pytest.mark.parametrize("modifier", [0, 7, 14])
def test_a_fatal_disease_with_no_maximum_duration(modifier):
    stages = (*[Stage(interval=ROUND)] * 3, Stage(dead=True))
    report = malady.odds(Affliction(name="T", dc=17, stages=stages), fort=modifier)

    moves = icepool.d20.map(lambda face: (2, 1, -1, -2)[peer.degree(face, modifier, 17)])

    def climb(stage, worst, move):
        """Stage -1 is before the initial save."""
        stage = stage if stage in (0, 4) else max(0, min(4, max(stage, 0) + move))
        return stage, max(stage, worst)

    first = icepool.Die([(-1, 0)])
    assert_same(report.worst_stage, chances(first.map(climb, moves, star=True, repeat="inf").marginals[1]))
    assert report.death == pytest.approx(report.worst_stage[4])
