"""An outbreak's forecast, held against played outbreaks and against the textbook."""

import math
from statistics import fmean, stdev

import pytest
from msgspec.structs import replace

import malady
from malady.rules.checks.rolling import Roller
from malady.rules.state.events import CaseEnded
from malady.rules.time import clock
from malady.rules.time.play import Counters, Play

PLAYED = 200
DISEASES = {
    "deadly, with an onset in dice": (
        "Survivors are immune. Saving Throw DC 14 Fortitude; Onset 1d2 days; Stage 1 fatigued (1 day); "
        "Stage 2 enfeebled 1 (1 day); Stage 3 dead",
        {"contacts": 1, "every": "1 day"},
        None,
    ),
    "mild, and caught again": (
        "Survivors are immune for 3 days. Saving Throw DC 10 Fortitude; Stage 1 sickened 1 (18 hours); "
        "Stage 2 sickened 2 (18 hours)",
        {"contacts": 1.5, "every": "1 day"},
        None,
    ),
    "slow, under quarantine": (
        "Survivors are immune. Saving Throw DC 13 Fortitude; Stage 1 fatigued (3 days); Stage 2 fatigued (2 days); "
        "Stage 3 fatigued (2 days)",
        {"contacts": 2.5, "every": "2 days", "stages": [1, 3]},
        3,
    ),
}


@pytest.mark.parametrize("name", DISEASES)
def test_the_forecast_agrees_with_played_outbreaks(tmp_path, name):
    text, terms, order = DISEASES[name]
    campaign = malady.Campaign.create(tmp_path / "town.malady", rules="pf2e", seed=1)
    campaign.import_text(f"Pox (disease) {text}")
    campaign.add("Docker", count=15)
    # Both are crowds, so that no death stops the clock.
    campaign.add("Guard", count=13, fort=3)
    campaign.outbreak("Pox", "all", cases=2, **terms)
    campaign.quarantine_from(order)
    odds = malady.outbreak_forecast(campaign, within="14 days")
    book, start, played = campaign.library().book, campaign.world(), []
    for seed in range(PLAYED):
        outbreak = replace(start.outbreaks[0], luck=seed)
        world = replace(start, creatures=[each.copy() for each in start.creatures], outbreaks=[outbreak])
        play = Play(book, world, Counters(Roller(10**6 + seed)))
        clock.start(play, odds.within)
        clock.run(play)
        cases = sum(len(each.cases) for each in world.creatures)
        cases += sum(isinstance(event.detail, CaseEnded) for event in play.events) - 2
        dead = sum(each.dead for each in world.creatures)
        peak = max(census.sick for census in outbreak.history if census.at % outbreak.contagion.every == 0)
        played.append((cases, peak, dead))
    plan = odds.plans[0]
    for forecast, counts in zip((plan.cases, plan.peak, plan.dead), zip(*played, strict=True), strict=True):
        assert abs(forecast.mean - fmean(counts)) <= forecast.margin + 2 * stdev(counts) / math.sqrt(PLAYED)
        assert fmean(forecast.low <= count <= forecast.high for count in counts) > 0.72
    assert plan.cases.mean > 3


def test_a_one_stage_disease_reaches_the_textbook_final_size():
    [pox] = malady.read(
        "Pox (disease) Survivors are immune. Saving Throw DC 11 Fortitude; Maximum Duration 20 days; "
        "Stage 1 fatigued (30 days)"
    )
    idle, confined, dosed = malady.outbreak_odds(pox, contacts=0.2, every="1 day", people=100_000, cases=50).plans
    # Half of those who are met fail, and a case ends just before its twentieth period does.
    assert idle.infects == pytest.approx(0.2 * 0.5 * 19)
    assert dosed.infects == pytest.approx(0.2 * 0.4 * 19)
    assert (confined.infects, confined.dies_out) == (0, 1)
    [idle, *_] = malady.outbreak_odds(
        pox, contacts=0.2, every="1 day", people=100_000, cases=50, within="1000 days"
    ).plans
    share = 1.0
    for _ in range(100):
        share = 1 - math.exp(-idle.infects * share)
    assert idle.cases.mean / 100_000 == pytest.approx(share, abs=0.01)


def test_the_chance_of_dying_out_is_that_of_a_branching_process():
    [pox] = malady.read(
        "Pox (disease) Survivors are immune. Saving Throw DC 11 Fortitude; Maximum Duration 30 hours; "
        "Stage 1 fatigued (30 days)"
    )
    odds = malady.outbreak_odds(pox, contacts=3, every="1 day", people=10_000)
    # Three contacts, each infected half the time: q = ((1 + q) / 2)³.
    assert odds.plans[0].dies_out == pytest.approx(math.sqrt(5) - 2, abs=odds.margin)


def test_a_stage_of_a_minute_beside_stages_of_a_day_is_not_too_large():
    [rot] = malady.read(
        "Rot (disease) It can't be reduced below stage 1. Saving Throw DC 15 Fortitude; Stage 1 fatigued (1 minute); "
        "Stage 2 clumsy 1 (1 day); Stage 3 clumsy 2 (1 day)"
    )
    idle = malady.outbreak_odds(rot, contacts=1, every="1 day", within="10 days").plans[0]
    assert (idle.infects, idle.goes_on) == (pytest.approx(0.7 * 10), 1)
