"""The odds treat creatures with equal keys as one state, so a field that a key misses would make them wrong."""

from typing import get_args

import pytest
from msgspec.structs import replace

import malady
from malady import Damage, Library
from malady.chances.exact.state_space import _slots
from malady.model import effect_kinds as kinds
from malady.model.effect_kinds import BaseEffect, DealDamage, Effect, Moment
from malady.rules.state import ongoing
from malady.rules.state.creature import Creature
from malady.rules.state.ongoing import Cause, Subject
from malady.rules.state.timers import Running
from tests.support import healthy

LIBRARY = Library()
RATTLER, ASHLUNG, THORNBACK = map(LIBRARY.harm, ("rattler", "ashlung", "thornback"))
CAUSE = Cause(id=1, about="One")
ZONE, OTHER_ZONE = LIBRARY.zones()[:2]
HOUR = malady.Duration.parse("1 hour")
EVERY = kinds.Every(period=HOUR, effects=())
FROM_EFFECT = {"affliction": RATTLER, "cause": CAUSE, "dc": 15, "next_at": 6}
THINGS = {
    "cases": ongoing.Case(affliction=RATTLER, cause=CAUSE, dc=15, stage=1),
    "stays": ongoing.Stay(affliction=RATTLER, cause=CAUSE, zone=ZONE, next_at=6),
    "doses": ongoing.Dose(toxin=THORNBACK, cause=CAUSE, attacks=1, next_at=6),
    "held": ongoing.HeldCondition(name="drained"),
    "persistent": ongoing.Persistent(damage=Damage.parse("1 persistent acid"), next_at=6),
    "boosts": ongoing.Boost(amount=2),
    "recurring": ongoing.Recurrence(**FROM_EFFECT, effect=EVERY),
    "reminders": ongoing.Reminder(**FROM_EFFECT, effect=kinds.Later(at="dawn", announce="rises")),
    "lasting": ongoing.Lasting(effect=kinds.Temporary(duration=HOUR, effects=()), cause=CAUSE, ends_at=6),
    "triggered": ongoing.Triggered(**FROM_EFFECT, effect=kinds.When(trigger="death", effects=())),
    "immunities": ongoing.Immune(to="Ague", ends_at=6),
    "blow": ongoing.Blow(),
    "daily_healing": ongoing.DailyHealing(next_at=6),
    "further_doses": ongoing.FurtherDoses(affliction=RATTLER, cause=CAUSE, left=2, every=6, next_at=6),
    "rest": ongoing.Rest(began=0, until=60, next_at=3600),
}
QUEUED = [
    ongoing.Attempting(**FROM_EFFECT, effect=kinds.Attempt(save="will")),
    ongoing.CureSave(affliction=RATTLER, cause=CAUSE, next_at=0),
    ongoing.Delay(next_at=0),
    ongoing.Exposure(affliction=RATTLER, cause=CAUSE, dc=15, next_at=0),
    ongoing.Moving(affliction=RATTLER, cause=CAUSE, zone=ZONE, next_at=0),
    ongoing.Retching(condition="sickened", dc=15, next_at=0),
]
EXAMPLES = [*THINGS.values(), *QUEUED]
OTHER_VALUES = {
    "affliction": ASHLUNG,
    "toxin": replace(THORNBACK, tn=9),
    "zone": OTHER_ZONE,
    "cause": Cause(id=2, about="Another"),
    "conditions": {"dazed": None},
    "queue": QUEUED,
    "answers": {"it has eaten": 1},
    "stopped": (EVERY,),
    "addictions": {"glowleaf": 1},
}


def with_another(thing, field):
    """The thing with one field changed."""
    value = getattr(thing, field)
    if isinstance(thing, Creature) and field in THINGS:
        other = [THINGS[field]] if isinstance(value, list) else THINGS[field]
    else:
        other = OTHER_VALUES.get(field, not value if isinstance(value, bool) else 7 if value != 7 else 8)
    return replace(thing, **{field: other})


def missed_by_the_key(thing):
    classified = {*thing.unkeyed, *getattr(thing, "timers", ())}
    assert classified <= set(thing.__struct_fields__)
    unclassified = [field for field in thing.__struct_fields__ if field not in classified]
    return [field for field in unclassified if with_another(thing, field).key() == thing.key()]


def leaves(cls):
    return {leaf for child in cls.__subclasses__() for leaf in leaves(child)} or {cls}


def test_every_kind_of_running_thing_has_an_example_here():
    in_the_rules = {cls for cls in leaves(Running) if cls.__module__.startswith("malady.")}
    assert set(map(type, EXAMPLES)) == set(get_args(Subject)) == in_the_rules


@pytest.mark.parametrize("thing", [healthy(), *EXAMPLES], ids=lambda thing: type(thing).__name__)
def test_every_field_is_a_timer_or_in_the_key_or_said_not_to_matter(thing):
    assert missed_by_the_key(thing) == []


def test_a_field_that_the_key_leaves_out_is_caught():
    class Relapsing(ongoing.Case, kw_only=True):
        relapses: int = 0

    assert missed_by_the_key(Relapsing(affliction=RATTLER, cause=CAUSE, dc=15, stage=1)) == ["relapses"]


@pytest.mark.parametrize("field", THINGS)
def test_each_timer_is_keyed_shifted_copied_and_seen_by_the_odds(field):
    thing = replace(THINGS[field], **dict.fromkeys(THINGS[field].timers, 10))
    creature = replace(healthy(), **{field: [thing] if isinstance(getattr(healthy(), field), list) else thing})
    twin = creature.copy()
    twin.shift(5)
    assert [getattr(*slot) for slot in _slots(creature)] == [10] * len(thing.timers)
    assert [getattr(*slot) for slot in _slots(twin)] == [15] * len(thing.timers)
    assert twin.key() == creature.key()
    for timer in thing.timers:
        setattr(twin.running()[0], timer, None)
        assert twin.key() != creature.key()


@pytest.mark.parametrize("kind", get_args(Effect))
def test_each_kind_of_effect_says_when_it_acts_and_whether_it_can_be_solved(kind):
    assert isinstance(kind.moment, Moment)
    assert kind.exact is not BaseEffect.exact
    assert kind.words is not BaseEffect.words


def test_an_effect_that_cannot_be_solved_is_sampled_and_the_answer_says_so(monkeypatch, cli):
    exact, stay = malady.odds(RATTLER, fort=6), malady.zone_odds("A4", "3 minutes", fort=6)
    assert "margin" not in cli.json("odds rattler --fort 6")
    monkeypatch.setattr(DealDamage, "exact", False)
    monkeypatch.setattr("malady.model.effect_kinds.GiveCondition.exact", False)

    sampled, sampled_stay = malady.odds(RATTLER, fort=6), malady.zone_odds("A4", "3 minutes", fort=6)
    assert 0 < sampled.margin < 0.03
    assert sampled.worst_stage == pytest.approx(exact.worst_stage, abs=1.5 * sampled.margin)
    assert sampled_stay.stage_on_leaving == pytest.approx(stay.stage_on_leaving, abs=1.5 * sampled_stay.margin)
    assert cli.json("odds rattler --fort 6")["margin"] == sampled.margin
    for line in ("odds rattler", "compare rattler ashlung", "odds-table rattler --saves 1 2", "safe-stay A4 --fort 9"):
        assert "simulated runs" in cli(line)
