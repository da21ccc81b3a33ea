"""Printing compendium entries and the results of an import."""

from collections import Counter
from collections.abc import Mapping, Sequence

from malady.api import reading
from malady.api.compendium import Imported
from malady.cli import terminal
from malady.model.affliction import Affliction
from malady.model.errors import InvalidInputError
from malady.model.names import counted
from malady.model.pack import Entry, Pack
from malady.model.toxin import Toxin
from malady.views.outlines import kind_of, outline

_LISTED = 25


def show_pack(pack: Pack) -> None:
    for number, entry in enumerate(pack.entries):
        if number:
            terminal.say()
        if isinstance(entry, Affliction | Toxin):
            first, _, rest = _written(entry).strip().partition("\n")
            terminal.say(first, "name")
            if rest:
                terminal.say(rest)
            for warning in entry.warnings:
                terminal.say(f"Warning: {warning}", "note")
        else:
            terminal.say(f"{entry.name} ({kind_of(entry)})", "name")
            terminal.say("\n".join(filter(None, (entry.description, outline(entry)))))
    if pack.rules or pack.costs:
        terminal.say(reading.write(Pack(rules=pack.rules, costs=pack.costs), "toml"))


def _written(entry: Affliction | Toxin) -> str:
    """As a stat block, or as TOML if a stat block could not say it exactly."""
    try:
        return reading.write([entry])
    except InvalidInputError:
        return f"{entry.name}\n{reading.write([entry], 'toml')}"


def show_list(entries: Sequence[Entry]) -> None:
    terminal.say_table(("Name", "Kind", "Outline"), ((entry.name, kind_of(entry), outline(entry)) for entry in entries))


def show_failures(failures: Mapping[str, str]) -> None:
    for file, why in failures.items():
        terminal.say(f"Could not read {file}: {why}", "alarm")


def show_imported(imported: Imported) -> None:
    few = len(imported.entries) <= _LISTED
    flagged = [entry for entry in imported.entries if few or entry.namesake or entry.warnings]
    for entry in flagged[:_LISTED]:
        terminal.say(f"{entry.change.capitalize()}: {entry.name} ({entry.kind})")
        if entry.namesake:
            terminal.say(
                f"  A different {entry.namesake} was there already. To replace it, undo and use --replace.", "note"
            )
        for warning in entry.warnings:
            terminal.say(f"  Warning: {warning}", "note")
    if len(flagged) > _LISTED:
        terminal.say(f'{len(flagged) - _LISTED:,} more need a look: see "malady list --warned".', "note")
    show_failures(imported.failures)
    changes = Counter(entry.change for entry in imported.entries)
    totals = [f"{count:,} {change}" for change, count in changes.items()]
    if imported.failures:
        totals.append(f"{counted(len(imported.failures), 'file')} unreadable")
    if imported.empty_files:
        totals.append(f"{counted(imported.empty_files, 'file')} with no stat block")
    if len(totals) > 1 or len(imported.entries) > 1:
        terminal.say(f"{', '.join(totals)}.", "name")
    for notice in imported.notices:
        terminal.say(notice, "note")
