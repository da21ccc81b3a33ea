"""Everything that undo restores, the compendium aside."""

from typing import Literal

from malady.model.condition_rule import ConditionRule
from malady.model.house_rules import HouseRules
from malady.model.names import fold
from malady.rules.state.creature import Creature
from malady.rules.state.outbreak import Outbreak
from malady.rules.state.timers import State

Pace = Literal["passed", "rested", "travelled"]


class Advance(State, kw_only=True):
    """A move of the clock that is under way."""

    began: int
    target: int
    auto: bool = False
    watch: bool = False
    """Stop short as soon as a hero's affliction reaches a higher stage."""
    pace: Pace = "passed"
    dropped: int = 0
    """The seconds that it stopped short by, which a correction that removes the reason gives back."""
    rewinds_to: int = 0
    """The earliest that a correction can take the clock back to: nothing has been done by hand since."""


class Fall(State, kw_only=True):
    """A hero who began dying this round, and has been moved to just before the turn in which they fell."""

    creature: int
    place: int
    """Where in the order they were."""
    loses_turn: bool = False
    """They had not yet acted, and their new place in the round has passed."""


class Encounter(State, kw_only=True):
    began: int
    order: list[int]
    """The ids of those taking turns."""
    acting: int | None = None
    """Whose turn it was when the last command ended."""
    begun: list[int] = []
    """Those whose turn has started this round."""
    delayed: list[int] = []
    """Those who have taken the steps of a turn that is still to come."""
    falls: list[Fall] = []


class World(State, kw_only=True):
    rules: HouseRules
    game_chosen: bool = False
    """Someone has picked a preset, so an import must not."""
    conditions: tuple[ConditionRule, ...] = ()
    """The campaign's additions to the table of conditions."""
    clock: int = 0
    creatures: list[Creature] = []
    advance: Advance | None = None
    last_advance: Advance | None = None
    """The one that has finished, for as long as only dice have been entered since."""
    encounter: Encounter | None = None
    outbreaks: list[Outbreak] = []

    def outbreak(self, name: str) -> Outbreak | None:
        return next((each for each in self.outbreaks if each.affliction.key == fold(name)), None)

    def confines(self, creature: Creature) -> bool:
        """Whether it is in quarantine, by hand or by any standing order."""
        ordered = (each.confines(creature) and creature.id in each.members for each in self.outbreaks)
        return creature.quarantined or any(ordered)

    @property
    def latest_advance(self) -> Advance | None:
        return self.advance or self.last_advance

    def advance_began(self, creature: Creature) -> int | None:
        """When the latest advance began, in the creature's own time."""
        advance = self.advance or self.last_advance
        return advance.began + creature.ahead if advance else None

    def takes_turns(self, creature: Creature) -> bool:
        return self.encounter is not None and creature.id in self.encounter.order

    def time_of(self, creature: Creature) -> int:
        return self.clock + creature.ahead
