"""A compendium entry as the text in the workshop's form, and back. What the form does not show is kept as it was."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from malady.model import limits
from malady.model.affliction import SAVES, Affliction, Stage
from malady.model.condition_rule import ConditionRule
from malady.model.duration import Duration
from malady.model.effects import Condition, Damage
from malady.model.errors import InvalidInputError
from malady.model.names import checked, term
from malady.model.pack import Entry
from malady.model.toxin import TOXIN_TYPES, Potency, Potion, Toxin
from malady.model.zone import Zone
from malady.web.fields import Fields

T = TypeVar("T")

_ROUND = Duration(1, "round")
_STAGE_FIELDS = ("damage", "conditions", "interval", "note", "dead")
_NOTHING = ("none", "immediate", "-")
_ENDINGS = ("rest", "rounds", "retching", "full health")

STARTERS: dict[str, Entry] = {
    "affliction": Affliction(
        name="New affliction",
        traits=("injury", "poison"),
        dc=17,
        max_duration=Duration(6, "round"),
        stages=tuple(Stage(damage=(Damage.parse(f"{dice}d6 poison"),), interval=_ROUND) for dice in (1, 2)),
    ),
    "toxin": Toxin(name="New toxin", type="injury", tn=3, recurrence=2, interim=_ROUND, toxicity=Potency(2, 1)),
    "potion": Potion(name="New potion", power=6, toxicity=2),
    "zone": Zone(name="New zone", affliction="", dc=15, period=Duration(1, "hour")),
    "condition": ConditionRule(name="new condition"),
}


def as_text(entry: Entry) -> dict[str, str]:
    values = {key: _text(value) for key, value in asdict(entry).items()}
    values["description"] = entry.description or ""
    if isinstance(entry, Affliction):
        values["riders"] = "\n".join(map(_text, entry.riders))
        for number, stage in enumerate(entry.track, 1):
            values |= {f"{key}-{number}": _text(getattr(stage, key)) for key in _STAGE_FIELDS}
    return values


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return "" if value is None or value is False else " ".join(str(value).split())


def stage_numbers(fields: Fields) -> list[int]:
    """The rows that hold anything. Emptying a row removes its stage."""
    rows = range(1, limits.STAGES + 1)
    return [number for number in rows if any(fields.text(f"{key}-{number}") for key in _STAGE_FIELDS)]


def edited(base: Entry, fields: Fields) -> Entry:
    changes: dict[str, Any] = {
        "description": fields.optional("description"),
        "source": _line(fields, "source", base.source),
    }
    changes["name"] = checked(fields.text("name"))
    match base:
        case Affliction():
            changes |= _affliction(base, fields)
        case Toxin():
            changes |= _toxin(fields)
        case Potion():
            changes |= _potion(base, fields)
        case Zone():
            changes |= _zone(fields)
        case ConditionRule():
            changes |= _condition(base, fields)
    # Built anew and not with `replace`, so that the entry checks itself.
    return type(base)(**asdict(base) | changes)


def _parsed(parse: Callable[[str], T], fields: Fields, name: str) -> T | None:
    return parse(text) if (text := fields.text(name)) and text.lower() not in _NOTHING else None


def _each_parsed(parse: Callable[[str], T], fields: Fields, name: str) -> tuple[T, ...]:
    return tuple(parse(item) for item in fields.items(name) if item.lower() not in _NOTHING)


def _line(fields: Fields, name: str, before: str | None) -> str | None:
    """A field of one line cannot hold line breaks, so text that has not been retyped is kept as it was."""
    return before if fields.text(name) == _text(before) else fields.optional(name)


def _traits(base: Affliction, fields: Fields) -> tuple[str, ...]:
    """Spaces part traits as commas do, except in a trait of several words that the entry already has."""
    items = map(term, fields.items("traits"))
    traits = (word for item in items for word in ([item] if item in base.traits else re.findall(r"[^\s;]+", item)))
    return tuple(trait for trait in traits if trait not in _NOTHING)


def _affliction(base: Affliction, fields: Fields) -> dict[str, object]:
    numbers = stage_numbers(fields)
    if not numbers:
        raise InvalidInputError("An affliction needs at least one stage. Fill in a row.")
    track = tuple(_stage(base, fields, number, moved=number != place) for place, number in enumerate(numbers, 1))
    lone_effect = base.effect is not None and len(track) == 1
    return {
        "traits": _traits(base, fields),
        "level": fields.optional_number("level", "The level"),
        "save": fields.choice("save", SAVES),
        "dc": fields.optional_number("dc", "The DC"),
        "onset": _parsed(Duration.parse, fields, "onset"),
        "max_duration": _parsed(Duration.parse, fields, "max_duration"),
        "stages": () if lone_effect else track,
        "effect": track[0] if lone_effect else None,
        "riders": tuple(filter(None, map(str.strip, fields.text("riders").splitlines()))),
        "warnings": (),
    }


def _stage(base: Affliction, fields: Fields, number: int, *, moved: bool) -> Stage:
    before = base.track[number - 1] if number <= len(base.track) else Stage()
    try:
        changes: dict[str, Any] = {
            "damage": _each_parsed(Damage.parse, fields, f"damage-{number}"),
            "conditions": _each_parsed(Condition.parse, fields, f"conditions-{number}"),
            "interval": _parsed(Duration.parse, fields, f"interval-{number}"),
            "note": _line(fields, f"note-{number}", before.note),
            "dead": fields.flag(f"dead-{number}"),
        }
        return Stage(**asdict(replace(before, same_as=None) if moved else before) | changes)
    except InvalidInputError as error:
        raise InvalidInputError(f"Stage {number}: {error}") from error


def _toxin(fields: Fields) -> dict[str, object]:
    return {
        "type": fields.choice("type", TOXIN_TYPES),
        "kind": fields.choice("kind", ("poison", "disease")),
        "onset": _parsed(Duration.parse, fields, "onset"),
        "tn": fields.number("tn", "The TN"),
        "recurrence": fields.optional_number("recurrence", "The recurrence") or 0,
        "interim": _parsed(Duration.parse, fields, "interim"),
        "toxicity": _parsed(Potency.parse, fields, "toxicity"),
        "fatigue": _parsed(Potency.parse, fields, "fatigue"),
        "warnings": (),
    }


def _potion(base: Potion, fields: Fields) -> dict[str, object]:
    return {
        "effect": _line(fields, "effect", base.effect),
        "power": fields.number("power", "The power"),
        "toxicity": fields.optional_number("toxicity", "The toxicity") or 0,
        "buys": fields.choice("buys", ("power", "cost")),
    }


def _zone(fields: Fields) -> dict[str, object]:
    return {
        "affliction": checked(fields.text("affliction"), "A zone's affliction"),
        "dc": fields.number("dc", "The DC"),
        "period": Duration.parse(fields.text("period")),
    }


def _condition(base: ConditionRule, fields: Fields) -> dict[str, object]:
    return {
        "effect": _line(fields, "effect", base.effect) or "",
        "valued": fields.choice("valued", ("never", "sometimes", "always")),
        "penalises": tuple(save for save in SAVES if save in fields.all("penalises")),
        "lingers": fields.flag("lingers"),
        "ends_by": fields.choice("ends_by", _ENDINGS) if fields.flag("ends_by") else None,
    }
