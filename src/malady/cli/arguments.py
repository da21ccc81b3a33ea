"""Arguments that several commands take, and their shell completion."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import click

from malady.api import reading
from malady.api.library import Library
from malady.cli import app, terminal
from malady.model import limits
from malady.model.errors import InvalidInputError, MaladyError
from malady.model.names import fold, quoted
from malady.model.pack import Pack
from malady.model.zone import Zone

Completer = Callable[[click.Context, click.Parameter, str], list[str]]
Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def completing(*sources: Callable[[], Iterable[str]]) -> Completer:
    def complete(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
        names: list[str] = []
        for source in sources:
            try:
                with context.scope(cleanup=False):
                    names += [name for name in source() if fold(name).startswith(fold(typed))]
            except MaladyError:
                continue
        # Bash inserts a completion as it is; zsh and fish quote it themselves.
        bash = os.environ.get("_MALADY_COMPLETE", "").startswith("bash")
        return [re.sub(r"([^\w-])", r"\\\1", name) if bash else name for name in names if name == terminal.safe(name)]

    return complete


def creature_names() -> list[str]:
    return [creature.name for creature in app.campaign().world().creatures]


def harm_names() -> list[str]:
    return [entry.name for entry in app.library().entries() if not isinstance(entry, Zone)]


def zone_names() -> list[str]:
    return [zone.name for zone in app.library().zones()]


def case_names() -> list[str]:
    creatures = app.campaign().status().creatures.values()
    return sorted({name for one in creatures for name in (*one.afflictions, *(dose.toxin for dose in one.doses))})


def file_names() -> list[str]:
    return [path.name for path in Path().iterdir()]


creature = click.argument("creature", shell_complete=completing(creature_names))
creatures = click.argument(
    "creatures",
    nargs=-1,
    required=True,
    callback=lambda context, _, words: words if context.resilient_parsing else regrouped(words),
    shell_complete=completing(creature_names),
)
suffered = click.argument("affliction", nargs=-1, shell_complete=completing(case_names))
source = click.argument(
    "source",
    metavar="FILE|NAME",
    nargs=-1,
    required=True,
    shell_complete=completing(harm_names, zone_names, file_names),
)
hidden = click.option(
    "--hidden", "--secret", is_flag=True, help="Keep it from the players: they see only its symptoms."
)


def together(*options: Decorator) -> Decorator:
    """Several options as one decorator."""

    def add(function: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            function = option(function)
        return function

    return add


def creatures_then(last: str, names: Callable[[], Iterable[str]]) -> Decorator:
    """`CREATURE... LAST`, as one argument, so that completion can offer both."""
    complete = completing(creature_names, names)
    return click.argument("names", metavar=f"CREATURE... {last}", nargs=-1, required=True, shell_complete=complete)


def _is_part(words: Sequence[str], names: Iterable[str]) -> bool:
    phrase = f" {fold(' '.join(words))} "
    return any(phrase in f" {fold(name)} " for name in names)


def regrouped(words: Sequence[str]) -> list[str]:
    """Creatures' names, put back together if they were typed without quotes: `Goblin 2` is one, not two."""
    names = creature_names() if len(words) > 1 else []
    runs: list[list[str]] = []
    for word in words:
        if runs and _is_part([*runs[-1], word], names):
            runs[-1].append(word)
        else:
            runs.append([word])
    return [" ".join(run) for run in runs]


def split_last(words: Sequence[str], last: str, names: Callable[[], Iterable[str]]) -> tuple[list[str], str]:
    """The creatures, and the longest run of closing words that is part of one of `names`."""
    if len(words) < 2:
        raise click.UsageError(f"Name a creature, and then the {last}")
    known = list(names()) if len(words) > 2 else []
    start = next((start for start in range(1, len(words) - 1) if _is_part(words[start:], known)), len(words) - 1)
    return regrouped(words[:start]), " ".join(words[start:])


def joined(words: Sequence[str]) -> str | None:
    """A last argument, which needs no quotes."""
    return " ".join(words) or None


def settings(pairs: Iterable[str]) -> dict[str, object]:
    """`KEY=VALUE` pairs."""
    changes: dict[str, object] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise InvalidInputError(f"{quoted(pair)} sets nothing. Write it as KEY=VALUE, like flat_dc=10.")
        changes[key.strip()] = value
    return changes


def standard_input() -> bytes:
    """Enough of it to tell whether it is over the limit."""
    return sys.stdin.buffer.read(limits.FILE_BYTES + 1)


def with_progress(files: list[Path]) -> Iterable[Path]:
    if len(files) < 50 or app.options().json or not sys.stderr.isatty():
        return files
    from rich.console import Console
    from rich.progress import track

    return track(files, "Reading", console=Console(stderr=True), transient=True)


def read_source(words: Sequence[str], library: Library) -> Pack:
    """What `FILE|NAME` names: standard input, files and folders, or one entry in the compendium."""
    return read_sources(words, library)[0]


def read_sources(words: Sequence[str], library: Library) -> tuple[Pack, dict[str, str]]:
    """As `read_source`, with why each unreadable file among several could not be read."""
    conditions = library.condition_names
    if list(words) == ["-"]:
        return reading.read_pack(standard_input(), conditions=conditions), {}
    if not any(os.path.exists(word) or re.search(r"\.(txt|md|html?|json|toml)$", word) for word in words):  # noqa: PTH110
        return Pack.of([library.entry(" ".join(words))]), {}
    found = reading.read_paths(words, conditions=conditions, track=with_progress)
    packs = [pack for _, pack in found.packs]
    return packs[0] if len(packs) == 1 else Pack.of(entry for pack in packs for entry in pack.entries), found.failures
