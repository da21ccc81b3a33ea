"""A whole town's outbreak, run many times as head counts, so that a city costs what a village does."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from malady.chances.methods import margin_of, omitted, without_limits
from malady.chances.outbreak.cohorts import Cohort, Counts, grouped
from malady.chances.outbreak.reports import OutbreakOdds, People, Plan, Range, Setting
from malady.model import progress
from malady.model.effect_kinds import DealDamage
from malady.rules.afflictions import remedies
from malady.rules.afflictions.cases import is_caught_once
from malady.rules.state.ongoing import Boost

RUNS = 400
_SMALL = 0.1


def outbreak(setting: Setting, people: Sequence[People], quarantine_from: int, grade: remedies.Grade) -> OutbreakOdds:
    affliction, contagion = setting.affliction, setting.contagion
    setting = setting._replace(book=without_limits(setting.book))
    plans: dict[str, tuple[Setting, Boost | None]] = {"Do nothing more": (setting, None)}
    if not contagion.confines_at(quarantine_from):
        ordered = setting._replace(contagion=replace(contagion, quarantine_from=quarantine_from))
        plans[f"Quarantine from stage {quarantine_from}"] = ordered, None
    for elixir, (kind, _) in remedies.ELIXIRS.items():
        if kind in affliction.traits and affliction.save == "fortitude":
            aid = replace(remedies.elixir_boost(elixir, grade), always=True)
            plans[f"{grade.capitalize()} {elixir} for all"] = setting, aid
    groups, answers = grouped(people), list[Plan]()
    with progress.job() as report:
        for label, (planned, boost) in plans.items():
            report(len(answers) / len(plans), "Running the outbreak")
            answers.append(_run(label, planned, [Cohort(planned, group, boost, RUNS) for group in groups]))
    return OutbreakOdds(
        name=affliction.name,
        dc=setting.dc,
        people=sum(each.heads for each in people),
        contagion=contagion,
        within=setting.first_in + (setting.periods - 1) * contagion.every,
        plans=answers,
        runs=RUNS,
        margin=margin_of(RUNS),
        left_out=[*_left_out(setting), *omitted(setting.book, [affliction])],
    )


def _left_out(setting: Setting) -> Iterator[str]:
    affliction = setting.affliction
    if any(isinstance(effect, DealDamage) for effect in affliction.every_effect):
        yield "death from its damage"
    if not is_caught_once(affliction):
        yield "further doses for those who have it"


def _run(label: str, setting: Setting, cohorts: Sequence[Cohort]) -> Plan:
    dice, contacts = np.random.default_rng(0), setting.contagion.contacts
    people = sum(cohort.people for cohort in cohorts)
    cases, peak_at = np.zeros(RUNS, dtype=np.int64), np.zeros(RUNS, dtype=np.int64)
    peak = np.full(RUNS, sum(cohort.sick_at_first for cohort in cohorts))
    for cohort in cohorts:
        cohort.begin(dice)
    for period in range(1, setting.periods + 1):
        sick = np.sum([cohort.sick for cohort in cohorts], axis=0)
        dead, going_on = np.sum([cohort.dead for cohort in cohorts], axis=0), sick > 0
        if not going_on.any():
            break
        sources = np.sum([cohort.states[:, cohort.is_source].sum(axis=1) for cohort in cohorts], axis=0)
        others = np.maximum(np.sum([cohort.at_large for cohort in cohorts], axis=0) - 1, 1)
        meetings = sources * int(contacts) + dice.binomial(sources, contacts % 1)
        missed = (1 - np.minimum(meetings / np.maximum(sources, 1) / others, 1)) ** sources
        caught = sum(each.advance(dice, _met(dice, each.well, meetings, missed), period) for each in cohorts)
        cases += caught
        peak_at[sick + caught > peak] = period
        peak = np.maximum(peak, sick + caught)
    dies_out = ~going_on & (cases <= _SMALL * people)
    spreading = sum(each.people * each.catching * each.periods_as_a_source(setting.periods) for each in cohorts)
    peaks = int(np.median(peak_at[~dies_out])) if not dies_out.all() else 0
    return Plan(
        label=label,
        infects=min(contacts, people - 1) * spreading / people,
        dies_out=float(dies_out.mean()),
        goes_on=float(going_on.mean()),
        cases=_range(cases),
        peak=_range(peak),
        peak_in=peaks and setting.first_in + (peaks - 1) * setting.contagion.every,
        dead=_range(dead),
    )


def _met(dice: np.random.Generator, well: Counts, meetings: Counts, missed: Counts) -> Counts:
    """How many of the well are met. It can be no more than the meetings, so the fewer of the two are rolled for."""
    tries = np.minimum(well, meetings)
    return np.asarray(dice.binomial(tries, np.minimum(well * (1 - missed) / np.maximum(tries, 1), 1)))


def _range(counts: Counts) -> Range:
    low, median, high = (int(each) for each in np.quantile(counts, (0.1, 0.5, 0.9), method="nearest"))
    return Range(
        mean=float(counts.mean()), margin=float(2 * margin_of(RUNS) * counts.std()), low=low, median=median, high=high
    )
