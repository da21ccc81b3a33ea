"""The life of a case: exposure, onset, stages, and its end."""

from collections.abc import Iterable

from malady.model.affliction import Affliction
from malady.model.effect_kinds import (
    Effect,
    Floor,
    GiveCondition,
    LockCondition,
    Moment,
    MoveStage,
    Outlast,
    Relapse,
    Restriction,
    Unhealable,
    UntilTreated,
    walk,
)
from malady.model.saves import Degree
from malady.rules.afflictions import effects, immunities, progression, recurring, symptoms, triggers
from malady.rules.afflictions.branches import applying
from malady.rules.afflictions.delivery import immunity
from malady.rules.checks import features
from malady.rules.checks.check import Check
from malady.rules.checks.saves import save_against
from malady.rules.health import conditions
from malady.rules.state.creature import Creature
from malady.rules.state.events import CaseEnded, ConditionChanged, OnsetRunning, SaveScheduled, StageEntered
from malady.rules.state.ongoing import TREATMENT, Case, Cause, Exposure, FromEffect
from malady.rules.state.scene import Rulebook, Scene

_BASIC_HALVES = {Degree.SUCCESS: 1, Degree.CRITICAL_FAILURE: 4}


def is_caught_once(affliction: Affliction) -> bool:
    return affliction.single_dose or "curse" in affliction.traits or "disease" in affliction.traits


def exempt(book: Rulebook, creature: Creature, affliction: Affliction, *, infused: bool = False) -> str | None:
    """Why an exposure calls for no save, if it does not."""
    if reason := immunity(book, creature, affliction, infused=infused):
        return reason
    if is_caught_once(affliction) and creature.case(affliction.name) and not affliction.having(Relapse):
        return "already has it, and further exposure does nothing"
    return None


def initial_save(scene: Scene, creature: Creature, source: Exposure, degree: Degree, *, in_zone: bool = False) -> None:
    """A failure starts a case or raises the one there is."""
    affliction, case, dc = source.affliction, creature.case(source.about), source.dc
    if affliction.effects and (outcome := progression.outcome(affliction, degree)) and outcome.effects:
        act(
            scene,
            creature,
            FromEffect(affliction=affliction, cause=source.cause, dc=dc, next_at=scene.now),
            outcome.effects,
            degree,
        )
    if creature.dead or (case and degree >= Degree.SUCCESS):
        return
    before = max(
        case.stage if case else 0, creature.addictions.get(affliction.key, 0) if degree < Degree.SUCCESS else 0
    )
    if case:
        stage = progression.after_exposure(case.affliction, before, degree, creature.effects_of(case))
    else:
        stage = progression.after_exposure(affliction, before, degree)
    if stage:
        catch(scene, creature, source, stage, degree, in_zone=in_zone)
    elif degree >= Degree.SUCCESS:
        immunities.gain(scene, creature, affliction, "success", source.cause)


def catch(
    scene: Scene, creature: Creature, source: Exposure, stage: int, degree: Degree | None, *, in_zone: bool = False
) -> None:
    """Start a case at this stage, after any onset, or bring the one there is up to it."""
    case, dc = creature.case(source.about), source.dc
    if case is None:
        # An exposure becomes the case, but a stay goes on beside it.
        cause = creature.new_cause(source.affliction, hidden=source.cause.hidden) if in_zone else source.cause
        case = begin(scene, creature, source.affliction, cause, dc, stage)
        if degree is not None and source.affliction.effects and (own := progression.outcome(source.affliction, degree)):
            case.cap = own.cap
        if onset := source.affliction.onset:
            case.next_at = scene.now + scene.span(creature, "Onset", onset, case.cause)
        if case.next_at is None or case.next_at == scene.now:
            enter(scene, creature, case, stage, degree)
    else:
        case.dc, case.streak, stage = max(case.dc, dc), 0, max(stage, case.stage)
        if case.onset:
            case.stage = stage
        else:
            restart = not in_zone and (degree is None or scene.rules.dose_restarts_interval)
            _follow_save(scene, creature, case, stage, degree, restart=restart)
    if case.onset and case.next_at:
        scene.tell(creature, OnsetRunning(stage=case.stage, seconds=case.next_at - scene.now), case.cause)


def begin(scene: Scene, creature: Creature, affliction: Affliction, cause: Cause, dc: int, stage: int) -> Case:
    """Start a case, which is in its onset until it enters a stage."""
    case = Case(affliction=affliction, cause=cause, dc=dc, stage=stage, onset=True)
    creature.cases.append(case)
    if scene.rules.duration_includes_onset:
        _start_max_duration(scene, creature, case)
    return case


