"""The world's own step: at the end of each period of an outbreak, the sick meet others and expose them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from malady.model.names import listed
from malady.rules.afflictions import cases, hiding
from malady.rules.checks.rolling import Roller
from malady.rules.state.creature import Creature
from malady.rules.state.outbreak import Outbreak
from malady.rules.state.trail import Met
from malady.rules.state.world import World
from malady.rules.time.play import Play

_MOST_COUNTS = 400
_SOURCES_NAMED = 3
_FINE = 10**6


def step(play: Play) -> bool:
    """Queue the exposures that are due, once everyone's own steps are over. Says whether anyone was met."""
    world, met = play.world, list[tuple[Creature, Met]]()
    for outbreak in world.outbreaks:
        if outbreak.next_at <= world.clock:
            play.steps += len(outbreak.members)
            if (ends := outbreak.spread_from(outbreak.next_at)) <= world.clock:
                met += _meetings(play, outbreak, ends)
            outbreak.counted_at, outbreak.next_at = world.clock, outbreak.step_from(world.clock + 1)
    for creature, meeting in met:
        play.by_hand(creature, meeting)
    if not met:
        for outbreak in world.outbreaks:
            _count(world, outbreak)
    return bool(met)


def next_stop(world: World, until: int) -> int:
    """Where the clock must stop on its way to a time before which nobody has a step of their own."""
    for outbreak in world.outbreaks:
        is_quiet = not any(census.sick for census in outbreak.history[-1:])
        if outbreak.next_at < until and is_quiet and not outbreak.census(world.creatures, world.clock).sick:
            outbreak.next_at = outbreak.step_from(until)
    return min([until, *(outbreak.next_at for outbreak in world.outbreaks)])


def first_since(world: World, at: int) -> int | None:
    """The first end of a period from this time on that the world has already gone through."""
    ends = ((outbreak.spread_from(at), outbreak.next_at) for outbreak in world.outbreaks)
    return min((end for end, next_at in ends if end < next_at), default=None)


def wind_back(world: World, redo_from: int | None) -> None:
    """Follow a clock that has gone back. The periods that end from `redo_from` on are to end again."""
    for outbreak in world.outbreaks:
        again = outbreak.next_at if redo_from is None else outbreak.spread_from(redo_from)
        outbreak.next_at = min(again, outbreak.step_from(world.clock + 1))
        outbreak.history = tuple(census for census in outbreak.history if census.at <= world.clock)
        outbreak.counted_at = min(outbreak.counted_at, outbreak.history[-1].at if outbreak.history else world.clock)


def _count(world: World, outbreak: Outbreak) -> None:
    if outbreak.counted_at != world.clock:
        return
    earlier = [census for census in outbreak.history if census.at < world.clock]
    if len(earlier) >= _MOST_COUNTS:
        earlier = earlier[::2]
    outbreak.history = (*earlier, outbreak.census(world.creatures, world.clock))


def _meetings(play: Play, outbreak: Outbreak, at: int) -> Iterator[tuple[Creature, Met]]:
    affliction, members = outbreak.affliction, outbreak.among(play.world.creatures)
    at_large = {one.id: one for one in members if not (one.dead or outbreak.confines(one))}
    sources: dict[int, list[Creature]] = defaultdict(list)
    for source in at_large.values():
        if outbreak.contagion.spreads_at(outbreak.stage_of(source) or 0):
            for id in _met_by(source, outbreak, at, members, at_large):
                sources[id].append(source)
    for id, met in sorted(sources.items()):
        if not cases.exempt(play.book, creature := at_large[id], affliction):
            names = [source.name for source in met[:_SOURCES_NAMED]] + ["others"] * (len(met) > _SOURCES_NAMED)
            hidden = all(hiding.is_hidden(source, affliction.name) for source in met)
            now = play.world.time_of(creature)
            yield creature, Met(at=now, about=affliction.name, sources=listed(names), hidden=hidden)


def _met_by(
    source: Creature, outbreak: Outbreak, at: int, members: Sequence[Creature], at_large: dict[int, Creature]
) -> set[int]:
    """Each source has dice of its own and draws from all the members, so that one death moves few meetings."""
    dice = Roller(outbreak.luck, draws=(at << 64) + (source.id << 32))
    whole, fraction = divmod(outbreak.contagion.contacts, 1)
    wanted = min(int(whole) + (dice.die(_FINE) <= fraction * _FINE), len(at_large) - 1)
    met: set[int] = set()
    while len(met) < wanted:
        other = members[dice.die(len(members)) - 1]
        if other.id in at_large and other is not source:
            met.add(other.id)
    return met
