"""An affliction that spreads through a group, and how each of the group stands."""

from collections import Counter
from collections.abc import Sequence

from malady.model.affliction import Affliction
from malady.model.definition import Record
from malady.model.duration import DAY
from malady.rules.state.creature import Creature
from malady.rules.state.timers import State, beat


class Contagion(Record, frozen=True, kw_only=True):
    """How an affliction spreads. Play and the forecast both go by this."""

    contacts: float
    """How many others each source meets in a period. A fraction is the chance of one more."""
    every: int
    stages: tuple[int, ...] = ()
    """Those that are contagious. With none named, all are."""
    quarantine_from: int | None = None

    def spreads_at(self, stage: int) -> bool:
        """Stage 0 is the onset."""
        return stage in self.stages if self.stages else stage > 0

    def confines_at(self, stage: int) -> bool:
        return self.quarantine_from is not None and stage >= self.quarantine_from


class Census(Record, frozen=True, kw_only=True):
    at: int
    well: int
    """Those who have never had it."""
    stages: tuple[int, ...]
    """How many are in onset, and then at each stage."""
    recovered: int
    dead: int
    quarantined: int

    @property
    def sick(self) -> int:
        return sum(self.stages)


class Outbreak(State, kw_only=True):
    affliction: Affliction
    dc: int
    contagion: Contagion
    members: list[int]
    luck: int
    """Seeds who meets whom, so that a correction changes only the meetings that it must."""
    began: int
    """Its periods count from here."""
    next_at: int
    """The next end of a period or of a day."""
    counted_at: int
    """The last of those, whose census is kept up for as long as the clock stays there."""
    history: tuple[Census, ...] = ()

    def spread_from(self, at: int) -> int:
        """The first end of a period from this time on."""
        return beat(self.began + self.contagion.every, self.contagion.every, at, passed=False)

    def step_from(self, at: int) -> int:
        return min(self.spread_from(at), beat(self.began + DAY, DAY, at, passed=False))

    def among(self, creatures: Sequence[Creature]) -> list[Creature]:
        members = set(self.members)
        return [creature for creature in creatures if creature.id in members]

    def stage_of(self, creature: Creature) -> int | None:
        """0 in onset, and None with no case."""
        case = creature.case(self.affliction.name) if creature.cases else None
        return case.present_stage if case else None

    def confines(self, creature: Creature) -> bool:
        if creature.quarantined or self.contagion.quarantine_from is None:
            return creature.quarantined
        case = creature.case(self.affliction.name)
        return case is not None and self.contagion.confines_at(case.peak)

    def census(self, creatures: Sequence[Creature], at: int) -> Census:
        members = self.among(creatures)
        living = [member for member in members if not member.dead]
        stages, last = Counter(map(self.stage_of, living)), len(self.affliction.track)
        recovered = sum(self.affliction.name in one.survived and self.stage_of(one) is None for one in living)
        well = stages.pop(None, 0) - recovered
        # A case keeps the stages that it began with, and the entry may have lost some since.
        capped = Counter(min(stage or 0, last) for stage in stages.elements())
        return Census(
            at=at,
            well=well,
            stages=tuple(capped[stage] for stage in range(last + 1)),
            recovered=recovered,
            dead=len(members) - len(living),
            quarantined=sum(map(self.confines, living)),
        )
