"""A creature's states, with the timers taken out, and the moves between them.

Stage 2 with five rounds left and stage 2 with four do the same thing on a failed save. So the rules are run once for
each *shape*, with a placeholder in each timer, and what comes back says how to work out the new timers from the old.
"""

import math
from collections.abc import Hashable
from typing import NamedTuple

from msgspec.structs import replace

from malady.chances import dice, sizes
from malady.chances.metrics import Marks, afflicted, marks_of, settled
from malady.chances.trimming import Trimmer, identity
from malady.chances.weighing import Action, Weighing
from malady.model.affliction import Degree
from malady.model.duration import ROUND
from malady.model.effects import Damage
from malady.rules import resolve
from malady.rules.checks import Check, PoolCheck
from malady.rules.creature import Boost, Case, Creature, HeldCondition
from malady.rules.damage import flat_check
from malady.rules.scene import Rulebook
from malady.rules.schedule import Due, Subject, upcoming

Timers = tuple[int, ...]
"""Seconds from now until each of a shape's timers, by slot."""

_FAR = 1 << 48
"""The placeholder for slot n is (n + 1) × _FAR: further off than any real time, so a step leaves it as it is."""
PLENTY = 1 << 40
"""Hit points that never run out, so that what Drained costs can be read off them."""


class Effect(NamedTuple):
    """What a move adds to the report."""

    hits: tuple[Damage, ...]
    drain: int
    marks: Marks


class Branch(NamedTuple):
    chance: float
    effect: int
    shape: "Shape"
    timers: tuple[tuple[int, int], ...]
    """Each new timer is `(0, *old)[source] + seconds`."""


def _slots(creature: Creature) -> list[tuple[Subject, str]]:
    """The owner and field of each running timer. The creature's own has no owner, as in `Due`."""
    c = creature
    slots: list[tuple[Subject, str]] = []
    for timed in (*c.persistent, *c.stays, *c.cases, *c.doses, *c.held, *c.queue):
        if timed.next_at is not None:
            slots.append((timed, "next_at"))
    endings: list[Case | HeldCondition | Boost] = [*c.cases, *c.held, *c.boosts]
    for ending in endings:
        if ending.ends_at is not None:
            slots.append((ending, "ends_at"))
    if c.heals_at is not None:
        slots.append((None, "heals_at"))
    return slots


