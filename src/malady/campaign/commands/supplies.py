"""Counting what creatures carry, and finding the doses that a command uses up."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from malady.campaign import dcs
from malady.campaign.command import Command, Commands, Who, Whom, names
from malady.campaign.outcome import Outcome
from malady.model import limits
from malady.model.affliction import Affliction
from malady.model.errors import IllegalActionError, InvalidInputError, UnknownNameError
from malady.model.names import counted, fold
from malady.model.numbers import DC
from malady.rules.afflictions import addiction, coating, progression, supplies
from malady.rules.afflictions.remedies import ELIXIRS, GRADES
from malady.rules.state.creature import Creature, Grade, Supply, Use


class SupplyCommands(Commands):
    def give(self, whom: Whom, count: int, item: str, *, dc: DC | None = None, giver: Who | None = None) -> Outcome:
        """Give each creature doses of a poison, drug, potion, antidote or antiplague, such as "greater antidote".

        `dc` is their maker's. They come out of a `giver`'s own, and a count below 0 takes some away.
        """
        limits.within("A count", count, -limits.NUMBER if giver is None else 1)
        with self._command() as command:
            creatures = command.creatures(whom)
            source = None if giver is None else command.creature(giver)
            wanted = _supply(command, item, dc, source or creatures[0])
            for creature in creatures:
                if count < 0:
                    _taken(creature, wanted, -count)
                else:
                    made = [replace(wanted, count=count, grade=wanted.grade or _usual_grade(wanted))]
                    for each in _taken(source, wanted, count) if source else made:
                        supplies.add(creature, each)
                doses, held = counted(abs(count), "dose"), supplies.counts(creature)[wanted.name]
                verb, origin = "Loses" if count < 0 else "Gets", f" from {source.name}" if source else ""
                text = f"{verb} {doses} of {wanted.label}{origin}, and has {held:,}."
                command.remark(creature, text, public=True)
            if source:
                text = f"Hands over {wanted.name}, and has {supplies.counts(source)[wanted.name]:,} left."
                command.remark(source, text, public=True)
            command.label = f"give {names(creatures)} {count:,} {wanted.name}"
        return command.outcome


def dosed(
    command: Command,
    creatures: Sequence[Creature],
    name: str,
    by: Who | None,
    *,
    grade: Grade | None = None,
    dc: DC | None = None,
) -> Iterator[tuple[Creature, Supply | None]]:
    """Each creature with the dose that it uses up: the giver's, or else its own. None is a dose that nobody counts."""
    prefer = dc if isinstance(dc, int) else None
    if by is None:
        for creature in creatures:
            yield creature, supplies.spend(command.play, command.living(creature), name, 1, grade=grade, dc=prefer)[0]
    else:
        giver = command.living(command.creature(by))
        doses = supplies.spend(command.play, giver, name, len(creatures), grade=grade, dc=prefer)
        yield from zip(creatures, doses, strict=True)


def _usual_grade(supply: Supply) -> Grade | None:
    return "lesser" if supply.use == "elixir" else None


def _taken(creature: Creature, wanted: Supply, count: int) -> list[Supply]:
    if (taken := supplies.take(creature, wanted.name, count, grade=wanted.grade, dc=wanted.dc)) is None:
        raise IllegalActionError(f"{creature.name} carries no {wanted.name}. Give the creature some first.")
    if wanted.dc is not None and any(each.dc != wanted.dc for each in taken):
        raise IllegalActionError(f"{creature.name} has too few doses of {wanted.label}. The status shows which it has.")
    return taken


def _supply(command: Command, item: str, dc: DC | None, holder: Creature) -> Supply:
    """What the words name. Something that is carried can be named even after it has left the compendium."""
    words = set(re.findall(r"\w+", fold(item)))
    grade = next((each for each in GRADES if each in words), None)
    if elixir := next((each for each in ELIXIRS if words - {grade} in ({each}, {f"{each}s"})), None):
        found, harm = Supply(name=elixir.capitalize(), use="elixir", grade=grade), None
    elif dc is None and (held := next((each for each in holder.supplies if fold(each.name) == fold(item)), None)):
        return Supply(name=held.name, use=held.use)
    else:
        harm = command.harm(item)
        use: Use = "other" if coating.unfit(harm) else "coating"
        if isinstance(harm, Affliction):
            use = "drug" if addiction.is_drug(harm) else use
        else:
            with suppress(UnknownNameError):
                use = "potion" if command.library.potion(harm.name).key == harm.key else use
        found = Supply(name=harm.name, use=use)
    if dc is None:
        return found
    if not isinstance(harm, Affliction):
        raise InvalidInputError(f"{found.name} has no DC. Leave the DC out.")
    return replace(found, dc=progression.dc_of(harm, dcs.rolled(command, dc, harm)))
