"""What lies ahead for a creature in a campaign, and how much each remedy would help."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress

from malady.api.campaign import Campaign
from malady.api.command import Time, Who
from malady.api.odds import course, seconds_of
from malady.chances.reports import Choice, Forecast
from malady.model.affliction import Affliction, Degree
from malady.model.errors import IllegalActionError
from malady.model.names import find
from malady.rules import remedies, zones
from malady.rules.creature import Afflicting, Creature
from malady.rules.scene import Rulebook, Scene
from malady.rules.schedule import next_due
from malady.views.figures import brief

ZONE_PERIODS = 10
"""A stay has no end of its own, so unless told otherwise a forecast in a zone looks this many checks ahead."""

_Option = tuple[str, str, Callable[[Scene, Creature], None]]


def forecast(
    campaign: Campaign, who: Who, *, within: Time | None = None, grade: remedies.Grade = "lesser", choices: bool = True
) -> Forecast:
    """From its present state, hidden afflictions included. Without `choices`, only doing nothing is weighed."""
    grade = find(grade, {known: known for known in remedies.GRADES}, "grade")
    horizon = None if within is None else seconds_of(within)
    with campaign._reading() as command:
        creature, book = command.creature(who).copy(), command.play.book
        now, due = command.play.now, next_due(command.play, creature)
    if creature.dead:
        raise IllegalActionError(f"{creature.name} is dead, so there is nothing to forecast. Name someone else.")
    # A check left waiting at the end of a turn is due a little before the creature's own time.
    creature.shift(-min(now, due.at) if due else -now)
    hp = creature.hp
    creature.rest, creature.foe, creature.hp = None, False, hp or None
    if horizon is None and (places := zones.whereabouts(creature)):
        horizon = ZONE_PERIODS * min(zone.period.longest for zone, _ in places)
    stages = dict.fromkeys((affliction.name for affliction in _threats(creature)), 0)
    stages |= {case.about: case.stage for case in creature.cases if not case.onset}
    options: list[_Option] = []
    if stages or creature.doses or creature.queue or creature.persistent:
        options = [
            ("nothing", "Do nothing", lambda scene, twin: None),
            *(_remedies(creature, grade) if choices else ()),
        ]
    weighed: list[Choice] = []
    for option in options:
        # If doing nothing is too large to solve, only leaving can make it smaller.
        solvable = not (weighed and weighed[0].runs) or option[0] == "leave"
        weighed.append(_weigh(book, creature, option, list(stages), horizon, solvable=solvable))
    return Forecast(creature=creature.name, hp=hp, stages=stages, within=horizon, choices=weighed)


def _threats(creature: Creature) -> list[Affliction]:
    return [
        item.affliction for item in (*creature.cases, *creature.stays, *creature.queue) if isinstance(item, Afflicting)
    ]


def _remedies(creature: Creature, grade: remedies.Grade) -> Iterator[_Option]:
    traits = {trait for affliction in _threats(creature) for trait in affliction.traits}
    for elixir, (trait, _) in remedies.ELIXIRS.items():
        if trait in traits:
            yield _elixir(elixir, grade)
    names = brief([case.about for case in creature.cases])
    for number, case in enumerate(creature.cases):
        if case.next_at is not None:
            yield _treatment(number, f" {names[case.about]}" if len(names) > 1 else "")
    for zone, place in zones.whereabouts(creature):
        yield _leaving(place.affliction, zone.name)


def _elixir(elixir: remedies.Elixir, grade: remedies.Grade) -> _Option:
    label = f"{elixir.capitalize()} {remedies.GRADES[grade]:+}"
    return elixir, label, lambda scene, twin: remedies.give_elixir(scene, twin, elixir, grade)


def _treatment(case: int, which: str) -> _Option:
    """The healer's modifier is not known, so this is a treatment that succeeds."""
    label = f"Treat{which} {remedies.TREATMENTS[Degree.SUCCESS]:+}"
    return "treat", label, lambda scene, twin: remedies.treat(scene, twin, twin.cases[case], Degree.SUCCESS)


def _leaving(affliction: Affliction, zone: str) -> _Option:
    return "leave", f"Leave {zone}", lambda scene, twin: zones.move(scene, twin, affliction, None)


def _weigh(
    book: Rulebook, creature: Creature, option: _Option, names: list[str], horizon: int | None, *, solvable: bool
) -> Choice:
    from malady.chances import sizes
    from malady.chances.chain import Chain
    from malady.chances.metrics import NOT_CLEAR, TOXICITY, WOUNDS
    from malady.chances.sampling import sample
    from malady.chances.state_space import Space
    from malady.chances.tally import tally

    action, label, begin = option
    result = None
    if solvable:
        with suppress(sizes.TooLargeError):
            result = tally(Chain(Space(book, creature, begin, share=sizes.QUICK_SHARE), horizon))
    result = result or sample(book, creature, begin, horizon)
    figures = course(result)
    if len(zones.whereabouts(creature)) > (action == "leave"):
        # In a zone a case can end and start again, so there is no one moment at which it is over.
        figures |= {"seconds": {}, "median_seconds": None, "p90_seconds": None}
    return Choice(
        action=action,
        label=label,
        worst_stage={name: result.highest(("stage", name)) for name in names},
        peak_toxicity=result.highest(TOXICITY),
        wounds=result.highest(WOUNDS),
        within=horizon,
        clear=None if horizon is None else 1 - result.chance(NOT_CLEAR),
        runs=result.runs,
        # The 95% margin of a share of n runs is widest at one half: 1.96 × √(0.5 × 0.5 / n).
        margin=0.98 / math.sqrt(result.runs) if result.runs else 0.0,
        **figures,
    )
