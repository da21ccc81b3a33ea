"""What each thing that could be done for a creature now would lead to. Importing this loads numpy."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from malady.chances import sizes
from malady.chances.exact.mortality import chances_of_death
from malady.chances.exact.start import Start
from malady.chances.exact.weighing import Weighing
from malady.chances.methods import answers, margin_of, omitted, without_limits
from malady.chances.metrics import DEAD, FATIGUE, NOT_CLEAR, TOXICITY, WOUNDS
from malady.chances.questions import course
from malady.chances.relevance import solvable
from malady.chances.reports import Choice, Option
from malady.chances.sampling import sample
from malady.chances.tally import Tally
from malady.rules.afflictions import zones
from malady.rules.health import dying
from malady.rules.state.creature import Creature
from malady.rules.state.ongoing import DOOMED, DYING
from malady.rules.state.scene import Rulebook, Scene

_SEEN = 0.005
"""A chance that shows in whole percents."""


def choices(book: Rulebook, creature: Creature, options: Sequence[Option], horizon: int | None) -> list[Choice]:
    """Weigh each option for a creature as it stands at time 0."""
    if not options:
        return []
    starts = [_start(book, creature, option) for option in options]
    unlimited = [Start(replace(twin, foe=False, hp=twin.hp or None), begin) for twin, begin, _ in starts]
    # If doing nothing is too large to solve, leaving may still not be, so that is asked first.
    order = sorted(range(len(options)), key=lambda number: options[number].action != "leave")
    found = answers(without_limits(book), [unlimited[number] for number in order], horizon, share=sizes.QUICK_SHARE)
    results = [found[order.index(number)] for number in range(len(options))]
    weighed = [_choice(book, creature, *each, horizon) for each in zip(options, starts, results, strict=True)]
    at_risk = [number for number, result in enumerate(results) if _may_fall(result)]
    if at_risk and dying.applies(book, creature):
        is_sampled = any(results[number].runs for number in at_risk)
        deaths, runs = _deaths(book, [starts[number] for number in at_risk], horizon, is_sampled=is_sampled)
        for number, death in zip(at_risk, deaths, strict=True):
            weighed[number] = _with_death(weighed[number], death, runs)
    return weighed


def _start(book: Rulebook, creature: Creature, option: Option) -> Start:
    twin = creature.copy()
    if option.rolls:
        return Start(twin, option.begin)
    option.begin(Weighing(book, sizes.STEPS), twin)
    return Start(twin, _nothing)


def _nothing(scene: Scene, creature: Creature) -> None:
    """Begin with the creature as it is."""


def _choice(
    book: Rulebook, creature: Creature, option: Option, start: Start, result: Tally, horizon: int | None
) -> Choice:
    figures = course(result)
    if zones.whereabouts(start.creature):
        # In a zone a case can end and start again, so there is no one moment at which it is over.
        figures |= {"seconds": {}, "median_seconds": None, "p90_seconds": None}
    return Choice(
        action=option.action,
        target=option.target,
        label=option.label,
        worst_stage={threat.name: result.highest(("stage", threat.name)) for threat in creature.threats()},
        peak_toxicity=result.highest(TOXICITY),
        wounds=result.highest(WOUNDS),
        peak_fatigue=result.highest(FATIGUE),
        within=horizon,
        clear=None if horizon is None else round(1 - result.chance(NOT_CLEAR), 12),
        left_out=omitted(book, creature.threats(), result),
        **figures,
    )


def _may_fall(unlimited: Tally) -> bool:
    """Whether the dying track could add to the chance of death."""
    doomed = unlimited.chance(("condition", DOOMED)) or unlimited.chance(("condition", DYING))
    return bool(unlimited.runs or unlimited.damage_runs or doomed) or unlimited.drops != 0


def _deaths(
    book: Rulebook, starts: Sequence[Start], horizon: int | None, *, is_sampled: bool
) -> tuple[list[float], int | None]:
    """The chance of death from each start, and how many runs those come from if they are not exact."""
    if not is_sampled and solvable(book, starts[0].creature.afflictions(), horizon=horizon):
        with suppress(sizes.TooLargeError):
            return chances_of_death(book, starts, horizon), None
    deaths, runs = [], None
    for creature, begin, _ in starts:
        result = sample(book, creature, begin, horizon, share=sizes.QUICK_SHARE, count=runs, mortal=True)
        deaths.append(result.chance(DEAD))
        runs = result.runs
    return deaths, runs


def _with_death(choice: Choice, death: float, runs: int | None) -> Choice:
    left_out = ["death from damage, except in the chance of dying"] * (death > choice.death + _SEEN)
    return replace(
        choice,
        # The dying track only adds ways to die, which a sample could fall short of showing.
        death=max(death, choice.death) if runs else death,
        death_margin=margin_of(runs),
        left_out=[*choice.left_out, *left_out],
    )
