"""Keeping a case, dose or stay from the victim's player. `views/secrecy.py` decides what they see in its place."""

from collections.abc import Collection

from msgspec.structs import replace

from malady.model.names import fold
from malady.rules.creature import Creature, Hit
from malady.rules.running import Case, Cause, Caused, Dose, Exposure, Moving, Stay


def is_hidden(creature: Creature, name: str) -> bool:
    """Whether the creature is suffering from this in secret, so that more of it must be secret too."""
    sources = (thing for thing in creature.caused() if isinstance(thing, Case | Stay | Exposure | Moving | Dose))
    return any(source.cause.hidden and fold(source.about) == fold(name) for source in sources)


def set_hidden(creature: Creature, chosen: Collection[Cause], *, hidden: bool) -> None:
    """Hide or reveal these causes. Hiding one also takes its earlier events off the player's page."""
    ids = {cause.id for cause in chosen if cause.id is not None and cause.hidden != hidden}
    others = (cause for cause in creature.concealed if cause.id not in ids)
    creature.concealed = (*others, *dict.fromkeys(cause for cause in chosen if hidden and cause.id in ids))
    for version in creature.versions():
        things: list[Caused | Hit] = [*version.caused(), *version.hits]
        for thing in things:
            if thing.cause and thing.cause.id in ids:
                thing.cause = replace(thing.cause, hidden=hidden)
