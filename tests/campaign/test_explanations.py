"""Results that a GM would otherwise have to puzzle over say where they came from."""

import pytest

import malady
from malady import (
    Campaign,
    Every,
    Floor,
    HinderHealing,
    Kill,
    Later,
    Modifier,
    NoWorsening,
    OnlyAffects,
    Question,
    Temporary,
    UntilTreated,
    When,
)
from malady.views.odds import odds_tables
from tests.effects import ailment, give, hurt, stage, time
from tests.support import view


@pytest.fixture
def sick(tmp_path):
    def with_it(*stages, at=1, hidden=False, **more):
        game = Campaign.create(tmp_path / "campaign.malady", seed=1, rules="pf2e")
        game.save(ailment(*stages, **more))
        game.add("Mira", own_dice=True, hp=40, level=3)
        game.said = said(game.set_stage("Mira", "Blight", at, hidden=hidden))
        return game

    return with_it


def said(outcome):
    return [line.text for line in outcome.lines]


def test_what_holds_at_every_stage_is_announced_once(sick):
    second = stage(give("fatigued"), Modifier(amount=-1, to="ac"), HinderHealing(healing="halved"))
    game = sick(stage(give("clumsy 1"), Floor()), second, effects=(NoWorsening(), UntilTreated()))
    assert "Clumsy 1; only another dose can raise its stage; its limits" in game.said[0]
    assert said(game.set_stage("Mira", "Blight", 2))[0].endswith(": Fatigued; healing is halved; -1 to AC.")


def test_damage_out_of_the_blue_names_its_cause_to_the_gm_alone(sick):
    game = sick(stage(Every(period=time("1 hour"), effects=(hurt("2 void"),))), hidden=True)
    assert "2 void damage from Blight. 38/40 HP." in said(game.advance("1 hour"))
    assert "Blight" not in repr(game.player_view("Mira"))


def test_an_answer_says_what_it_ended_and_is_as_hidden_as_its_case(sick):
    game = sick(stage(Question(ask="it has eaten", otherwise=(give("fatigued"),))), hidden=True)
    lines = game.decide("Mira", "yes").lines
    assert [line.hidden for line in lines] == [True, True]
    assert lines[1].text == "No longer fatigued (Blight)."


def test_a_rest_that_heals_nothing_says_why(sick):
    game = sick(stage(hurt("5 void")), unhealable=True)
    told = "Blight keeps 5 hit points from healing. To heal anyway, use --force or Even if blocked."
    assert told in said(game.rest("8 hours"))
    assert said(game.heal("Mira", hp=5))[-1] == "Nothing heals: 35/40 HP."


def test_wounded_ends_soon_after_full_health_and_not_with_the_rest(sick):
    game = sick(stage(give("clumsy 1"), lasts="1 week"))
    game.damage("Mira", 2)
    game.set_condition("Mira", "wounded 2")
    [ended] = [line for line in game.rest("2 days").lines if "No longer wounded" in line.text]
    assert ended.at == 9 * 3600


def test_a_revival_says_what_it_leaves_and_what_it_calls_off(sick):
    rising = When(trigger="death", effects=(Later(at="midnight", announce="rises"),))
    game = sick(stage(Kill()), effects=(rising,))
    assert said(game.revive("Mira")) == [
        "Is alive again, with 40/40 HP.",
        "Blight has run its course.",
        "Reminder cancelled: rises at the next midnight.",
    ]
    assert not view(game).dead


def test_a_forecast_says_that_its_other_rows_ignore_dying_and_offers_no_second_antidote(sick):
    game = sick(*[stage(hurt("4d6 poison"), lasts="1 round")] * 3, traits=("poison",), max_duration=time("6 rounds"))
    game.antidote("Mira")
    ahead = malady.forecast(game, "Mira")
    assert [choice.action for choice in ahead.choices] == ["nothing", "treat"]
    assert "death from damage, except in the chance of dying" in odds_tables.forecast(ahead).note


def test_odds_assume_the_trait_that_an_affliction_needs_and_say_when_a_victim_is_spared():
    fey_bane = ailment(stage(give("clumsy 1")), effects=(OnlyAffects(traits=("fey",)),))
    assert malady.odds(fey_bane).worst_stage[1] == pytest.approx(0.7)
    note = odds_tables.caveats(malady.odds(fey_bane, traits=["elf"]))
    assert note == "No effect from Blight: it affects only fey creatures."


def test_a_temporary_effect_has_its_own_line_until_it_ends(sick):
    game = sick(stage(Temporary(duration=time("1 minute"), effects=(Modifier(amount=-2, to="ac"),))))
    assert view(game).reminders == ["From Blight: -2 to AC, ending in 1 minute."]
    assert "No longer has -2 to AC." in said(game.advance("1 minute"))


def test_a_change_of_shape_and_a_bodys_fate_are_announced_at_once(campaign):
    campaign.import_text(
        "Moon Itch (curse) Saving Throw DC 15 Fortitude. A creature killed by this curse turns to salt. "
        "Stage 1 must succeed at a DC 15 Will save or turn into a hare until dawn (1 day); Stage 2 dead"
    )
    campaign.add("Mira", hp=40, own_dice=True)
    campaign.set_stage("Mira", "Moon Itch", 1)
    assert "Now, from Moon Itch: turn into a hare until dawn." in said(campaign.roll("Mira", 9))
    fate = "Now, from Moon Itch: if it died of this curse, it turns to salt."
    assert fate in said(campaign.set_stage("Mira", "Moon Itch", 2))
