"""The arithmetic of a stage track: where each save leads, and how long each stage lasts."""

from collections.abc import Iterable, Sequence

from malady.model.affliction import BASE_DC, Affliction
from malady.model.dice import Dice
from malady.model.duration import Duration
from malady.model.effect_kinds import Cap, Effect, NoImproving, NoWorsening, OnInitialSave
from malady.model.errors import IllegalActionError, InvalidInputError
from malady.model.names import counted
from malady.model.numbers import DC, dc_meant, fixed_dc
from malady.model.saves import Degree
from malady.rules.state.ongoing import Case

_ONE_ROUND = Duration(1, "round")
_NO_WORSENING, _NO_IMPROVING = NoWorsening(), NoImproving()
_DC_BY_LEVEL = (14, 15, 16, 18, 19, 20, 22, 23, 24, 26, 27, 28, 30, 31, 32, 34, 35, 36, 38, 39, 40, 42, 44, 46, 48, 50)
_MOVES = (2, 1, -1, -2)


def dc_of(affliction: Affliction, given: DC | None = None, *, otherwise: int | None = None) -> int:
    """As `dc_or_dice`, where there is nobody to roll it."""
    return fixed_dc(dc_or_dice(affliction, given, otherwise=otherwise))


def dc_or_dice(affliction: Affliction, given: DC | None = None, *, otherwise: int | None = None) -> int | Dice:
    """The DC given, or else the affliction's own, or else what its level makes it. A signed DC changes those."""

    def own() -> int | Dice:
        for dc in (affliction.dc, affliction.dc_dice, affliction.dc_by_level, otherwise):
            if dc is not None:
                return dc
        whose = "takes its caster's DC" if affliction.is_spell else "has no DC of its own"
        advice = "Give a DC with it." if given is None else "Give a DC such as 20, not a change such as +4."
        if affliction.is_channeled and given is None:
            advice = "Name its caster, or give a DC or the dice for one."
            raise IllegalActionError(f"{affliction.name} {whose}. {advice}", to_type="--by CASTER or --dc 1d20+7")
        raise IllegalActionError(f"{affliction.name} {whose}. {advice}", to_type="--dc 20")

    return own() if given is None else dc_meant(given, own)


def level_for(dc: int, *, pathfinder: bool) -> int:
    """The level that a DC suggests: by Pathfinder's table, or else by the rulebook's 15 + level."""
    if pathfinder:
        return min(range(len(_DC_BY_LEVEL)), key=lambda level: abs(_DC_BY_LEVEL[level] - dc))
    return max(dc - BASE_DC, 0)


def dc_at(level: int, *, pathfinder: bool) -> int:
    """The DC that a level suggests, by the same two rules."""
    return _DC_BY_LEVEL[min(max(level, 0), len(_DC_BY_LEVEL) - 1)] if pathfinder else BASE_DC + level


def require_stages(affliction: Affliction, *stages: int | None) -> None:
    """Refuse a stage that it does not have; None, for "not given", passes."""
    last = len(affliction.track)
    if any(stage is not None and not 1 <= stage <= last for stage in stages):
        raise InvalidInputError(f"{affliction.name} has {counted(last, 'stage')}. Give a stage from 1 to {last}.")


def highest_stage(affliction: Affliction, effects: Iterable[Effect]) -> int:
    """As far as saves and doses can take it, where these effects are in force."""
    return min([len(affliction.track), *(effect.stage for effect in effects if isinstance(effect, Cap))])


def outcome(affliction: Affliction, degree: Degree) -> OnInitialSave | None:
    return next((each for each in affliction.having(OnInitialSave) if each.degree == degree.words), None)


def after_exposure(affliction: Affliction, stage: int, degree: Degree, in_force: Iterable[Effect] = ()) -> int:
    """The stage after an initial save, where 0 is no case. A spell's outcomes set only the stage that it starts at."""
    if not stage and (own := outcome(affliction, degree)):
        return own.stage
    if degree >= Degree.SUCCESS:
        return stage
    rise = 1 if affliction.starts_at_one and not stage else _MOVES[degree]
    return max(min(stage + rise, highest_stage(affliction, (*affliction.effects, *in_force))), stage)


def after_interval(case: Case, degree: Degree, in_force: Sequence[Effect], floor: int, further: int) -> tuple[int, int]:
    """The stage, and the count of successes in a row, after an interval save. Stage 0 is recovery.

    `further` is what a feature adds to a success.
    """
    stage, move = case.stage, _MOVES[degree]
    if move > 0:
        highest = len(case.affliction.track)
        if in_force:
            highest = stage if _NO_WORSENING in in_force else highest_stage(case.affliction, in_force)
        return max(min(stage + move, highest), stage), 0
    if _NO_IMPROVING in in_force:
        return stage, 0
    if case.affliction.virulent:
        move += 1
        if not (move or further or case.streak):
            return stage, 1
    return max(stage + min(move - further, -1), floor), 0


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
