"""What a form sent, read as the types that the API takes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from malady.model.errors import InvalidInputError
from malady.model.names import listed
from malady.model.numbers import whole_number

T = TypeVar("T", bound=str)


class Upload(NamedTuple):
    name: str
    data: bytes


class Fields:
    def __init__(self, pairs: Iterable[tuple[str, str]], uploads: Sequence[Upload] = ()) -> None:
        self._pairs = [(name, value.replace("\r\n", "\n")) for name, value in pairs]
        self.values = dict(self._pairs)
        self.uploads = uploads

    def text(self, name: str) -> str:
        return self.values.get(name, "").strip()

    def optional(self, name: str) -> str | None:
        return self.text(name) or None

    def flag(self, name: str) -> bool:
        return bool(self.text(name))

    def all(self, name: str) -> list[str]:
        return [value for key, value in self._pairs if key == name]

    def items(self, name: str) -> list[str]:
        """A list typed with commas between."""
        return [item.strip() for item in self.text(name).split(",") if item.strip()]

    def number(self, name: str, what: str) -> int:
        return whole_number(self.text(name), what)

    def optional_number(self, name: str, what: str) -> int | None:
        return self.number(name, what) if self.text(name) else None

    def fraction(self, name: str, what: str) -> float:
        try:
            return float(self.text(name))
        except ValueError:
            raise InvalidInputError(f"{what} must be a number. Give one like 2 or 0.5.") from None

    def choice(self, name: str, options: Iterable[T]) -> T:
        known = {str(option): option for option in options}
        if self.text(name) not in known:
            raise InvalidInputError(f"For {name}, choose {listed(known, 'or')}.")
        return known[self.text(name)]

    @property
    def by(self) -> int | None:
        """The creature who does it for those chosen."""
        return self.optional_number("by", "A creature's id")

    @property
    def who(self) -> int | str:
        if len(whom := self.whom) > 1:
            raise InvalidInputError("That is for one creature at a time. Choose only one.")
        return whom[0]

    @property
    def whom(self) -> list[int | str]:
        """Words such as "sick dockers" take the place of any ticks."""
        if self.flag("pick"):
            return [self.text("pick")]
        if not (ids := self.all("who")):
            raise InvalidInputError("Nobody is chosen. Choose at least one creature.")
        return [whole_number(id, "A creature's id") for id in ids]
