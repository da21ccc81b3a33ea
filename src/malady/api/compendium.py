"""Commands on the campaign's compendium and house rules."""

import os
from collections.abc import Iterable, Mapping
from copy import copy

from msgspec import Struct
from msgspec.structs import asdict, replace

from malady.api import reading, venoms
from malady.api.command import Command, Commands
from malady.api.library import Library, rulebook
from malady.api.outcome import Outcome
from malady.model.affliction import Affliction
from malady.model.condition_rule import ConditionRule
from malady.model.errors import IllegalActionError
from malady.model.house_rules import HouseRules, spelt
from malady.model.names import counted, fold, listed, term
from malady.model.pack import Entry, Pack
from malady.model.toxin import Potion, Toxin
from malady.model.zone import Zone
from malady.store import entries as stored_entries
from malady.store.compendium import PASTED, Change, Shelving
from malady.views.outlines import kind_of

_PF2E_OFFER = (
    "This looks like Pathfinder material, and the campaign is on the default rules, where Sickened and Frightened end "
    'with their stage and bleed is dealt at once. To play it as Pathfinder does, run "malady rules --preset pf2e".'
)


class ImportedEntry(Struct, frozen=True):
    name: str
    kind: str
    change: Change
    warnings: tuple[str, ...] = ()
    namesake: str | None = None
    """The name it was written under, if a different entry already had that."""


class Imported(Struct, kw_only=True):
    entries: list[ImportedEntry] = []
    failures: dict[str, str] = {}
    empty_files: int = 0
    notices: list[str] = []
    offers_pf2e: bool = False


class CompendiumCommands(Commands):
    def library(self) -> Library:
        """The campaign's compendium and house rules as they stand."""
        with self._reading() as command:
            return command.library

    def import_files(
        self, *paths: str | os.PathLike[str], overwrite: bool = False, progress: reading.Progress | None = None
    ) -> Imported:
        """Import files and folders in one command. A namesake from elsewhere is kept too, unless `overwrite`."""
        found = reading.read_paths(paths, conditions=self._condition_names(), progress=progress)
        imported = self._import([(str(path.resolve()), pack) for path, pack in found.packs], overwrite)
        imported.failures, imported.empty_files = found.failures, found.empty
        return imported

    def import_text(self, text: str | bytes | Pack, *, overwrite: bool = False) -> Imported:
        """Import a paste, in any form that Malady reads."""
        pack = text if isinstance(text, Pack) else reading.read_pack(text, conditions=self._condition_names())
        return self._import([(PASTED, pack)], overwrite)

    def save(self, entry: Entry, *, replacing: str | None = None) -> Outcome:
        """Keep an entry under its name, in place of any other. Running cases keep the definition they began with."""
        with self._command() as command:
            shelving = Shelving(command.compendium)
            old = command.library.entry(replacing) if replacing else None
            if old and old.key != entry.key and command.library.owns(old):
                _rename(command, shelving, old, entry)
            if isinstance(entry, ConditionRule):
                _put_condition(command, entry)
            else:
                shelving.put(entry)
            _shelve(command, shelving)
            command.label = f"save {entry.name}"
            command.remark(None, f"Saved the {kind_of(entry)} {entry.name}.")
        return command.outcome

    def forget(self, name: str) -> Outcome:
        """Take an entry out of the campaign's compendium."""
        with self._command() as command:
            entry, shelving = command.library.entry(name), Shelving(command.compendium)
            if not command.library.owns(entry):
                raise IllegalActionError(f"{entry.name} is built in, so it cannot be forgotten. Edit it to change it.")
            _drop(command, shelving, entry)
            venoms.keep_copies(command.world, entry)
            _shelve(command, shelving)
            command.label = f"forget {entry.name}"
            command.remark(None, f"Forgot the {kind_of(entry)} {entry.name}.")
        return command.outcome

    def rules(self) -> HouseRules:
        with self._reading() as command:
            return command.world.rules

    def set_rules(self, changes: Mapping[str, object]) -> Outcome:
        """Change house rules, like `{"flat_dc": 10}` or `{"preset": "pf2e"}`. They apply from now on."""
        with self._command() as command:
            command.remark(None, _change_rules(command, changes))
            command.label = "change the house rules"
        return command.outcome

    def _condition_names(self) -> list[str]:
        with self._reading() as command:
            return [rule.name for rule in command.world.conditions]

    def _import(self, packs: Iterable[tuple[str, Pack]], overwrite: bool) -> Imported:
        imported = Imported()
        with self._command() as command:
            shelving, pathfinder, before = Shelving(command.compendium), False, copy(command.world)
            for file, pack in packs:
                imported.entries += _take_in(command, shelving, file, pack, overwrite)
                if pack.rules:
                    imported.notices.append(_change_rules(command, pack.rules))
                if pack.costs:
                    shelving.add_costs(pack.costs)
                    tables = [name for name, table in asdict(pack.costs).items() if table is not None]
                    imported.notices.append(f"Replaced the price tables for {listed(tables)}.")
                pathfinder = pathfinder or any(affliction.pathfinder for affliction in pack.afflictions)
            if pathfinder and not command.world.game_chosen:
                imported.notices.append(_PF2E_OFFER)
                imported.offers_pf2e = command.world.game_chosen = True
            _shelve(command, shelving)
            command.changes_nothing = not command.changed_entries and command.world == before
            entries = imported.entries
            what = entries[0].name if len(entries) == 1 else counted(len(entries), "definition")
            command.label = f"import {what}"
            command.remark(None, f"Imported {what}.")
        return imported


