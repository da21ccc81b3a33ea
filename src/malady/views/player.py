"""A player's view, built field by field from what they may see. Nothing reaches a player by any other road."""

from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from malady.rules.creature import Creature
from malady.rules.encounter import whose_turn
from malady.rules.events import Event
from malady.rules.play import Play
from malady.views import in_force
from malady.views.schema import PlayerView, ZoneView
from malady.views.secrecy import felt_in, is_discreet, overheard
from malady.views.status import boost_words, creature_view, pending_view

_EVENTS_SHOWN = 30


def player_view(play: Play, creature: Creature, latest: Iterable[Event]) -> PlayerView:
    """`latest` is the campaign's events, newest first."""
    full, now = creature_view(play, creature), play.world.time_of(creature)
    pending = pending_view(play, creature, for_player=True)
    symptoms = [(effect.label, effect.effect) for effect in full.effects]
    symptoms += [(f"Persistent {type}", f"{dice} damage each round.") for type, dice in full.persistent.items()]
    for case in creature.cases:
        if case.cause.hidden and not case.onset and not creature.dead:
            symptoms += [("Also", clause) for clause in felt_in(case.current.note or "", case.about)]
    if creature.hp == 0 and not creature.dead and "unconscious" not in full.conditions:
        symptoms.insert(0, ("Down", "At 0 hit points."))
    # Events that say nothing are dropped before counting, or a hidden one would push an old line off the page.
    heard = (overheard(event, creature.concealed) for event in latest if event.creature == creature.id)
    return PlayerView(
        name=full.name,
        hp=full.hp,
        max_hp=full.max_hp,
        dead=full.dead,
        their_turn=whose_turn(play.world) is creature,
        symptoms=symptoms,
        in_force=in_force.summary(
            play.book, creature, lambda words, giver: not giver.cause.hidden or is_discreet(words, giver.cause.about)
        ),
        afflictions={
            name: replace(case, controls=[], decisions=[]) for name, case in full.afflictions.items() if not case.hidden
        },
        zones=[_zone(creature, zone) for zone in full.zones if not zone.hidden],
        doses=[dose for dose in full.doses if not dose.hidden],
        # What a boost is against, or a treatment at all, could give a hidden affliction away.
        boosts=[boost_words(replace(boost, against=None), now) for boost in creature.boosts if not boost.one_use],
        toxicity=full.toxic.lines if full.toxic else [],
        pending=pending if pending and not pending.hidden else None,
        log=[told for lines in reversed([*islice(filter(None, heard), _EVENTS_SHOWN)]) for told in lines],
    )


def _zone(creature: Creature, zone: ZoneView) -> ZoneView:
    """An open zone, without the reason for making no checks if that is a hidden case of its affliction."""
    case = creature.case(zone.affliction)
    return replace(zone, timing="no checks for now") if zone.next_at is None and case and case.cause.hidden else zone
