"""What has been rolled for a creature lately, kept so that a correction can play it again with one figure changed."""

import zlib
from collections.abc import Iterable, Sequence

import msgspec

from malady.model.definition import Record
from malady.model.harm import Damage
from malady.model.notation import from_text, to_text
from malady.model.saves import Save
from malady.rules.checks.check import CheckKind, Roll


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
    """A duration or other amount in dice, or a choice made at random."""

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


class TurnDelayed(Move, frozen=True, kw_only=True, tag="delay"):
    """It took its turn's steps at once. If its time has not `moved_on` a round, those were brought forward."""

    moved_on: bool


class StageSetByHand(Move, frozen=True, kw_only=True, tag="stage"):
    about: str
    stage: int


class Met(Move, frozen=True, kw_only=True, tag="met"):
    """An outbreak's spread reached it."""

    about: str
    sources: str
    hidden: bool = False


Die = CheckRolled | DamageRolled | TimeRolled
"""A result that is used again when a replay comes to the same roll, which is one with an equal `key`."""
ByHand = HurtByHand | StageSetByHand | TurnTaken | TurnDelayed | Met

_STRETCH = 2_000
_ENCODER = msgspec.json.Encoder(enc_hook=to_text)


class Stretch(Record, frozen=True, kw_only=True):
    """Many moves, packed. It is stored once and opened only by a correction, so a long skip slows no later command."""

    begins: int
    latest: tuple[Die, ...]
    """The last damage, and the last check against each thing, by a player and by Malady."""
    data: bytes


def packed(moves: Sequence[Die | ByHand]) -> tuple[Stretch, ...]:
    runs = (moves[start : start + _STRETCH] for start in range(0, len(moves), _STRETCH))
    return tuple(
        Stretch(begins=run[0].at, latest=_latest(run), data=zlib.compress(_ENCODER.encode(run), 1)) for run in runs
    )


def unpacked(stretches: Iterable[Stretch]) -> list[Die | ByHand]:
    decode = msgspec.json.Decoder(list[Die | ByHand], dec_hook=from_text).decode
    return [move for stretch in stretches for move in decode(zlib.decompress(stretch.data))]


def _latest(moves: Sequence[Die | ByHand]) -> tuple[Die, ...]:
    found: dict[object, Die] = {}
    for move in reversed(moves):
        if isinstance(move, CheckRolled | DamageRolled):
            found.setdefault((move.against, move.own) if isinstance(move, CheckRolled) else None, move)
    return tuple(reversed(found.values()))