def _take_in(command: Command, shelving: Shelving, file: str, pack: Pack, overwrite: bool) -> list[ImportedEntry]:
    entries, shelved_as = [], {}
    harms: list[Affliction | Toxin | Potion] = [*pack.afflictions, *pack.toxins, *pack.potions]
    for harm in harms:
        shelved, change = shelving.take_in(harm, file, overwrite=overwrite)
        shelved_as[harm.key] = shelved.name
        warnings = shelved.warnings if isinstance(shelved, Affliction | Toxin) else ()
        namesake = harm.name if shelved.key != harm.key and change == "added" else None
        entries.append(ImportedEntry(shelved.name, kind_of(shelved), change, warnings, namesake))
    for zone in pack.zones:
        change = shelving.put(replace(zone, affliction=shelved_as.get(fold(zone.affliction), zone.affliction)))
        entries.append(ImportedEntry(zone.name, "zone", change))
    return entries + [ImportedEntry(rule.name, "condition", _put_condition(command, rule)) for rule in pack.conditions]


def _put_condition(command: Command, rule: ConditionRule) -> Change:
    world = command.world
    table = {term(known.name): known for known in world.conditions}
    old = table.get(term(rule.name))
    world.conditions = tuple((table | {term(rule.name): rule}).values())
    command.play.use(rulebook(world.rules, world.conditions))
    return "added" if old is None else "unchanged" if old == rule else "updated"


def _drop(command: Command, shelving: Shelving, entry: Entry) -> None:
    if isinstance(entry, ConditionRule):
        command.world.conditions = tuple(rule for rule in command.world.conditions if rule != entry)
    else:
        shelving.drop(entry)


def _rename(command: Command, shelving: Shelving, old: Entry, new: Entry) -> None:
    if new.key in (shelving.zones if isinstance(new, Zone) else shelving.entries):
        raise IllegalActionError(f"There is already an entry called {new.name}. Choose another name.")
    if receipt := shelving.receipts.get(old.key):
        shelving.receipts[new.key] = receipt
    _drop(command, shelving, old)
    venoms.rename(command.world, old, new)
    for zone in list(shelving.zones.values()):
        if fold(zone.affliction) == old.key:
            shelving.put(replace(zone, affliction=new.name))


def _shelve(command: Command, shelving: Shelving) -> None:
    """Keep the changed compendium, provided that every zone still has its affliction."""
    compendium = shelving.compendium()
    command.changed_entries = stored_entries.changes(command.compendium, compendium)
    library = Library(compendium.pack)
    for zone in library.zones():
        library.zone(zone.name)


def _change_rules(command: Command, changes: Mapping[str, object]) -> str:
    world, before = command.world, command.world.rules.settings()
    world.game_chosen |= "preset" in changes
    world.rules = world.rules.changed(changes)
    command.play.use(rulebook(world.rules, world.conditions))
    changed = [f"{key} = {spelt(value)}" for key, value in world.rules.settings().items() if value != before[key]]
    return f"House rules: {'; '.join(changed) or 'no change'}."
