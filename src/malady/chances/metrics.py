"""What is worth reporting about a creature. Odds give the highest value that each mark ever reaches."""

from typing import Literal

from malady.rules.conditions import conditions_of
from malady.rules.creature import Creature

Kind = Literal["stage", "waiting", "condition", "dead", "toxicity", "fatigue", "wounds", "final stage", "not clear"]
Mark = tuple[Kind, str]
"""The second part names the affliction or condition, for the kinds that have one."""
Marks = tuple[tuple[Mark, int], ...]

DEAD: Mark = ("dead", "")
TOXICITY: Mark = ("toxicity", "")
FATIGUE: Mark = ("fatigue", "")
WOUNDS: Mark = ("wounds", "")
NOT_CLEAR: Mark = ("not clear", "")


def afflicted(creature: Creature) -> bool:
    return creature.died_at is None and bool(creature.cases or creature.doses or creature.queue)


def settled(creature: Creature) -> bool:
    """Whether nothing that is still to come could add to the report."""
    return creature.dead or not (afflicted(creature) or creature.stays or creature.persistent)


def marks_of(creature: Creature) -> Marks:
    marks: list[tuple[Mark, int]] = [
        (("waiting" if case.onset else "stage", case.about), case.stage) for case in creature.cases
    ]
    for name in conditions_of(creature):
        marks.append((("condition", name), 1))
    if creature.died_at is not None:
        marks.append((DEAD, 1))
    if creature.toxicity or creature.fatigue or creature.wounds:
        marks += [(TOXICITY, creature.toxicity), (FATIGUE, creature.fatigue), (WOUNDS, creature.wounds)]
    return tuple(marks)


def final_marks(creature: Creature) -> Marks:
    """How things stand when the question ends."""
    marks: list[tuple[Mark, int]] = [(("final stage", case.about), case.stage) for case in creature.cases]
    if creature.dead or afflicted(creature):
        marks.append((NOT_CLEAR, 1))
    return tuple(marks)
