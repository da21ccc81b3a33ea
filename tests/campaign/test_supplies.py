"""Supplies, coatings that expire, and diagnosis."""

import pytest

from malady import Campaign, IllegalActionError


@pytest.fixture
def party(tmp_path):
    campaign = Campaign.create(tmp_path / "party.malady", rules="pf2e", seed=1)
    campaign.add("Ana", own_dice=True, medicine=7)
    campaign.add("Bo", own_dice=True)
    return campaign


def of(campaign, name):
    return campaign.status().creatures[name]


def test_too_few_doses_refuse_the_whole_command(party):
    party.give("Ana", 1, "greater antiplague")
    with pytest.raises(IllegalActionError, match="has 1 dose of Antiplague, and that takes 2"):
        party.antiplague("party", by="Ana")
    assert (of(party, "Ana").supplies, of(party, "Bo").boosts) == ({"Antiplague": 1}, [])
    party.antiplague("Bo", by="Ana")
    assert of(party, "Ana").supplies == {"Antiplague": 0}
    assert "+4" in of(party, "Bo").boosts[0]
    party.antiplague("Bo")
    with pytest.raises(IllegalActionError):
        party.antiplague("Ana")


def test_doses_keep_their_makers_dc_when_handed_over(party):
    party.give("Ana", 1, "lockjaw", dc=23)
    party.give("Ana", 1, "lockjaw", dc=27)
    party.give("Bo", 1, "lockjaw", dc=27, giver="Ana")
    for striker, victim, dc in (("Ana", "Bo", 23), ("Bo", "Ana", 27)):
        party.coat(striker, "lockjaw")
        assert party.strike(striker, victim).pending[victim].dc == dc


def test_a_reroll_gives_no_dose_back(party):
    party.give("Ana", 2, "lockjaw")
    party.expose("Ana", "rattler")
    party.roll("Ana", 2)
    party.coat("Ana", "lockjaw")
    party.reroll("Ana", 20)
    assert of(party, "Ana").supplies == {"Lockjaw Distillate": 1}


def test_a_coating_expires(party):
    party.coat("Bo", "lockjaw", lasts="2 rounds", by="Ana")
    party.advance("1 round")
    assert of(party, "Bo").coating
    party.advance("1 round")
    assert of(party, "Bo").coating is None
    with pytest.raises(IllegalActionError, match="expired"):
        party.strike("Bo", "Ana")


@pytest.mark.parametrize(("die", "named", "hidden"), [(5, False, True), (13, True, True), (20, False, False)])
def test_diagnosis_tells_more_the_better_it_goes(party, die, named, hidden):
    party.set_stage("Bo", "ashlung", 1, hidden=True, dc=20)
    party.diagnose("Bo", "Ana", die=die)
    [(name, case)] = of(party, "Bo").afflictions.items()
    assert (case.named, case.hidden) == (named, hidden)
    assert (name in repr(party.player_view("Bo"))) == (die > 5)
    assert bool(party.player_view("Bo").afflictions) == (not hidden)


def test_a_healer_examines_each_patient_once_a_day_whatever_is_there(party):
    party.diagnose("Bo", "Ana")
    party.advance("23 hours")
    with pytest.raises(IllegalActionError, match="within the last day"):
        party.diagnose("Bo", "Ana")
    party.advance("1 hour")
    party.diagnose("Bo", "Ana")
    with pytest.raises(IllegalActionError, match="no Medicine"):
        party.diagnose("Ana", "Bo")


def test_treatment_uses_the_healers_medicine(party):
    party.set_stage("Bo", "ashlung", 1, dc=20)
    party.treat("Bo", by="Ana", die=13)
    assert of(party, "Bo").boosts[0].startswith("Treatment +2")
