"""Exact odds for a healthy creature: one exposure, one dose, or one stay in a zone.

`malady.chances` brings in numpy, so the odds modules import it only when a question is asked.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Unpack, overload

from malady.api.command import Time, as_duration
from malady.api.library import Harm, Library
from malady.api.stats import Resilience, require_known, set_resilience
from malady.chances.reports import Odds, SafeStay, ToxinOdds, ZoneOdds, quantile
from malady.model import limits
from malady.model.affliction import Affliction
from malady.model.errors import InvalidInputError
from malady.model.house_rules import HouseRules
from malady.model.names import counted
from malady.model.toxin import Toxin
from malady.rules import exposure, progression
from malady.rules.creature import Creature
from malady.rules.scene import Rulebook, Scene

if TYPE_CHECKING:
    from malady.chances.tally import Tally

Rules = str | Mapping[str, object] | HouseRules
"""A preset's name, changes to the library's house rules, or house rules to use in their place."""

RISK = 0.25


class Victim(Resilience, total=False):
    """A healthy creature, and the rules it lives by. Saves are 0 and level is 1 unless given."""

    rules: Rules | None
    library: Library | None
    """Where names are looked up and house rules come from. By default, the built-in one."""


@overload
def odds(harm: Affliction, *, dc: int | None = ..., by: Time | None = ..., **victim: Unpack[Victim]) -> Odds: ...
@overload
def odds(
    harm: Harm | str, *, dc: int | None = ..., by: Time | None = ..., **victim: Unpack[Victim]
) -> Odds | ToxinOdds: ...
def odds(
    harm: Harm | str, *, dc: int | None = None, by: Time | None = None, **victim: Unpack[Victim]
) -> Odds | ToxinOdds:
    """One exposure, followed to the end. `hp` adds the chance of dropping, and `by` of being clear by then."""
    library, creature = setting(victim)
    found = harm_in(library, harm)
    if isinstance(found, Toxin):
        if by is not None:
            raise InvalidInputError(f"{found.name} is a toxin, whose attacks come whatever is rolled. Give no time.")
        return _toxin_odds(library.book, creature, found, dc)
    return _staged_odds(library.book, creature, found, dc, None if by is None else seconds_of(by))


def zone_odds(zone: str, stay: Time, **victim: Unpack[Victim]) -> ZoneOdds:
    """The stage on leaving a zone after this long."""
    from malady.chances.stays import ZoneStay

    library, creature = setting(victim)
    place, affliction = library.zone(zone)
    seconds = seconds_of(stay)
    on_leaving, death = ZoneStay(library.book, creature, place, affliction).on_leaving(seconds)
    return ZoneOdds(
        zone=place.name,
        name=affliction.name,
        save=affliction.save,
        modifier=creature.save(affliction.save),
        dc=place.dc,
        stages=len(affliction.track),
        stay=seconds,
        stage_on_leaving=on_leaving,
        death=death,
    )


def safe_stay(zone: str, *, risk: float = RISK, stage: int | None = None, **victim: Unpack[Victim]) -> SafeStay:
    """How long a creature can stay with no more than this risk of reaching a stage: by default, the last."""
    return safe_stay_of(*setting(victim), zone, a_chance(risk), stage)


def safe_stay_of(
    library: Library, creature: Creature, zone: str, risk: float, stage: int | None, *, quick: bool = False
) -> SafeStay:
    from malady.chances.sizes import QUICK_SHARE
    from malady.chances.stays import ZoneStay

    place, affliction = library.zone(zone)
    stage = stage_of(affliction, stage)
    stay = ZoneStay(library.book, creature, place, affliction, QUICK_SHARE if quick else 1)
    seconds, chance, or_longer = stay.safe_for(stage, risk)
    return SafeStay(
        zone=place.name,
        name=affliction.name,
        save=affliction.save,
        modifier=creature.save(affliction.save),
        stage=stage,
        risk=risk,
        seconds=seconds,
        chance=chance,
        or_longer=or_longer,
    )


def _staged_odds(book: Rulebook, creature: Creature, affliction: Affliction, dc: int | None, by: int | None) -> Odds:
    from malady.chances.metrics import NOT_CLEAR

    dc = progression.dc_of(affliction, dc)
    result = exposed(book, creature, affliction, dc)
    clear = None if by is None else 1 - exposed(book, creature, affliction, dc, by, damage=False).chance(NOT_CLEAR)
    return Odds(
        name=affliction.name,
        save=affliction.save,
        modifier=creature.save(affliction.save),
        dc=dc,
        stages=len(affliction.track),
        hp=creature.hp,
        worst_stage=result.highest(("stage", affliction.name)),
        within=by,
        clear=clear,
        **course(result),
    )


def _toxin_odds(book: Rulebook, creature: Creature, toxin: Toxin, dc: int | None) -> ToxinOdds:
    from malady.chances.metrics import FATIGUE, TOXICITY, WOUNDS

    if creature.con is None or creature.endurance is None:
        raise InvalidInputError(
            f"{toxin.name} is a toxin, met with Constitution and Endurance. Give both.",
            to_type="--con 3 --endurance 5D",
        )
    result = exposed(book, creature, toxin, dc, damage=False)
    return ToxinOdds(
        name=toxin.name,
        tn=toxin.tn,
        con=creature.con,
        endurance=str(creature.endurance),
        peak_toxicity=result.highest(TOXICITY),
        wounds=result.highest(WOUNDS),
        peak_fatigue=result.highest(FATIGUE),
        mean_seconds=result.mean_seconds or 0.0,
    )


def exposed(
    book: Rulebook, creature: Creature, harm: Harm, dc: int | None, horizon: int | None = None, *, damage: bool = True
) -> "Tally":
    """Without `damage`, the tally has neither damage nor a timeline, and is that much quicker."""
    from malady.chances.chain import Chain
    from malady.chances.state_space import Space
    from malady.chances.tally import tally

    def expose(scene: Scene, twin: Creature) -> None:
        exposure.expose(scene, twin, harm, dc=dc)

    limits.within("A DC", dc)
    return tally(Chain(Space(book, creature, expose, damage=damage), horizon), timed=damage)


def course(result: "Tally") -> dict[str, Any]:
    """The fields of a `Course` that come straight from a tally."""
    from malady.chances.metrics import DEAD

    conditions = {name: result.chance((kind, name)) for kind, name in result.reached if kind == "condition"}
    at_once = result.seconds.get(0, 0.0)
    return {
        "death": result.chance(DEAD),
        "drops": result.drops,
        "conditions": dict(sorted(conditions.items(), key=lambda item: -item[1])),
        "mean_damage": result.mean_damage,
        "median_damage": quantile(result.damage, 0.5),
        "p90_damage": quantile(result.damage, 0.9),
        "damage": result.damage,
        "damage_tail": result.damage_tail,
        "mean_seconds": result.mean_seconds,
        "median_seconds": quantile(result.seconds, at_once + 0.5 * (1 - at_once)),
        "p90_seconds": quantile(result.seconds, at_once + 0.9 * (1 - at_once)),
        "seconds": result.seconds,
    }


def setting(victim: Victim) -> tuple[Library, Creature]:
    """The library under the rules asked for, and the creature described."""
    require_known(victim, Victim.__optional_keys__)
    library, rules = victim.get("library") or Library(), victim.get("rules")
    if isinstance(rules, HouseRules):
        library = Library(library.own, rules, library.own_conditions)
    elif rules:
        library = library.with_rules({"preset": rules} if isinstance(rules, str) else rules)
    creature = Creature(name="The creature")
    set_resilience(creature, victim)
    return library, creature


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
    last = len(affliction.track)
    if stage is not None and not 1 <= stage <= last:
        raise InvalidInputError(f"{affliction.name} has {counted(last, 'stage')}. Give a stage from 1 to {last}.")
    return stage or last


def a_chance(chance: float) -> float:
    if not 0 <= chance <= 1:
        raise InvalidInputError(f"A chance cannot be {chance:.0%}. Give one from 0% to 100% (in Python, 0 to 1).")
    return chance
