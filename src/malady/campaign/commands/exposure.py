"""Commands that bring harm: exposure, bites, zones and potions."""

from collections.abc import Iterator, Sequence
from typing import Literal, get_args

from msgspec.structs import replace

from malady.campaign import dcs, venoms
from malady.campaign.command import Command, Commands, Time, Who, Whom, as_duration, names
from malady.campaign.commands.supplies import dosed
from malady.campaign.outcome import Outcome
from malady.compendium import reading
from malady.compendium.library import Harm
from malady.model.affliction import Affliction
from malady.model.duration import at_least_a_second
from malady.model.errors import IllegalActionError, InvalidInputError, UnknownNameError
from malady.model.names import find, listed
from malady.model.numbers import DC
from malady.model.toxin import Toxin
from malady.rules.afflictions import coating, exposure, progression, supplies, zones
from malady.rules.afflictions.delivery import WAYS_IN, Via, immunity
from malady.rules.state.creature import Creature, Supply
from malady.rules.toxins import potions, toxicity

Strike = Literal["hit", "miss", "fumble"]


def variant(harm: Harm, *, dc: DC | None, virulent: bool = False) -> tuple[Harm, int | None]:
    """A harm and the DC that was given for it, as one exposure changes them."""
    if isinstance(harm, Affliction):
        if virulent and not harm.virulent:
            harm = replace(harm, traits=(*harm.traits, "virulent"))
        return harm, None if dc is None else progression.dc_of(harm, dc)
    if virulent or dc is not None:
        raise InvalidInputError(
            f"{harm.name} is resisted with Endurance, so it has no DC and cannot be virulent. Leave those out."
        )
    return harm, None


def with_change(dc: DC | None, change: int) -> DC | None:
    """The keywords `dc` and `dc_change` as one DC."""
    if change and isinstance(dc, str):
        raise InvalidInputError("A DC in text carries its own sign. Leave dc_change out.")
    if isinstance(dc, int):
        return dc + change
    return f"{change:+}" if change else dc


