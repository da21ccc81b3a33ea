"""Turns. A creature's own time moves on a round when its turn ends, and the clock follows when everyone's has.

So a 1-round stage always covers exactly one of the victim's turns, whoever acted first, and starting, ending or
reordering an encounter moves nothing that is due.
"""

from collections.abc import Mapping, Sequence

from malady.model.duration import ROUND
from malady.model.errors import IllegalActionError
from malady.rules.creature import Creature
from malady.rules.events import Remark
from malady.rules.play import Play
from malady.rules.world import Encounter, World


def in_order(world: World) -> list[Creature]:
    by_id = {creature.id: creature for creature in world.creatures}
    return [by_id[id] for id in world.encounter.order if id in by_id] if world.encounter else []


def whose_turn(world: World) -> Creature | None:
    return next((creature for creature in in_order(world) if not creature.lead and not creature.dead), None)


def round_number(world: World) -> int | None:
    return (world.clock - world.encounter.began) // ROUND + 1 if world.encounter else None


def set_initiative(play: Play, results: Mapping[int, int]) -> None:
    """Start an encounter, or join or change the one there is. On a tie, foes go first."""
    world = play.world
    order = [creature for creature in in_order(world) if creature.id not in results]
    acting, joined = whose_turn(world), []
    for creature in (creature for creature in world.creatures if creature.id in results):
        if not (world.encounter and creature.id in world.encounter.order):
            joined.append(creature)
        creature.initiative = results[creature.id]
        rank = (creature.initiative, creature.foe)
        place = next((n for n, other in enumerate(order) if (other.initiative or 0, other.foe) < rank), len(order))
        order.insert(place, creature)
    if acting and any(creature.lead for creature in world.creatures):
        # A newcomer whose place in this round has passed first acts in the next.
        for creature in order[: order.index(acting)]:
            if creature in joined:
                creature.lead = ROUND
    reorder(play, order)


def reorder(play: Play, order: Sequence[Creature]) -> None:
    world = play.world
    ids = [creature.id for creature in order]
    ids += [creature.id for creature in in_order(world) if creature.id not in ids]
    world.encounter = Encounter(began=world.encounter.began if world.encounter else world.clock, order=ids)
    play.tell(None, Remark(text=f"Turn order: {', '.join(creature.name for creature in in_order(world))}."))


def end_turn(play: Play) -> None:
    creature = whose_turn(play.world)
    if creature is None:
        raise IllegalActionError("Nobody is taking turns. Set initiative first, or advance 1 round.")
    play.tell(play.turn_to(creature), Remark(text="Ends the turn."))
    creature.lead = ROUND


def next_round(play: Play) -> bool:
    """Move the clock on if every turn of this round has been taken."""
    world = play.world
    if not world.encounter or world.advance or whose_turn(world) or not _finish_round(world):
        return False
    play.tell(None, Remark(text=f"Round {round_number(world)} begins."))
    return True


def end(play: Play) -> None:
    """A round that has begun is finished, so that everyone is back on one clock."""
    world = play.world
    if world.encounter is None:
        raise IllegalActionError("There is no encounter to end. Set initiative to start one.")
    _finish_round(world)
    world.encounter = None
    for creature in world.creatures:
        creature.initiative = None
    play.tell(None, Remark(text="The encounter ends."))


def _finish_round(world: World) -> bool:
    if not any(creature.lead for creature in world.creatures):
        return False
    world.clock += ROUND
    for creature in world.creatures:
        creature.lead = 0
    return True
