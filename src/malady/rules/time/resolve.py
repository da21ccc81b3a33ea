"""One step of a creature's life: the check that something due calls for, and what its result does."""

from typing import assert_never

from msgspec.structs import replace

from malady.model.effect_kinds import Attempt, Effect, SecretSaves
from malady.model.saves import Degree
from malady.rules.afflictions import addiction, cases, exposure, immunities, recurring, remedies, triggers, zones
from malady.rules.afflictions.effects import announce, end_lasting
from malady.rules.checks import boosts
from malady.rules.checks.check import Check, PoolCheck, Result
from malady.rules.checks.saves import save_against, save_check
from malady.rules.health import conditions, damage, dying, resting, retching
from malady.rules.state import ongoing
from malady.rules.state.creature import Creature
from malady.rules.state.events import CaseEnded, Remark
from malady.rules.state.ongoing import Cause
from malady.rules.state.scene import Scene
from malady.rules.state.timers import Step
from malady.rules.time.schedule import AS_A_TURN_STARTS, Due, finish_early_turn, skip_idle
from malady.rules.toxins import toxicity


def check_for(scene: Scene, creature: Creature, due: Due) -> Check | PoolCheck | None:
    """The check that this calls for, as things stand. Asking changes nothing."""
    book, thing = scene.book, due.subject
    match thing:
        case ongoing.Case() if due.step == Step.INTERVAL:
            return cases.interval_check(book, creature, thing, hidden=is_secret(creature, due))
        case ongoing.Stay():
            return zones.zone_check(book, creature, thing)
        case ongoing.Persistent():
            return damage.flat_check(scene, creature, thing)
        case ongoing.Dose():
            return toxicity.endurance_check(book, creature, thing)
        case ongoing.DailyHealing():
            return toxicity.healing_check(book, creature)
        case ongoing.Exposure(affliction=affliction, willing=False, stage=None):
            if not cases.exempt(book, creature, affliction, infused=thing.infused):
                return save_against(
                    book, creature, "initial", affliction, thing.dc, None, hidden=is_secret(creature, due)
                )
        case ongoing.Retching():
            return retching.retch_check(book, creature, thing)
        case ongoing.HeldCondition() if due.step == Step.RECOVERY:
            return dying.recovery_check(book, creature)
        case ongoing.CureSave():
            return remedies.cure_check(book, creature, thing, hidden=is_secret(creature, due))
        case ongoing.Attempting(effect=effect):
            if effect.save == "flat":
                return Check(kind="effect", against=thing.about, dc=thing.dc, riders=(_stakes(thing),))
            check = save_check(
                book, creature, "effect", thing.affliction, effect.save, thing.dc, hidden=is_secret(creature, due)
            )
            return replace(check, riders=(_stakes(thing),))
    return None


def _stakes(attempting: ongoing.Attempting) -> str:
    return f"At stake{', as a basic save' * attempting.effect.basic}: {attempting.effect.stakes()}."


def cause_of(creature: Creature, due: Due) -> Cause | None:
    """The case, dose or stay that a check belongs to. Another dose belongs to the case that it would raise."""
    thing = due.subject
    if (
        isinstance(thing, ongoing.Boost | ongoing.Immune | ongoing.Blow | ongoing.DailyHealing | ongoing.Rest)
        or due.step == Step.RECOVERY
    ):
        return None
    cause = thing.cause
    if isinstance(thing, ongoing.Exposure) and not thing.cause.hidden and (case := creature.case(thing.about)):
        cause = case.cause
    if cause and isinstance(thing, ongoing.FromAffliction | ongoing.Stay) and _secret_saves(creature, thing):
        return replace(cause, hidden=True)
    return cause


def _secret_saves(creature: Creature, thing: ongoing.FromAffliction | ongoing.Stay) -> bool:
    if thing.affliction and thing.affliction.effects and thing.affliction.having(SecretSaves):
        return True
    return isinstance(thing, ongoing.Case) and bool(thing.current.effects and creature.in_force(SecretSaves, thing))


def is_secret(creature: Creature, due: Due) -> bool:
    """Whether a check is kept from the creature's player. Retching never is, since they chose to do it."""
    cause = cause_of(creature, due)
    return cause is not None and cause.hidden and not isinstance(due.subject, ongoing.Retching)


