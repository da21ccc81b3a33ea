"""Secrecy belongs to the case and its events: a hidden case changes nothing for its player but its symptoms."""

import re
import tempfile
from collections import namedtuple
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from malady import Attempt, Campaign, Cannot, Every, Expose, Later, MaladyError, Modifier, Potion, Question, When
from malady.store.codec import digest
from malady.web.fields import Fields
from malady.web.server.live import content_for
from malady.web.server.player import act
from malady.web.server.served_table import ServedTable
from malady.web.site import Site
from tests.effects import ailment, give, hurt, stage, time
from tests.fixed_dice import answer_all, fixed_dice
from tests.support import AGUE, view
from tests.views.test_secrecy import seen

UNFELT = (
    hurt("2 sonic"),
    Every(period=time("7 minutes"), effects=(Attempt(save="will", failure=(hurt("1 sonic"),)),)),
    When(trigger="damage", effects=(Attempt(save="flat", dc=11, failure=(hurt("1 sonic"),)),)),
    Later(after=time("1 round"), announce="the egg hatches"),
    Question(ask="the moon is full", effects=(give("confused"),)),
    Expose(affliction="Shade"),
)
SYMPTOMS = (give("dazzled"), Modifier(amount=-5, to="speed"), Cannot(do="whistle"))
SILENT, FELT = (
    ailment(
        replace(stage(*felt, lasts="1d2 rounds"), note="loses control and must hunt its friends; -2 to tact"),
        replace(stage(*UNFELT, *felt, lasts="20 minutes"), note="cannot bear silver"),
        name="Lurk",
        traits=("disease", "poison"),
        riders=("The victim can't cross running water, and takes a -1 penalty to its Speed.",),
        dc=37,
        onset=time("1 round"),
    )
    for felt in ((), SYMPTOMS)
)


def on_the_phone(campaign, deed):
    """A refusal is written to the player's log, so that it is compared too."""
    fields = Fields([("deed", deed), ("item", "Antiplague (major)"), ("to", "Tam")])
    if refusal := act(ServedTable(campaign, Site(0)), view(campaign).id, fields):
        campaign.boost("Mira", 1, against="fear", label=refusal)


OPEN = st.sampled_from(
    [
        *(lambda c, name=name: c.expose("Mira", name) for name in ("rattler", "ashlung", "greenburn", "thornback")),
        *(lambda c, time=time: c.advance(time) for time in ("1 round", "2 rounds", "1 hour")),
        lambda c: c.rest("2 hours"),
        lambda c: c.enter("Mira", "R2"),
        lambda c: c.leave("Mira", "R2"),
        lambda c: c.boost("Mira", 2),
        lambda c: c.boost("Mira", 1, against="fear", lasts="1 hour"),
        lambda c: c.boost("Mira", 3, against="Lurk", always=True),
        lambda c: c.expose("Mira", "Dream", willing=True),
        lambda c: c.antidote("Mira"),
        lambda c: c.retch("Mira"),
        lambda c: c.give("Mira", 2, "major antiplague"),
        *(lambda c, deed=deed: on_the_phone(c, deed) for deed in ("retch", "use", "dose", "give")),
        lambda c: c.damage("Mira", 2),
        lambda c: c.heal("Mira", hp=3),
        lambda c: (c.expose("Mira", "ashlung"), answer_all(c), c.reroll("Mira", 2)),
    ]
)
SECRET = st.sampled_from(
    [
        *[lambda c: c.expose("Mira", "Lurk", hidden=True)] * 3,
        lambda c: c.set_stage("Mira", "Lurk", 2, hidden=True),
        lambda c: c.expose("Tam", "Lurk", hidden=True),
        lambda c: c.cure("Mira", "Lurk"),
        lambda c: c.boost("Mira", 2, against="Lurk", lasts="1 round"),
        lambda c: c.boost("Mira", 2, against="Lurk"),
        lambda c: c.expose("Mira", "Hush", willing=True, hidden=True),
        lambda c: c.treat("Mira", "success", "Lurk"),
        lambda c: c.reroll("Mira", 20, against="Lurk"),
        lambda c: (c.set_stage("Tam", "Lurk", 2, hidden=True), c.outbreak("Lurk", "all", contacts=1, every="5 rounds")),
        lambda c: c.diagnose("Mira", "Tam", total=5),
        lambda c: c.quarantine_from(1),
    ]
)


