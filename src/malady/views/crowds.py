"""A crowd as a head count by stage, for when there are too many creatures to look at one by one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from malady.model.names import counted, listed
from malady.rules.state.crowds import NUMBERED, gathered
from malady.views.log.narration import Tone
from malady.views.schema import CreatureView, Status

_RUNS_LISTED = 16


class HeadCount(NamedTuple):
    """Those of a crowd who have one thing in common. A creature with two afflictions is in two counts."""

    label: str
    tone: Tone
    members: list[CreatureView]

    @property
    def who(self) -> str:
        return roll_call([member.name for member in self.members])


class Crowd(NamedTuple):
    name: str
    """What its members are called before their numbers, or "Others" or "Other foes"."""
    members: list[CreatureView]
    summary: str
    """How many live, and their hit points."""
    counts: list[HeadCount]
    conditions: dict[str, int]
    """How many of the living have each condition."""

    @property
    def worst_first(self) -> list[CreatureView]:
        """The living by how near their limits they are, and then the dead."""
        return sorted(self.members, key=_plight)


def _plight(creature: CreatureView) -> tuple[int, ...]:
    stage = max((case.stage for case in creature.afflictions.values() if not case.onset), default=0)
    return creature.dead, -creature.wounds, -creature.toxicity, -creature.fatigue, -stage, creature.hp or 0


def harm_taken(creature: CreatureView) -> list[str]:
    """Its hit points or damage, toxicity, wounds and Fatigue, leaving out what its game has no use for."""
    parts = []
    if creature.hp is not None:
        parts.append(f"{creature.hp}/{creature.max_hp} HP")
    elif creature.damage or (creature.counts_damage and not creature.toxic):
        parts.append(f"{creature.damage} damage taken")
    if creature.toxic or not creature.counts_damage:
        parts.append(f"toxicity {creature.toxicity}")
        parts += [counted(creature.wounds, "wound")] if creature.wounds else []
        parts += [f"Fatigue {creature.fatigue}"] if creature.fatigue else []
    return parts


def apart_and_crowds(status: Status) -> tuple[list[CreatureView], list[Crowd]]:
    """Those who are to be shown one by one, in their order, and the crowds that the rest make up.

    A hero with their own dice, anyone with a check waiting, and whoever's turn it is are always shown apart. They are
    still counted with their kind, so that a head count does not change as the turn goes round.
    """
    everyone = ((one, one.name, one.sheet) for one in status.creatures.values())
    crowds = [_crowd(name, members) for name, members in gathered(everyone)]
    folded = {member.id for crowd in crowds for member in crowd.members}
    apart = [one for one in status.creatures.values() if one.id not in folded or one.pending or one.name == status.turn]
    return apart, crowds


def _crowd(name: str, members: list[CreatureView]) -> Crowd:
    sharing: dict[_Lot, list[CreatureView]] = defaultdict(list)
    for member in members:
        for lot in dict.fromkeys(_lots(member)):
            sharing[lot].append(member)
    living = [member for member in members if not member.dead]
    conditions = Counter(effect.label for member in living for effect in member.effects)
    counts = [HeadCount(lot.label, lot.tone, sharing[lot]) for lot in sorted(sharing)]
    return Crowd(name, members, _summary(members, living), counts, dict(sorted(conditions.items())))


class _Lot(NamedTuple):
    """One thing that has befallen a creature. These sort in the order in which they are shown."""

    place: tuple[int, str, int]
    label: str
    tone: Tone


def _lots(creature: CreatureView) -> Iterator[_Lot]:
    for reminder in creature.reminders:
        yield _Lot((5, "", 0), reminder.rstrip("."), "note")
    if creature.dead:
        yield _Lot((7, "", 0), "Dead", "quiet")
        return
    for name, case in creature.afflictions.items():
        stage = 0 if case.onset else case.stage
        label = f"{name}{_secret(case.hidden)}, {f'stage {stage} of {case.stages}' if stage else 'in onset'}"
        yield _Lot((0, name, stage), label, "bad")
        for words in (*case.controls, *(each.words for each in case.decisions if not each.answered)):
            yield _Lot((5, name, 0), f"{name}, for you to trigger: {words}", "note")
    for dose in creature.doses:
        yield _Lot((1, dose.toxin, 0), f"{dose.toxin}{_secret(dose.hidden)}", "bad")
    for zone in creature.zones:
        yield _Lot((2, zone.zone, 0), f"In {zone.zone}{_secret(zone.hidden)}", "bad")
    for type in creature.persistent:
        yield _Lot((3, type, 0), f"Persistent {type} damage", "bad")
    if creature.toxicity:
        yield _Lot((4, "", -creature.toxicity), f"Toxicity {creature.toxicity}", "bad")
    if creature.wounds:
        yield _Lot((4, "wounds", -creature.wounds), f"With {counted(creature.wounds, 'wound')}", "bad")
    if creature.quarantined:
        yield _Lot((6, "quarantine", 0), "In quarantine", "note")
    for words in creature.immunities:
        yield _Lot((6, "immune", 0), words.rpartition(", ending")[0] or words, "good")
    if creature.hp == 0:
        yield _Lot((4, "zero", 0), "At 0 HP", "alarm")
    elif not (creature.afflictions or creature.doses or creature.persistent or creature.toxicity):
        yield _Lot((6, "", 0), "Not afflicted", "plain")


def _secret(hidden: bool) -> str:
    return " [hidden]" if hidden else ""


def _summary(members: Sequence[CreatureView], living: Sequence[CreatureView]) -> str:
    parts = [f"{len(living):,} of {len(members):,} alive"]
    if hp := [member.hp for member in living if member.hp is not None]:
        parts.append(f"{min(hp)} HP each" if min(hp) == max(hp) else f"{min(hp)} to {max(hp)} HP")
    if members[0].sheet.foe:
        parts.append("foes")
    return " · ".join(parts)


def roll_call(names: Sequence[str]) -> str:
    """Names in few words: numbered ones of one kind become "1–4, 7, 9"."""
    numbered = [match for name in names if (match := NUMBERED.fullmatch(name))]
    if len(numbered) < len(names) or len({match["kind"] for match in numbered}) > 1:
        return listed(names)
    numbers = sorted(int(match["number"]) for match in numbered)
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0])]
    said = ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:_RUNS_LISTED])
    rest = sum(map(len, runs[_RUNS_LISTED:]))
    return f"{numbered[0]['kind']} {said}{f' and {rest:,} more' if rest else ''}"
