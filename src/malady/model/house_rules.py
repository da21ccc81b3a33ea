"""The rules that a campaign can change. Play and odds both obey them."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

import msgspec

from malady.model import limits
from malady.model.definition import Record
from malady.model.dice import Dice
from malady.model.errors import InvalidInputError
from malady.model.names import find, quoted, term


class HouseRules(Record, frozen=True, kw_only=True, omit_defaults=False):
    preset: str = "default"
    """The game that these rules started from, whatever has been changed since."""
    conditions_affect_saves: bool = True
    disadvantage: Literal["dice", "penalty"] = "dice"
    disadvantage_steps: tuple[str, ...] = ("1",)
    max_disadvantage: int | None = None
    prolonged_zones: bool = True
    duration_includes_onset: bool = False
    dose_restarts_interval: bool = True
    lingering: tuple[str, ...] = ("drained",)
    rest_hp: int | Literal["con"] = 0
    dying: bool = False
    addiction: bool = True
    flat_dc: int = 15
    bleed_is_persistent: bool = False
    fatigue_rested_per_hour: int = 1
    toxicity_healed_per_day: int | Literal["con", "endurance"] = 1
    hidden_checks: Literal["auto", "gm"] = "auto"
    player_actions: bool = True
    forgotten: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for key in ("max_disadvantage", "fatigue_rested_per_hour", "toxicity_healed_per_day", "rest_hp"):
            limits.within(key, None if isinstance(value := getattr(self, key), str) else value)
        limits.within("The number of disadvantage_steps", len(self.disadvantage_steps), 1, limits.STAGES)
        for step in self.steps:
            if step.terms and step.lowest < 1:
                raise InvalidInputError(f"A level worth {step} could be worth nothing. Give dice of 1 or more.")
            limits.within("What a level is worth", step.highest, 0, limits.MODIFIER)
        limits.within("The number of dice", sum(step.count for step in self.steps), 0, limits.DICE)
        limits.within("flat_dc", self.flat_dc, 1, 20)

    @property
    def steps(self) -> list[Dice]:
        """What each level of Advantage or Disadvantage in turn is worth, where they are not further d20s."""
        return [*map(Dice.parse, self.disadvantage_steps)]

    def changed(self, changes: Mapping[str, object]) -> "HouseRules":
        """These rules with some replaced. A value may be text as typed."""
        rules, values = self, msgspec.structs.asdict(self)
        for typed, value in changes.items():
            key = find(typed.replace("-", "_"), {key: key for key in RULE_HELP}, "house rule")
            try:
                values[key] = _as_value(key, value)
                rules = msgspec.convert(values, HouseRules, strict=False)
            except (msgspec.ValidationError, InvalidInputError) as error:
                raise InvalidInputError(f"{key} cannot be {quoted(str(value))}. {RULE_HELP[key]}") from error
        return rules

    def settings(self) -> dict[str, Any]:
        """The value of each house rule, by its key."""
        return {key: getattr(self, key) for key in RULE_HELP}


def spelt(value: object) -> str:
    """A rule's value as it is typed."""
    return (",".join(value) or "none") if isinstance(value, tuple) else str(value).lower()


_LISTS: dict[str, Callable[[str], str]] = {
    "lingering": term,
    "forgotten": str.strip,
    "disadvantage_steps": lambda step: str(Dice.parse(step)),
}
"""The rules that are lists, each with the way to spell an item."""


def _as_value(key: str, value: object) -> object:
    if key in _LISTS:
        items = map(str, value) if isinstance(value, list | tuple) else str(value).split(",")
        return [_LISTS[key](item) for item in items if term(item) not in ("", "none")]
    if isinstance(value, str):
        word = value.strip().strip("\"'").lower()
        return {"none": None, "": None, "yes": True, "on": True, "no": False, "off": False}.get(word, word)
    return value


RULE_HELP = {
    "conditions_affect_saves": "true or false: conditions such as Sickened lower saves.",
    "disadvantage": "dice or penalty: a level of Disadvantage or Advantage is another d20, or changes the total.",
    "disadvantage_steps": "Numbers or dice: what each level in turn is worth, like 1,2,4 or 1d4. The last repeats.",
    "max_disadvantage": "0 or more, or none: the most levels of Disadvantage or Advantage that count.",
    "prolonged_zones": "true or false: each check adds a level of Disadvantage, in a zone that does not say.",
    "duration_includes_onset": "true or false: the maximum duration runs from exposure, not from the end of onset.",
    "dose_restarts_interval": "true or false: failing against another dose restarts the stage's interval.",
    "lingering": "Condition names, with commas between: the conditions that outlast the stage that gave them.",
    "rest_hp": "0 or more, or con for the Constitution modifier: the hit points per level that a night's rest heals.",
    "dying": "true or false: a hero at 0 HP is dying, and makes recovery checks.",
    "addiction": "true or false: each dose of a drug calls for a save against addiction.",
    "flat_dc": "1 to 20: the flat check that ends persistent damage.",
    "bleed_is_persistent": "true or false: bleed damage is persistent even where the text does not say so.",
    "fatigue_rested_per_hour": "0 or more: Fatigue removed by each full hour of rest.",
    "toxicity_healed_per_day": (
        "0 or more, con or endurance: what heals each day. Give a number, con for the creature's Constitution, "
        "or endurance for the successes of an Endurance roll."
    ),
    "hidden_checks": "auto or gm: Malady rolls a hidden affliction's checks, or asks the GM to.",
    "player_actions": "true or false: players can retch, and use what they carry, from their phones.",
    "forgotten": "Names, with commas between: the built-in entries that are left out of lists.",
}
