"""Arguments that several commands take, and their shell completion."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from malady.campaign.picks import is_pick
from malady.cli import app
from malady.model.control_codes import spelt_out
from malady.model.duration import Duration
from malady.model.errors import InvalidInputError, MaladyError
from malady.model.names import fold, quoted
from malady.model.numbers import is_whole_number
from malady.model.zone import Zone

_LONGEST_PICK = 6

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
        return [re.sub(r"([^\w-])", r"\\\1", name) if bash else name for name in names if name == spelt_out(name)]

    return complete


def creature_names() -> list[str]:
    return [creature.name for creature in app.campaign().world().creatures]


def harm_names() -> list[str]:
    return [entry.name for entry in app.library().entries() if not isinstance(entry, Zone)]


def zone_names() -> list[str]:
    return [zone.name for zone in app.library().zones()]


def sheet_names() -> list[str]:
    return [sheet.name for sheet in app.library().own.creatures]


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
    shell_complete=completing(harm_names, zone_names, sheet_names, file_names),
)
hidden = click.option(
    "--hidden", "--secret", is_flag=True, help="Keep it from the players: they see only its symptoms."
)


def by(metavar: str, meaning: str) -> Decorator:
    return click.option("--by", metavar=metavar, shell_complete=completing(creature_names), help=meaning)


giver = by("GIVER", "Whose doses are used up. Default: their own.")


def dc(meaning: str, name: str = "--dc") -> Decorator:
    """The API reads the DC, so that it means the same everywhere."""
    return click.option(name, metavar="N", help=f"{meaning} +N or -N raises or lowers the usual DC.")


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
    place = 0
    while place < len(words):
        if runs and _is_part([*runs[-1], words[place]], names):
            runs[-1].append(words[place])
            place += 1
        else:
            ends = range(min(place + _LONGEST_PICK, len(words)), place + 1, -1)
            end = next((end for end in ends if is_pick(fold(" ".join(words[place:end])))), place + 1)
            runs.append([*words[place:end]])
            place = end
    return [" ".join(run) for run in runs]


def split_last(words: Sequence[str], last: str, names: Callable[[], Iterable[str]]) -> tuple[list[str], str]:
    """The creatures, and the longest run of closing words that is part of one of `names`."""
    if len(words) < 2:
        raise click.UsageError(f"Name a creature, and then the {last}")
    known = list(names()) if len(words) > 2 else []
    start = next((start for start in range(1, len(words) - 1) if _is_part(words[start:], known)), len(words) - 1)
    return regrouped(words[:start]), " ".join(words[start:])


def split_first(words: Sequence[str], names: Callable[[], Iterable[str]]) -> tuple[str, list[str]]:
    """The longest run of opening words that is part of one of `names`, and then the creatures."""
    known = list(names()) if len(words) > 2 else []
    end = next((end for end in range(len(words) - 1, 1, -1) if _is_part(words[:end], known)), 1)
    return " ".join(words[:end]), regrouped(words[end:])


def with_unit(time: str | None, words: Sequence[str]) -> tuple[str | None, Sequence[str]]:
    """An option's time and the arguments, where `--every 1 day` has left its unit at the end of those."""
    if time and words and is_whole_number(time):
        with suppress(InvalidInputError):
            return str(Duration.parse(f"{time} {words[-1]}")), words[:-1]
    return time, words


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
