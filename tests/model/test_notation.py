import pytest

from malady import Condition, Damage, Dice, Duration, InvalidInputError, LimitError, Lock, Pool, Potency
from malady.model.duration import spoken, timestamp


@pytest.mark.parametrize(
    ("kind", "typed", "written"),
    [
        (Dice, "d6", "1d6"),
        (Dice, " 2D6 + 1d4 − 1 ", "2d6+1d4-1"),
        (Dice, "7", "7"),
        (Pool, "5d + 2", "5D+2"),
        (Potency, "3 / 1", "3/1"),
        (Duration, "1h30m", "90 minutes"),
        (Duration, "An Hour", "1 hour"),
        (Duration, "half an hour", "30 minutes"),
        (Duration, "1.5 days", "36 hours"),
        (Duration, "2 days and 3 hours", "51 hours"),
        (Duration, "1 year 1 second", "31536001 seconds"),
        (Duration, "1d", "1 day"),
        (Duration, "two wks", "2 weeks"),
        (Duration, "1d4 + 1 Min", "1d4+1 minutes"),
        (Damage, "1D4 Persistent Acid damage", "1d4 persistent acid"),
        (Damage, "2d6 negative", "2d6 void"),
        (Damage, "1d4 Ne\u0301ant", "1d4 néant"),
        (Damage, "3 damage", "3 untyped"),
        (Condition, "Flat-Footed for 1 rd", "off-guard for 1 round"),
        (Condition, "drained +1 on failure up to 4", "drained +1 on failure up to 4"),
        (Lock, "Sickened below 1", "sickened below 1"),
    ],
)
def test_what_people_type_has_one_spelling_that_reads_back_equal(kind, typed, written):
    assert str(kind.parse(typed)) == written
    assert kind.parse(written) == kind.parse(typed)


@pytest.mark.parametrize(
    ("kind", "typed", "cause"),
    [
        (Dice, "2d6 3", "character 5"),
        (Dice, "", "character 1"),
        (Dice, "0d6", "cannot be 0"),
        (Dice, "1d6-1d4", "character 4"),
        (Pool, "5d6", "no sides"),
        (Potency, "1/3", "secondary is above the primary"),
        (Duration, "10", "as a time"),
        (Duration, "-1 round", "as a time"),
        (Duration, "1 hour day", "as a time"),
        (Duration, "1,000 years", "as a time"),
        (Duration, "1d4h", "could be dice"),
        (Duration, "0.5 seconds", "whole seconds"),
        (Condition, "sickened 0", "cannot be 0"),
        (Condition, "clumsy 1 for 0 rounds", "at least 1 second"),
        (Damage, "fire", "as damage"),
    ],
)
def test_nonsense_is_refused_with_the_cause(kind, typed, cause):
    with pytest.raises(InvalidInputError, match=cause):
        kind.parse(typed)


@pytest.mark.parametrize(
    ("kind", "typed"),
    [(Dice, "1000000d6"), (Dice, "600d6+600d6"), (Dice, "9" * 5000), (Pool, "1000000D"), (Duration, "99999 years")],
)
def test_limits(kind, typed):
    with pytest.raises(LimitError):
        kind.parse(typed)


def test_time_in_words():
    assert [spoken(seconds) for seconds in (7, 72, 612)] == ["7 seconds", "1 minute 2 rounds", "10 minutes 12 seconds"]
    assert timestamp(90006) == "day 2, 01:00:06"
