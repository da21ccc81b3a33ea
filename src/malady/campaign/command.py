"""One command: a transaction in which names are resolved, steps are taken, and the clock then runs."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import Self

from malady import data
from malady.campaign import picks
from malady.campaign.outcome import Outcome
from malady.compendium.library import Harm, Library
from malady.compendium.rulebook import Finder, rulebook
from malady.model.duration import Duration
from malady.model.errors import AmbiguousNameError, IllegalActionError, InvalidInputError, StaleError, UnknownNameError
from malady.model.names import find, fold, listed, quoted
from malady.rules.state.creature import Creature
from malady.rules.state.events import Remark
from malady.rules.state.ongoing import Case
from malady.rules.time import clock, encounter
from malady.rules.time.play import Play
from malady.store import file
from malady.store.compendium import Compendium
from malady.store.entries import EntryChange
from malady.store.history import Store
from malady.views.crowds import roll_call
from malady.views.log import summary
from malady.views.status import pending_view
from malady.views.town import town

Who = str | int
"""A creature's name, or enough of it, or its id."""
Whom = Who | Sequence[Who]
"""One or more creatures. `party`, `foes`, `all`, `Mira,Tam` and `spiders` each name several."""
Time = str | Duration


def as_duration(time: Time) -> Duration:
    return Duration.parse(time) if isinstance(time, str) else time


def names(creatures: Sequence[Creature]) -> str:
    return listed(creature.name for creature in creatures)


def _named(name: str, creatures: Sequence[Creature]) -> Creature:
    """As any name is found; and `spider2` or `s2` is Spider 2, if it fits no other."""
    if not creatures:
        raise UnknownNameError(f"There is no creature called {quoted(name)}. Add one first.", to_type="add NAME")
    try:
        return find(name, {creature.name: creature for creature in creatures}, "creature")
    except UnknownNameError:
        if short := re.fullmatch(r"(\D+?) ?(\d+)", fold(name)):
            numbered = re.compile(rf"(?:^| ){re.escape(short[1])}.* {short[2]}$")
            if len(fitting := [one for one in creatures if numbered.search(fold(one.name))]) == 1:
                return fitting[0]
        raise