Sent = namedtuple("Sent", "view page party own")


def views_of(folder, lurk, game, rules, *, secretly):
    """What Mira's player is shown after each open command, before and after she rolls."""
    campaign = Campaign.create(Path(folder, f"{secretly}.malady"), rules="pf2e", seed=1)
    campaign.set_rules(rules)
    campaign.save(lurk)
    campaign.save(ailment(stage(lasts="1 hour"), name="Shade", dc=37))
    for drug in ("Hush", "Dream"):
        campaign.save(ailment(stage(lasts="1 hour"), name=drug, traits=("drug", "poison")))
    for name in ("Mira", "Tam"):
        campaign.add(name, fort=5, hp=500, con=90, endurance="4D", resist={"sonic": 5}, own_dice=True)
    views = []

    def sent():
        update = content_for(table, link, mira)
        recaps = campaign.recap(), campaign.recap("Mira", earlier=True)
        # A check's ticket stands for its id, and tells nothing. The mark is made from the page alone.
        assert update.mark == digest(update.html.encode(), b"()")
        page = re.sub("[0-9a-f]{16}", "", update.html)
        return Sent(campaign.player_view("Mira"), page, *(each.for_chat() for each in recaps))

    table, link, mira = ServedTable(campaign, Site(0)), campaign.secret("Mira"), view(campaign).id
    for secret, command in game:
        with suppress(MaladyError):
            if secretly and secret:
                secret(campaign)
        answer_all(campaign)
        with suppress(MaladyError):
            command(campaign)
        if rules["hidden_checks"] == "auto":
            views.append(sent())
        answer_all(campaign)
        views.append(sent())
    campaign.expose("Mira", "rattler")
    return [*views, sent()]


games = st.lists(st.tuples(st.none() | SECRET, OPEN), min_size=2, max_size=7)
hidden_checks = st.sampled_from(["auto", "gm"]).map(lambda who: {"hidden_checks": who})


@settings(max_examples=60)
@given(games, hidden_checks)
def test_a_hidden_case_with_no_symptom_changes_nothing_that_its_player_is_sent(game, rules):
    with tempfile.TemporaryDirectory() as folder, fixed_dice():
        assert views_of(folder, SILENT, game, rules, secretly=True) == views_of(
            folder, SILENT, game, rules, secretly=False
        )


@settings(max_examples=15)
@given(games, hidden_checks)
def test_with_symptoms_only_they_differ(game, rules):
    with tempfile.TemporaryDirectory() as folder, fixed_dice():
        sick, well = (views_of(folder, FELT, game, rules, secretly=secretly) for secretly in (True, False))
    assert [each.party for each in sick] == [each.party for each in well]
    for (one, *_), (other, *_) in zip(sick, well, strict=True):
        symptoms = [each for each in one.symptoms if each[0] != "Dazzled"]
        in_force = [each for each in one.in_force if each not in ("Speed -5", "cannot whistle")]
        log = [
            line
            for line in one.log
            if line[0].partition(": ")[2] not in ("Dazzled.", "-5 to Speed.", "cannot whistle.")
        ]
        # The page holds only so many lines, and these have pushed some off it.
        assert log == other.log[len(other.log) - len(log) :]
        numbered = {"log": other.log, "numbers": other.numbers, "heard": other.heard}
        assert replace(one, symptoms=symptoms, in_force=in_force, **numbered) == other


@pytest.fixture
def mira(tmp_path):
    campaign = Campaign.create(tmp_path / "a.malady", rules="pf2e", seed=1)
    campaign.import_text(AGUE)
    campaign.add("Mira", fort=10, hp=40, con=30, endurance="3D", own_dice=True)
    return campaign


