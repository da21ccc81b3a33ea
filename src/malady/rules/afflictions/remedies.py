"""What can be done for the afflicted: elixirs, treatment, counteracting, cleansing and a cure."""

from typing import Literal

from msgspec.structs import replace

from malady.model.duration import Duration
from malady.model.effect_kinds import CounteractRank, UntilTreated
from malady.model.errors import IllegalActionError
from malady.model.names import fold
from malady.model.saves import Degree
from malady.rules.afflictions import cases, progression
from malady.rules.afflictions.branches import applying
from malady.rules.checks import boosts, features
from malady.rules.checks.check import Check
from malady.rules.checks.saves import save_check
from malady.rules.health import conditions
from malady.rules.state.creature import Creature
from malady.rules.state.creature import Grade as Grade
from malady.rules.state.events import CaseEnded, OnsetRunning, Remark
from malady.rules.state.ongoing import TREATMENT, Boost, Case, CureSave, Dose, FromAffliction
from malady.rules.state.scene import Rulebook, Scene

Elixir = Literal["antidote", "antiplague"]
ELIXIRS: dict[Elixir, tuple[str, Duration]] = {
    "antidote": ("poison", Duration(6, "hour")),
    "antiplague": ("disease", Duration(24, "hour")),
}
GRADES: dict[Grade, int] = {"lesser": 2, "moderate": 3, "greater": 4, "major": 4}
TREATMENTS = {Degree.CRITICAL_SUCCESS: 4, Degree.SUCCESS: 2, Degree.FAILURE: 0, Degree.CRITICAL_FAILURE: -2}
_MAJOR_LEVEL = 14
_RANKS_ABOVE = {Degree.CRITICAL_SUCCESS: 3, Degree.SUCCESS: 1, Degree.FAILURE: -1}
"""How far above its own rank an effect can counteract."""


def level_of(book: Rulebook, case: Case) -> int:
    """A case's level: twice a spell's rank, and with none given, the one that its DC suggests."""
    affliction = case.affliction
    if affliction.level is None:
        return progression.level_for(case.dc, pathfinder=affliction.pathfinder or book.game.pathfinder)
    return affliction.level * (2 if affliction.spell else 1)


def _tell_of_assumed_level(scene: Scene, creature: Creature, case: Case) -> None:
    if case.affliction.level is None:
        text = (
            f"{case.about} has no level, so it is taken as level {level_of(scene.book, case)} from its DC of {case.dc}."
        )
        scene.tell(creature, Remark(text=text), case.cause)


def remark_if_sickened(scene: Scene, creature: Creature) -> None:
    if any(feature.drinks_sickened for feature in features.features_of(scene.book, creature).values()):
        return
    present = conditions.conditions_of(creature)
    if name := next((name for name in present if scene.book.condition(name).ends_by == "retching"), None):
        scene.tell(creature, Remark(text=f"Is {name}, and so cannot drink willingly. If that stops it, undo."))


def curable_by_major(book: Rulebook, creature: Creature, elixir: Elixir) -> list[Case]:
    kind = ELIXIRS[elixir][0]
    return [case for case in creature.cases if kind in case.affliction.traits and level_of(book, case) <= _MAJOR_LEVEL]


def elixir_boost(elixir: Elixir, grade: Grade) -> Boost:
    return Boost(amount=GRADES[grade], label=elixir, type="item", against=ELIXIRS[elixir][0], save="fortitude")


def give_elixir(scene: Scene, creature: Creature, elixir: Elixir, grade: Grade, case: Case | None = None) -> None:
    """The major grade also allows a save against one case: this one, or else the one at the highest stage."""
    kind, lasts = ELIXIRS[elixir]
    boosts.give(scene, creature, elixir_boost(elixir, grade), lasts)
    remark_if_sickened(scene, creature)
    if grade != "major":
        return
    if case := case or max(curable_by_major(scene.book, creature, elixir), key=lambda each: each.stage, default=None):
        _tell_of_assumed_level(scene, creature, case)
        # It goes first, since the save is immediate.
        creature.queue.insert(0, CureSave(affliction=case.affliction, cause=case.cause, next_at=scene.now))
    else:
        scene.tell(creature, Remark(text=f"Has no {kind} of level {_MAJOR_LEVEL} or less to save against."))


