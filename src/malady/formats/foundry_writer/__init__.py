"""Writes afflictions as items for Foundry VTT's pf2e system."""

from malady.formats.foundry_writer.items import item
from malady.formats.foundry_writer.packs import as_json, source_files

__all__ = ["as_json", "item", "source_files"]
