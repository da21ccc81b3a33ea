"""An explanation is a stat block's text, marked up with what became of each part. Reading makes it; none is stored."""

import re
from typing import Literal

from msgspec import Struct

Fate = Literal["applied", "note", "flavour", "ignored"]


class Piece(Struct, frozen=True):
    """A run of a block's words that share one fate, with the punctuation after them."""

    words: str
    fate: Fate
    reason: str
    """What the words were read as, or why they were ignored."""

    @property
    def opens_a_stage(self) -> bool:
        return bool(re.fullmatch("stage [0-9]+|lasting effect", self.reason))


class Explanation(Struct, frozen=True):
    """One block's text, marked up with what became of each part of it."""

    name: str | None
    """The entry that it gave, or None if it was passed over."""
    pieces: tuple[Piece, ...]
    warnings: tuple[str, ...]
