"""The workshop: edit an entry, and watch its odds and its cost change."""

from malady.api import odds_design, reading
from malady.api.campaign import Campaign
from malady.api.library import Library
from malady.api.odds import Victim, odds, safe_stay, zone_odds
from malady.api.outlines import KINDS, kind_of
from malady.model import limits
from malady.model.affliction import Affliction
from malady.model.errors import InvalidInputError, MaladyError
from malady.model.pack import Entry, Pack
from malady.model.toxin import Potion, Toxin
from malady.model.zone import Zone
from malady.web.fields import Fields
from malady.web.gm.compendium import entry_panel, named
from malady.web.gm.drafts import STARTERS, as_text, edited, stage_numbers
from malady.web.gm.handlers import Reply, command, panel
from malady.web.render import explain, render
from malady.web.table import Table

SUBJECT = {"modifier": "7", "hp": "", "con": "3", "endurance": "5D", "stay": "1 hour"}
"""Whom the odds are for, until the GM says otherwise."""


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


def _bench(library: Library, base: Entry, fields: Fields) -> str:
    results: dict[str, object]
    try:
        draft = edited(base, fields)
    except MaladyError as error:
        results, namesake = {"problem": explain(error)}, None
    else:
        others = (entry for entry in library.entries() if entry.name != fields.text("replacing"))
        namesake = next((entry.name for entry in others if entry.key == draft.key), None)
        results = appraise(library, draft, fields)
    return render(
        "panels/workshop",
        base=base,
        kind=kind_of(base),
        kinds=KINDS,
        values=fields.values,
        penalises=fields.all("penalises"),
        rows=min(max(stage_numbers(fields), default=0) + 1, limits.STAGES),
        afflictions=[entry.name for entry in library.search(kind="affliction")] if isinstance(base, Zone) else [],
        results=results,
        namesake=namesake,
    )


def appraise(library: Library, entry: Entry, subject: Fields, *, spread: bool = True) -> dict[str, object]:
    """An entry's odds and cost, by the names that odds/appraisal.html shows. `spread` adds other save modifiers."""
    results: dict[str, object] = {}
    try:
        modifier = subject.optional_number("modifier", "The save") or 0
        victim = Victim(fort=modifier, reflex=modifier, will=modifier, library=library)
        victim |= Victim(hp=subject.optional_number("hp", "Hit points"))
        pool = Victim(con=subject.optional_number("con", "Constitution"), endurance=subject.optional("endurance"))
        match entry:
            case Affliction():
                dc = subject.optional_number("against", "The DC")
                results["staged"] = odds(entry, dc=dc, **victim)
                if spread:
                    results["spread"] = {row.modifier: row for row in odds_design.odds_table(entry, dc=dc, **victim)}
            case Toxin():
                results["cost"] = library.cost(entry)
                results["toxic"] = odds(entry, **(victim | pool))
            case Potion():
                results |= {"potion": entry, "brew": library.brew(entry)}
                if entry.toxicity:
                    results["toxic"] = odds(including(library, Pack.of([entry])).harm(entry.name), **(victim | pool))
            case Zone():
                victim["library"] = including(library, Pack.of([entry]))
                results["safe"] = safe_stay(entry.name, **victim)
                results["stay"] = zone_odds(entry.name, subject.text("stay"), **victim)
    except MaladyError as error:
        results["no_odds"] = explain(error)
    return results


def including(library: Library, unsaved: Pack) -> Library:
    """The library as it would be with these entries in it, for the odds that look entries up by name."""
    own = Pack.of([*library.own.entries, *unsaved.entries], costs=library.own.costs)
    return Library(own, library.book.rules, [*library.own_conditions, *unsaved.conditions])


@command
def save(campaign: Campaign, fields: Fields) -> Reply:
    draft = edited(_base(campaign.library(), fields), fields)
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