class ExposureCommands(Commands):
    def expose(
        self,
        whom: Whom,
        affliction: str | Harm,
        *,
        dc: DC | None = None,
        dc_change: int = 0,
        virulent: bool = False,
        via: Via | None = None,
        hidden: bool = False,
        willing: bool = False,
        by: Who | None = None,
        die: int | None = None,
    ) -> Outcome:
        """Expose creatures to an affliction or toxin. `dc` and `virulent` make a one-off variant.

        A `dc` of `"+4"` changes the affliction's own, as a `dc_change` of 4 does. One who is `willing`, as with a
        drug, fails the initial save without rolling. A DC in dice is rolled once for all the creatures, and so is the
        Channeling check of a spell cast `by` someone, unless its `die` is given. If they keep a count of it, they use
        up a dose on each creature instead, as a willing one does of its own.
        """
        via = via and find(via, {way: way for way in WAYS_IN}, "way in")
        with self._command() as command:
            creatures = command.creatures(whom)
            harm = command.harm(affliction) if isinstance(affliction, str) else affliction
            dc = with_change(dc, dc_change)
            if (willing and not hidden) if by is None else harm.name in supplies.counts(command.creature(by)):
                doses = [*dosed(command, creatures, harm.name, by, dc=dc)]
            else:
                doses, dc = [(creature, None) for creature in creatures], dcs.channeled(command, by, die, dc)
            for creature, made, own_dc in _as_made(command, doses, harm, dc, virulent=virulent):
                _expose(command, creature, made, dc=own_dc, via=via, hidden=hidden, willing=willing)
            command.label = f"expose {names(creatures)} to {harm.name}"
        return command.outcome

    def bite(self, biter: Who, victims: Whom, *, venom: str | None = None, hidden: bool = False) -> Outcome:
        """Expose the victims to what the biter carries. `venom` says which, if it carries several."""
        with self._command() as command:
            carrier, creatures = command.living(command.creature(biter)), command.creatures(victims)
            harm = venoms.harm_of(command, carrier, venoms.meant(carrier, venom))
            command.remark(carrier, f"Bites {names(creatures)}.")
            caster = carrier.id if venoms.is_cast(carrier, harm) else None
            harm, dc = variant(harm, dc=dcs.rolled(command, dcs.channeled(command, caster, None, None), harm))
            for creature in creatures:
                _expose(command, creature, harm, dc=dc, hidden=hidden)
            command.label = f"{carrier.name} bites {names(creatures)}"
        return command.outcome

    def coat(
        self, whom: Whom, poison: str | Harm, *, dc: DC | None = None, lasts: Time | None = None, by: Who | None = None
    ) -> Outcome:
        """Put one dose of an injury poison on each creature's weapon. It keeps the features of whoever applies it."""
        duration = None if lasts is None else as_duration(lasts)
        at_least_a_second("A coating", duration)
        with self._command() as command:
            creatures, harm = command.creatures(whom), command.harm(poison) if isinstance(poison, str) else poison
            applier = None if by is None else command.creature(by)
            seconds = duration.seconds(command.play.counters.roller.dice(duration.amount)[0]) if duration else None
            doses = [*dosed(command, creatures, harm.name, by, dc=dc)]
            for creature, made, own_dc in _as_made(command, doses, harm, dc):
                fixed = progression.dc_of(made, own_dc) if isinstance(made, Affliction) else None
                coating.coat(command.play, command.living(creature), made, fixed, applier or creature, seconds)
            command.label = f"coat {names(creatures)} with {harm.name}"
        return command.outcome

    def strike(self, striker: Who, victim: Who, result: Strike = "hit", *, hidden: bool = False) -> Outcome:
        """Attack with the coated weapon. A hit delivers the dose, a `"miss"` keeps it, and a `"fumble"` wastes it."""
        result = find(result, {each: each for each in get_args(Strike)}, "result of a strike")
        with self._command() as command:
            attacker, creature = command.living(command.creature(striker)), command.creature(victim)
            if (dose := coating.on_weapon(attacker, command.world.time_of(attacker))) is None:
                lacks = "'s poison has expired" if attacker.coating else " has no poison on a weapon"
                raise IllegalActionError(f"{attacker.name}{lacks}. Coat one first.", to_type="coat NAME POISON")
            harm, attacker.coating = dose.harm, dose if result == "miss" else None
            told = {
                "hit": "Hits {} with {}.",
                "miss": "Misses {}, and keeps the {}.",
                "fumble": "Critically misses {}, and wastes the {}.",
            }
            command.remark(attacker, told[result].format(creature.name, harm.name))
            if result == "hit":
                if feature := coating.infuser(command.play.book, dose):
                    command.remark(
                        attacker, f"{feature}: the poison ignores immunity, and deals acid damage if that hurts more."
                    )
                    harm = coating.infused(command.play.book, harm, creature) if isinstance(harm, Affliction) else harm
                _expose(command, creature, harm, dc=dose.dc, hidden=hidden, infused=bool(feature))
            command.label = f"{attacker.name} strikes {creature.name}"
        return command.outcome

    def drink(self, whom: Whom, potion: str, *, hidden: bool = False, by: Who | None = None) -> Outcome:
        """Drink a potion: it does its good, and then its toxicity attacks. If `hidden`, the player is not told.

        It comes out of the drinker's own supplies, unless it is given `by` another.
        """
        with self._command() as command:
            creatures, recipe = command.creatures(whom), command.library.potion(potion)
            read = reading.what_it_does(recipe, command.library.condition_names)
            is_slipped = hidden and by is None
            for creature in creatures if is_slipped else [one for one, _ in dosed(command, creatures, recipe.name, by)]:
                potions.drink(command.play, command.altering(creature), recipe, read.effects, hidden=hidden)
                if recipe.toxicity and creature.pending_check:
                    command.queueing(creature, f"The toxicity of {recipe.name}")
            if read.effects and read.notes:
                command.remark(None, f"Left to you: {'; '.join(read.notes)}.")
            command.label = f"{recipe.name} for {names(creatures)}"
        return command.outcome

    def enter(self, whom: Whom, zone: str, *, hidden: bool = False) -> Outcome:
        with self._command() as command:
            creatures, (place, harm) = command.creatures(whom), command.library.zone(zone)
            for creature in creatures:
                if isinstance(harm, Toxin) and not immunity(command.play.book, creature, harm):
                    toxicity.require_statistics(creature, harm)
                zones.move(
                    command.play, command.queueing(creature, f"Entering {place.name}"), harm, place, hidden=hidden
                )
            command.label = f"move {names(creatures)} into {place.name}"
        return command.outcome

    def leave(self, whom: Whom, zone: str | None = None) -> Outcome:
        """Leave one zone, or with none named, every zone. Of several creatures, those not in it are passed over."""
        with self._command() as command:
            creatures = command.creatures(whom)
            stays = [(one, *place) for one in creatures if not one.dead for place in zones.whereabouts(one)]
            if not stays:
                raise IllegalActionError(
                    f"There is no zone for {names(creatures)} to leave. The status shows who is in one."
                )
            if zone is not None:
                # The zone may have left the compendium since, so the stays are searched as well.
                occupied = {place.name: place for _, place, _ in stays}
                try:
                    named = find(zone, occupied, "zone")
                except UnknownNameError:
                    named = command.library.zone(zone)[0]
                stays = [stay for stay in stays if stay[1].key == named.key]
                if not stays:
                    raise IllegalActionError(f"Nobody named is in {named.name}. Did you mean {listed(occupied, 'or')}?")
            for creature, place, source in stays:
                command.queueing(creature, f"Leaving {place.name}")
                zones.move(command.play, creature, source.harm, None, hidden=source.cause.hidden)
            command.label = f"move {names(creatures)} out of {stays[0][1].name}"
        return command.outcome


def _as_made(
    command: Command,
    doses: Sequence[tuple[Creature, Supply | None]],
    harm: Harm,
    dc: DC | None,
    *,
    virulent: bool = False,
) -> Iterator[tuple[Creature, Harm, int | None]]:
    """Each creature with its harm and DC. A maker's DC stands in for the affliction's own, and dice are rolled once."""
    variants: dict[int | None, tuple[Harm, int | None]] = {}
    for creature, dose in doses:
        if (makers := dose.dc if dose else None) not in variants:
            is_own = makers is None or not isinstance(harm, Affliction)
            made = harm if is_own else replace(harm, dc=makers, dc_dice=None)
            variants[makers] = variant(made, dc=dcs.rolled(command, dc, made), virulent=virulent)
        yield creature, *variants[makers]


def _expose(
    command: Command,
    creature: Creature,
    harm: Harm,
    *,
    dc: int | None = None,
    via: Via | None = None,
    hidden: bool = False,
    willing: bool = False,
    infused: bool = False,
) -> None:
    queued = len(command.altering(creature).queue)
    exposure.expose(command.play, creature, harm, dc=dc, via=via, hidden=hidden, willing=willing, infused=infused)
    if len(creature.queue) > queued:
        command.queueing(creature, harm.name)
        case = creature.case(harm.name)
        if case and case.affliction.virulent != ("virulent" in harm.traits):
            command.remark(creature, f"This is another dose: the case of {case.about} keeps the traits it began with.")