def test_an_open_save_stays_on_her_page_when_she_later_catches_it_in_secret(mira):
    mira.expose("Mira", "ague")
    mira.roll("Mira", 20)
    mira.enter("Mira", "R2")
    mira.roll("Mira", 20)
    before = seen(mira)
    for name in ("ague", "Radiation Sickness"):
        mira.expose("Mira", name, dc=40, hidden=True)
        assert (len(view(mira).afflictions), seen(mira)) == (1, before)
        mira.cure("Mira")
        assert seen(mira) == before


def test_hiding_a_case_leaves_its_zone_open_and_a_zone_is_hidden_by_its_own_name(mira):
    mira.enter("Mira", "R2")
    mira.set_stage("Mira", "Radiation Sickness", 1)
    mira.hide("Mira")
    assert (len(mira.player_view("Mira").zones), mira.player_view("Mira").afflictions) == (1, {})
    mira.hide("Mira", "R2")
    assert "Radiation" not in seen(mira)
    mira.reveal("Mira")
    assert (len(mira.player_view("Mira").zones), len(mira.player_view("Mira").afflictions)) == (1, 1)


@pytest.mark.parametrize("name", ["Ague", "Thornback"])
def test_what_was_hidden_stays_so_after_it_ends(mira, name):
    mira.expose("Mira", name)
    if view(mira).pending:
        mira.roll("Mira", 1)
    mira.hide("Mira")
    if name == "Ague":
        mira.cure("Mira")
    mira.advance("1 hour")
    assert (view(mira).afflictions, view(mira).doses) == ({}, [])
    assert name not in seen(mira)


def test_what_a_cured_hidden_case_left_behind_hides_nothing_later(mira):
    mira.import_text("Sap — Radiation. Fortitude DC 15. Stage 1: Drained 1 and Sickened 1 (1 day).")
    mira.set_stage("Mira", "Sap", 1, hidden=True)
    mira.cure("Mira")
    mira.retch("Mira")
    mira.roll("Mira", 12)
    mira.expose("Mira", "Sap")
    mira.roll("Mira", 19)
    log = [text.split(" (")[0] for text, _ in mira.player_view("Mira").log if "save" in text]
    assert log == [
        "Fortitude save to retch: 12 + 9 = 21: success",
        "Fortitude save against Sap: 19 + 9 = 28 vs DC 15: critical success",
    ]


def test_a_potion_can_be_drunk_in_secret(mira):
    mira.save(Potion(name="Night Eye", effect="Sees in the dark.", power=20, toxicity=2))
    mira.drink("Mira", "Night Eye", hidden=True)
    assert "Toxicity 2" in seen(mira)
    assert not any(secret in seen(mira) for secret in ("Night", "dark", "TN"))


def test_retching_never_shows_a_hidden_dc(mira):
    mira.expose("Mira", "ashlung", dc=37, hidden=True)
    mira.set_condition("Mira", "sickened 2")
    mira.retch("Mira")
    assert (view(mira).pending.dc, mira.player_view("Mira").pending.title) == (37, "Fortitude save to retch")
    assert "37" not in seen(mira)
    mira.roll("Mira", 2)
    assert "37" not in seen(mira)


def test_a_hidden_cases_notes_and_riders_reach_her_only_when_the_gm_passes_one_on(mira):
    notes = "can't taste anything; loses control and hunts its friends as a wolf"
    mira.save(ailment(replace(stage(), note=notes), stage(), riders=("It must howl at the moon.",)))
    mira.set_stage("Mira", "Blight", 1, hidden=True)
    assert mira.player_view("Mira").symptoms == []
    with pytest.raises(MaladyError, match="Give some words"):
        mira.tell("Mira")
    mira.tell("Mira", "taste")
    mira.tell("Mira", "howl")
    assert [text for _, text in mira.player_view("Mira").symptoms] == [
        "Can't taste anything.",
        "It must howl at the moon.",
    ]
    assert not any(secret in seen(mira) for secret in ("wolf", "Blight"))
    mira.set_stage("Mira", "Blight", 2)
    assert [text for _, text in mira.player_view("Mira").symptoms] == ["It must howl at the moon."]
    mira.undo(3)
    assert "taste" not in seen(mira)


