"""Which way a question is answered: by solving, by sampling, or by solving all but its damage."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from malady.chances import sizes
from malady.chances.exact.chain import Chain
from malady.chances.exact.start import Start
from malady.chances.exact.state_space import Space
from malady.chances.omissions import omissions
from malady.chances.relevance import solvable, with_successors
from malady.chances.reports import ONE_DOSE, Doses
from malady.chances.sampling import sample
from malady.chances.tally import Tally, tally
from malady.chances.zone_stays import SampledStay, SolvedStay
from malady.model import progress
from malady.model.affliction import Affliction
from malady.model.dice import Dice
from malady.model.sheet import Sheet
from malady.model.toxin import Toxin
from malady.model.zone import Zone
from malady.rules.afflictions.exposure import give_doses
from malady.rules.state.creature import Creature
from malady.rules.state.ongoing import Boost
from malady.rules.state.scene import Rulebook

_OF_DAMAGE = ("mean_damage", "damage", "damage_tail", "drops", "cut_short")


def without_limits(book: Rulebook) -> Rulebook:
    """The rules for following a course to its end: nobody dies of damage, and no addiction starts."""
    return replace(book, rules=replace(book.rules, dying=False, addiction=False))


def omitted(book: Rulebook, afflictions: Iterable[Affliction], result: Tally | None = None) -> list[str]:
    found = [words for each in with_successors(book, afflictions) for words in omissions(book, each)]
    return [*dict.fromkeys(found), *(omitted_from(result) if result else ())]


def omitted_from(result: Tally) -> list[str]:
    if result.damage_runs:
        return ["the later damage of the runs that were too long to finish"] * result.cut_short
    words = f"whatever comes after {sizes.RUN_SAVES} saves with no end in sight, or {sizes.RUN_STEPS:,} steps"
    return [words] * result.cut_short


def precision(runs: int | None) -> dict[str, Any]:
    """The fields of a report that say how many runs it comes from, if it is not exact."""
    return {"runs": runs, "margin": margin_of(runs)} if runs else {}


def margin_of(runs: int | None) -> float:
    # The 95% margin of a share of n runs is widest at one half: 1.96 × √(0.5 × 0.5 / n).
    return 0.98 / math.sqrt(runs) if runs else 0.0


def answers(
    book: Rulebook,
    starts: Sequence[Start],
    horizon: int | None,
    *,
    harms: Iterable[Affliction] = (),
    share: int = 1,
    damage: bool = True,
    brief: bool = False,
) -> list[Tally]:
    """For each start, solve as much as every effect and the sizes allow, and sample the rest.

    `harms` are what they may begin. Without `damage`, a solved tally is brief and has none. The starts share their
    steps of the rules. Once one has had to be sampled, the rest are too, with the same dice.
    """
    afflictions = [*(each for start in starts for each in start.creature.afflictions()), *harms]
    spaces: dict[bool, Space] = {}

    def solved(number: int, *, with_damage: bool) -> Tally | None:
        with suppress(sizes.TooLargeError):
            if with_damage not in spaces and solvable(book, afflictions, damage=with_damage, horizon=horizon):
                apart = (start.with_aids_apart(horizon) for start in starts)
                spaces[with_damage] = Space(book, *apart, damage=with_damage, share=share)
            if space := spaces.get(with_damage):
                chain = Chain(space, horizon, only=number, negligible=sizes.UNPRINTED if brief else sizes.NEGLIGIBLE)
                return tally(chain, brief=brief or not damage)
        return None

    def answer(number: int, like: Tally | None) -> Tally:
        runs = like.runs or like.damage_runs if like else None
        if not runs and (whole := solved(number, with_damage=damage)):
            return whole
        creature, begin, _ = starts[number]
        sampled = partial(sample, book, creature, begin, horizon, share=sizes.QUICK_SHARE if starts[1:] else share)
        if not damage or (like and like.runs) or not (course := solved(number, with_damage=False)):
            return sampled(count=like.runs if like else None)
        hurt = sampled(count=runs, for_damage=True)
        figures = {name: getattr(hurt, name) for name in _OF_DAMAGE}
        return replace(course, **figures, damage_runs=hurt.runs)

    results: list[Tally] = []
    for number in progress.each(range(len(starts)), "Working out row"):
        results.append(answer(number, results[-1] if results else None))
    return results


def exposed(
    book: Rulebook,
    sheet: Sheet,
    harm: Affliction | Toxin,
    dc: int | Dice | None,
    horizon: int | None = None,
    *,
    doses: Doses = ONE_DOSE,
    penalties: Sequence[int] = (0,),
    damage: bool = True,
    brief: bool = False,
    share: int = 1,
) -> list[Tally]:
    """A healthy creature's course, with each of these penalties to all its saves."""
    dice = Dice(bonus=dc) if isinstance(dc, int) else dc
    begin = partial(give_doses, harm=harm, dc=dice, count=doses.doses, every=doses.every or 0)
    starts = [
        Start(replace(Creature.healthy(sheet), boosts=[Boost(amount=-each, always=True)] if each else []), begin)
        for each in penalties
    ]
    harms = [harm] if isinstance(harm, Affliction) else []
    return answers(without_limits(book), starts, horizon, harms=harms, damage=damage, brief=brief, share=share)


def stay_in(book: Rulebook, sheet: Sheet, zone: Zone, harm: Affliction | Toxin, share: int) -> SolvedStay | SampledStay:
    kind = SolvedStay if isinstance(harm, Toxin) or solvable(book, [harm], damage=False) else SampledStay
    return kind(without_limits(book), Creature.healthy(sheet), zone, harm, share)
