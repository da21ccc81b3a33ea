"""Files named on the command line, other than campaigns and stat blocks."""

from collections.abc import Iterable
from pathlib import Path

from malady.model.errors import InvalidInputError


def read_file(path: Path, at_most: int = -1) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(at_most)
    except OSError as error:
        raise InvalidInputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def write_new(path: Path, pieces: Iterable[bytes]) -> None:
    """Write a file that does not exist yet, leaving nothing behind if that fails."""
    try:
        path.touch(exist_ok=False)
        try:
            with path.open("wb") as file:
                file.writelines(pieces)
        except BaseException:
            path.unlink()
            raise
    except FileExistsError as error:
        raise InvalidInputError(f"{path} already exists and has been left as it is. Choose another name.") from error
    except OSError as error:
        raise InvalidInputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
