"""Files named on the command line, other than campaigns and stat blocks."""

from collections.abc import Iterable, Mapping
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


def write_new_folder(path: Path, texts: Mapping[str, str]) -> None:
    """Write files, by name, to a folder that is new or empty, leaving nothing behind if that fails."""
    try:
        is_new = not path.exists()
        if not is_new and (not path.is_dir() or any(path.iterdir())):
            raise InvalidInputError(f"{path} already exists and has been left as it is. Choose a new or empty folder.")
        path.mkdir(exist_ok=True)
        try:
            for name, text in texts.items():
                (path / name).write_bytes(text.encode())
        except BaseException:
            for name in texts:
                (path / name).unlink(missing_ok=True)
            if is_new:
                path.rmdir()
            raise
    except OSError as error:
        raise InvalidInputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