class Shape:
    __slots__ = ("afflicted", "agenda", "creature", "deadlines", "moves", "patience", "read", "steps")

    def __init__(self, scene: Weighing, creature: Creature, slots: list[tuple[Subject, str]]) -> None:
        for slot, (owner, field) in enumerate(slots):
            setattr(owner or creature, field, (slot + 1) * _FAR)
        due = [] if settled(creature) else upcoming(scene, creature)
        self.creature = creature
        self.afflicted = afflicted(creature)
        self.steps = {at // _FAR - 1: step for at, step, _ in due}
        self.agenda = sorted(self.steps, key=self.steps.__getitem__)
        """The slots that can fall due, in the order they take at one instant."""
        self.deadlines: list[int] = []
        """The slots that nothing restarts."""
        self.read: list[int] = []
        """The slots whose real values a step needs: a timed condition is compared, and an idle timer kept on beat."""
        for slot, (owner, field) in enumerate(slots):
            if slot not in self.steps or (field == "ends_at" and isinstance(owner, HeldCondition)):
                self.read.append(slot)
            elif field == "ends_at":
                self.deadlines.append(slot)
        self.patience = _patience(scene, creature) if creature.persistent and due else None
        """The seconds within which its persistent damage is all but sure to end, if it is."""
        self.moves: dict[Hashable, list[Branch]] = {}


def _patience(scene: Weighing, creature: Creature) -> int | None:
    going_on = 0.0
    for persistent in creature.persistent:
        check = flat_check(scene, creature, replace(persistent, dealt=True))
        if check is None:
            return None
        going_on = max(going_on, dice.degrees(check).get(Degree.FAILURE, 0.0))
    return ROUND * (2 + math.ceil(math.log(sizes.NEGLIGIBLE, going_on)) if going_on else 2)


class Space:
    """Every shape that one creature can take, found as they are needed."""

    def __init__(
        self,
        book: Rulebook,
        creature: Creature,
        begin: Action,
        *,
        damage: bool = True,
        counting: bool = True,
        share: int = 1,
    ) -> None:
        """Time 0 is now. Without `damage` none is dealt; without `counting`, a stay's earlier checks are forgotten."""
        self.book = book
        self.share = share
        self.creature = creature.copy()
        self.hp = creature.hp if damage else None
        self.creature.hp = None if self.hp is None else PLENTY
        self.effects: dict[Effect, int] = {}
        """Each effect, with the number by which branches name it."""
        self._scene = scene = Weighing(book, sizes.STEPS // share)
        self._damage = damage
        self._shapes: dict[Hashable, Shape] = {}
        self._degrees: dict[Hashable, dict[Degree, float]] = {}
        most_checks = book.rules.max_disadvantage if counting else 0
        self.start: list[Branch] = []
        for _ in scene.each_way():
            twin = self.creature.copy()
            begin(scene, twin)
            if not self.start:
                self._trimmer = Trimmer(scene, twin, hp=self.hp, damage=damage, most_checks=most_checks)
            self.start.append(self._branch(twin))

    def number(self, effect: Effect) -> int:
        return self.effects.setdefault(effect, len(self.effects))

    def check(self, shape: Shape, slot: int) -> Check | PoolCheck | None:
        """The check that a timer calls for when it falls due."""
        subject = _slots(shape.creature)[slot][0]
        return resolve.check_for(self._scene, shape.creature, Due(0, shape.steps[slot], subject))

    def move(self, shape: Shape, timers: Timers, slot: int) -> list[Branch]:
        """Everything that can come of a timer falling due, the best result last."""
        key = (slot, *[timers[read] for read in shape.read])
        branches = shape.moves.get(key)
        if branches is None:
            merged: dict[tuple[int, Shape, tuple[tuple[int, int], ...]], float] = {}
            for degree, weight in self._weigh(self.check(shape, slot)):
                for branch in self._resolve(shape, timers, slot, degree):
                    result = branch[1:]
                    merged[result] = merged.get(result, 0.0) + weight * branch.chance
            branches = shape.moves[key] = [Branch(chance, *result) for result, chance in merged.items()]
        return branches

    def given(self, shape: Shape, timers: Timers, slot: int, degree: Degree | None) -> list[Branch]:
        """Everything that can come of it, if its check has this result."""
        key = (degree, (slot, *[timers[read] for read in shape.read]))
        if key not in shape.moves:
            shape.moves[key] = self._resolve(shape, timers, slot, degree)
        return shape.moves[key]

    def _weigh(self, check: Check | PoolCheck | None) -> list[tuple[Degree | None, float]]:
        if check is None:
            return [(None, 1.0)]
        key: Hashable = check
        if isinstance(check, Check):
            key = (check.kind == "flat", check.dc, check.modifier, check.disadvantage, check.outranks)
        if key not in self._degrees:
            self._degrees[key] = dice.degrees(check)
        return list(self._degrees[key].items())

    def _resolve(self, shape: Shape, timers: Timers, slot: int, degree: Degree | None) -> list[Branch]:
        branches = []
        for _ in self._scene.each_way():
            twin = shape.creature.copy()
            slots = _slots(twin)
            for real in (slot, *shape.read):
                owner, field = slots[real]
                setattr(owner or twin, field, timers[real])
            resolve.resolve(self._scene, twin, Due(0, shape.steps[slot], slots[slot][0]), degree)
            branches.append(self._branch(twin))
        return branches

    def _branch(self, creature: Creature) -> Branch:
        """Where the step just taken has left this creature, which becomes the shape's own if the shape is new."""
        scene, drain = self._scene, 0
        if creature.hp is not None:
            drain, creature.hp = PLENTY - creature.hp, PLENTY
        effect = self.number(Effect(tuple(scene.hits) if self._damage else (), drain, marks_of(creature)))
        self._trimmer.trim(creature)
        slots, timers = _slots(creature), []
        for owner, field in slots:
            value = getattr(owner or creature, field)
            source = (value + _FAR // 2) // _FAR
            timers.append((source, value - source * _FAR))
        key = identity(creature)
        shape = self._shapes.get(key)
        if shape is None:
            shape = self._shapes[key] = Shape(scene, creature, slots)
        return Branch(scene.chance, effect, shape, tuple(timers))
