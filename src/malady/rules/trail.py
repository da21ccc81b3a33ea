"""What has been rolled for a creature lately, kept so that a correction can play it again with one figure changed."""

from malady.model.definition import Record
from malady.model.effects import Damage
from malady.model.saves import Save
from malady.rules.checks import CheckKind, Roll


class Move(Record, frozen=True, kw_only=True, tag_field="move"):
    """Something that happened to a creature which the rules alone could not work out again."""

    at: int


class CheckRolled(Move, frozen=True, kw_only=True, tag="check"):
    kind: CheckKind
    against: str
    save: Save | None = None
    dice: int | None = None
    """The size of the pool, if it was one."""
    roll: Roll
    own: bool = False
    """It was typed in, or was one for the creature's player to roll."""

    @property
    def key(self) -> object:
        return self.at, self.kind, self.against


class DamageRolled(Move, frozen=True, kw_only=True, tag="damage"):
    about: str | None = None
    damage: Damage
    rolled: int
    faces: tuple[int, ...] = ()

    @property
    def key(self) -> object:
        return self.at, self.about, self.damage


class TimeRolled(Move, frozen=True, kw_only=True, tag="time"):
    """A duration in dice, or a choice made at random."""

    about: str | None = None
    what: str
    rolled: int
    faces: tuple[int, ...] = ()

    @property
    def key(self) -> object:
        return self.at, self.about, self.what


class HurtByHand(Move, frozen=True, kw_only=True, tag="hurt"):
    damage: Damage
    rolled: int
    faces: tuple[int, ...] = ()
    critical: bool = False


class TurnTaken(Move, frozen=True, kw_only=True, tag="turn"):
    """The start or end of its turn, which moved what falls due as a turn starts."""

    starts: bool


class StageSetByHand(Move, frozen=True, kw_only=True, tag="stage"):
    about: str
    stage: int


Die = CheckRolled | DamageRolled | TimeRolled
"""A result that is used again when a replay comes to the same roll, which is one with an equal `key`."""
ByHand = HurtByHand | StageSetByHand | TurnTaken
