"""Meeting an affliction or a toxin, and whether the victim's player is told."""

from malady.model.affliction import Affliction
from malady.model.errors import IllegalActionError
from malady.model.names import fold
from malady.model.toxin import Toxin
from malady.rules import cases, progression, toxicity
from malady.rules.creature import Case, Creature, Exposure, HeldCondition, Hit, Persistent, Queued, Stay
from malady.rules.delivery import Via, immunity, misdelivered
from malady.rules.events import Remark
from malady.rules.scene import Scene

Trace = Case | Stay | Queued | HeldCondition | Persistent


class _Attempt:
    """The cause of an exposure that came to nothing."""

    def __init__(self, about: str, hidden: bool) -> None:
        self.about = about
        self.hidden = hidden


def expose(
    scene: Scene,
    creature: Creature,
    harm: Affliction | Toxin,
    *,
    dc: int | None = None,
    via: Via | None = None,
    hidden: bool = False,
) -> None:
    """Queue the initial save, or start the dose, unless something stops it."""
    hidden = hidden or is_hidden(creature, harm.name)
    reason = misdelivered(harm, via)
    if isinstance(harm, Affliction):
        reason = reason or cases.exempt(creature, harm)
    elif trait := immunity(creature, harm):
        reason = reason or f"immune to {trait}"
    if reason:
        scene.tell(creature, Remark(text=f"No effect from {harm.name}: {reason}."), _Attempt(harm.name, hidden))
    elif isinstance(harm, Affliction):
        creature.queue.append(
            Exposure(affliction=harm, dc=progression.dc_of(harm, dc), next_at=scene.now, hidden=hidden)
        )
    elif dc is not None:
        raise IllegalActionError(f"{harm.name} is a toxin, with a TN and no DC. Leave the DC out.")
    else:
        toxicity.give_dose(scene, creature, harm, hidden=hidden)


def traces(creature: Creature) -> list[Trace]:
    """Everything on a creature that can point back to an affliction or toxin."""
    c = creature
    return [*c.cases, *c.stays, *c.doses, *c.queue, *c.held, *c.persistent]


def is_hidden(creature: Creature, name: str) -> bool:
    """Whether the creature is suffering from this in secret, so that more of it must be secret too."""
    running: list[Trace] = [*creature.cases, *creature.stays, *creature.doses, *creature.queue]
    return any(item.hidden and fold(item.about or "") == fold(name) for item in running)


def set_hidden(creature: Creature, name: str, hidden: bool) -> None:
    marks: list[Trace | Hit] = [*traces(creature), *creature.hits]
    for trace in marks:
        if trace.about and fold(trace.about) == fold(name):
            trace.hidden = hidden
    if creature.before_check:
        set_hidden(creature.before_check, name, hidden)
