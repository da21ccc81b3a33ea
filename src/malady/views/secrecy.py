"""The one filter between the log and a player: a list of what they may hear, and in which words."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from malady.model.names import fold
from malady.rules import events
from malady.rules.checks import Check
from malady.rules.conditions import label
from malady.rules.events import Event
from malady.rules.modifiers import A_SYMPTOM
from malady.rules.running import Cause
from malady.views.narration import Told, d20_rolled, tell, tone_of

_KNOWN = (
    events.Rolled,
    events.OnsetRunning,
    events.StageEntered,
    events.SaveScheduled,
    events.CaseEnded,
    events.ToxicityChanged,
    events.DamageTaken,
)
_HINDERS = re.compile(
    r"(?i)\b(?:penalty|bonus|weakness|resistance|speeds?|cannot|can['’]t|unable|must|loses?|halved)\b|(?<!\w)[-–−+]\d"
)
_TELLS = re.compile(
    r"(?i)\b(?:stages?|DC|onset|carriers?|afflictions?|rises?|secret\w*|GM)\b"
    r"|\b(?:th(?:is|e) (?:poison|venom|disease|curse|drug))\b"
)
_KINDS_OF_HARM = {"poison", "disease", "curse"}


def player_of(event: Event) -> int | None:
    """The creature whose player may hear something of this event."""
    detail = event.detail
    known = isinstance(detail, _KNOWN) or (isinstance(detail, events.Remark) and detail.public)
    return event.creature if events.is_felt(detail) or _is_retching(event) or (known and not event.hidden) else None


def _is_retching(event: Event) -> bool:
    return isinstance(event.detail, events.Rolled) and event.detail.check.kind == "retch"


def overheard(event: Event, concealed: Collection[Cause]) -> list[Told]:
    """What the player hears. Of a cause that was hidden then or has been `concealed` since, only what they feel."""
    if player_of(event) is None:
        return []
    if not event.hidden and all(cause.id != event.cause for cause in concealed):
        return tell(_without_secrets(event, concealed))
    match event.detail:
        case events.Rolled(check=Check(kind="retch") as check, roll=roll):
            return [
                (d20_rolled(replace(check, parts=(("Fortitude", check.modifier),)), roll, with_dc=False), tone_of(roll))
            ]
        case detail if not events.is_felt(detail):
            return []
        case events.DamageTaken(dealt=dealt, damage=damage):
            return [(f"{dealt} {damage.type} damage.".replace(" untyped", ""), "bad")]
        case events.ConditionChanged(name=name, value=value):
            return [(f"No longer {name}." if value == 0 else f"Now {label(name, value)}.", "plain")]
        case events.Corrected(undealt=undealt):
            return [(f"Correction: {f'{undealt} damage' if undealt else 'the last change'} is taken back.", "plain")]
        case events.Fell(dead=dead):
            return [("Dies." if dead else "Is down.", "alarm")]
        case events.ToxicityChanged() | events.HitPointsChanged() | events.WoundsChanged() | events.PersistentChanged():
            return tell(event)
    return []


def _without_secrets(event: Event, concealed: Collection[Cause]) -> Event:
    """An open event, less what it says in passing of something hidden."""
    match event.detail:
        case events.Corrected() as corrected:
            # That another check came after the one rerolled could be all there is to know of a hidden case.
            return replace(event, detail=replace(corrected, check=None))
        case events.Rolled(check=Check() as check) as rolled if concealed:
            names = {cause.about for cause in concealed}
            parts, left_out = (
                tuple((A_SYMPTOM if name in names else name, amount) for name, amount in each)
                for each in (check.parts, check.left_out)
            )
            return replace(event, detail=replace(rolled, check=replace(check, parts=parts, left_out=left_out)))
    return event


def is_discreet(words: str, name: str) -> bool:
    """Whether some words from a hidden affliction can be shown without giving away its name or workings."""
    telling = set(re.findall(r"\w{4,}", fold(name))) - _KINDS_OF_HARM
    return not _TELLS.search(words) and telling.isdisjoint(re.findall(r"\w+", fold(words)))


def felt_in(note: str, name: str) -> list[str]:
    """The clauses of a hidden stage's note that its victim would feel, and that do not give it away."""
    clauses = (clause.strip(" .,") for clause in re.split(r";|\.\s", note))
    return [
        f"{clause[0].upper()}{clause[1:]}."
        for clause in clauses
        if _HINDERS.search(clause) and is_discreet(clause, name)
    ]
