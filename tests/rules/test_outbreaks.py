"""Outbreaks, quarantine and immunity, and how undo and corrections hold across them."""

import pytest

import malady
from malady import Campaign, IllegalActionError, Immunity, InvalidInputError
from malady.model.duration import DAY
from malady.rules.state.events import Rolled

SPOT = "Red Spot (disease) Saving Throw DC {dc} Fortitude; Stage 1 fatigued (1 week); Stage 2 fatigued (1 week)"
SURE = SPOT.format(dc=60)


def town(tmp_path, count=20, text=SURE, name="town"):
    campaign = Campaign.create(tmp_path / f"{name}.malady", rules="pf2e", seed=3)
    campaign.import_text(text)
    campaign.add("Docker", count=count)
    return campaign


def sick(campaign):
    return {name for name, creature in campaign.status().creatures.items() if creature.afflictions}


def test_each_source_meets_that_many_different_others_once_a_period(tmp_path):
    campaign = town(tmp_path)
    campaign.outbreak("Red Spot", "dockers", contacts=4, every="1 day", cases=1)
    campaign.advance("23 hours")
    assert sick(campaign) == {"Docker 1"}
    campaign.advance("1 hour")
    assert len(sick(campaign)) == 5
    assert [(census.at, census.sick) for census in campaign.town().days] == [(0, 1), (DAY, 5)]
    campaign.undo()
    assert sick(campaign) == {"Docker 1"}


def test_one_long_skip_is_the_same_as_many_short_ones(tmp_path):
    towns = [town(tmp_path, text=SPOT.format(dc=15), name=name) for name in "ab"]
    for campaign, steps in zip(towns, (["12 days"], ["18 hours"] * 16), strict=True):
        campaign.outbreak("Red Spot", "dockers", contacts=0.7, every="1 day", cases=2)
        for step in steps:
            campaign.advance(step)
    assert towns[0].town() == towns[1].town()
    assert towns[0].town().days[-1].well < 18


@pytest.mark.parametrize("terms", [{"stages": [2]}, {"contacts": 0}])
def test_nobody_is_met_by_one_who_is_not_contagious(tmp_path, terms):
    campaign = town(tmp_path)
    campaign.outbreak("Red Spot", "dockers", **{"contacts": 3, "every": "1 day", "cases": 1} | terms)
    campaign.advance("6 days")
    assert sick(campaign) == {"Docker 1"}


def test_a_quiet_outbreak_costs_nothing_and_wakes_on_its_own_beat(tmp_path):
    campaign = town(tmp_path, 2)
    campaign.outbreak("Red Spot", "dockers", contacts=1, every="1 minute")
    campaign.advance("50 years")
    campaign.advance("5 rounds")
    campaign.set_stage("Docker 1", "Red Spot", 1)
    campaign.advance("4 rounds")
    assert len(sick(campaign)) == 1
    campaign.advance("1 round")
    assert len(sick(campaign)) == 2


def test_a_standing_order_holds_until_recovery(tmp_path):
    campaign = town(tmp_path, 3)
    campaign.outbreak("Red Spot", "dockers", contacts=2, every="1 day")
    campaign.quarantine_from(2)
    campaign.set_stage("Docker 1", "Red Spot", 2)
    campaign.set_stage("Docker 1", "Red Spot", 1)
    campaign.advance("3 days")
    assert sick(campaign) == {"Docker 1"}
    assert campaign.status().creatures["Docker 1"].quarantined
    campaign.cure("Docker 1")
    assert not campaign.status().creatures["Docker 1"].quarantined
    assert campaign.town().days[-1].recovered == 1


@pytest.mark.parametrize(("hidden", "expected"), [((True, True), True), ((True, False), False)])
def test_an_exposure_is_hidden_if_all_its_sources_are(tmp_path, hidden, expected):
    campaign = town(tmp_path, 3)
    for number, is_hidden in enumerate(hidden, 1):
        campaign.set_stage(f"Docker {number}", "Red Spot", 1, hidden=is_hidden)
    campaign.outbreak("Red Spot", "dockers", contacts=2, every="1 day")
    campaign.advance("1 day")
    assert campaign.status().creatures["Docker 3"].afflictions["Red Spot"].hidden == expected
    assert sum(isinstance(event.detail, Rolled) for event in campaign.log(who="Docker 3")) == 1


@pytest.mark.parametrize(("first", "second"), [(2, 20), (20, 2)])
@pytest.mark.parametrize("days", [1, 3])
def test_a_reroll_leaves_the_town_as_if_that_die_had_come_first(tmp_path, first, second, days):
    def played(name, *dice):
        campaign = town(tmp_path, 5, "Red Spot (disease) Saving Throw DC 15 Fortitude; Stage 1 fatigued (1 day)", name)
        campaign.edit("dockers", fort=-30)
        campaign.add("Ana", own_dice=True)
        campaign.set_stage("Ana", "Red Spot", 1)
        campaign.outbreak("Red Spot", "all", contacts=1, every="1 day")
        campaign.advance(f"{days} days")
        campaign.roll("Ana", dice[0])
        for die in dice[1:]:
            campaign.reroll("Ana", die)
        return campaign.status().clock, sick(campaign), campaign.town().days

    assert played("corrected", first, second) == played("straight", second)


