"""The workshop: edit an entry, and watch its odds and its cost change."""

from malady.api import reading
from malady.api.campaign import Campaign
from malady.api.library import Harm, Library
from malady.model import limits
from malady.model.errors import InvalidInputError, MaladyError
from malady.model.pack import Entry, Pack
from malady.views.outlines import KINDS, kind_of
from malady.web.fields import Fields
from malady.web.gm.appraisal import SUBJECT, appraise, compared, fitted
from malady.web.gm.compendium import entry_panel, named
from malady.web.gm.drafts import STARTERS, as_text, edited, stage_numbers
from malady.web.gm.handlers import Reply, command, panel
from malady.web.render import render
from malady.web.table import Table


@panel
def workshop(table: Table, fields: Fields) -> str:
    """Open an entry, or a new one of some kind."""
    library = table.campaign.library()
    if fields.flag("name"):
        entry = named(library, fields)
        return opened(library, entry, replacing=entry.name)
    return opened(library, STARTERS[fields.choice("kind", KINDS) if fields.flag("kind") else "affliction"])


def opened(library: Library, entry: Entry, **origin: str) -> str:
    values = SUBJECT | as_text(entry) | origin | {"base": reading.write([entry], "json")}
    saves = [("penalises", save) for save in getattr(entry, "penalises", ())]
    return _bench(library, entry, Fields([*values.items(), *saves]))


@panel
def rework(table: Table, fields: Fields) -> str:
    library = table.campaign.library()
    return _bench(library, _base(library, fields), fields)


def _base(library: Library, fields: Fields) -> Entry:
    entries = reading.read_pack(fields.text("base"), conditions=library.condition_names).entries
    if len(entries) != 1:
        raise InvalidInputError("The workshop takes one entry at a time. Open it again.")
    return entries[0]


def _judged(library: Library, entry: Entry) -> Entry:
    """With the warnings that it deserves as it now stands, and no others."""
    if not isinstance(entry, Harm):
        return entry
    return reading.read_pack(
        reading.for_editing(entry), conditions=library.condition_names, filename="draft.toml"
    ).entries[0]


def _warnings(entry: Entry) -> tuple[str, ...]:
    return entry.warnings if isinstance(entry, Harm) else ()


def _bench(library: Library, base: Entry, fields: Fields) -> str:
    results: dict[str, object]
    try:
        draft = _judged(library, edited(base, fields))
    except MaladyError as error:
        results, namesake = {"problem": str(error)}, None
    else:
        others = (entry for entry in library.entries() if entry.name != fields.text("replacing"))
        namesake = next((entry.name for entry in others if entry.key == draft.key), None)
        results = appraise(library, draft, fields) | fitted(library, draft, fields) | compared(library, draft, fields)
        results["warnings"] = _warnings(draft)
    # No edit can settle what reading the text had to assume, so those warnings stay on show until it is saved.
    judged_anew = _warnings(_judged(library, base)) if _warnings(base) else ()
    listed = {"zone": "affliction", "affliction": "affliction", "toxin": "toxin"}.get(kind_of(base))
    return render(
        "panels/workshop",
        base=base,
        kind=kind_of(base),
        kinds=KINDS,
        values=fields.values,
        penalises=fields.all("penalises"),
        rows=min(max(stage_numbers(fields), default=0) + 1, limits.STAGES),
        names=[entry.name for entry in library.entries() if kind_of(entry) == listed],
        assumed=[warning for warning in _warnings(base) if warning not in judged_anew],
        results=results,
        namesake=namesake,
    )


@command
def save(campaign: Campaign, fields: Fields) -> Reply:
    library = campaign.library()
    draft = _judged(library, edited(_base(library, fields), fields))
    if fields.flag("pasted"):
        return imported(campaign, Pack.of([draft]), overwrite=True)
    outcome = campaign.save(draft, replacing=fields.optional("replacing"))
    return Reply(outcome, panel=entry_panel(campaign, draft, Fields(()), saved=True))


def imported(campaign: Campaign, pack: Pack, *, overwrite: bool) -> Reply:
    """Import, and go straight on to applying it if there is only one entry."""
    result = campaign.import_text(pack, overwrite=overwrite)
    if len(result.entries) != 1:
        return Reply(panel=render("panels/imported", imported=result))
    [only] = result.entries
    entry = named(campaign.library(), Fields([("name", only.name), ("kind", only.kind)]))
    return Reply(panel=entry_panel(campaign, entry, Fields(()), imported=result))
