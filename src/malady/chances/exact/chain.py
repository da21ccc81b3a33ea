"""Every state that a creature can reach, each taken at the moment its next step falls due."""

import math
from collections.abc import Hashable
from heapq import heappop, heappush

from malady.chances import sizes
from malady.chances.exact.state_space import Branch, Payoff, Shape, Space, Timers
from malady.chances.metrics import final_readings

Edge = tuple[float, int, int, "Node"]
"""Its chance, the number of its payoff, the seconds that then pass, and where it leads."""


class Node:
    __slots__ = ("aided", "deadline", "edges", "left", "mass", "move", "paused", "shape", "slot", "timers")

    def __init__(
        self, shape: Shape, timers: Timers = (), left: int | None = None, aided: int = 0, slot: int | None = None
    ) -> None:
        self.shape = shape
        self.timers = timers
        self.left = left
        """Seconds until the question ends, if it does."""
        self.aided = aided
        """The first of the starts whose aids it has."""
        self.slot = slot
        """The timer that is due. None if nothing more will happen."""
        self.edges: list[Edge] = []
        self.move = id(self)
        """The same for all nodes whose edges have the same chances and payoffs."""
        self.paused = False
        """Persistent damage is running its course with the other timers stopped."""
        self.deadline: int | None = None
        self.mass = 0.0

    @property
    def route(self) -> list[Edge]:
        """The edges that matter to timing. Every way through a pause leads to one place, so the shortest will do."""
        return [(1.0, *self.edges[-1][1:])] if self.paused and self.edges else self.edges


class Chain:
    def __init__(
        self, space: Space, horizon: int | None = None, *, only: int | None = None, negligible: float = sizes.NEGLIGIBLE
    ) -> None:
        """Follow each start, or `only` one, to the end or through everything due within `horizon` seconds."""
        self.space = space
        self.horizon = horizon
        self.size = 0
        """The number of edges."""
        self._nodes: dict[Hashable, Node] = {}
        self._open: list[tuple[float, int, Node]] = []
        self._opened = 0
        self._negligible = negligible
        self._limit = sizes.EDGES // space.share
        numbers = range(len(space.starts)) if only is None else [only]
        self.hp = space.hit_points[numbers[0]]
        self.starts = [
            Node(space.starts[number][0].shape, left=horizon, aided=space.aids.index(space.aids[number]))
            for number in numbers
        ]
        self.start = self.starts[0]
        self._end = Node(self.start.shape)
        for start, number in zip(self.starts, numbers, strict=True):
            self._link(start, space.starts[number])
            self._flow(start, 1.0)
        while self._open:
            node = heappop(self._open)[2]
            if not node.edges:
                self._expand(node)
            mass, node.mass = node.mass, 0.0
            self._flow(node, mass)

    def stuck(self) -> bool:
        """Whether the creature can be left afflicted with nothing more to come."""
        return any(node.slot is None and node.shape.afflicted for node in self._nodes.values())

    def _flow(self, node: Node, mass: float) -> None:
        """Pass on a bound on the chance of getting here.

        A deadline turns a loop into a long line, whose far end may be out of all reach. A state on it is followed only
        once its chance is not negligible. Without a deadline nothing is left out: a loop can multiply any chance.
        """
        for chance, _, _, target in node.route:
            if target.deadline is not None:
                before = target.mass
                target.mass += 1.0 if node.deadline is None else mass * chance
                if before < self._negligible <= target.mass:
                    self._reopen(target)

    def _reopen(self, node: Node) -> None:
        self._opened += 1
        if self._opened > 2 * self._limit:
            raise sizes.TooLargeError(self._limit, "links between states")
        heappush(self._open, (-math.inf if node.deadline is None else -node.deadline, self._opened, node))

    def _expand(self, node: Node) -> None:
        if node.slot is not None:
            self._link(node, self.space.move(node.shape, node.timers, node.slot, node.aided))
        elif readings := final_readings(node.shape.creature):
            node.edges = [(1.0, self.space.number(Payoff((), 0, readings)), 0, self._end)]

    def _link(self, node: Node, branches: list[Branch]) -> None:
        self.size += len(branches)
        if self.size > self._limit:
            raise sizes.TooLargeError(self._limit, "links between states")
        node.move, old = id(branches), (0, *node.timers)
        for chance, payoff, shape, recipe in branches:
            wait, target = self._advance(
                shape, [old[source] + seconds for source, seconds in recipe], node.left, node.aided
            )
            node.edges.append((chance, payoff, wait, target))

    def _advance(self, shape: Shape, timers: list[int], left: int | None, aided: int) -> tuple[int, Node]:
        """The seconds until the next step, and the state then."""
        slot = min(shape.agenda, key=timers.__getitem__) if shape.agenda else None
        paused = False
        if slot is None or (left is not None and timers[slot] > left):
            wait, slot, timers, left = left or 0, None, [], None
        elif shape.patience and _can_pause(shape, shape.patience, timers, left):
            wait, paused, first = 0, True, timers[slot]
            for fast in shape.fast:
                timers[fast] -= first
        else:
            wait = timers[slot]
            timers = [timer - wait for timer in timers]
            if left is not None:
                left -= wait
                # All times past the end of the question are one.
                for each in shape.agenda:
                    if timers[each] > left:
                        timers[each] = (self.horizon or 0) + 1
        key = (shape, tuple(timers), left, aided)
        node = self._nodes.get(key)
        if node is None:
            node = self._nodes[key] = Node(*key, slot)
            node.paused = paused and not self.space.mortal
            # A mortal's pause leads to several places, and goes round, so no bound is kept on its chances.
            is_bounded = not (paused and self.space.mortal)
            if is_bounded and left is not None:
                node.deadline = left
            elif is_bounded and slot is not None and shape.deadlines:
                node.deadline = max([timers[deadline] for deadline in shape.deadlines])
            if node.deadline is None or paused:
                self._reopen(node)
        return wait, node


def _can_pause(shape: Shape, patience: int, timers: list[int], left: int | None) -> bool:
    """Whether persistent damage and dying will be over before anything else is due.

    They then need not be timed, and a day of flat checks is one small loop.
    """
    for slot in shape.agenda:
        if timers[slot] <= patience and slot not in shape.fast:
            return False
    return left is None or left > patience
