"""Keeping a case, dose or stay from the victim's player. `views/log/secrecy.py` decides what they see in its place."""

from collections.abc import Collection

from msgspec.structs import replace

from malady.model.names import fold
from malady.rules.state.creature import Creature, Hit
from malady.rules.state.events import Remark
from malady.rules.state.ongoing import Case, Cause, Caused, Dose, Exposure, Moving, Stay
from malady.rules.state.scene import Scene


def is_hidden(creature: Creature, name: str) -> bool:
    """Whether the creature is suffering from this in secret, so that more of it must be secret too."""
    sources = (thing for thing in creature.caused() if isinstance(thing, Case | Stay | Exposure | Moving | Dose))
    return any(source.cause.hidden and fold(source.about) == fold(name) for source in sources)


def set_hidden(creature: Creature, chosen: Collection[Cause], *, hidden: bool) -> None:
    """Hide or reveal these causes. Hiding one also takes its earlier events off the player's page."""
    changed = {cause.key: cause for cause in chosen if cause.id is not None and cause.hidden != hidden}
    others = (cause for cause in creature.concealed if cause.key not in changed)
    creature.concealed = (*others, *(changed.values() if hidden else ()))
    for version in creature.versions():
        things: list[Caused | Hit] = [*version.caused(), *version.hits]
        for thing in things:
            if thing.cause and thing.cause.key in changed:
                thing.cause = replace(thing.cause, hidden=hidden)


def with_addiction(creature: Creature, causes: Collection[Cause], habit: str) -> list[Cause]:
    """A drug's causes, and those of the addiction to it, the `habit`, whose name would give it away."""
    running = (thing.cause for thing in creature.caused() if thing.cause and thing.cause.about == habit)
    return [*causes, *(Cause(id=cause.id, about=habit) for cause in causes), *running]


def secrets_of(creature: Creature, case: Case) -> dict[str, bool]:
    """The notes and riders that a hidden case keeps from its player, each with whether the GM has passed it on."""
    note = "" if case.onset else case.current.note or ""
    words = [*filter(None, note.split("; ")), *case.affliction.riders] if case.cause.hidden else []
    return {each: (case.cause.id, each) in creature.told for each in words}


def is_named(creature: Creature, case: Case) -> bool:
    """Whether its player has been told the name of a hidden case, and nothing else."""
    return case.cause.hidden and (case.cause.id, case.about) in creature.told


def tell_name(scene: Scene, creature: Creature, case: Case) -> None:
    creature.told += ((case.cause.id, case.about),)
    scene.tell(creature, Remark(text=f"Diagnosis: {case.about}.", public=True))
