"""Stored JSON. Decoding is strict, so a field that this release does not know is refused rather than dropped."""

from collections.abc import Callable
from hashlib import blake2b
from typing import TypeVar

import msgspec

from malady.model.errors import InvalidInputError
from malady.model.notation import from_text, to_text

T = TypeVar("T")

encode = msgspec.json.Encoder(enc_hook=to_text).encode


def decode(data: bytes | msgspec.Raw, kind: type[T]) -> T:
    return msgspec.json.decode(data, type=kind, dec_hook=from_text)


def digest(*parts: bytes) -> str:
    """A short name for some content, which is the same whenever the content is."""
    return blake2b(b"\0".join(parts), digest_size=9).hexdigest()


def require_readable(read_back: Callable[[], object]) -> None:
    """Refuse to save what could not be read back, such as a value of the wrong type that came from Python."""
    try:
        read_back()
    except msgspec.ValidationError as error:
        raise InvalidInputError(f"That cannot be saved: {error}. Give a value of the right kind.") from error
