"""What a step needs from outside. Play rolls the dice that a step hands over; odds weighs them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping

from malady.model.condition_rule import ConditionRule
from malady.model.definition import Record
from malady.model.duration import Duration
from malady.model.effects import Damage
from malady.model.house_rules import HouseRules
from malady.rules.creature import Creature
from malady.rules.events import Detail
from malady.rules.running import Cause

_UNKNOWN = ConditionRule(name="unknown", effect="Tracked by name only.", valued="sometimes")


class Rulebook(Record, frozen=True, kw_only=True):
    """A campaign's house rules and its table of conditions."""

    rules: HouseRules
    conditions: Mapping[str, ConditionRule]

    def condition(self, name: str) -> ConditionRule:
        return self.conditions.get(name, _UNKNOWN)


class Scene(ABC):
    def __init__(self, book: Rulebook, now: int = 0) -> None:
        self.use(book)
        self.now = now

    def use(self, book: Rulebook) -> None:
        self.book = book
        self.rules = book.rules

    @abstractmethod
    def span(self, creature: Creature, what: str, duration: Duration, cause: Cause | None) -> int:
        """The seconds that a duration lasts this time."""

    @abstractmethod
    def hurt(self, creature: Creature, dice: Damage, cause: Cause | None) -> None:
        """Deal these dice now."""

    @abstractmethod
    def tell(self, creature: Creature | None, detail: Detail, cause: Cause | None = None) -> None:
        """Record what happened."""


Action = Callable[[Scene, Creature], None]
"""Something done to a creature, such as exposing it or giving it an antidote."""
