"""Keeping a creature's trail: when to start a checkpoint, when to drop one, and using a kept result again."""

from typing import TypeVar

from malady.rules.creature import Checkpoint, Creature, Trail
from malady.rules.trail import ByHand, DamageRolled, Die

D = TypeVar("D", bound=Die)

_MOVES_PER_CHECKPOINT = 20
_MOST_MOVES = 60
_MOST_CHECKPOINTS = 12


def mark(creature: Creature, at: int, began: int) -> None:
    """Start a checkpoint before a step at a new instant, unless the last is short and of the advance that `began`."""
    trail = creature.trail = creature.trail or Trail()
    points = trail.checkpoints
    if points:
        moves = points[-1].moves
        if not moves or moves[-1].at >= at or (points[-1].at > began and len(moves) < _MOVES_PER_CHECKPOINT):
            return
    points.append(Checkpoint(at=at, before=creature.copy()))
    while len(points) > _MOST_CHECKPOINTS or (
        len(points) > 2 and sum(len(point.moves) for point in points) > _MOST_MOVES
    ):
        _drop_oldest(trail)


def prune(creature: Creature, began: int, now: int) -> None:
    """Drop what no correction could need: all that is before the latest check, damage and advance."""
    if not (trail := creature.trail):
        return
    trail.kept = [die for die in trail.kept if die.at >= now]
    if len(trail.checkpoints) > 1:
        check = trail.latest_check()
        hit = next((move for move in reversed(trail.moves) if isinstance(move, DamageRolled)), None)
        needed = min([began + 1, *(move.at for move in (check, hit) if move)])
        while len(trail.checkpoints) > 1 and trail.checkpoints[1].at <= needed:
            _drop_oldest(trail)


def _drop_oldest(trail: Trail) -> None:
    del trail.checkpoints[0]
    trail.since = trail.checkpoints[0].at


def note(creature: Creature, move: Die | ByHand) -> None:
    if creature.trail and creature.trail.checkpoints:
        creature.trail.checkpoints[-1].moves.append(move)


def recall(creature: Creature, kind: type[D], *key: object) -> D | None:
    """Take out the kept result of this roll, if there is one."""
    kept = creature.trail.kept if creature.trail else ()
    for place, die in enumerate(kept):
        if isinstance(die, kind) and die.key == key and creature.trail:
            del creature.trail.kept[place]
            return die
    return None
