"""Meeting an affliction or a toxin."""

from malady.model.affliction import Affliction
from malady.model.errors import IllegalActionError
from malady.model.toxin import Toxin
from malady.rules import cases, hiding, progression, toxicity
from malady.rules.creature import Creature
from malady.rules.delivery import Via, immunity, misdelivered
from malady.rules.events import Remark
from malady.rules.running import Cause, Exposure
from malady.rules.scene import Scene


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
    hidden = hidden or hiding.is_hidden(creature, harm.name)
    reason = misdelivered(harm, via)
    if isinstance(harm, Affliction):
        reason = reason or cases.exempt(creature, harm)
    elif trait := immunity(creature, harm):
        reason = reason or f"immune to {trait}"
    if reason:
        scene.tell(
            creature, Remark(text=f"No effect from {harm.name}: {reason}."), Cause(about=harm.name, hidden=hidden)
        )
    elif isinstance(harm, Affliction):
        dc, cause = progression.dc_of(harm, dc), creature.new_cause(harm.name, hidden=hidden)
        creature.queue.append(Exposure(affliction=harm, cause=cause, dc=dc, next_at=scene.now))
    elif dc is not None:
        raise IllegalActionError(f"{harm.name} is a toxin, with a TN and no DC. Leave the DC out.")
    else:
        toxicity.give_dose(scene, creature, harm, hidden=hidden)
