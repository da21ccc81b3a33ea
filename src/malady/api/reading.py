"""Reading stat blocks from text, files and folders, and writing them out again. `formats` loads on first use."""

import os
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from malady.model.affliction import Affliction
from malady.model.errors import InvalidInputError
from malady.model.pack import Entry, Pack
from malady.model.toxin import Toxin

Form = Literal["text", "markdown", "toml", "json"]
SUFFIXES: dict[Form, str] = {"text": ".txt", "markdown": ".md", "toml": ".toml", "json": ".json"}
Track = Callable[[list[Path]], Iterable[Path]]
"""Wraps the list of files, to show progress."""

NOTHING_FOUND = (
    'A stat block needs a name, a save and stages, like "Fen Ague — Disease. Fortitude DC 15. '
    'Stage 1: Fatigued (1 day)."'
)


class Reading(NamedTuple):
    """What some files held."""

    packs: list[tuple[Path, Pack]]
    failures: dict[str, str]
    """Why each unreadable file could not be read."""
    empty: int
    """How many files held no stat block."""


def read(text: str) -> list[Affliction | Toxin]:
    """Every affliction and toxin in a text, in any form that Malady reads."""
    from malady import formats

    pack = formats.read(text)
    return [*pack.afflictions, *pack.toxins]


def read_pack(text: str | bytes, *, conditions: Collection[str] = (), filename: str | None = None) -> Pack:
    """Everything in a text or an uploaded file, zones and rules too. One that holds nothing is refused."""
    from malady import formats

    if isinstance(text, bytes):
        pack = formats.read_bytes(text, conditions=conditions, filename=filename)
    else:
        pack = formats.read(text, conditions=conditions, filename=filename)
    if not pack:
        raise InvalidInputError(f"No affliction was found in {filename or 'that text'}. {NOTHING_FOUND}")
    return pack


def read_paths(
    paths: Iterable[str | os.PathLike[str]], *, conditions: Collection[str] = (), track: Track = iter
) -> Reading:
    """Read files and whole folders. A bad file is reported beside the rest, and refused only if there is no rest."""
    from malady import formats

    given = [Path(path) for path in paths]
    if missing := next((path for path in given if not os.path.exists(path)), None):  # noqa: PTH110 - never raises
        raise InvalidInputError(f"There is no file or folder at {missing}. Check the path.")
    files = list(
        dict.fromkeys(file for path in given for file in (formats.files_in(path) if path.is_dir() else [path]))
    )
    packs, failures = [], {}
    for file in track(files):
        try:
            if pack := formats.read_file(file, conditions=conditions):
                packs.append((file, pack))
        except InvalidInputError as error:
            failures[str(file)] = str(error)
    if not packs:
        for file_name, why in failures.items():
            raise InvalidInputError(why if Path(file_name).name in why else f"{file_name}: {why}")
        raise InvalidInputError(f"No affliction was found in {', '.join(map(str, given[:3]))}. {NOTHING_FOUND}")
    return Reading(packs, failures, len(files) - len(packs) - len(failures))


def write(entries: Pack | Iterable[Entry], form: Form = "text") -> str:
    """Entries as stat-block text, Markdown, TOML or JSON. Each form reads back equal."""
    from malady import formats

    return formats.write(entries if isinstance(entries, Pack) else Pack.of(entries), form)


def for_editing(entry: Entry) -> str:
    """TOML with the entry's warnings as comments, so that what is saved is judged afresh."""
    if not isinstance(entry, Affliction | Toxin):
        return write([entry], "toml")
    comments = "".join(f"# Warning: {' '.join(warning.split())}\n" for warning in entry.warnings)
    return comments + write([replace(entry, warnings=())], "toml").replace("\nwarnings = []\n", "\n")


def shown(pack: Pack) -> dict[str, Any]:
    """The object that `show --json` prints."""
    from malady import formats

    return formats.shown(pack)
