"""A long skip in a few lines a creature, short enough to read aloud. The log keeps the detail."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from malady.campaign.narration import Line, Told, narrate, tell
from malady.model.affliction import Degree
from malady.model.duration import timestamp
from malady.model.names import counted
from malady.rules import events
from malady.rules.checks import Check
from malady.rules.events import Event

_LONG = 24
_STAGES_SHOWN = 8


def is_long(happened: Sequence[Event]) -> bool:
    """Many creatures at one instant is not a long skip: each result still matters by itself."""
    return len(happened) > _LONG and len({event.at for event in happened}) > 2


def summarise(happened: Sequence[Event]) -> list[Line]:
    threads: dict[int, dict[str | None, list[Event]]] = defaultdict(lambda: defaultdict(list))
    for event in happened:
        if event.creature is not None:
            threads[event.creature][event.about].append(event)
    lines = [
        Line(at=thread[-1].at, who=thread[-1].who, text=text, tone=tone, hidden=thread[-1].hidden)
        for _, by_cause in sorted(threads.items())
        for about, thread in by_cause.items()
        for text, tone in (*(_course(about, thread) if about else _recovery(thread)), *_highlights(thread))
    ]
    return lines + narrate(event for event in happened if event.creature is None)


def _course(about: str, thread: list[Event]) -> Iterator[Told]:
    details = [event.detail for event in thread]
    rolls = [d for d in details if isinstance(d, events.Rolled) and not _is_flat(d)]
    parts = []
    if rolls:
        failed = sum(rolled.roll.degree < Degree.SUCCESS for rolled in rolls)
        noun = "save" if isinstance(rolls[0].check, Check) else "attack"
        parts.append(f"{counted(len(rolls), noun)}, {failed or 'none':{',' if failed else ''}} failed")
    if entered := [detail for detail in details if isinstance(detail, events.StageEntered)]:
        parts.append(_stages(entered))
    if damage := sum(detail.dealt for detail in details if isinstance(detail, events.DamageTaken)):
        parts.append(f"{damage:,} damage")
    parts += _toxicity(thread)
    turns = [e for e in thread if isinstance(e.detail, events.CaseEnded | events.StageEntered | events.OnsetRunning)]
    last = turns[-1].detail if turns else None
    if isinstance(last, events.CaseEnded):
        parts.append(f"{last.why} on {timestamp(turns[-1].at)}")
    elif isinstance(last, events.StageEntered):
        parts.append(f"now at stage {last.stage}" + (f" ({', '.join(last.conditions)})" if last.conditions else ""))
    elif last:
        parts.append("still in its onset")
    if parts:
        yield f"{about}: {'; '.join(parts)}.", "good" if isinstance(last, events.CaseEnded) else "plain"


def _is_flat(rolled: events.Rolled) -> bool:
    return isinstance(rolled.check, Check) and rolled.check.kind == "flat"


def _stages(entered: list[events.StageEntered]) -> str:
    path = [stage for stage, _ in groupby([entered[0].previous, *(entry.stage for entry in entered)]) if stage]
    if len(path) > _STAGES_SHOWN:
        return f"between stages {min(path)} and {max(path)}"
    return f"stage {' → '.join(map(str, path))}"


def _toxicity(thread: list[Event]) -> list[str]:
    changes = [event.detail for event in thread if isinstance(event.detail, events.ToxicityChanged)]
    totals = {
        "toxicity": sum(change.toxicity_change for change in changes),
        "Fatigue": sum(change.fatigue_change for change in changes),
    }
    return [f"{name} {total:+,}" for name, total in totals.items() if total]


def _recovery(thread: list[Event]) -> Iterator[Told]:
    if parts := _toxicity(thread):
        yield f"Recovery: {', '.join(parts)}.", "good"
    if damage := sum(event.detail.dealt for event in thread if isinstance(event.detail, events.DamageTaken)):
        yield f"{damage:,} damage.", "bad"


def _highlights(thread: list[Event]) -> list[Told]:
    """What the GM must not miss: words that Malady does not act on, and the last word on anything lasting."""
    kept: dict[object, Told] = {}
    for event in thread:
        match detail := event.detail:
            case events.Fell() | events.WoundsChanged() | events.HitPointsChanged():
                kept[type(detail)] = tell(event)[0]
            case events.ConditionChanged(name=name):
                kept[name] = tell(event)[0]
            case events.Remark() if event.about is None:
                kept[detail.text] = tell(event)[0]
            case events.StageEntered(stage=stage, note=str(note)):
                kept[stage] = (f"Stage {stage}: {note}", "note")
            case events.Rolled(check=Check(riders=riders, outcomes=outcomes)) if riders or outcomes:
                kept |= {told: told for told in tell(event) if told[1] == "note"}
            case events.SaveScheduled(next_in=next_in, assumed=assumed) if assumed or next_in is None:
                kept |= {told: told for told in tell(event) if told[1] == "note"}
    return list(kept.values())
