"""How large a question may be, and how small a chance may be left out. docs/reference/limits.md lists them."""

from malady.model.errors import LimitError

STEPS = 40_000
"""Rule steps taken to find one chain's moves."""
EDGES = 400_000
TIMERS = 40
"""Running at once in one state. Each state holds them all, so with more a chain would not fit in memory."""
ELIMINATIONS = 300_000
"""Products in solving the loops of one chain."""
QUICK_SHARE = 5
"""A question that is one of several, with something to fall back on, gets a fifth of the steps and edges."""

DICE_TOTAL = 20_000
DAMAGE_LISTED = 32_768
DAMAGE_WORK = 100_000_000
"""Products in one pass over a chain's damage. A large chain lists fewer totals, to stay within it."""
DEATH_WORK = 300_000_000
TIMELINE_STEPS = 30_000

STAY_PASSES = 150_000
STAY_WORK = 300_000_000
SAFE_STAY_CHECKS = 10_000

RUNS = 2_000
FEWEST_RUNS = 30
SAMPLED_STEPS = 100_000
RUN_STEPS = 5_000
RUN_SAVES = 100
"""Against cases with no maximum duration. One that saves cannot end would otherwise use up every run's steps."""
DAMAGE_STEPS = 12_000
"""For all the runs that add up damage, where the rest is solved. No one run takes more than its share."""

NEGLIGIBLE = 1e-20
UNPRINTED = 1e-9
"""Negligible in a brief answer, which is only ever printed in round figures."""
UNSEEN_DEATH = 1e-12
TAIL = 1e-3

_SIMPLIFY = "Try a shorter stay or maximum duration, or fewer dice durations, timed conditions and persistent damages"


class TooLargeError(LimitError):
    """A chain past one of these sizes."""

    def __init__(self, limit: int, what: str, advice: str = _SIMPLIFY) -> None:
        super().__init__(f"Exact odds for this would take over {limit:,} {what}. {advice}.")
