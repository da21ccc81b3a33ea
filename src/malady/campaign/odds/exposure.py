"""Odds for a healthy creature: one exposure, one dose, or one stay in a zone.

`chances.questions` brings in numpy, so it is imported only when a question is asked.
"""

from collections.abc import Mapping
from typing import Unpack, overload

from msgspec.structs import replace

from malady.campaign.command import Time, as_duration
from malady.campaign.stats import Resilience, changed, require_known
from malady.chances.reports import ONE_DOSE, Doses, Odds, SafeStay, ToxinOdds, ZoneOdds
from malady.chances.victims import Victims, as_prey
from malady.compendium.library import Harm, Library
from malady.model import limits
from malady.model.affliction import Affliction
from malady.model.errors import InvalidInputError
from malady.model.house_rules import HouseRules
from malady.model.numbers import DC
from malady.model.sheet import Sheet
from malady.model.toxin import Toxin
from malady.rules.afflictions import progression

Rules = str | Mapping[str, object] | HouseRules
"""A preset's name, changes to the library's house rules, or house rules to use in their place.

If neither this nor the library chooses a game, Pathfinder material gets Pathfinder's rules.
"""

RISK = 0.25


class Victim(Resilience, total=False):
    """A healthy creature, and the rules it lives by. Saves are 0 and level is 1 unless given.

    With a level and no save at all, it has the saves of a typical victim of that level.
    """

    sheet: Sheet | None
    """Statistics to start from. Any given by keyword take the place of its own."""
    rules: Rules | None
    library: Library | None
    """Where names are looked up and house rules come from. By default, the built-in one."""


@overload
def odds(
    harm: Affliction,
    *,
    dc: DC | None = ...,
    by: Time | None = ...,
    doses: int = ...,
    every: Time | None = ...,
    **victim: Unpack[Victim],
) -> Odds: ...


@overload
def odds(
    harm: Harm | str,
    *,
    dc: DC | None = ...,
    by: Time | None = ...,
    doses: int = ...,
    every: Time | None = ...,
    **victim: Unpack[Victim],
) -> Odds | ToxinOdds: ...


def odds(
    harm: Harm | str,
    *,
    dc: DC | None = None,
    by: Time | None = None,
    doses: int = 1,
    every: Time | None = None,
    **victim: Unpack[Victim],
) -> Odds | ToxinOdds:
    """One exposure, followed to the end. `hp` adds the chance of dropping, and `by` of being clear by then.

    Of several `doses`, the first comes at once and the rest `every` so often.
    """
    return odds_for(victim, harm_in(library_of(victim), harm), dc, by, doses=doses_of(doses, every))


def doses_of(doses: int, every: Time | None) -> Doses:
    limits.within("The number of doses", doses, 1, limits.DOSES)
    if (doses > 1) == (every is None):
        raise InvalidInputError(
            "Several doses need both their number and the time between them. Give both, or neither.",
            to_type="--doses 3 --every 1h",
        )
    return Doses(doses, None if every is None else seconds_of(every))


def odds_for(
    victim: Victim, found: Harm, dc: DC | None, by: Time | None, *, doses: Doses = ONE_DOSE, quick: bool = False
) -> Odds | ToxinOdds:
    """As `odds`. A `quick` question is one of many, and is sampled sooner and from fewer runs."""
    from malady.chances import questions

    library, sheet = setting(victim, found)
    if isinstance(found, Affliction):
        seconds = None if by is None else seconds_of(by)
        return questions.exposure(
            library.book, sheet, found, progression.dc_or_dice(found, dc), seconds, doses=doses, quick=quick
        )[0]
    if by is not None:
        raise InvalidInputError(f"{found.name} makes all of its attacks whatever is rolled. Leave the time out.")
    if dc is not None:
        raise InvalidInputError(f"{found.name} is resisted with Endurance, so it has no DC. Leave the DC out.")
    return questions.dose(library.book, with_endurance(sheet, found), found, doses)


