"""One step of a creature's life: the check that something due calls for, and what its result does."""

from malady.model.affliction import Degree
from malady.rules import cases, conditions, damage, remedies, resting, toxicity, zones
from malady.rules.checks import Check, PoolCheck
from malady.rules.creature import Creature
from malady.rules.events import CaseEnded, Remark
from malady.rules.running import (
    Boost,
    Case,
    Cause,
    DailyHealing,
    Dose,
    Exposure,
    HeldCondition,
    Moving,
    Persistent,
    Rest,
    Retching,
    Stay,
    Step,
)
from malady.rules.saves import save_against, spend_boosts
from malady.rules.scene import Scene
from malady.rules.schedule import Due, skip_idle


def check_for(scene: Scene, creature: Creature, due: Due) -> Check | PoolCheck | None:
    """The check that this calls for, as things stand. Asking changes nothing."""
    match due.subject:
        case Case() as case if due.step == Step.INTERVAL:
            return cases.interval_check(scene.book, creature, case)
        case Stay() as stay:
            return zones.zone_check(scene.book, creature, stay)
        case Persistent() as persistent:
            return damage.flat_check(scene, creature, persistent)
        case Dose() as dose:
            return toxicity.endurance_check(creature, dose)
        case Exposure(affliction=affliction, dc=dc) if not cases.exempt(creature, affliction):
            return save_against(scene.book, creature, "initial", affliction, dc, 0, hidden=is_secret(creature, due))
        case Retching() as retching:
            return remedies.retch_check(scene.book, creature, retching)
    return None


def cause_of(creature: Creature, due: Due) -> Cause | None:
    """The case, dose or stay that a check belongs to. Another dose belongs to the case that it would raise."""
    subject = due.subject
    if isinstance(subject, Boost | DailyHealing | Rest):
        return None
    if isinstance(subject, Exposure) and not subject.cause.hidden and (case := creature.case(subject.about)):
        return case.cause
    return subject.cause


def is_secret(creature: Creature, due: Due) -> bool:
    """Whether a check is kept from the creature's player. Retching never is, since they chose to do it."""
    cause = cause_of(creature, due)
    return cause is not None and cause.hidden and not isinstance(due.subject, Retching)


def resolve(scene: Scene, creature: Creature, due: Due, degree: Degree | None) -> None:
    """Carry out what is due. `degree` is the result of `check_for`'s check, or None if there was none."""
    scene.now = due.at
    skip_idle(creature, due.at, due.step)
    if due.step == Step.QUEUED:
        del creature.queue[0]
    match due.subject:
        case Case() as case if degree is not None:
            cases.interval_save(scene, creature, case, degree)
        case Case() as case if due.step == Step.ONSET:
            cases.enter(scene, creature, case, case.stage, failed=True, why="the onset is over")
        case Case() as case:
            cases.end(scene, creature, case, CaseEnded(why="ran its course"))
        case Stay() as stay:
            zones.zone_save(scene, creature, stay, degree)
        case Persistent() as persistent:
            damage.tick_persistent(scene, creature, persistent, shaken_off=degree == Degree.SUCCESS)
        case Dose() as dose if degree is not None:
            if due.step == Step.QUEUED:
                creature.doses.append(dose)
            toxicity.attack(scene, creature, dose, degree)
        case Exposure(dc=dc) as exposure if degree is not None:
            spend_boosts(creature, exposure.affliction.save, exposure.affliction, hidden=is_secret(creature, due))
            cases.initial_save(scene, creature, exposure, dc, degree, restart=scene.rules.dose_restarts_interval)
        case Exposure(affliction=affliction) as exposure:
            text = f"No effect from {affliction.name}: {cases.exempt(creature, affliction)}."
            scene.tell(creature, Remark(text=text), exposure.cause)
        case Moving() as moving:
            zones.arrive(scene, creature, moving)
        case Retching() as retching if degree is not None:
            remedies.retch_save(scene, creature, retching, degree)
        case HeldCondition() as held if due.step == Step.EXPIRY:
            conditions.expire(scene, creature, held)
        case HeldCondition() as held:
            conditions.count_down(scene, creature, held)
        case Boost() as boost:
            remedies.expire_boost(scene, creature, boost)
        case Rest() as rest:
            resting.recover(scene, creature, rest)
        case DailyHealing() as healing:
            toxicity.heal_daily(scene, creature, healing)