def cure_check(book: Rulebook, creature: Creature, save: CureSave, *, hidden: bool) -> Check | None:
    case = creature.case(save.about)
    if case is None:
        return None
    check = save_check(book, creature, "effect", case.affliction, case.affliction.save, case.dc, hidden=hidden)
    return replace(check, riders=("At stake: a success ends it, and a failure changes nothing.",))


def cure_save(scene: Scene, creature: Creature, save: CureSave, degree: Degree) -> None:
    if degree >= Degree.SUCCESS:
        cure(scene, creature, save.about)


def treat(scene: Scene, creature: Creature, case: Case, degree: Degree) -> None:
    """`degree` is the healer's."""
    if case.treated:
        raise IllegalActionError(
            f"{creature.name} has been treated for {case.about} already. "
            "Wait for the next save, or undo that treatment."
        )
    case.treated = True
    if amount := TREATMENTS[degree]:
        boost = Boost(amount=amount, label=TREATMENT, type="circumstance", affliction=case.about)
        boosts.give(scene, creature, boost, None)
    else:
        scene.tell(creature, Remark(text=f"The treatment for {case.about} fails; nothing changes."), case.cause)


def _stated_rank(creature: Creature, case: Case) -> int | None:
    """A stage's rank comes before the whole affliction's, which holds during onset too."""
    of_the_whole = applying(case.affliction.effects, creature.sheet.traits, case.answer_to)
    effects = (*of_the_whole, *creature.effects_of(case))
    return next((effect.rank for effect in reversed(effects) if isinstance(effect, CounteractRank)), None)


def counteract(scene: Scene, creature: Creature, case: Case, rank: int, degree: Degree) -> None:
    """Try to end a case with an effect of this rank. `degree` is that of the counteract check."""
    if (its_rank := _stated_rank(creature, case)) is None:
        _tell_of_assumed_level(scene, creature, case)
        its_rank = (max(level_of(scene.book, case), 0) + 1) // 2
    reach = rank + _RANKS_ABOVE[degree] if degree in _RANKS_ABOVE else -1
    reaches = f"counteracts up to rank {reach}" if reach >= 0 else "counteracts nothing"
    text = f"At rank {rank}, a {degree.words} {reaches}, and {case.about} is rank {its_rank}"
    if its_rank > reach:
        scene.tell(creature, Remark(text=f"{text}, so nothing changes."), case.cause)
    elif not case.lifted and UntilTreated() in case.affliction.every_effect:
        case.lifted, case.unhealed = True, 0
        scene.tell(creature, Remark(text=f"{text}. It does not end, but can now be recovered from."), case.cause)
    else:
        scene.tell(creature, Remark(text=f"{text}."), case.cause)
        cure(scene, creature, case.about, "counteracted")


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


def cure(scene: Scene, creature: Creature, name: str, why: Literal["cured", "counteracted"] = "cured") -> None:
    """End the case, every dose, and any check or reminder that is still to come. What lingers stays."""
    key = fold(name)
    ended = [item for item in (*creature.doses, *creature.queue) if isinstance(item, Dose | FromAffliction)]
    ended = [item for item in ended if fold(item.about) == key]
    creature.doses = [dose for dose in creature.doses if dose not in ended]
    creature.queue = [item for item in creature.queue if item not in ended]
    creature.reminders = [reminder for reminder in creature.reminders if fold(reminder.about) != key]
    if case := creature.case(name):
        cases.end(scene, creature, case, CaseEnded(why=why))
    elif ended:
        scene.tell(creature, CaseEnded(why="cured"), ended[0].cause)
