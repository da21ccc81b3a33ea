"""Crowds: many creatures that Malady rolls for, shown as one head count in place of a card each."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from malady.model.errors import UnknownNameError
from malady.views.schema import CreatureView, Status
from malady.web.fields import Fields
from malady.web.gm.handlers import panel
from malady.web.render import render
from malady.web.table import Table

MOST_CARDS = 20
"""More creatures of one kind than this are a crowd."""
_NUMBER = re.compile(r" [0-9]+$")


class Crowd(NamedTuple):
    name: str
    members: list[CreatureView]

    @property
    def living(self) -> list[CreatureView]:
        return [member for member in self.members if not member.dead]

    @property
    def stages(self) -> dict[str, list[int]]:
        """For each affliction, how many of the living are in its onset and then at each stage."""
        counts: dict[str, Counter[int]] = defaultdict(Counter)
        for member in self.living:
            for name, case in member.afflictions.items():
                counts[name].update({0 if case.onset else case.stage: 1, case.stages: 0})
        return {name: [count[stage] for stage in range(max(count) + 1)] for name, count in counts.items()}

    @property
    def troubles(self) -> Counter[str]:
        """How many have each toxin, zone and condition, whatever its value."""
        return Counter(trouble for member in self.living for trouble in dict.fromkeys(_troubles(member)))


def _troubles(creature: CreatureView) -> list[str]:
    return [
        *(f"with {dose.toxin}" for dose in creature.doses),
        *(f"in {zone.zone}" for zone in creature.zones),
        *creature.conditions,
        *(f"with persistent {type}" for type in creature.persistent),
    ]


def crowds_in(status: Status) -> list[Crowd]:
    """Numbered namesakes make a crowd, and so do the rest of a side. Anyone taking turns or real dice is in none."""
    kinds: dict[str, list[CreatureView]] = defaultdict(list)
    for creature in status.creatures.values():
        if not (creature.in_order or creature.sheet.own_dice):
            kinds[_NUMBER.sub("", creature.name)].append(creature)
    groups: dict[str, list[CreatureView]] = defaultdict(list)
    for kind, members in kinds.items():
        for member in members:
            side = "Other foes" if member.sheet.foe else "Other folk"
            groups[kind if len(members) > MOST_CARDS else side].append(member)
    return [Crowd(name, members) for name, members in groups.items() if len(members) > MOST_CARDS]


def crowd_named(status: Status, fields: Fields) -> Crowd:
    for crowd in crowds_in(status):
        if crowd.name == fields.text("crowd"):
            return crowd
    raise UnknownNameError("That crowd has broken up, and each of its creatures has a card. Close this to see them.")


@panel
def members(table: Table, fields: Fields) -> str:
    return render("panels/members", crowd=crowd_named(table.campaign.status(), fields))


@panel
def afflict_crowd(table: Table, fields: Fields) -> str:
    return render("panels/afflict", crowd=crowd_named(table.campaign.status(), fields))
