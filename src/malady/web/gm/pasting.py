"""The paste box: what was understood of some text or files, shown before anything is saved."""

from malady.api import reading
from malady.api.campaign import Campaign
from malady.api.library import Library
from malady.model.errors import InvalidInputError
from malady.model.pack import Pack
from malady.web.fields import Fields
from malady.web.gm.appraisal import SUBJECT, appraise
from malady.web.gm.handlers import Reply, command, panel
from malady.web.gm.workshop import imported, opened
from malady.web.render import render
from malady.web.table import Table

PREVIEWED = 30
WITH_ODDS = 4


def _read(library: Library, fields: Fields) -> tuple[Pack, list[str]]:
    """All that the box and the files hold, and why any of them could not be read."""
    sources: list[tuple[str | None, str | bytes]] = [*fields.uploads]
    if fields.text("text"):
        sources.append((None, fields.values["text"]))
    packs, failures = [], []
    for name, data in sources:
        try:
            packs.append(reading.read_pack(data, conditions=library.condition_names, filename=name))
        except InvalidInputError as error:
            failures.append(str(error) if name is None or name in str(error) else f"{name}: {error}")
    together = Pack.of(
        (entry for pack in packs for entry in pack.entries),
        rules={key: value for pack in packs for key, value in pack.rules.items()},
        costs=next((pack.costs for pack in reversed(packs) if pack.costs), None),
    )
    return together, failures


def _required(library: Library, fields: Fields) -> Pack:
    pack, failures = _read(library, fields)
    if not pack:
        raise InvalidInputError(failures[0] if failures else "Paste a stat block or choose a file first.")
    return pack


@panel
def paste(table: Table, fields: Fields) -> str:
    return render("panels/paste", text="", values=SUBJECT)


@panel
def understood(table: Table, fields: Fields) -> str:
    library = table.campaign.library()
    pack, failures = _read(library, fields)
    known, trial = {entry.key for entry in library.entries()}, library.including(pack)
    return render(
        "panels/understood",
        pack=pack,
        failures=failures,
        entries=pack.entries[:PREVIEWED],
        appraisals=[appraise(trial, entry, fields, spread=False) for entry in pack.entries[:WITH_ODDS]],
        namesakes=[entry.name for entry in pack.entries if entry.key in known],
    )


@panel
def correct(table: Table, fields: Fields) -> str:
    """One entry opens in the workshop. Several are written out plainly, to be edited in the box."""
    library = table.campaign.library()
    pack = _required(library, fields)
    if len(pack.entries) == 1 and pack == Pack.of(pack.entries):
        return opened(library, pack.entries[0], pasted="yes")
    plain = pack == Pack(afflictions=pack.afflictions, toxins=pack.toxins)
    return render("panels/paste", text=reading.write(pack, "text" if plain else "toml"), values=SUBJECT)


@command
def import_text(campaign: Campaign, fields: Fields) -> Reply:
    return imported(campaign, _required(campaign.library(), fields), overwrite=fields.flag("overwrite"))
