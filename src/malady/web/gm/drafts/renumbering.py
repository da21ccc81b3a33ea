"""Takes stages out of an affliction, and keeps every effect that names a stage pointing at the same one."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from malady.model.affliction import Affliction, Stage
from malady.model.effect_kinds import BaseEffect, Cap, MoveStage, OnInitialSave
from malady.model.errors import InvalidInputError

_STAGES_NAMED: dict[type[BaseEffect], set[str]] = {MoveStage: {"to"}, Cap: {"stage"}, OnInitialSave: {"stage", "cap"}}


def with_only(affliction: Affliction, numbers: Sequence[int]) -> Affliction:
    """The affliction with only the stages of these numbers."""
    places = {number: place for place, number in enumerate(numbers, 1)}
    stages = tuple(_stage(affliction.stages[number - 1], places) for number in numbers)
    return replace(affliction, stages=stages, effects=_renumbered(affliction.effects, places))


def _stage(stage: Stage, places: Mapping[int, int]) -> Stage:
    return replace(stage, same_as=places.get(stage.same_as or 0), effects=_renumbered(stage.effects, places))


def _renumbered(value: Any, places: Mapping[int, int]) -> Any:
    if isinstance(value, tuple):
        return tuple(_renumbered(each, places) for each in value)
    if not isinstance(value, BaseEffect):
        return value
    changes = {key: _renumbered(each, places) for key, each in asdict(value).items()}
    for key in filter(changes.get, _STAGES_NAMED.get(type(value), ())):
        if changes[key] not in places:
            raise InvalidInputError(f'"{value}" names a stage that is empty. Fill in that row, or change the effect.')
        changes[key] = places[changes[key]]
    return replace(value, **changes)
