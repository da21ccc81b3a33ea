"""The life of a case: exposure, onset, stages, and its end."""

from malady.model.affliction import Affliction, Degree
from malady.model.effect_kinds import Moment
from malady.rules import conditions, effects, progression
from malady.rules.checks import Check
from malady.rules.creature import Creature
from malady.rules.delivery import immunity
from malady.rules.events import CaseEnded, OnsetRunning, SaveScheduled, StageEntered
from malady.rules.running import TREATMENT, Case, Cause, FromAffliction, Stay
from malady.rules.saves import save_against, spend_boosts
from malady.rules.scene import Rulebook, Scene


def exempt(creature: Creature, affliction: Affliction) -> str | None:
    """Why an exposure calls for no save, if it does not."""
    if trait := immunity(creature, affliction):
        return f"immune to {trait}"
    once = affliction.single_dose or "curse" in affliction.traits or "disease" in affliction.traits
    if once and creature.case(affliction.name):
        return "already has it, and further exposure does nothing"
    return None


def initial_save(
    scene: Scene, creature: Creature, source: FromAffliction, dc: int, degree: Degree, *, restart: bool
) -> None:
    """A failure starts a case or raises the one there is. `restart` says whether a raise restarts the interval."""
    if degree >= Degree.SUCCESS:
        return
    case = creature.case(source.about)
    if case is None:
        # An exposure becomes the case, but a stay goes on beside it.
        cause = (
            creature.new_cause(source.about, hidden=source.cause.hidden) if isinstance(source, Stay) else source.cause
        )
        case = begin(
            scene, creature, source.affliction, cause, dc, progression.after_exposure(source.affliction, 0, degree)
        )
        if onset := source.affliction.onset:
            case.next_at = scene.now + scene.span(creature, "Onset", onset, case.cause)
        if case.next_at is None or case.next_at == scene.now:
            enter(scene, creature, case, case.stage, failed=True)
    else:
        case.dc, case.streak = max(case.dc, dc), 0
        stage = progression.after_exposure(case.affliction, case.stage, degree)
        if case.onset:
            case.stage = stage
        else:
            enter(scene, creature, case, stage, failed=True, restart=restart)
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


def interval_check(book: Rulebook, creature: Creature, case: Case) -> Check:
    stay = creature.stay(case.about)
    return save_against(
        book, creature, "interval", case.affliction, case.dc, stay.checks if stay else 0, hidden=case.cause.hidden
    )


def interval_save(scene: Scene, creature: Creature, case: Case, degree: Degree) -> None:
    spend_boosts(creature, case.affliction.save, case.affliction, hidden=case.cause.hidden)
    stage, case.streak = progression.after_interval(case.affliction, case.stage, case.streak, degree)
    if not stage:
        end(scene, creature, case, CaseEnded(why="recovered"))
        return
    why = None
    if degree >= Degree.SUCCESS and stage == case.stage:
        why = "virulent: it takes another success in a row" if case.streak else "saves cannot take it lower"
    enter(scene, creature, case, stage, failed=degree < Degree.SUCCESS, why=why)


def enter(
    scene: Scene,
    creature: Creature,
    case: Case,
    number: int,
    *,
    failed: bool = False,
    restart: bool = True,
    why: str | None = None,
) -> None:
    """Enter a stage, from above, below or itself: its conditions, its damage, and its interval."""
    previous = 0 if case.onset else case.stage
    if case.onset:
        case.onset = False
        _start_max_duration(scene, creature, case)
    case.stage = number
    stage = case.current
    occasion = effects.Occasion(scene, creature, case, failed, before=case.conditions)
    case.conditions = {}
    given = effects.run(occasion, Moment.ENTERING)
    entered = StageEntered(
        stage=number, stages=len(case.affliction.track), previous=previous, conditions=given, note=stage.note, why=why
    )
    scene.tell(creature, entered, case.cause)
    effects.run(occasion, Moment.ENTERED)
    conditions.settle_drain(scene, creature, case.cause)
    effects.run(occasion, Moment.AFTERMATH)
    interval = progression.interval_of(case.affliction, number)
    if interval is None or stage.dead:
        case.next_at = None
    elif restart or case.next_at is None:
        case.next_at = scene.now + scene.span(creature, "Interval", interval, case.cause)
    if not creature.dead:
        scheduled = SaveScheduled(
            next_in=None if case.next_at is None else case.next_at - scene.now,
            ends_in=None if case.ends_at is None else case.ends_at - scene.now,
            assumed=interval is not stage.interval,
        )
        scene.tell(creature, scheduled, case.cause)


def end(scene: Scene, creature: Creature, case: Case, ended: CaseEnded) -> None:
    creature.cases.remove(case)
    if creature.boosts:
        creature.boosts = [
            boost for boost in creature.boosts if (boost.label, boost.against) != (TREATMENT, case.about)
        ]
    scene.tell(creature, ended, case.cause)
    conditions.settle_drain(scene, creature)
