"""What every entry in a compendium has in common."""

from msgspec import Struct

from malady.model.names import checked, fold

MALADY = "Malady's own"


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Frozen, and strict about its fields so that a misspelt one is never dropped in silence."""


class Definition(Record, frozen=True, kw_only=True):
    name: str
    description: str | None = None
    source: str | None = None
    """Who to credit: a book and page, "rulebook", or MALADY."""

    def __post_init__(self) -> None:
        checked(self.name)

    @property
    def key(self) -> str:
        return fold(self.name)
