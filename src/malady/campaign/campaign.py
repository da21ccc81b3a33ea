"""`Campaign`: every command, with the views, the history and the links."""

import os
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Self

from malady.campaign.command import Command, Who, Whom
from malady.campaign.commands.compendium import CompendiumCommands
from malady.campaign.commands.decisions import DecisionCommands
from malady.campaign.commands.exposure import ExposureCommands
from malady.campaign.commands.healers import HealerCommands
from malady.campaign.commands.outbreaks import OutbreakCommands
from malady.campaign.commands.overrides import OverrideCommands
from malady.campaign.commands.remedies import RemedyCommands
from malady.campaign.commands.roster import RosterCommands
from malady.campaign.commands.supplies import SupplyCommands
from malady.campaign.commands.turns import TurnCommands
from malady.campaign.outcome import Outcome
from malady.compendium import offers
from malady.data import games
from malady.model import limits
from malady.model.duration import timestamp
from malady.model.game import Offer
from malady.model.names import listed
from malady.rules.checks.rolling import Roller
from malady.rules.state.creature import Creature
from malady.rules.state.events import Event
from malady.rules.state.world import World
from malady.rules.time import encounter
from malady.rules.time.play import Counters
from malady.store import backup, file, links
from malady.store.history import Store
from malady.views.log.recap import Recap, recap
from malady.views.player import player_view
from malady.views.schema import PlayerView, Status
from malady.views.status import creature_view, next_up, notices_of
from malady.views.town import town


