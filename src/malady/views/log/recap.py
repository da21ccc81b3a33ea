"""The latest results and the rolls that are owed, as players may know them."""

from collections.abc import Callable, Generator
from contextlib import closing

from malady.model.duration import ROUND
from malady.rules.state.creature import Creature
from malady.rules.state.events import Event, Fell
from malady.rules.time import encounter
from malady.rules.time.play import Play
from malady.views import player
from malady.views.log import chat
from malady.views.log.narration import Line
from malady.views.log.secrecy import is_open
from malady.views.schema import View


class Recap(View, frozen=True, kw_only=True):
    lines: list[Line]
    owed: dict[str, str]
    """The check that each creature's player is to roll."""

    def for_chat(self) -> str:
        """One message in Discord's Markdown. If it would be too long, the oldest lines are left out."""
        return chat.message(self.lines, self.owed)


def recap(
    play: Play, creature: Creature | None, heard_by: Callable[[int], Generator[Event, None, None]], *, earlier: bool
) -> Recap:
    """`heard_by` gives the events that may have reached a creature's player, newest first."""
    lines, owed = [], {}
    for each in [creature] if creature else _party(play):
        with closing(heard_by(each.id)) as latest:
            story = player.story(each, latest)
        for _, event, told in story:
            # What one of them feels of a hidden case is theirs to tell the others, unless it fells them.
            if creature or is_open(event, each.concealed) or isinstance(event.detail, Fell):
                # The quiet lines tell what was to come next, which misleads once the clock has moved.
                results = ((text, tone) for text, tone in told if tone != "quiet")
                lines += [Line(at=event.at, who=each.name, text=text, tone=tone) for text, tone in results]
        if check := player.owed(play, play.turn_to(each)):
            owed[each.name] = f"{check.title}: {check.terms}"
    lines.sort(key=lambda line: line.at)
    # In an encounter, those who have acted are a round ahead of the rest.
    span = ROUND if encounter.round_number(play.world) else 0
    return Recap(lines=[line for line in lines if earlier or line.at >= lines[-1].at - span], owed=owed)


def _party(play: Play) -> list[Creature]:
    """A crowd's results would bury the heroes'."""
    return [*filter(play.stops_for, play.world.creatures)]