def test_all_that_the_rules_apply_to_her_is_felt_whatever_its_words(mira):
    mira.import_text(
        "Slow Speed Pox (disease) Fortitude DC 20. Stage 1 -10-foot penalty to Speed; "
        "must succeed at a DC 5 flat check to act; healing is halved (1 day). Stage 2 clumsy 2 (1 day)"
    )
    mira.set_stage("Mira", "Pox", 1, hidden=True)
    felt = mira.player_view("Mira")
    assert felt.in_force == ["Speed -10", "cannot act without passing a DC 5 flat check"]
    assert felt.symptoms == [("Also", "Healing is halved.")]
    mira.set_stage("Mira", "Pox", 1)
    assert mira.player_view("Mira").heard == felt.heard
    mira.set_stage("Mira", "Pox", 2)
    mira.cure("Mira")
    assert [text for text, _ in mira.player_view("Mira").log if "lumsy" in text] == [
        "New symptom: Clumsy 2.",
        "Symptom gone: Clumsy 2.",
    ]
    assert "Pox" not in seen(mira)


def test_she_knows_that_she_is_down(mira):
    mira.set_rules({"preset": "default"})
    mira.damage("Mira", 40)
    assert mira.player_view("Mira").symptoms[0][0] == "Down"


def test_a_boost_says_what_it_is_against_unless_that_is_an_affliction_that_she_does_not_know_of(mira):
    mira.import_text("Fear Flower (poison) Fortitude DC 20. Stage 1 frightened 1 (1 round)")
    mira.set_stage("Mira", "ague", 1)
    mira.boost("Mira", 2, against="fear")
    mira.boost("Mira", 1, against="ague", always=True)
    boosts = ["Boost +2 against fear, on the next save", "Boost +1 against Fen Ague, always"]
    assert mira.player_view("Mira").boosts == boosts
    mira.hide("Mira")
    assert (mira.player_view("Mira").boosts, "Ague" in seen(mira)) == (boosts[:1], False)


@pytest.mark.parametrize("dice", [(20, 20), (20, 1), (1, 20), (1, 1)])
def test_hiding_a_drug_hides_each_dose_and_the_addiction_to_it(mira, dice):
    mira.import_text("Glowleaf (drug, poison) Fortitude DC 15. Stage 1 dazzled (1 hour). Stage 2 blinded (1 hour)")
    for die in dice:
        mira.expose("Mira", "Glowleaf", willing=True)
        mira.roll("Mira", die)
    heard = mira.player_view("Mira").heard
    mira.hide("Mira", "Glowleaf")
    assert ("Glowleaf" in seen(mira), "Addiction" in seen(mira), mira.player_view("Mira").heard) == (
        False,
        False,
        heard,
    )
    mira.reveal("Mira", "Glowleaf")
    assert (seen(mira).count("willingly"), "Addiction" in seen(mira)) == (2, False)


def test_her_page_has_none_of_the_advice_that_is_meant_for_the_gm(mira):
    mira.import_text("Odd (incapacitation) Fortitude DC 20. Stage 1 dazzled (1 round). Stage 2 blinded. Stage 3 dead")
    mira.boost("Mira", 1, lasts="1 round")
    mira.expose("Mira", "Odd")
    assert (len(view(mira).pending.riders), mira.player_view("Mira").pending.riders) == (2, [])
    assert "filled one in" in str(mira.roll("Mira", 1))
    assert not any(words in seen(mira) for words in ("Malady", "stat block", "level is not given"))
    mira.advance("1 round")
    assert mira.player_view("Mira").boosts == ["Boost +1, about to wear off"]


def test_a_hidden_save_neither_uses_nor_spends_a_one_use_boost_unless_it_is_for_that_case(mira):
    mira.set_rules({"hidden_checks": "gm"})
    mira.set_stage("Mira", "ague", 1, hidden=True)
    mira.boost("Mira", 5)
    mira.treat("Mira", "success")
    assert mira.advance("1 day").pending["Mira"].modifier == 12
    mira.roll("Mira", 5)
    assert view(mira).boosts == ["Boost +5, on the next save"]
