"""A long skip in a few lines a creature, short enough to read aloud. The log keeps the detail."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from malady.model.affliction import Degree
from malady.model.duration import DAY, timestamp
from malady.model.names import counted
from malady.rules import events
from malady.rules.checks import Check
from malady.rules.conditions import conditions_of, label
from malady.rules.creature import Creature
from malady.rules.events import Event
from malady.views.narration import Line, Told, narrate, tell

_MOST_EVENTS = 24
_STAGES_SHOWN = 8


def is_long(happened: Sequence[Event]) -> bool:
    """Many creatures at one instant is not a long skip: each result still matters by itself."""
    instants = {event.at for event in happened}
    if len(instants) <= 2:
        return False
    return len(happened) > (_MOST_EVENTS // 2 if max(instants) - min(instants) >= DAY else _MOST_EVENTS)


def _standing(creature: Creature) -> str:
    """Where a skip has left a creature."""
    parts = [
        "" if creature.hp is None else f"{creature.hp}/{creature.max_hp} HP",
        *(label(name, value) for name, value in conditions_of(creature).items()),
        *(f"{persistent.damage} damage" for persistent in creature.persistent),
        f"toxicity {creature.toxicity}" if creature.toxicity else "",
        f"Fatigue {creature.fatigue}" if creature.fatigue else "",
        counted(creature.all_wounds, "wound") if creature.all_wounds else "",
    ]
    return "Now dead." if creature.dead else f"Now: {', '.join(filter(None, parts)) or 'no conditions'}."


def summarise(happened: Sequence[Event], creatures: Sequence[Creature]) -> list[Line]:
    threads: dict[int, dict[str | None, list[Event]]] = defaultdict(lambda: defaultdict(list))
    for event in happened:
        if event.creature is not None:
            threads[event.creature][event.about].append(event)
    lines = []
    for creature in (creature for creature in creatures if creature.id in threads):
        for about, thread in threads[creature.id].items():
            last = thread[-1]
            told = (*(_course(about, thread) if about else _recovery(thread)), *_highlights(thread))
            lines += [Line(at=last.at, who=last.who, text=text, tone=tone, hidden=last.hidden) for text, tone in told]
        lines.append(Line(at=happened[-1].at, who=creature.name, text=_standing(creature)))
    return lines + narrate(event for event in happened if event.creature is None)


def _course(about: str, thread: list[Event]) -> Iterator[Told]:
    details = [event.detail for event in thread]
    rolls = [d for d in details if isinstance(d, events.Rolled) and not _is_flat(d)]
    parts = []
    if rolls:
        failed = sum(rolled.roll.degree < Degree.SUCCESS for rolled in rolls)
        noun = "save" if isinstance(rolls[0].check, Check) else "attack"
        parts.append(f"{counted(len(rolls), noun)}, {failed:,} failed")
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
        parts.append(f"now at stage {last.stage} of {last.stages}")
    elif last:
        parts.append("still in its onset")
    if parts:
        yield f"{about}: {'; '.join(parts)}.", "good" if isinstance(last, events.CaseEnded) else "plain"


def _is_flat(rolled: events.Rolled) -> bool:
    return isinstance(rolled.check, Check) and rolled.check.save is None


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
    details = [event.detail for event in thread]
    if checks := sum(isinstance(each, events.Rolled) and each.check.kind == "recovery" for each in details):
        yield f"{counted(checks, 'recovery check')}.", "plain"
    if healed := sum(max(each.change, 0) for each in details if isinstance(each, events.HitPointsChanged)):
        yield f"Healed {healed:,} HP.", "good"
    if parts := _toxicity(thread):
        yield f"Recovery: {', '.join(parts)}.", "good"
    if damage := sum(event.detail.dealt for event in thread if isinstance(event.detail, events.DamageTaken)):
        yield f"{damage:,} damage.", "bad"


def _highlights(thread: list[Event]) -> Iterable[Told]:
    """What the GM must not miss, once each: a fall, and the words that Malady does not act on."""
    kept: dict[Told, None] = {}
    for event in thread:
        match event.detail:
            case events.Fell() | events.Announced():
                kept |= dict.fromkeys(tell(event))
            case events.Remark() if event.about is None:
                kept |= dict.fromkeys(tell(event))
            case events.StageEntered(stage=stage, note=str(note)):
                kept[f"Stage {stage}: {note}", "note"] = None
            case events.Rolled(check=Check(riders=riders, outcomes=outcomes)) if riders or outcomes:
                kept |= dict.fromkeys(told for told in tell(event) if told[1] == "note")
            case events.SaveScheduled(next_in=next_in, assumed=assumed) if assumed or next_in is None:
                kept |= dict.fromkeys(told for told in tell(event) if told[1] == "note")
    return kept
