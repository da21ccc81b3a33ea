"""Staying in a zone: where it leaves a creature, and how long is safe."""

from bisect import bisect_right
from collections import defaultdict
from functools import cache

from msgspec.structs import replace

from malady.chances import sizes
from malady.chances.chain import Chain
from malady.chances.metrics import DEAD
from malady.chances.state_space import Space
from malady.chances.tally import tally
from malady.chances.zone_periods import ZonePeriods
from malady.model.affliction import Affliction
from malady.model.zone import Zone
from malady.rules import cases, zones
from malady.rules.creature import Case, Creature, Moving
from malady.rules.scene import Rulebook, Scene

_ROUNDING = 1e-12
_USUAL_CHECKS = 30
"""Most stays turn risky within this many, and a short search has far fewer states to find."""


class ZoneStay:
    def __init__(self, book: Rulebook, creature: Creature, zone: Zone, affliction: Affliction, share: int = 1) -> None:
        """A healthy creature that enters now."""

        def enter(scene: Scene, twin: Creature) -> None:
            zones.arrive(scene, twin, Moving(affliction=affliction, zone=zone, next_at=scene.now))

        caught = replace(creature, cases=[Case(affliction=affliction, dc=zone.dc, stage=1)])
        # With dice for a period, or no checks while it has the case, the count of checks depends on the rolls.
        self._clockwork = zone.period.fixed and not cases.exempt(caught, affliction)
        self._space = Space(book, creature, enter, damage=False, counting=not self._clockwork, share=share)
        self._period = zone.period.shortest
        self._name = affliction.name

    def on_leaving(self, seconds: int) -> tuple[dict[int, float], float]:
        """The distribution of its stage after that long, and the chance that it is dead."""
        if not self._clockwork:
            result = tally(Chain(self._space, seconds), timed=False)
            return result.highest(("final stage", self._name)), result.chance(DEAD)
        rounds = ZonePeriods(self._space, self._period, seconds)
        stages: dict[int, float] = defaultdict(float)
        death = 0.0
        for shape, chance in zip(rounds.shapes, rounds.after(seconds).tolist(), strict=True):
            stages[shape.creature.cases[0].stage if shape.creature.cases else 0] += chance
            death += chance * shape.creature.dead
        return {stage: min(stages[stage], 1.0) for stage in sorted(stages) if stages[stage]}, min(death, 1.0)

    def safe_for(self, stage: int, risk: float) -> tuple[int | None, float, bool]:
        """The longest stay, in whole periods, that keeps the chance of ever reaching `stage` within `risk`.

        Gives its seconds (None if entering is already too much), that chance, and whether the search ran out first.
        """
        risk += _ROUNDING
        if self._clockwork:
            for most in (_USUAL_CHECKS, sizes.SAFE_STAY_CHECKS):
                periods, chance = ZonePeriods(self._space, self._period, most * self._period, stage).safe_periods(
                    risk, most
                )
                if periods < most:
                    break
        else:
            periods, chance, most = self._search(stage, risk, sizes.SAFE_STAY_CHECKS)
        return None if periods < 0 else periods * self._period, chance, periods == most

    def _search(self, stage: int, risk: float, most: int) -> tuple[int, float, int]:
        @cache
        def chance(periods: int) -> float:
            result = tally(Chain(self._space, periods * self._period), timed=False)
            return max(result.chance(("stage", self._name), stage), result.chance(("waiting", self._name), stage))

        safe, trial = -1, 0
        while chance(trial) <= risk:
            safe, trial = trial, min(2 * trial + 1, most)
            try:
                chance(trial)
            except sizes.TooLargeError:
                most = safe
            if safe == most:
                return safe, chance(safe), most
        safe += bisect_right(range(safe + 1, trial), risk, key=chance)
        return safe, chance(max(safe, 0)), most
