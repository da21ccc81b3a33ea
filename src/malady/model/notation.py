"""Values that are written, compared and stored as short text, such as `2d6` or `3 rounds`."""

from typing import Any, Self

from malady.model.errors import InvalidInputError


class Notation:
    __slots__ = ("_text",)
    _text: str

    @classmethod
    def parse(cls, text: str) -> Self:
        raise NotImplementedError

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"{type(self).__name__}.parse({self._text!r})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._text == str(other)

    def __hash__(self) -> int:
        return hash(self._text)


def to_text(value: object) -> str:
    """msgspec's `enc_hook`."""
    if isinstance(value, Notation):
        return str(value)
    raise NotImplementedError(type(value))


def from_text(kind: type[Notation], value: Any) -> Notation:
    """msgspec's `dec_hook`."""
    if isinstance(value, kind):
        return value
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise InvalidInputError(f"Write this {kind.__name__.lower()} as text in quotes")
    return kind.parse(str(value))
