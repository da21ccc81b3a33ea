"""Forgetting whatever cannot change the odds, so that creatures with the same future are one state."""

from malady.model.affliction import Save
from malady.rules.conditions import settle_drain
from malady.rules.creature import Creature
from malady.rules.running import Case, Exposure, Moving, Retching, Stay
from malady.rules.scene import Scene

HOPELESS = 30
"""With a modifier this far under the DC even a 20 misses by 10, so a worse penalty changes nothing."""


class Trimmer:
    def __init__(self, scene: Scene, creature: Creature, *, hp: int | None, damage: bool, most_checks: int | None):
        """`creature` holds everything that will ever call for a save. Drained counts only if there is an `hp`."""
        self._scene = scene
        self._damage = damage
        self._most_checks = most_checks
        sources: list[Case | Exposure] = [*creature.cases, *(q for q in creature.queue if isinstance(q, Exposure))]
        places: list[Stay | Moving] = [*creature.stays, *(q for q in creature.queue if isinstance(q, Moving))]
        saves: set[Save] = {source.affliction.save for source in (*sources, *places)}
        dcs = [source.dc for source in sources] + [place.zone.dc for place in places if place.zone]
        if any(isinstance(item, Retching) for item in creature.queue):
            saves.add("fortitude")
        self._saves = saves if scene.rules.conditions_affect_saves else set()
        self._drain = hp is not None
        best = max(map(creature.sheet.save, saves), default=0) + sum(max(boost.amount, 0) for boost in creature.boosts)
        fatal_drain = creature.drained + (hp or 0) // creature.sheet.hp_per_level + 1
        self._ceiling = max(best - min(dcs, default=0) + HOPELESS, fatal_drain)

    def trim(self, creature: Creature) -> None:
        if not self._damage:
            creature.persistent = []
        if self._most_checks is not None:
            for stay in creature.stays:
                stay.checks = min(stay.checks, self._most_checks)
        if not (creature.cases or creature.stays or creature.queue):
            creature.held, creature.boosts = [], []
        for case in creature.cases:
            if case.conditions:
                kept = filter(self._matters, case.conditions)
                case.conditions = {name: self._capped(case.conditions[name]) for name in kept}
        if creature.held:
            creature.held = [held for held in creature.held if self._matters(held.name)]
            for held in creature.held:
                # One that counts down will come back under any ceiling, so its true value matters.
                if held.next_at is None:
                    held.value = self._capped(held.value)
        if self._drain:
            settle_drain(self._scene, creature)

    def _matters(self, name: str) -> bool:
        rule = self._scene.book.condition(name)
        return (self._drain and rule.drains) or not self._saves.isdisjoint(rule.penalises)

    def _capped(self, value: int | None) -> int | None:
        return value and min(value, self._ceiling)
