"""A player's view, built field by field from what they may see. Nothing reaches a player by any other road."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from malady.rules.afflictions.hiding import is_named, secrets_of
from malady.rules.state.creature import Creature
from malady.rules.state.events import Event, player_of
from malady.rules.state.ongoing import DYING, UNCONSCIOUS
from malady.rules.time.encounter import whose_turn
from malady.rules.time.play import Play
from malady.views import in_force
from malady.views.log.narration import Told
from malady.views.log.secrecy import overheard
from malady.views.schema import CreatureView, PendingView, PlayerView, ZoneView
from malady.views.status import boost_words, creature_view, hindrances, nearness_of_death, pending_view

_EVENTS_SHOWN = 30


def player_view(play: Play, creature: Creature, latest: Iterable[Event], heard: int) -> PlayerView:
    """`latest` is the campaign's events, newest first, and `heard` is how many of them ever reached this player."""
    full, now = creature_view(play, creature), play.world.time_of(creature)
    known = {name: case for name, case in full.afflictions.items() if not case.hidden}
    open_doses = [dose.toxin for dose in full.doses if not dose.hidden]
    log = [(heard - age, line) for age, _, lines in story(creature, latest) for line in lines]
    # These go only by what the player can see, so that no button comes or goes with a hidden case.
    pending = owed(play, creature)
    can_act = play.rules.player_actions and not (full.dead or pending or UNCONSCIOUS in full.conditions)
    others = play.world.creatures if can_act and creature.supplies else []
    return PlayerView(
        name=full.name,
        hp=full.hp,
        max_hp=full.max_hp,
        dead=full.dead,
        dying=nearness_of_death(play, creature),
        their_turn=whose_turn(play.world) is creature,
        symptoms=[*_symptoms(creature, full)],
        in_force=in_force.summary(play.book, creature, for_player=True),
        afflictions={name: replace(case, controls=[], decisions=[]) for name, case in known.items()},
        zones=[_zone(creature, zone) for zone in full.zones if not zone.hidden],
        doses=[dose for dose in full.doses if not dose.hidden],
        boosts=[
            boost_words(boost, now) for boost in creature.boosts if boost.affliction in (None, *known, *open_doses)
        ],
        toxicity=full.toxic.lines if full.toxic else [],
        supplies=full.doses_carried,
        coating=full.coating if creature.supplies else None,
        can_act=can_act,
        can_retch=can_act and any(play.book.condition(name).ends_by == "retching" for name in full.conditions),
        companions=[one.name for one in others if not (one.foe or one.dead or one is creature)],
        pending=pending,
        log=[line for _, line in log],
        numbers=[number for number, _ in log],
        heard=heard,
    )


def story(creature: Creature, latest: Iterable[Event]) -> list[tuple[int, Event, list[Told]]]:
    """The events on a player's page, oldest first, each with how many have reached them since, and its words."""
    theirs = enumerate(event for event in latest if player_of(event) == creature.id)
    # Events that say nothing are dropped before counting, or a hidden one would push an old line off the page.
    told = ((age, event, lines) for age, event in theirs if (lines := overheard(event, creature.concealed)))
    return [*islice(told, _EVENTS_SHOWN)][::-1]


def owed(play: Play, creature: Creature) -> PendingView | None:
    pending = pending_view(play, creature, for_player=True)
    return pending if pending and not pending.hidden else None


def _symptoms(creature: Creature, full: CreatureView) -> Iterator[tuple[str, str]]:
    if creature.hp == 0 and not creature.dead and UNCONSCIOUS not in full.conditions:
        yield "Down", "At 0 hit points."
    for effect in sorted(full.effects, key=lambda effect: effect.name != DYING):
        yield effect.label, effect.effect
    for type, dice in full.persistent.items():
        yield f"Persistent {type}", f"{dice} damage each round."
    hidden = [case for case in creature.cases if case.cause.hidden and not creature.dead]
    yield from (("Diagnosis", f"You have {case.about}.") for case in hidden if is_named(creature, case))
    felt = [words for case in hidden for words in hindrances(creature, case, full.conditions)]
    felt += [words for case in hidden for words, is_told in secrets_of(creature, case).items() if is_told]
    for words in dict.fromkeys(felt):
        yield "Also", f"{words[0].upper()}{words[1:].removesuffix('.')}."


def _zone(creature: Creature, zone: ZoneView) -> ZoneView:
    """An open zone, without the reason for making no checks if that is a hidden case of its affliction."""
    case = creature.case(zone.affliction)
    return replace(zone, timing="no checks for now") if zone.next_at is None and case and case.cause.hidden else zone
