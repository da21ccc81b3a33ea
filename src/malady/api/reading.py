"""Reading stat blocks from text, files and folders, and writing them out again. `formats` loads on first use."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec.structs import asdict, replace

from malady.model.affliction import Affliction
from malady.model.costs import Costs
from malady.model.errors import InvalidInputError
from malady.model.house_rules import PRESETS
from malady.model.names import find
from malady.model.pack import Entry, Pack
from malady.model.toxin import Toxin

Form = Literal["text", "markdown", "toml", "json"]
SUFFIXES: dict[Form, str] = {"text": ".txt", "markdown": ".md", "toml": ".toml", "json": ".json"}
Paths: TypeAlias = str | os.PathLike[str] | Iterable["Paths"]
Progress = Callable[[float, str], None]
"""Told the share of the reading that is done, from 0 to 1, and where it has reached: "Bestiary.pdf, page 12 of 300"."""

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


def read_pack(
    text: str | bytes,
    *,
    conditions: Collection[str] = (),
    filename: str | None = None,
    progress: Progress | None = None,
) -> Pack:
    """Everything in a text or an uploaded file, zones and rules too. One that holds nothing is refused."""
    from malady import formats

    on_page = partial(_report_page, progress, filename or "the PDF", 0, 1) if progress else None
    if not (pack := formats.read(text, conditions=conditions, filename=filename, on_page=on_page)):
        raise InvalidInputError(f"No affliction was found in {filename or 'that text'}. {NOTHING_FOUND}")
    return pack


def read_paths(paths: Paths, *, conditions: Collection[str] = (), progress: Progress | None = None) -> Reading:
    """Read files and whole folders. A bad file is reported beside the rest, and refused only if there is no rest."""
    from malady import formats

    given = list(_each_path(paths))
    if missing := next((path for path in given if not os.path.exists(path)), None):  # noqa: PTH110 - never raises
        raise InvalidInputError(f"There is no file or folder at {missing}. Check the path.")
    files = list(
        dict.fromkeys(file for path in given for file in (formats.files_in(path) if path.is_dir() else [path]))
    )
    packs, failures = [], {}
    for done, file in enumerate(files):
        on_page = partial(_report_page, progress, file.name, done, len(files)) if progress else None
        try:
            if pack := formats.read(file, conditions=conditions, on_page=on_page):
                packs.append((file, pack))
        except InvalidInputError as error:
            failures[str(file)] = str(error)
        if progress:
            progress((done + 1) / len(files), file.name)
    if not packs:
        for file_name, why in failures.items():
            raise InvalidInputError(why if Path(file_name).name in why else f"{file_name}: {why}")
        raise InvalidInputError(f"No affliction was found in {', '.join(map(str, given[:3]))}. {NOTHING_FOUND}")
    return Reading(packs, failures, len(files) - len(packs) - len(failures))


def merged(packs: Iterable[Pack]) -> Pack:
    """Several packs as one. Where two set the same house rule or price table, the later wins, as in an import."""
    packs = list(packs)
    costs = [asdict(pack.costs) for pack in packs if pack.costs]
    tables = {name: table for each in costs for name, table in each.items() if table is not None}
    rules: dict[str, Any] = {}
    for pack in packs:
        if "preset" in pack.rules:  # A preset is applied before the other keys, so it must clear those it replaces.
            replaced = find(str(pack.rules["preset"]), PRESETS, "preset")
            rules = {key: value for key, value in rules.items() if key not in replaced}
        rules |= pack.rules
    return Pack.of((entry for pack in packs for entry in pack.entries), rules, Costs(**tables) if costs else None)


def _each_path(paths: Paths) -> Iterator[Path]:
    if isinstance(paths, str | os.PathLike):
        yield Path(paths)
    else:
        yield from (path for inner in paths for path in _each_path(inner))


def _report_page(progress: Progress, name: str, files_done: int, files: int, page: int, pages: int) -> None:
    progress((files_done + page / pages) / files, f"{name}, page {page:,} of {pages:,}")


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