class Campaign(
    RosterCommands,
    ExposureCommands,
    DecisionCommands,
    OverrideCommands,
    RemedyCommands,
    HealerCommands,
    SupplyCommands,
    OutbreakCommands,
    TurnCommands,
    CompendiumCommands,
):
    """A campaign file. Each method that changes it is one command: kept whole or not at all, and undone as one."""

    @classmethod
    def create(cls, path: str | os.PathLike[str], *, rules: str | None = None, seed: int | None = None) -> Self:
        """Start a campaign in a new file. The same seed and commands give the same rolls."""
        world = World(rules=games.usual_rules(rules or "default"), game_chosen=rules is not None)
        limits.within("A seed", seed, -(2**63), 2**63 - 1)
        roller = Roller(int.from_bytes(os.urandom(6)) if seed is None else seed)
        with file.creation(Path(path)) as connection:
            Store.start(connection, Counters(roller)).commit("new", world, [])
        return cls(path)

    @classmethod
    def restore(cls, data: bytes, path: str | os.PathLike[str]) -> Self:
        """Make a new campaign file from what `backup` gave."""
        backup.restore(data, Path(path))
        return cls(path)

    def backup(self) -> Iterator[bytes]:
        """The whole campaign as JSON, in pieces: its state, compendium, log and undo history."""
        with self._reading() as command:
            yield from backup.dump(command.store)

    def status(self, whom: Whom | None = None) -> Status:
        """Everything that the GM can see, of everyone or only of the creatures named."""
        with self._reading() as command:
            play, world, store = command.play, command.world, command.store
            in_order = {creature.id: creature for creature in (*encounter.in_order(world), *world.creatures)}
            named = in_order if whom is None else {creature.id for creature in command.creatures(whom, dead=True)}
            creatures = [creature for id, creature in in_order.items() if id in named]
            acting = encounter.whose_turn(world)
            upcoming = (next_up(play, creature) for creature in creatures if not creature.pending_check)
            return Status(
                clock=world.clock,
                time=timestamp(world.clock),
                creatures={creature.name: creature_view(play, creature) for creature in creatures},
                target=world.advance.target if world.advance else None,
                round=encounter.round_number(world),
                turn=acting.name if acting else None,
                upcoming=sorted(filter(None, upcoming), key=lambda up: up.at),
                notices=notices_of(creatures),
                outbreaks=[town(world, outbreak) for outbreak in world.outbreaks],
                preset=world.rules.preset,
                revision=store.revision,
                version=store.version,
                undo=store.undoable,
                redo=store.redoable,
            )

    def offer(self) -> Offer:
        """The statistics, remedies and kinds of entry to show: the game's, and any others that are in use."""
        with self._reading() as command:
            world, store = command.world, command.store
            return offers.offer(
                world.rules, offers.on_the_board(world.creatures), store.entries.kinds_of_harm(store.head)
            )

    def player_view(self, who: Who) -> PlayerView:
        """All that a creature's player may see. Of a hidden affliction, that is only its symptoms."""
        with self._reading() as command:
            return self._player_view(command, command.creature(who))

    @staticmethod
    def _player_view(command: Command, creature: Creature) -> PlayerView:
        play, store = command.play, command.store
        with closing(store.latest_events(creature.id)) as latest:
            return player_view(play, play.turn_to(creature), latest, store.heard_by(creature.id))

    def recap(self, who: Who | None = None, *, earlier: bool = False) -> Recap:
        """What a creature's player, or with none the whole party, may know of the latest results and the rolls owed.

        The latest are those of the last round in which there were any. `earlier` adds the rest of each player's page.
        """
        with self._reading() as command:
            creature = None if who is None else command.creature(who)
            return recap(command.play, creature, command.store.latest_events, earlier=earlier)

    def log(self, last: int | None = 50, *, who: Who | None = None) -> list[Event]:
        """The latest events, oldest first; with `last=None`, all of them. `malady.narrate` puts them in words."""
        limits.within("The number of events", last, 0, 2**62)
        with self._reading() as command:
            id = None if who is None else command.creature(who).id
            with closing(command.store.latest_events()) as latest:
                return list(islice((event for event in latest if id in (None, event.creature)), last))[::-1]

    def world(self) -> World:
        """A copy of the engine's own state. Its shape may change between releases; `status` is the stable view."""
        with self._reading() as command:
            return command.world

    def revision(self) -> int:
        """A number that grows with every change, undo and redo included. It is cheap enough to poll."""
        with file.transaction(self.path, write=False) as connection:
            return Store(connection).revision

    def version(self) -> str:
        """Like `revision`, but it also changes when the file is replaced by a copy that has gone its own way."""
        with file.transaction(self.path, write=False) as connection:
            return Store(connection).version

    def undo(self, count: int = 1) -> Outcome:
        """Take back the last command, or several. Dice rolled again afterwards are fresh."""
        limits.within("A count", count, 1)
        with self._writing() as store:
            return _moved(store, listed([store.undo() for _ in range(count)]))

    def redo(self, count: int = 1) -> Outcome:
        """Put back what was last undone, with the dice it had."""
        limits.within("A count", count, 1)
        with self._writing() as store:
            return _moved(store, listed([store.redo() for _ in range(count)]))

    def secret(self, who: Who | None = None, *, proposed: str | None = None) -> str:
        """The secret in a player's link, or with no creature, in the GM's. It is made when first asked for.

        If there is none yet it becomes `proposed`, so that a link given out before the campaign began still works.
        """
        with file.transaction(self.path, write=False) as connection:
            if known := links.secret_for(connection, _holder(Store(connection), who)):
                return known
        with file.transaction(self.path, write=True) as connection:
            return links.issue(connection, _holder(Store(connection), who), proposed)

    def revoke(self, who: Who | None = None) -> None:
        """End a link for good. Asking for its secret again makes a new one."""
        with file.transaction(self.path, write=True) as connection:
            store = Store(connection)
            links.revoke(connection, _holder(store, who))
            # Open pages look again whenever the revision moves.
            store.move_to(store.head)

    def holder_of(self, secret: str) -> int | None:
        """Whose link holds this secret: a creature's id, 0 for the GM, or None for nobody's."""
        with file.transaction(self.path, write=False) as connection:
            return links.holder_of(connection, secret)

    def _players_secrets(self) -> list[str]:
        with file.transaction(self.path, write=False) as connection:
            return links.of_players(connection)


def _holder(store: Store, who: Who | None) -> int:
    return links.GM if who is None else Command(store).creature(who).id


def _moved(store: Store, label: str) -> Outcome:
    command = Command(store)
    command.label = label
    return command.conclude()