def _start_max_duration(scene: Scene, creature: Creature, case: Case) -> None:
    if case.affliction.max_duration and case.ends_at is None:
        case.ends_at = scene.now + scene.span(creature, "Maximum duration", case.affliction.max_duration, case.cause)


def interval_check(book: Rulebook, creature: Creature, case: Case, *, hidden: bool) -> Check:
    return save_against(book, creature, "interval", case.affliction, case.dc, creature.stay(case.about), hidden=hidden)


def after_save(book: Rulebook, creature: Creature, case: Case, degree: Degree) -> tuple[int, int, str | None]:
    """The stage and the count of successes that an interval save leads to, and any feature that made a difference."""
    in_force = () if case.affliction.plain else creature.effects_of(case)
    if degree < Degree.SUCCESS:
        return *progression.after_interval(case, degree, in_force, 0, 0), None
    floor = _floor(creature, case)
    usual = progression.after_interval(case, degree, in_force, floor, 0)
    if not (creature.sheet.features or creature.sheet.benefits):
        return *usual, None
    further, feature = features.recovery(book, creature, case.affliction)
    stage, streak = progression.after_interval(case, degree, in_force, floor, further)
    return stage, streak, None if stage == usual[0] else feature


def interval_save(scene: Scene, creature: Creature, case: Case, degree: Degree) -> None:
    stage, streak, feature = after_save(scene.book, creature, case, degree)
    case.streak = streak
    if not stage:
        end(scene, creature, case, CaseEnded(why="recovered", by=feature))
        return
    why = feature
    if stage == case.stage and degree >= Degree.SUCCESS:
        why = "virulent: it takes another success in a row" if streak else "saves cannot take it lower"
    elif stage == case.stage and stage < len(case.affliction.track):
        why = "saves cannot take it higher"
    _follow_save(scene, creature, case, stage, degree, why=why)


def _follow_save(
    scene: Scene,
    creature: Creature,
    case: Case,
    stage: int,
    degree: Degree | None,
    *,
    restart: bool = True,
    why: str | None = None,
) -> None:
    """Enter the stage that a save leads to, and carry out what a failure sets off.

    If that moves or ends the case, it does so in place of the save. The rest of it comes after the stage's own effects.
    """
    if not (set_off := triggers.of_a_failure(scene, creature, case, degree)):
        enter(scene, creature, case, stage, degree, restart=restart, why=why)
        return
    scene.chain = (*scene.chain, *set_off)
    for trigger in set_off:
        triggers.announce(scene, creature, trigger, case.cause)
    occasion = effects.Occasion(scene, creature, case)
    acting = effects.decided(occasion, (effect for trigger in set_off for effect in trigger.effects))
    effects.run(occasion, [effect for effect in acting if isinstance(effect, MoveStage)], MoveStage.moment)
    if not _moved(occasion, case):
        enter(scene, creature, case, stage, degree, restart=restart, why=why)
    source = FromEffect(affliction=case.affliction, cause=case.cause, dc=case.dc, next_at=scene.now)
    act(scene, creature, source, [effect for effect in acting if not isinstance(effect, MoveStage)])


def _floor(creature: Creature, case: Case) -> int:
    """The highest stage so far that saves cannot take the case below."""
    if case.lifted or not case.affliction.has_floor:
        return 0
    for number in range(case.stage, 0, -1):
        effects = case.affliction.effects_by_stage[number - 1]
        applied = applying(effects, creature.sheet.traits, case.answer_to)
        if any(isinstance(effect, Floor) for effect in applied):
            return number
    return 0


def enter(
    scene: Scene,
    creature: Creature,
    case: Case,
    number: int,
    degree: Degree | None = None,
    *,
    restart: bool = True,
    why: str | None = None,
) -> None:
    """Enter a stage, from above, below or itself. `degree` is that of the save that led there, if one did."""
    affliction, previous = case.affliction, case.present_stage
    felt = symptoms.before(creature, case.cause)
    if case.onset:
        case.onset = False
        _start_max_duration(scene, creature, case)
    if affliction.effects and affliction.having(Relapse):
        creature.addictions = creature.addictions | {
            affliction.key: max(number, creature.addictions.get(affliction.key, 0))
        }
    occasion = effects.Occasion(scene, creature, case, degree, before=case.conditions)
    case.stage, case.conditions, case.arriving = number, {}, number != previous
    case.peak = max(case.peak, number)
    if case.stopped and case.arriving:
        recurring.leave_stage(case)
    acting = affliction.effects_by_stage[number - 1]
    applied = effects.decided(occasion, acting) if affliction.branches else acting
    scene.undergo(creature, applied, case.cause)
    given = effects.run(occasion, applied, Moment.ENTERING)
    entered = StageEntered(
        stage=number,
        stages=len(affliction.track),
        previous=previous,
        conditions=given,
        effects=() if affliction.plain else _standing(case, applied, first=not previous),
        note=case.current.note,
        why=why,
    )
    scene.tell(creature, entered, case.cause)
    symptoms.tell_of_changes(scene, creature, case.cause, felt)
    effects.run(occasion, applied, Moment.ENTERED)
    case.arriving = False
    conditions.settle(scene, creature, case.cause)
    effects.run(occasion, applied, Moment.AFTERMATH)
    if not _moved(occasion, case):
        recurring.update(scene, creature, case)
        _schedule_save(scene, creature, case, restart=restart)