def resolve(scene: Scene, creature: Creature, due: Due, result: Result | None) -> None:
    """Carry out what is due. `result` is that of `check_for`'s check, or None if there was none."""
    thing, step, degree = due.subject, due.step, result if isinstance(result, Degree) else None
    scene.now, scene.chain = due.at, getattr(thing, "chain", ())
    scene.own_step = step not in (Step.QUEUED, Step.TRIGGERED) or (step == Step.TRIGGERED and scene.own_step)
    skip_idle(creature, due.at, step)
    if step in AS_A_TURN_STARTS:
        creature.turn_started_at = due.at
    if degree is not None and isinstance(thing, ongoing.FromAffliction | ongoing.Stay) and thing.affliction:
        save = thing.effect.save if isinstance(thing, ongoing.Attempting) else thing.affliction.save
        if save != "flat":
            boosts.spend(creature, save, thing.affliction, hidden=bool(creature.boosts) and is_secret(creature, due))
    if step == Step.QUEUED:
        del creature.queue[0]
    match thing:
        case ongoing.Case():
            _case(scene, creature, thing, step, degree)
        case ongoing.Exposure():
            _exposure(scene, creature, thing, degree)
        case ongoing.Stay():
            zones.take_effect(scene, creature, thing, degree)
        case ongoing.FurtherDoses():
            exposure.give_doses(scene, creature, thing.harm, thing.dc, thing.left, thing.every)
        case ongoing.Persistent():
            damage.tick_persistent(scene, creature, thing, shaken_off=degree == Degree.SUCCESS)
        case ongoing.Dose():
            if step == Step.QUEUED:
                creature.doses.append(thing)
            toxicity.attack(scene, creature, thing, resisted=degree == Degree.SUCCESS)
        case ongoing.HeldCondition():
            _condition(scene, creature, thing, step, degree)
        case ongoing.Recurrence() | ongoing.Triggered() | ongoing.Attempting() | ongoing.Reminder():
            _effect(scene, creature, thing, degree)
        case ongoing.Lasting():
            end_lasting(scene, creature, thing)
        case ongoing.Immune():
            immunities.end(scene, creature, thing)
        case ongoing.Moving():
            zones.arrive(scene, creature, thing)
        case ongoing.Retching():
            if degree is not None:
                retching.retch_save(scene, creature, thing, degree)
        case ongoing.CureSave():
            if degree is not None:
                remedies.cure_save(scene, creature, thing, degree)
        case ongoing.Delay():
            finish_early_turn(creature, thing)
        case ongoing.Boost():
            boosts.end(scene, creature, thing)
        case ongoing.Blow():
            creature.blow = None
        case ongoing.Rest():
            resting.recover(scene, creature, thing)
        case ongoing.DailyHealing():
            toxicity.heal_daily(scene, creature, thing, result)
        case _:
            assert_never(thing)


def _case(scene: Scene, creature: Creature, case: ongoing.Case, step: Step, degree: Degree | None) -> None:
    if degree is not None:
        cases.interval_save(scene, creature, case, degree)
    elif step == Step.ONSET:
        cases.enter(scene, creature, case, case.stage, Degree.FAILURE, why="the onset is over")
    elif step == Step.RELIEF_ENDS:
        addiction.end_relief(scene, creature, case)
    else:
        cases.end(scene, creature, case, CaseEnded(why="ran its course"))


def _exposure(scene: Scene, creature: Creature, exposed: ongoing.Exposure, degree: Degree | None) -> None:
    if degree is None and (reason := cases.exempt(scene.book, creature, exposed.affliction, infused=exposed.infused)):
        exposure.no_effect(scene, creature, exposed.cause, reason)
    elif exposed.stage:
        cases.catch(scene, creature, exposed, exposed.stage, None)
    else:
        if degree is None:
            scene.tell(
                creature,
                Remark(text=f"Takes {exposed.about} willingly, which is a failed save.", public=True),
                exposed.cause,
            )
        cases.initial_save(scene, creature, exposed, Degree.FAILURE if degree is None else degree)


def _condition(
    scene: Scene, creature: Creature, held: ongoing.HeldCondition, step: Step, degree: Degree | None
) -> None:
    if degree is not None:
        dying.recover(scene, creature, held, degree)
    elif step == Step.EXPIRY:
        conditions.expire(scene, creature, held)
    elif step == Step.LATER:
        dying.stir(scene, creature, held)
    else:
        conditions.count_down(scene, creature, held)


def _effect(
    scene: Scene,
    creature: Creature,
    thing: ongoing.Recurrence | ongoing.Triggered | ongoing.Attempting | ongoing.Reminder,
    degree: Degree | None,
) -> None:
    match thing:
        case ongoing.Recurrence():
            recurring.restart(scene, creature, thing)
            effects = thing.effect.effects
        case ongoing.Triggered():
            creature.triggered.remove(thing)
            triggers.announce(scene, creature, thing.effect, thing.cause)
            effects = thing.effect.effects
        case ongoing.Reminder():
            creature.reminders.remove(thing)
            if thing.effect.announce:
                announce(scene, creature, thing.effect.announce, thing.cause)
            effects = thing.effect.effects
        case ongoing.Attempting(effect=attempt):
            cases.act(scene, creature, thing, _results(attempt, degree), degree, basic=attempt.basic)
            return
    cases.act(scene, creature, thing, effects, degree)


def _results(attempt: Attempt, degree: Degree | None) -> tuple[Effect, ...]:
    damage = attempt.damage if attempt.basic else ()
    if degree == Degree.CRITICAL_FAILURE and attempt.critical_failure:
        return (*(each for each in damage if each not in attempt.critical_failure), *attempt.critical_failure)
    if degree == Degree.SUCCESS:
        return (*damage, *attempt.success)
    return attempt.success if degree == Degree.CRITICAL_SUCCESS else attempt.failure
