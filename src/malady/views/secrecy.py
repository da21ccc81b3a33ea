"""The one filter between the log and a player: a list of what they may hear, and in which words."""

from collections.abc import Collection

from malady.rules import events
from malady.rules.conditions import label
from malady.rules.events import Event
from malady.views.narration import Told, tell

_FELT = (
    events.DamageTaken,
    events.HitPointsChanged,
    events.ConditionChanged,
    events.PersistentChanged,
    events.ToxicityChanged,
    events.WoundsChanged,
    events.Fell,
)
_KNOWN = (events.Rolled, events.OnsetRunning, events.StageEntered, events.SaveScheduled, events.CaseEnded)


def player_of(event: Event) -> int | None:
    """The creature whose player may hear something of this event."""
    detail = event.detail
    known = isinstance(detail, _KNOWN) or (isinstance(detail, events.Remark) and detail.public)
    return event.creature if isinstance(detail, _FELT) or (known and not event.hidden) else None


def overheard(event: Event, concealed: Collection[int]) -> list[Told]:
    """What the player hears. Of anything hidden, then or now, that is only what their character feels."""
    if player_of(event) is None:
        return []
    if not (event.hidden or event.cause in concealed):
        return tell(event)
    match event.detail:
        case events.DamageTaken(dealt=dealt, damage=damage) if dealt:
            return [(f"{dealt} {damage.type} damage.".replace(" untyped", ""), "bad")]
        case events.ConditionChanged(name=name, value=value):
            return [(f"No longer {name}." if value == 0 else f"Now {label(name, value)}.", "plain")]
        case events.ToxicityChanged() as changed if changed.toxicity_change or changed.fatigue_change:
            return tell(event)
        case events.HitPointsChanged() | events.WoundsChanged() | events.PersistentChanged():
            return tell(event)
        case events.Fell(dead=dead):
            return [("Dies." if dead else "Is down.", "alarm")]
    return []
