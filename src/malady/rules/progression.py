"""The arithmetic of a stage track: where each save leads, and how long each stage lasts."""

from malady.model.affliction import Affliction, Degree
from malady.model.duration import Duration
from malady.model.effect_kinds import Floor
from malady.model.errors import IllegalActionError

_ONE_ROUND = Duration(1, "round")
_FLOOR = Floor()
_MOVES = (2, 1, -1, -2)


def dc_of(affliction: Affliction, given: int | None = None) -> int:
    if given is not None:
        return given
    if affliction.dc is not None:
        return affliction.dc
    if "poison" in affliction.traits and affliction.level is not None and not affliction.spell:
        return 15 + affliction.level
    whose = "takes its caster's DC" if affliction.spell else "has no DC of its own"
    raise IllegalActionError(f"{affliction.name} {whose}. Give a DC with it.", to_type="--dc 20")


def after_exposure(affliction: Affliction, stage: int, degree: Degree) -> int:
    """The stage after an initial save. 0 is no case."""
    if degree >= Degree.SUCCESS:
        return stage
    rise = 1 if affliction.starts_at_one and not stage else _MOVES[degree]
    return min(stage + rise, len(affliction.track))


def after_interval(affliction: Affliction, stage: int, streak: int, degree: Degree) -> tuple[int, int]:
    """The stage, and the count of successes in a row, after an interval save. Stage 0 is recovery."""
    move = _MOVES[degree]
    if move > 0:
        return min(stage + move, len(affliction.track)), 0
    if affliction.virulent:
        if degree == Degree.SUCCESS and not streak:
            return stage, 1
        move = -1
    passed = enumerate(affliction.effects_by_stage[:stage], 1)
    floor = max((number for number, effects in passed if _FLOOR in effects), default=0)
    return max(stage + move, floor), 0


def interval_of(affliction: Affliction, number: int) -> Duration | None:
    """A stage's interval, with misprinted gaps filled. None calls for no more saves."""
    track = affliction.track
    stage = track[number - 1]
    if stage.interval or stage.dead or affliction.effect:
        return stage.interval
    timed = [other for other in range(1, len(track) + 1) if track[other - 1].interval]
    if not timed:
        in_rounds = affliction.max_duration and affliction.max_duration.unit == "round"
        return _ONE_ROUND if in_rounds else None
    if stage.same_as and (stage.same_as < number or stage.same_as in timed):
        return interval_of(affliction, stage.same_as)
    if number == len(track):
        return None
    return track[min(timed, key=lambda other: abs(other - number)) - 1].interval
