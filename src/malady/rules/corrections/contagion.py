"""What a correction means for an outbreak: one who was sick, or was not, changes who met whom afterwards."""

from collections.abc import Sequence

from malady.rules.state.creature import Creature
from malady.rules.state.events import CaseEnded, Event, Fell, Rolled, StageEntered
from malady.rules.state.trail import ByHand, Die, Met
from malady.rules.state.world import World


def changes_course(world: World, creature: Creature, old: Sequence[Event], new: Sequence[Event]) -> bool:
    """Whether a member of an outbreak falls sick, changes stage, recovers or dies differently."""
    spreading = {outbreak.affliction.name for outbreak in world.outbreaks if creature.id in outbreak.members}

    def course(events: Sequence[Event]) -> list[object]:
        return [
            (event.at, event.detail)
            for event in events
            if isinstance(event.detail, Fell)
            or (event.about in spreading and isinstance(event.detail, StageEntered | CaseEnded))
        ]

    return bool(spreading) and course(old) != course(new)


def unsettled_from(creature: Creature, moves: Sequence[Die | ByHand], corrected: Event) -> int:
    """The earliest spread that can have come after this event. One that caused it came before."""
    met = any(isinstance(move, Met) and (move.at, move.about) == (corrected.at, corrected.about) for move in moves)
    is_initial = isinstance(corrected.detail, Rolled) and corrected.detail.check.kind == "initial"
    return corrected.at - creature.ahead + (met and is_initial)


def before(at: int | None, creature: Creature, moves: Sequence[Die | ByHand]) -> list[Die | ByHand]:
    """The moves without the meetings from this time on. Their dice stay, in case they happen again."""
    return [move for move in moves if at is None or not isinstance(move, Met) or move.at - creature.ahead < at]