def _standing(case: Case, applied: Iterable[Effect], *, first: bool) -> tuple[str, ...]:
    """The words for what holds while the stage does. What holds at every stage is said only with the `first`."""
    said = case.stopped if first else (*case.stopped, *walk(case.affliction.effects))
    # The status lists the other restrictions where they matter.
    unsaid = Restriction | UntilTreated if case.lifted else LockCondition | Floor | Unhealable
    lasting = (effect for effect in applied if effect.moment is Moment.THROUGHOUT and effect not in said)
    return tuple(str(effect) for effect in lasting if not isinstance(effect, unsaid))


def _schedule_save(scene: Scene, creature: Creature, case: Case, *, restart: bool) -> None:
    interval = progression.interval_of(case.affliction, case.stage)
    if interval is None or case.current.dead:
        case.next_at = None
    elif restart or case.next_at is None:
        case.next_at = scene.now + scene.span(creature, "Interval", interval, case.cause)
    if not creature.dead:
        scheduled = SaveScheduled(
            next_in=None if case.next_at is None else case.next_at - scene.now,
            ends_in=None if case.ends_at is None else case.ends_at - scene.now,
            assumed=interval is not case.current.interval,
        )
        scene.tell(creature, scheduled, case.cause)


def act(
    scene: Scene,
    creature: Creature,
    source: Case | FromEffect,
    acting: Iterable[Effect],
    degree: Degree | None = None,
    *,
    basic: bool = False,
) -> None:
    """Carry out effects at some other moment than the entry to a stage. A `basic` save's degree scales their damage."""
    case = creature.case(source.about)
    occasion = effects.Occasion(scene, creature, source, degree, before=case.conditions if case else {})
    if basic and degree is not None:
        occasion.blow.halves = _BASIC_HALVES.get(degree, occasion.blow.halves)
    applied = effects.decided(occasion, acting)
    scene.undergo(creature, applied, source.cause)
    for effect in applied:
        if isinstance(effect, GiveCondition) and effects.run(occasion, [effect], Moment.ENTERING):
            name, present = effect.condition.name, conditions.conditions_of(creature)
            if name in present:
                why = f"{source.about}, for {effect.condition.duration}" if effect.condition.duration else source.about
                scene.tell(creature, ConditionChanged(name=name, value=present[name], why=why), source.cause)
    effects.run(occasion, applied, Moment.ENTERED)
    conditions.settle(scene, creature, source.cause)
    effects.run(occasion, applied, Moment.AFTERMATH)
    if case:
        _moved(occasion, case)


def _moved(occasion: effects.Occasion, case: Case) -> bool:
    """Send the case wherever its effects have asked, and say whether it went."""
    scene, creature, move = occasion.scene, occasion.creature, occasion.moves
    if move is None or creature.dead or not triggers.may_follow(scene, creature, move, case.cause):
        return False
    scene.chain = (*scene.chain, move)
    stage = min(case.stage + move.by, len(case.affliction.track)) if move.to is None else move.to
    if stage < 1:
        end(scene, creature, case, CaseEnded(why="ended"))
    else:
        case.streak = 0
        enter(scene, creature, case, stage, why="by its own effect")
    return True


def end(scene: Scene, creature: Creature, case: Case, ended: CaseEnded) -> None:
    outlasting = () if case.affliction.plain else creature.in_force(Outlast, case)
    felt = symptoms.before(creature, case.cause)
    creature.cases.remove(case)
    recurring.update(scene, creature, case)
    if creature.boosts:
        creature.boosts = [
            boost for boost in creature.boosts if (boost.label, boost.affliction) != (TREATMENT, case.about)
        ]
    scene.tell(creature, ended, case.cause)
    if not creature.dead:
        immunities.gain(scene, creature, case.affliction, "recovery", case.cause)
        if case.about not in creature.survived:
            creature.survived += (case.about,)
    for effect in outlasting:
        conditions.outlast(scene, creature, case, effect)
    symptoms.tell_of_changes(scene, creature, case.cause, felt)
    conditions.settle(scene, creature)
