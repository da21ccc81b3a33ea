"""The paste box: what was understood of some text or files, shown before anything is saved."""

from collections import defaultdict
from contextlib import suppress

from msgspec.structs import replace

from malady.api import reading
from malady.api.campaign import Campaign
from malady.api.compendium import Imported, ImportedEntry
from malady.api.library import Harm, Library
from malady.model.errors import InvalidInputError, MaladyError
from malady.model.explanation import Explanation
from malady.model.names import fold
from malady.model.pack import Pack, is_character
from malady.views.outlines import warnings_of
from malady.web.fields import Fields
from malady.web.gm.appraisal import SUBJECT, appraise
from malady.web.gm.compendium import imported
from malady.web.gm.handlers import Reply, command, panel
from malady.web.gm.readings import Reading, progress, read
from malady.web.gm.workshop import opened
from malady.web.render import render
from malady.web.table import Table

PREVIEWED = 30
WITH_ODDS = 4


def _readings(library: Library, fields: Fields) -> list[Reading]:
    sources: list[tuple[str | None, str | bytes]] = [*fields.uploads]
    if fields.text("text"):
        sources.append((None, fields.values["text"]))
    return [read(data, name, library.condition_names, library.feature_names) for name, data in sources]


def _together(readings: list[Reading]) -> tuple[Pack, list[str]]:
    """All that the box and the files hold, and why any part of them could not be read."""
    return reading.merged(each.pack for each in readings), [why for each in readings for why in each.failures]


def _packs(readings: list[Reading]) -> list[Pack]:
    """Files are imported apart, so that each monster keeps the venom from its own."""
    return [each.pack for each in readings if each.pack]


def _required(readings: list[Reading]) -> tuple[Pack, list[str]]:
    pack, failures = _together(readings)
    if not pack:
        raise InvalidInputError(failures[0] if failures else "Paste a stat block or choose a file first.")
    return pack, failures


@panel
def paste(table: Table, fields: Fields) -> str:
    return render("panels/paste", text="", values=SUBJECT, has_warnings=False)


@panel
def understood(table: Table, fields: Fields) -> str:
    library = table.campaign.library()
    readings = _readings(library, fields)
    pack, failures = _together(readings)
    try:
        plan = table.campaign.import_text(_packs(readings), dry_run=True)
    except MaladyError as error:
        plan, failures = Imported(), [*failures, str(error)]
    trial = library.including(pack)
    if plan.entries and pack.rules:
        trial = trial.with_rules(pack.rules)
    previewed = [entry for entry in (*pack.creatures, *replace(pack, creatures=()).entries) if not is_character(entry)]
    entries = previewed[:PREVIEWED]
    marked: dict[str | None, list[Explanation]] = defaultdict(list)
    for explanation in (each for source in readings[:PREVIEWED] for each in source.explanations):
        marked[explanation.name].append(explanation)
    changes = {*(entry.change for entry in plan.entries), *(each.change for each in plan.characters)}
    return render(
        "panels/understood",
        pack=pack,
        failures=failures,
        entries=entries,
        more=len(previewed) - len(entries),
        characters=plan.characters,
        explanations=[
            marked[each.name].pop(0) if isinstance(each, Harm) and marked[each.name] else None for each in entries
        ],
        passed_over=marked[None][:PREVIEWED],
        appraisals=[appraise(trial, entry, fields, spread=False) for entry in entries[:WITH_ODDS]],
        clashes=[entry.namesake or entry.name for entry in plan.entries if _clashes(library, entry)],
        is_known=changes == {"unchanged"},
    )


def _clashes(library: Library, entry: ImportedEntry) -> bool:
    """Whether the campaign has a different entry of that name and kind. Two in the same paste do not count."""
    if entry.namesake is None:
        return entry.change == "kept"
    return any(own.key == fold(entry.namesake) for own in library.own.entries)


@panel
def reading_progress(table: Table, fields: Fields) -> str:
    """How far a long file has been read, or nothing if none is being read."""
    return render("panels/reading", progress=progress())


@panel
def correct(table: Table, fields: Fields) -> str:
    """One entry opens in the workshop. Several are written out to be edited in the box."""
    library = table.campaign.library()
    pack, _ = _required(_readings(library, fields))
    if len(pack.entries) == 1 and pack == Pack.of(pack.entries):
        return opened(library, pack.entries[0], pasted="yes")
    # A stat block has no place for a warning, and would state each guess as a fact.
    has_warnings = any(map(warnings_of, pack.entries))
    text = reading.write(pack, "toml")
    if not (has_warnings or pack.creatures or pack.features):
        with suppress(InvalidInputError):
            text = reading.write(pack, "text")
    return render("panels/paste", text=text, values=SUBJECT, has_warnings=has_warnings)


@command
def import_text(campaign: Campaign, fields: Fields) -> Reply:
    readings = _readings(campaign.library(), fields)
    _, failures = _required(readings)
    return imported(campaign, _packs(readings), overwrite=fields.flag("overwrite"), failures=failures)
