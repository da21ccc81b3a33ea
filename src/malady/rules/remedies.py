"""What can be done for the afflicted: boosts, treatment, cleansing, retching, and a cure."""

from typing import Literal

from malady.model.affliction import KINDS, SAVES, Degree
from malady.model.duration import Duration
from malady.model.errors import IllegalActionError
from malady.model.names import fold
from malady.rules import cases, conditions
from malady.rules.checks import Check
from malady.rules.creature import Creature
from malady.rules.events import CaseEnded, OnsetRunning, Remark
from malady.rules.running import TREATMENT, Boost, Case, Cause, Dose, Exposure, Retching
from malady.rules.saves import modifier_parts, spend_boosts
from malady.rules.scene import Rulebook, Scene

Elixir = Literal["antidote", "antiplague"]
Grade = Literal["lesser", "moderate", "greater"]
ELIXIRS: dict[Elixir, tuple[str, Duration]] = {
    "antidote": ("poison", Duration(6, "hour")),
    "antiplague": ("disease", Duration(24, "hour")),
}
GRADES: dict[Grade, int] = {"lesser": 2, "moderate": 3, "greater": 4}
TREATMENTS = {Degree.CRITICAL_SUCCESS: 4, Degree.SUCCESS: 2, Degree.FAILURE: 0, Degree.CRITICAL_FAILURE: -2}


def give_boost(
    scene: Scene, creature: Creature, boost: Boost, lasts: Duration | None, cause: Cause | None = None
) -> None:
    """With no duration, the boost is for one save."""
    if lasts:
        boost.ends_at = scene.now + scene.span(creature, boost.label.capitalize(), lasts, cause)
    creature.boosts.append(boost)
    against = f" against {boost.against}" if boost.against else ""
    saves = f"saves{against} for {lasts}" if lasts else f"the next save{against}"
    # What it is against could be the name of something that the player has not been told about.
    public = cause is not None or boost.against in (None, *KINDS, *SAVES)
    scene.tell(creature, Remark(text=f"{boost.label.capitalize()}: {boost.amount:+} to {saves}.", public=public), cause)
    if (creature.doses or creature.toxicity) and not creature.threats():
        scene.tell(
            creature,
            Remark(text="That helps only d20 saves. It does nothing against toxins, which call for Endurance."),
        )


def expire_boost(scene: Scene, creature: Creature, boost: Boost) -> None:
    creature.boosts.remove(boost)
    scene.tell(creature, Remark(text=f"The {boost.label} ({boost.amount:+}) wears off."))


def give_elixir(scene: Scene, creature: Creature, elixir: Elixir, grade: Grade) -> None:
    trait, lasts = ELIXIRS[elixir]
    give_boost(scene, creature, Boost(amount=GRADES[grade], label=elixir, type="item", against=trait), lasts)


def treat(scene: Scene, creature: Creature, case: Case, degree: Degree) -> None:
    """`degree` is the healer's."""
    if amount := TREATMENTS[degree]:
        give_boost(
            scene,
            creature,
            Boost(amount=amount, label=TREATMENT, type="circumstance", against=case.about),
            None,
            case.cause,
        )
    else:
        scene.tell(creature, Remark(text=f"The treatment for {case.about} fails; nothing changes."), case.cause)


def cleanse(scene: Scene, creature: Creature, case: Case) -> None:
    if case.cleansed or case.stage == 1:
        why = "has been cleansed once already" if case.cleansed else "is at stage 1, and cleansing goes no lower"
        raise IllegalActionError(f"{creature.name}'s {case.about} {why}. Cure it, or set its stage by hand.")
    case.cleansed, case.streak = True, 0
    if case.onset and case.next_at:
        case.stage -= 1
        scene.tell(creature, OnsetRunning(stage=case.stage, seconds=case.next_at - scene.now), case.cause)
    else:
        cases.enter(scene, creature, case, case.stage - 1, why="cleansed")


def cure(scene: Scene, creature: Creature, name: str) -> None:
    """End the case, every dose, and any initial save still waiting. What lingers stays."""
    key = fold(name)
    ended = [item for item in (*creature.doses, *creature.queue) if isinstance(item, Dose | Exposure)]
    ended = [item for item in ended if fold(item.about) == key]
    creature.doses = [dose for dose in creature.doses if dose not in ended]
    creature.queue = [item for item in creature.queue if item not in ended]
    if case := creature.case(name):
        cases.end(scene, creature, case, CaseEnded(why="cured"))
    elif ended:
        scene.tell(creature, CaseEnded(why="cured"), ended[0].cause)


def retch(scene: Scene, creature: Creature, dc: int | None) -> None:
    """Queue a Fortitude save against the DC of what sickened the creature."""
    names = [name for name in conditions.conditions_of(creature) if scene.book.condition(name).ends_by == "retching"]
    if not names:
        raise IllegalActionError(f"{creature.name} is not sickened, so there is no need to retch.")
    own = [held for held in creature.held if held.name in names]
    if not own:
        raise IllegalActionError(
            f"{creature.name} is {names[0]} only while the present stage lasts, and retching does not help with that. "
            "It does under the pf2e preset; or set the condition by hand."
        )
    held = max(own, key=lambda held: held.value or 1)
    lowest, holder = conditions.locked_at(creature, held.name, held.value or 1)
    if holder and lowest == (held.value or 1):
        raise IllegalActionError(
            f"{holder.about} keeps {creature.name} {held.name} until it ends. Cure it, or set the condition by hand."
        )
    dc = held.dc if dc is None else dc
    if dc is None:
        raise IllegalActionError(
            f"Nothing records what made {creature.name} {held.name}. Give the DC to retch against."
        )
    creature.queue.append(Retching(condition=held.name, dc=dc, next_at=scene.now, cause=held.cause))


def retch_check(book: Rulebook, creature: Creature, retching: Retching) -> Check | None:
    if not any(held.name == retching.condition for held in creature.held):
        return None
    parts = tuple(modifier_parts(book, creature, "fortitude", None))
    secret = retching.cause is not None and retching.cause.hidden
    return Check(
        kind="retch", against=retching.condition, dc=retching.dc, save="fortitude", parts=parts, secret_dc=secret
    )


def retch_save(scene: Scene, creature: Creature, retching: Retching, degree: Degree) -> None:
    spend_boosts(creature, "fortitude", None)
    if degree >= Degree.SUCCESS:
        for held in [held for held in creature.held if held.name == retching.condition]:
            conditions.reduce(scene, creature, held, 2 if degree == Degree.CRITICAL_SUCCESS else 1, "retching")
