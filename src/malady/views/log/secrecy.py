"""The words in which a player hears the log. `events.player_of` lists the events that can reach them at all."""

from collections.abc import Collection

from msgspec.structs import replace

from malady.rules.checks.check import Check
from malady.rules.checks.modifiers import A_SYMPTOM
from malady.rules.health.conditions import label
from malady.rules.state import events
from malady.rules.state.events import Event
from malady.rules.state.ongoing import Cause
from malady.views.log.narration import Told, d20_rolled, outcome_of, tell, tone_of


def is_open(event: Event, concealed: Collection[Cause]) -> bool:
    return not event.hidden and all(cause.key != (event.cause, event.about) for cause in concealed)


def overheard(event: Event, concealed: Collection[Cause]) -> list[Told]:
    """What its `player_of` hears. Of a cause that was hidden then or is `concealed` now, only what they feel."""
    if is_open(event, concealed):
        return _in_the_open(event, concealed)
    match event.detail:
        case events.Rolled(check=Check(kind="retch") as check, roll=roll):
            parts = (("Fortitude", sum(amount for _, amount in check.parts)),)
            plain = replace(check, parts=parts, levels=tuple((A_SYMPTOM, amount) for _, amount in check.levels))
            return [(d20_rolled(plain, roll, with_dc=False), tone_of(roll))]
        case detail if not events.is_felt(detail):
            return []
        case events.DamageTaken(dealt=dealt, damage=damage):
            return [(f"{dealt} {damage.type} damage.".replace(" untyped", ""), "bad")]
        case events.ConditionChanged(name=name, value=value):
            return [(f"No longer {name}." if value == 0 else f"Now {label(name, value)}.", "plain")]
        case events.SymptomsChanged(gained=gained, lost=lost):
            changes: list[Told] = [(f"New symptom: {words}.", "bad") for words in gained]
            return changes + [(f"Symptom gone: {words}.", "good") for words in lost]
        case events.Corrected(undealt=undealt):
            return [(f"Correction: {f'{undealt} damage' if undealt else 'the last change'} is taken back.", "plain")]
        case events.Fell(dead=dead):
            return [("Dies." if dead else "Is down.", "alarm")]
        case events.ToxicityChanged() | events.HitPointsChanged() | events.WoundsChanged() | events.PersistentChanged():
            return tell(event)
    return []


def _in_the_open(event: Event, concealed: Collection[Cause]) -> list[Told]:
    """An open event, less what it says in passing of something hidden, and less its advice for the GM."""
    match event.detail:
        case events.Corrected() as corrected:
            # That another check came after the one rerolled could be all there is to know of a hidden case.
            event = replace(event, detail=replace(corrected, check=None))
        case events.SaveScheduled() as scheduled:
            event = replace(event, detail=replace(scheduled, assumed=False))
        case events.Rolled(check=Check() as check, roll=roll):
            names = {cause.about for cause in concealed}
            parts, left_out, levels = (
                tuple((A_SYMPTOM if name in names else name, amount) for name, amount in each)
                for each in (check.parts, check.left_out, check.levels)
            )
            # Riders stand beside the check and the case, where they push no result out of sight.
            rolled = d20_rolled(replace(check, parts=parts, left_out=left_out, levels=levels), roll)
            return [(rolled, tone_of(roll)), *((words, "note") for words in outcome_of(check, roll))]
    return tell(event)