class Command:
    outcome: Outcome

    def __init__(self, store: Store) -> None:
        self.store = store
        self.world = store.world()
        self.finder = Finder(
            lambda: store.entries.shelf(store.head, "features").features,
            lambda key: store.entries.harms_holding(store.head, key, ()).afflictions,
        )
        self.play = Play(rulebook(self.world.rules, self.world.conditions, self.finder), self.world, store.counters)
        self._at_first = [*self.world.creatures]
        self.label = ""
        self.changed_entries: list[EntryChange] = []
        self.changes_nothing = False
        """Set by a command that found nothing to do, so that it is not added to the history."""

    @cached_property
    def compendium(self) -> Compendium:
        return self.store.entries.compendium(self.store.head)

    @cached_property
    def library(self) -> Library:
        return Library(self.compendium.pack, self.world.rules, self.world.conditions)

    def harm(self, name: str) -> Harm:
        """Find an affliction or toxin as the library would, reading only the entries that the name could mean."""
        built_in = [entry.key for entry in data.compendium().entries]
        try:
            likely = self.store.entries.harms_holding(self.store.head, fold(name), built_in)
            return Library(likely, self.world.rules).harm(name)
        except UnknownNameError:
            return self.library.harm(name)

    def creature(self, who: Who) -> Creature:
        """The creature, with the scene set at its time."""
        creatures = self.world.creatures
        if isinstance(who, str):
            return self.play.turn_to(_named(who, creatures))
        if found := next((creature for creature in creatures if creature.id == who), None):
            return self.play.turn_to(found)
        raise UnknownNameError("That creature is no longer in the campaign.")

    def creatures(self, whom: Whom, *, dead: bool = False) -> list[Creature]:
        """Those named. A group leaves out its dead members, unless `dead`."""
        found: dict[int, Creature] = {}
        known = {fold(creature.name): creature for creature in self.world.creatures}
        for who in [whom] if isinstance(whom, str | int) else whom:
            if isinstance(who, str) and fold(who) in known:
                group = [known[fold(who)]]
            elif isinstance(who, str) and "," in who.strip(","):
                group = self.creatures([part for part in who.split(",") if part.strip()], dead=dead)
            else:
                group = (isinstance(who, str) and self._several(fold(who), dead=dead)) or [self.creature(who)]
            found |= {creature.id: creature for creature in group}
        if not found:
            raise InvalidInputError("No creature was named. Name at least one.")
        return list(found.values())

    def _several(self, words: str, *, dead: bool) -> list[Creature] | None:
        if group := self._group(words, dead=dead):
            return group
        # "Sick" may well be short for Sick Rat.
        if any(f" {words}" in f" {fold(creature.name)}" for creature in self.world.creatures):
            return None
        return picks.picked(words, self.world, lambda name: self._group(name, dead=False))

    def _group(self, word: str, *, dead: bool) -> list[Creature]:
        present = [creature for creature in self.world.creatures if dead or not creature.dead]
        if word in ("all", "everyone"):
            return present
        if word in ("party", "foes"):
            return [creature for creature in present if creature.foe == (word == "foes")]
        numbered = re.compile(rf"{re.escape(word[:-1])} \d+")
        return [creature for creature in present if word.endswith("s") and numbered.fullmatch(fold(creature.name))]

    def living(self, creature: Creature) -> Creature:
        if creature.dead:
            raise IllegalActionError(f"{creature.name} is dead. Revive the creature first.")
        return self.play.turn_to(creature)

    def altering(self, creature: Creature) -> Creature:
        """A living creature about to be changed by hand, after which a reroll would wipe that change out."""
        self.living(creature).trail = None
        return creature

    def queueing(self, creature: Creature, what: str) -> Creature:
        """As `altering`, for something that must wait its turn behind a pending check."""
        if self.altering(creature).pending_check:
            self.remark(creature, f"{what} will happen once the waiting check is rolled.")
        return creature

    def for_each(self, creatures: Sequence[Creature], act: Callable[[Creature], object]) -> list[Creature]:
        """Do something by hand to those whom it fits, and return them. If it fits nobody, it is refused.

        `act` must refuse a creature before it changes anything.
        """
        done, refusals = [], {}
        for creature in creatures:
            trail, told = creature.trail, len(self.play.events)
            try:
                act(self.altering(creature))
                done.append(creature)
            except IllegalActionError as refusal:
                creature.trail, refusals[creature.name] = trail, refusal
                del self.play.events[told:]
        if refusals:
            first = next(iter(refusals.values()))
            if not done:
                raise first
            # The cause comes first in a refusal, and its advice is of no use here.
            self.remark(None, f"Skipped {roll_call([*refusals])}. {str(first).partition('. ')[0].rstrip('.')}.")
        return done

    def sufferers(
        self, whom: Whom, affliction: str | None, verb: str, ailments: Callable[[Creature], list[str]]
    ) -> list[tuple[Creature, str]]:
        """Those of the creatures whose `ailments` hold the one named, which may go unsaid if there is only one."""
        creatures = self.creatures(whom)
        known = {name: name for creature in creatures for name in ailments(creature)}
        if not known:
            raise IllegalActionError(
                f"There is nothing to {verb} on {names(creatures)}. The status shows who has what."
            )
        if affliction is None and len(known) > 1:
            raise AmbiguousNameError(f"That could be {listed(known, 'or')}. Name the affliction.")
        name = next(iter(known)) if affliction is None else find(affliction, known, f"affliction on {names(creatures)}")
        return [(creature, name) for creature in creatures if name in ailments(creature)]

    def for_each_case(
        self, whom: Whom, affliction: str | None, verb: str, act: Callable[[Creature, Case], object]
    ) -> None:
        """As `for_each`, for those who have the case named. The `verb` labels the command."""
        found = self.sufferers(whom, affliction, verb, lambda one: [case.about for case in one.cases])
        cases = {creature.id: case for creature, name in found for case in creature.cases if case.about == name}
        done = self.for_each([creature for creature, _ in found], lambda creature: act(creature, cases[creature.id]))
        self.label = f"{verb} {names(done)}'s {found[0][1]}"

    def remark(self, creature: Creature | None, text: str, *, public: bool = False) -> None:
        self.play.tell(creature and self.play.turn_to(creature), Remark(text=text, public=public))

    def run_clock(self) -> None:
        """Resolve what is due, and then say how each outbreak that has moved on stands."""
        before = [outbreak.counted_at for outbreak in self.world.outbreaks]
        clock.run(self.play)
        for outbreak, counted_at in zip(self.world.outbreaks, before, strict=True):
            if outbreak.counted_at > counted_at:
                self.remark(None, town(self.world, outbreak).summary)

    def conclude(self) -> Outcome:
        world, events = self.world, self.play.events
        views = {creature.name: pending_view(self.play, creature) for creature in world.creatures}
        acting = encounter.whose_turn(world)
        even_removed = {creature.id: creature for creature in (*self._at_first, *world.creatures)}
        return Outcome(
            label=self.label,
            events=events,
            clock=world.clock,
            target=world.advance.target if world.advance else None,
            pending={name: view for name, view in views.items() if view},
            turn=acting.name if acting else None,
            round=encounter.round_number(world),
            summary=summary.in_short(events, [*even_removed.values()]),
        )


class Commands:
    """The base of `Campaign`. It holds no connection and no state, so any thread or process may use the same file."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self._expected: int | str | None = None

    def at_revision(self, revision: int | str) -> Self:
        """The same campaign, refusing any command once it has changed since `revision` or `version` gave this."""
        guarded = copy(self)
        guarded._expected = revision
        return guarded

    @contextmanager
    def _reading(self) -> Iterator[Command]:
        with file.transaction(self.path, write=False) as connection:
            yield Command(Store(connection))

    @contextmanager
    def _writing(self) -> Iterator[Store]:
        with file.transaction(self.path, write=True) as connection:
            store = Store(connection)
            if self._expected not in (None, store.revision, store.version):
                raise StaleError("The campaign has changed since you last saw it. Look again, then try again.")
            yield store

    @contextmanager
    def _command(self, *, by_hand: bool = True) -> Iterator[Command]:
        """One command. Only moving the clock and giving dice are not `by_hand`, and can be wound back over."""
        with self._writing() as store:
            command = Command(store)
            yield command
            if not command.changes_nothing:
                if by_hand:
                    command.world.last_advance = None
                command.run_clock()
                if by_hand:
                    clock.note_change_by_hand(command.world)
                store.commit(command.label, command.world, command.play.events, command.changed_entries)
            command.outcome = command.conclude()
