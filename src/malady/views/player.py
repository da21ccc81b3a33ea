"""A player's view, built field by field from what they may see. Nothing reaches a player by any other road."""

from collections.abc import Iterable

from msgspec.structs import replace

from malady.model.names import fold
from malady.rules.creature import Creature
from malady.rules.encounter import whose_turn
from malady.rules.events import Event
from malady.rules.exposure import traces
from malady.rules.play import Play
from malady.views.schema import PlayerView
from malady.views.secrecy import overheard
from malady.views.status import boost_words, creature_view


def player_view(play: Play, creature: Creature, recent: Iterable[Event]) -> PlayerView:
    full, now = creature_view(play, creature), play.world.time_of(creature)
    hidden = {fold(trace.about) for trace in traces(creature) if trace.hidden and trace.about}
    symptoms = [(effect.label, effect.effect) for effect in full.effects]
    symptoms += [(f"Persistent {type}", f"{dice} damage each round.") for type, dice in full.persistent.items()]
    return PlayerView(
        name=full.name,
        hp=full.hp,
        max_hp=full.max_hp,
        dead=full.dead,
        their_turn=whose_turn(play.world) is creature,
        symptoms=symptoms,
        afflictions={name: case for name, case in full.afflictions.items() if not case.hidden},
        zones=[zone for zone in full.zones if not zone.hidden and fold(zone.affliction) not in hidden],
        doses=[dose for dose in full.doses if not dose.hidden],
        # What a boost is against, or a treatment at all, could give a hidden affliction away.
        boosts=[boost_words(replace(boost, against=None), now) for boost in creature.boosts if boost.ends_at],
        toxicity=full.toxic.lines if full.toxic else [],
        pending=full.pending if full.pending and not full.pending.hidden else None,
        log=[told for event in recent for told in overheard(event, hidden)],
    )