def with_endurance(sheet: Sheet, harm: Harm) -> Sheet:
    if isinstance(harm, Toxin) and (sheet.con is None or sheet.endurance is None):
        raise InvalidInputError(
            f"{harm.name} needs a victim with Constitution and Endurance. Give both.", to_type="--con 3 --endurance 5D"
        )
    return sheet


def zone_odds(zone: str, stay: Time, **victim: Unpack[Victim]) -> ZoneOdds | ToxinOdds:
    """The stage on leaving a zone after this long, or for a toxin's zone, what all of its doses come to."""
    from malady.chances import questions

    place, harm = library_of(victim).zone(zone)
    library, sheet = setting(victim, harm)
    if isinstance(harm, Toxin):
        return questions.stay_in_toxin(library.book, with_endurance(sheet, harm), place, harm, seconds_of(stay))
    return questions.stay(library.book, sheet, place, harm, seconds_of(stay))


def safe_stay(zone: str, *, risk: float = RISK, stage: int | None = None, **victim: Unpack[Victim]) -> SafeStay:
    """How long a creature can stay with no more than this risk of reaching a stage, by default the last.

    The risk counts the sickness that goes on after leaving. In a toxin's zone, it is the risk of a wound.
    """
    _, affliction = library_of(victim).zone(zone)
    return safe_stay_of(*setting(victim, affliction), zone, a_chance(risk), stage)


def safe_stay_of(
    library: Library, sheet: Sheet, zone: str, risk: float, stage: int | None, *, quick: bool = False
) -> SafeStay:
    from malady.chances import questions

    place, harm = library.zone(zone)
    if isinstance(harm, Toxin) and stage is not None:
        raise InvalidInputError(f"{harm.name} has no stages, so the risk is that of a wound. Leave the stage out.")
    stage = 1 if isinstance(harm, Toxin) else stage_of(harm, stage)
    return questions.safe_stay(library.book, with_endurance(sheet, harm), place, harm, risk, stage, quick=quick)


def library_of(victim: Victim) -> Library:
    return victim.get("library") or Library()


def setting(victim: Victim, *harms: Harm) -> tuple[Library, Sheet]:
    """The library under the rules that odds for these harms go by, and the sheet of the creature described."""
    require_known(victim, Victim.__optional_keys__)
    library, rules = library_of(victim), victim.get("rules")
    if isinstance(rules, HouseRules):
        library = Library(library.own, rules, library.own_conditions)
    else:
        changes = {"preset": rules} if isinstance(rules, str) else rules or {}
        if "preset" not in changes:
            library = library.suited_to(*harms)
        if changes:
            library = library.with_rules(changes, harms)
    sheet = changed(victim.get("sheet") or Sheet(name="The creature"), victim, library.finder)
    if not victim.get("sheet") and "traits" not in victim:
        sheet = as_prey(sheet, harms)
    if (level := typical_level(victim)) is not None:
        sheet = replace(sheet, **Victims(library.own.creatures).saves(level))
    return library, sheet


def typical_level(victim: Victim) -> int | None:
    """The level whose typical saves the victim has, if it was given a level and no save."""
    return None if victim.get("sheet") or victim.keys() & {"fort", "reflex", "will"} else victim.get("level")


def harm_in(library: Library, harm: Harm | str) -> Harm:
    if isinstance(harm, str):
        return library.harm(harm)
    if not isinstance(harm, Affliction | Toxin):
        raise InvalidInputError(f"A {type(harm).__name__} has no odds. Give one affliction or toxin, or its name.")
    return harm


def seconds_of(time: Time) -> int:
    duration = as_duration(time)
    if not duration.fixed:
        raise InvalidInputError(f"Odds need a fixed time, and {duration} is rolled. Give one like 10 minutes.")
    return duration.longest


def stage_of(affliction: Affliction, stage: int | None) -> int:
    progression.require_stages(affliction, stage)
    return stage or len(affliction.track)


def a_chance(chance: float) -> float:
    if not 0 <= chance <= 1:
        raise InvalidInputError(f"A chance cannot be {chance:.0%}. Give one from 0% to 100% (in Python, 0 to 1).")
    return chance
