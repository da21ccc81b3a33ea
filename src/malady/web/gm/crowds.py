"""Crowds on the board: one head count in place of a card each."""

from msgspec.structs import replace

from malady.model.errors import UnknownNameError
from malady.views.crowds import Crowd, apart_and_crowds
from malady.views.schema import CreatureView, Status
from malady.web.fields import Fields
from malady.web.gm.handlers import panel
from malady.web.render import render
from malady.web.table import Table


def cards_and_crowds(status: Status) -> tuple[list[CreatureView], list[Crowd]]:
    """Whoever is taking turns keeps a card, since that is where the order is shown and blows are dealt."""
    idle = {name: creature for name, creature in status.creatures.items() if not creature.in_order}
    apart, crowds = apart_and_crowds(replace(status, creatures=idle))
    alone = {creature.id for creature in apart}
    return [each for each in status.creatures.values() if each.in_order or each.id in alone], crowds


def _named(table: Table, fields: Fields) -> Crowd:
    for crowd in cards_and_crowds(table.campaign.status())[1]:
        if (crowd.name, crowd.members[0].sheet.foe) == (fields.text("crowd"), fields.flag("foes")):
            return crowd
    raise UnknownNameError("That crowd has broken up, and each of its creatures has a card. Close this to see them.")


@panel
def members(table: Table, fields: Fields) -> str:
    return render("panels/members", crowd=_named(table, fields))


@panel
def afflict_crowd(table: Table, fields: Fields) -> str:
    return render("panels/afflict", crowd=_named(table, fields))