def test_a_reroll_of_the_save_against_a_meeting_needs_no_rewind(tmp_path):
    campaign = town(tmp_path, 2, SPOT.format(dc=15))
    campaign.add("Ana", own_dice=True)
    campaign.outbreak("Red Spot", "all", contacts=2, every="1 day", cases=1)
    campaign.advance("1 day")
    campaign.roll("Ana", 9)
    assert "Ana" in sick(campaign)
    outcome = campaign.reroll("Ana", 19)
    assert "Ana" not in sick(campaign)
    assert {event.who for event in outcome.events} == {"Ana"}


@pytest.mark.parametrize(
    "terms", [{"contacts": -1}, {"contacts": float("nan")}, {"every": "1d4 days"}, {"stages": [3]}]
)
def test_terms_that_cannot_be_played_are_refused(tmp_path, terms):
    with pytest.raises(InvalidInputError):
        town(tmp_path).outbreak("Red Spot", "dockers", **{"contacts": 1, "every": "1 day"} | terms)


@pytest.mark.parametrize(
    ("words", "numbers"),
    [
        ("3 dockers", [1, 2, 3]),
        ("dockers 9-11", [9, 10, 11]),
        ("Docker 9–10", [9, 10]),
        ("sick dockers", [2, 5]),
        ("sick", [2, 5]),
        ("stage 2 dockers", [5]),
        ("worst 1 dockers", [5]),
        ("the worst 5", [2, 5]),
        ("2 well dockers", [1, 3]),
        ("12", [12]),
    ],
)
def test_part_of_a_crowd_can_be_picked(tmp_path, words, numbers):
    campaign = town(tmp_path)
    campaign.set_stage("Docker 2", "Red Spot", 1)
    campaign.set_stage("Docker 5", "Red Spot", 2)
    assert [*campaign.status(words).creatures] == [f"Docker {number}" for number in numbers]


@pytest.mark.parametrize("words", ["21 dockers", "sick dockers", "dockers 30-40"])
def test_a_pick_that_too_few_fit_is_refused(tmp_path, words):
    with pytest.raises(IllegalActionError):
        town(tmp_path).kill(words)


def test_a_pick_needs_no_quotes_in_the_terminal(cli):
    cli("new")
    cli("add Docker --count 20")
    cli("outbreak ashlung 10 dockers --contacts 1 --every 1 day --cases 2")
    cli("quarantine dockers 3-5", "stage 'dockers 19-20' ashlung 1")
    assert "Ashlung Dust" in cli.json("status")["creatures"]["Docker 20"]["afflictions"]
    assert len(cli.json("town")["members"]) == 10
    assert [*cli.json("status Docker 11 15")["creatures"]] == ["Docker 11", "Docker 15"]
    assert "3 are in quarantine" in cli("town")
    assert "Quarantine from stage 2" in cli("outbreak-odds --within 30d")


@pytest.mark.parametrize(
    ("words", "after", "lasts"),
    [
        ("Survivors are immune for life.", "recovery", None),
        ("If you recover, you are immune to red spot for 1d4 months.", "recovery", "1d4 months"),
        ("A victim who recovers can never catch it again.", "recovery", None),
        ("A creature that succeeds at its initial save is temporarily immune for 24 hours.", "success", "24 hours"),
        ("A creature that recovers is temporarily immune.", None, None),
        ("A creature that recovers is not immune to it.", None, None),
        ("A creature that recovers is immune to poison for 1 day.", None, None),
    ],
)
def test_immunity_is_read_from_a_blocks_own_words(words, after, lasts):
    [read] = malady.read(f"Red Spot (disease) {words} Saving Throw DC 15 Fortitude; Stage 1 fatigued (1 day)")
    duration = lasts and malady.Duration.parse(lasts)
    assert read.effects == ((Immunity(after=after, duration=duration),) if after else ())
    assert bool(read.riders) == (after is None)


def test_immunity_from_a_successful_save_wears_off_and_a_reroll_takes_it_back(tmp_path):
    words = "On a successful save, the creature is immune for 1 day. Saving Throw DC 15 Fortitude"
    campaign = town(tmp_path, 2, f"Red Spot (disease) {words}; Stage 1 fatigued (1 day)")
    campaign.add("Ana", own_dice=True)
    campaign.expose("Ana", "Red Spot")
    campaign.roll("Ana", 16)
    campaign.reroll("Ana", 10)
    assert not campaign.status().creatures["Ana"].immunities
    campaign.undo()
    assert not campaign.expose("Ana", "Red Spot").pending
    campaign.advance("1 day")
    assert campaign.expose("Ana", "Red Spot").pending
