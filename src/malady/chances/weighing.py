"""The scene in which nothing is rolled: a step is taken once for each way its durations could fall."""

from collections.abc import Iterator

from malady.chances import dice
from malady.chances.sizes import TooLargeError
from malady.model.duration import Duration
from malady.model.effects import Damage
from malady.rules.creature import Creature
from malady.rules.events import Detail
from malady.rules.running import Cause
from malady.rules.scene import Rulebook, Scene

_Rolls = tuple[tuple[int, float], ...]


class Weighing(Scene):
    def __init__(self, book: Rulebook, limit: int) -> None:
        super().__init__(book)
        self.hits: list[Damage] = []
        """The damage of the latest step, unrolled."""
        self._limit = limit
        self._steps = 0
        self._rolls: _Rolls = ()
        self._used = 0
        self._untried: list[_Rolls] = []

    def each_way(self) -> Iterator[None]:
        """Take the same step in the body of this loop; `span` gives it different durations each time round."""
        self._untried = [()]
        while self._untried:
            self._steps += 1
            if self._steps > self._limit:
                raise TooLargeError(self._limit, "steps of the rules")
            self._rolls, self._used, self.hits, self.now = self._untried.pop(), 0, [], 0
            yield

    @property
    def chance(self) -> float:
        """The chance of the durations that the latest step was given."""
        product = 1.0
        for _, chance in self._rolls:
            product *= chance
        return product

    def span(self, creature: Creature, what: str, duration: Duration, cause: Cause | None) -> int:
        if duration.fixed:
            return duration.longest
        if self._used == len(self._rolls):
            chances = enumerate(dice.totals(duration.amount).tolist(), duration.amount.lowest)
            self._untried += [(*self._rolls, (duration.seconds(total), chance)) for total, chance in chances if chance]
            self._rolls = self._untried.pop()
        self._used += 1
        return self._rolls[self._used - 1][0]

    def hurt(self, creature: Creature, dice: Damage, cause: Cause | None) -> None:
        self.hits.append(dice)

    def tell(self, creature: Creature | None, detail: Detail, cause: Cause | None = None) -> None:
        """Nobody is listening."""
