"""An outbreak's forecast: for a designer with no campaign, and for one that is under way."""

from collections.abc import Iterable, Sequence
from typing import Unpack

from malady.campaign.campaign import Campaign
from malady.campaign.command import Time
from malady.campaign.commands.outbreaks import contagion_of, meant, staged
from malady.campaign.odds.exposure import Victim, harm_in, library_of, seconds_of, setting, stage_of
from malady.chances.outbreak.reports import OutbreakOdds, People, Setting
from malady.compendium.library import Harm
from malady.model import limits
from malady.model.duration import spoken
from malady.model.errors import IllegalActionError, InvalidInputError, LimitError
from malady.model.names import find
from malady.model.numbers import DC
from malady.rules.afflictions import progression
from malady.rules.afflictions.remedies import GRADES, Grade
from malady.rules.state.creature import Creature
from malady.rules.state.ongoing import Exposure

_PERIODS = 365


def outbreak_odds(
    affliction: Harm | str,
    *,
    contacts: float,
    every: Time,
    people: int = 100,
    cases: int = 1,
    stages: Iterable[int] = (),
    dc: DC | None = None,
    within: Time | None = None,
    quarantine_from: int | None = None,
    grade: Grade = "lesser",
    **victim: Unpack[Victim],
) -> OutbreakOdds:
    """An outbreak among people who are all alike, of whom `cases` have just caught it at stage 1."""
    limits.within("The number of people", people, 2, limits.PEOPLE)
    limits.within("The number of cases", cases, 1, people)
    found = staged(harm_in(library_of(victim), affliction))
    (library, sheet), contagion = setting(victim, found), contagion_of(found, contacts, every, stages)
    asked = Setting(library.book, found, progression.dc_of(found, dc), contagion, 0, contagion.every, _PERIODS)
    first = Creature.healthy(sheet)
    cause = first.new_cause(found, hidden=False)
    first.queue.append(Exposure(affliction=found, cause=cause, dc=asked.dc, stage=1, next_at=0))
    town = [People(first, cases), People(Creature.healthy(sheet), people - cases)]
    return _answer(asked, town, within, quarantine_from, grade)


def outbreak_forecast(
    campaign: Campaign,
    affliction: str | None = None,
    *,
    within: Time | None = None,
    quarantine_from: int | None = None,
    grade: Grade = "lesser",
) -> OutbreakOdds:
    """How a campaign's outbreak will go from where it stands."""
    world = campaign.world()
    outbreak = meant(world, affliction)
    members, first_in = outbreak.among(world.creatures), outbreak.spread_from(outbreak.next_at) - world.clock
    if not members:
        raise IllegalActionError("Everyone in that outbreak has left the campaign. End it, or start it again.")
    book = campaign.library().book
    asked = Setting(book, outbreak.affliction, outbreak.dc, outbreak.contagion, world.clock, first_in, _PERIODS)
    town = [People(member, confined=outbreak.confines(member)) for member in members]
    return _answer(asked, town, within, quarantine_from, grade)


def _answer(
    asked: Setting, town: Sequence[People], within: Time | None, quarantine_from: int | None, grade: Grade
) -> OutbreakOdds:
    from malady.chances.outbreak.town import outbreak

    if within is not None:
        periods = (seconds_of(within) - asked.first_in) // asked.contagion.every + 1
        if periods < 1:
            raise InvalidInputError(f"Nobody is met for {spoken(asked.first_in)} yet. Look further ahead.")
        if periods > limits.OUTBREAK_PERIODS:
            raise LimitError(f"A forecast covers at most {limits.OUTBREAK_PERIODS:,} periods. Give a shorter time.")
        asked = asked._replace(periods=periods)
    usual = min(2, len(asked.affliction.track))
    stage = stage_of(asked.affliction, usual if quarantine_from is None else quarantine_from)
    return outbreak(asked, town, stage, find(grade, {known: known for known in GRADES}, "grade"))
