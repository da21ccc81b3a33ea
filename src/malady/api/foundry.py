"""Afflictions as items for Foundry VTT's pf2e system. `formats` loads on first use."""

import io
from collections.abc import Iterable
from typing import NamedTuple

from malady.model.affliction import Affliction
from malady.model.errors import InvalidInputError
from malady.model.names import listed
from malady.model.pack import Entry, Pack
from malady.views.outlines import kind_of


class FoundryPack(NamedTuple):
    """The source files of a compendium, for Foundry's command-line packer."""

    files: dict[str, str]
    """The text of each file, by its name."""
    left_out: list[str]
    """Whatever Foundry has no form for."""

    def zipped(self) -> bytes:
        import zipfile

        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
            for name, text in self.files.items():
                zipped.writestr(name, text)
        return archive.getvalue()


def foundry_item(affliction: Entry) -> str:
    """One affliction as the JSON of a consumable item, for Foundry's "Import Data"."""
    from malady.formats import foundry_writer

    [only] = afflictions_in(Pack.of([affliction]))
    return foundry_writer.as_json(foundry_writer.item(only))


def foundry_pack(entries: Pack | Iterable[Entry]) -> FoundryPack:
    """A file for each affliction among these entries."""
    from malady.formats import foundry_writer

    pack = entries if isinstance(entries, Pack) else Pack.of(entries)
    return FoundryPack(foundry_writer.source_files(afflictions_in(pack)), left_out(pack))


def afflictions_in(pack: Pack) -> list[Affliction]:
    if not pack.afflictions:
        raise InvalidInputError(
            f"Only afflictions become Foundry items, and it has no form for {listed(left_out(pack), 'or')}. "
            "Export as TOML, or print a card."
            if pack
            else "There is no affliction to export. Import or write one first."
        )
    return list(dict.fromkeys(pack.afflictions))


def left_out(pack: Pack) -> list[str]:
    others = [f"{entry.name} ({kind_of(entry)})" for entry in pack.entries if not isinstance(entry, Affliction)]
    return [*others, *(["the house rules"] if pack.rules else []), *(["the price tables"] if pack.costs else [])]
