"""Commands that bring harm: exposure, bites, zones and potions, and the GM's overrides."""

from functools import partial

from msgspec.structs import replace

from malady.api.command import Command, Commands, Who, Whom, names
from malady.api.library import Harm
from malady.api.outcome import Outcome
from malady.model import limits
from malady.model.affliction import Affliction
from malady.model.effects import Condition
from malady.model.errors import IllegalActionError, InvalidInputError, UnknownNameError
from malady.model.names import counted, find, listed, term
from malady.rules import alchemy, conditions, damage, exposure, staged, stages, toxicity, zones
from malady.rules.creature import Afflicting, Case, Creature
from malady.rules.delivery import WAYS_IN, Via
from malady.rules.events import Remark


def variant(harm: Harm, *, dc: int | None, dc_change: int, virulent: bool) -> tuple[Harm, int | None]:
    """A harm and its DC, as one exposure changes them."""
    if isinstance(harm, Affliction):
        if virulent and not harm.virulent:
            harm = replace(harm, traits=(*harm.traits, "virulent"))
        return harm, stages.dc_of(harm, dc) + dc_change if dc_change else dc
    if virulent or dc_change:
        raise InvalidInputError(f"{harm.name} is a toxin: it has no DC and cannot be virulent. Leave those out.")
    return harm, dc


class Afflicter(Commands):
    def expose(
        self,
        whom: Whom,
        affliction: str | Harm,
        *,
        dc: int | None = None,
        dc_change: int = 0,
        virulent: bool = False,
        via: Via | None = None,
        hidden: bool = False,
    ) -> Outcome:
        """Expose creatures to an affliction or toxin. `dc`, `dc_change` and `virulent` make a one-off variant."""
        via = via and find(via, {way: way for way in WAYS_IN}, "way in")
        with self._command() as command:
            creatures = command.creatures(whom)
            harm = command.library.harm(affliction) if isinstance(affliction, str) else affliction
            harm, dc = variant(harm, dc=dc, dc_change=dc_change, virulent=virulent)
            limits.within("A DC", dc)
            for creature in creatures:
                _expose(command, creature, harm, dc=dc, via=via, hidden=hidden)
            command.label = f"expose {names(creatures)} to {harm.name}"
        return command.outcome

    def bite(self, biter: Who, victims: Whom, *, hidden: bool = False) -> Outcome:
        """Expose the victims to the venom that the biter carries."""
        with self._command() as command:
            carrier, creatures = command.living(command.creature(biter)), command.creatures(victims)
            if carrier.carried is None:
                raise IllegalActionError(f"{carrier.name} carries no venom. Edit the creature to give it one.")
            command.remark(carrier, f"Bites {names(creatures)}.")
            for creature in creatures:
                _expose(command, creature, carrier.carried, hidden=hidden)
            command.label = f"{carrier.name} bites {names(creatures)}"
        return command.outcome

    def drink(self, whom: Whom, potion: str) -> Outcome:
        """Drink a saved recipe: its effect is announced, and its toxicity attacks."""
        with self._command() as command:
            creatures, recipe = command.creatures(whom), command.library.potion(potion)
            text = f"Drinks {recipe.name}: {recipe.effect}" if recipe.effect else f"Drinks {recipe.name}."
            for creature in creatures:
                command.play.tell(command.altering(creature), Remark(text=text, public=True))
                if recipe.toxicity:
                    _expose(command, creature, alchemy.as_toxin(recipe))
            command.label = f"{recipe.name} for {names(creatures)}"
        return command.outcome

    def enter(self, whom: Whom, zone: str, *, hidden: bool = False) -> Outcome:
        with self._command() as command:
            creatures, (place, affliction) = command.creatures(whom), command.library.zone(zone)
            for creature in creatures:
                secret = hidden or exposure.is_hidden(creature, affliction.name)
                zones.move(
                    command.play, command.queueing(creature, f"Entering {place.name}"), affliction, place, hidden=secret
                )
            command.label = f"move {names(creatures)} into {place.name}"
        return command.outcome

    def leave(self, whom: Whom, zone: str | None = None) -> Outcome:
        """Leave one zone, or with none named, every zone. Of several creatures, those not in it are passed over."""
        with self._command() as command:
            creatures = command.creatures(whom)
            stays = [(one, *place) for one in creatures if not one.dead for place in zones.whereabouts(one)]
            if not stays:
                raise IllegalActionError(f"There is no zone for {names(creatures)} to leave. Check who is where.")
            if zone is not None:
                # The zone may have left the compendium since, so the stays are searched as well.
                occupied = {place.name: place for _, place, _ in stays}
                named = find(zone, {place.name: place for place in command.library.zones()} | occupied, "zone")
                stays = [stay for stay in stays if stay[1].key == named.key]
                if not stays:
                    raise IllegalActionError(f"Nobody named is in {named.name}. Did you mean {listed(occupied, 'or')}?")
            for creature, place, source in stays:
                command.queueing(creature, f"Leaving {place.name}")
                zones.move(command.play, creature, source.affliction, None, hidden=source.hidden)
            command.label = f"move {names(creatures)} out of {stays[0][1].name}"
        return command.outcome

    def set_stage(
        self, who: Who, affliction: str, stage: int, *, dc: int | None = None, hidden: bool = False
    ) -> Outcome:
        """Put a creature at a stage with no save, starting the case if there is none."""
        limits.within("A DC", dc)
        with self._command() as command:
            creature = command.altering(command.creature(who))
            case = _case_to_set(command, creature, affliction, dc, hidden)
            if not 1 <= stage <= len(case.affliction.track):
                raise InvalidInputError(
                    f"{case.about} has {counted(len(case.affliction.track), 'stage')}, so there is no stage {stage}. "
                    "Give one of them, or cure it."
                )
            if hidden:
                exposure.set_hidden(creature, case.about, hidden=True)
            case.streak, case.dc = 0, case.dc if dc is None else dc
            staged.enter(command.play, creature, case, stage, why="set by the GM")
            command.label = f"set {creature.name}'s {case.about} to stage {stage}"
        return command.outcome

    def set_condition(self, whom: Whom, condition: str) -> Outcome:
        """Give `"prone"`, `"sickened 2"` or `"clumsy 1 for 1 minute"`, whatever stages and locks say."""
        given = Condition.parse(condition)
        with self._command() as command:
            creatures = command.creatures(whom)
            for creature in creatures:
                conditions.set_by_hand(command.play, command.altering(creature), given)
            command.label = f"make {names(creatures)} {given}"
        return command.outcome

    def set_toxicity(self, who: Who, level: int | None = None, *, fatigue: int | None = None) -> Outcome:
        """Set toxicity or Fatigue by hand. Any wounds that the new toxicity calls for are taken."""
        if level is None and fatigue is None:
            raise InvalidInputError("There is nothing to set. Give a toxicity, a Fatigue or both.")
        limits.within("Toxicity", level)
        limits.within("Fatigue", fatigue)
        with self._command() as command:
            creature = command.altering(command.creature(who))
            toxicity.set_by_hand(command.play, creature, level, fatigue)
            command.label = f"set {creature.name}'s toxicity"
        return command.outcome

    def clear(self, who: Who, condition: str) -> Outcome:
        """Remove a condition from every source, or end persistent damage, named like `"persistent acid"`."""
        with self._command() as command:
            creature = command.altering(command.creature(who))
            running = {f"persistent {persistent.damage.type}": persistent for persistent in creature.persistent}
            present = {name: name for name in (*conditions.conditions_of(creature), *running)}
            if not present:
                raise IllegalActionError(f"{creature.name} has no conditions or persistent damage to clear.")
            name = find(term(condition), present, f"condition on {creature.name}")
            if name in running:
                damage.end_persistent(command.play, creature, running[name])
            else:
                conditions.remove_by_hand(command.play, creature, name)
            command.label = f"clear {creature.name}'s {name}"
        return command.outcome

    def hide(self, whom: Whom, affliction: str | None = None) -> Outcome:
        """Keep an affliction, toxin or zone from its victim's player."""
        return self._set_hidden(whom, affliction, hidden=True)

    def reveal(self, whom: Whom, affliction: str | None = None) -> Outcome:
        """Let the victim's player see its name, DC and stage, and roll its checks."""
        return self._set_hidden(whom, affliction, hidden=False)

    def _set_hidden(self, whom: Whom, affliction: str | None, *, hidden: bool) -> Outcome:
        verb = "hide" if hidden else "reveal"
        with self._command() as command:
            for creature, name in command.sufferers(whom, affliction, verb, partial(_running, hidden=not hidden)):
                exposure.set_hidden(creature, name, hidden)
                command.remark(creature, f"{name} is {'hidden from' if hidden else 'revealed to'} the player.")
                command.label = f"{verb} {name}"
        return command.outcome


def _expose(
    command: Command,
    creature: Creature,
    harm: Harm,
    *,
    dc: int | None = None,
    via: Via | None = None,
    hidden: bool = False,
) -> None:
    queued = len(command.altering(creature).queue)
    exposure.expose(command.play, creature, harm, dc=dc, via=via, hidden=hidden)
    if len(creature.queue) > queued:
        command.queueing(creature, harm.name)
        if (
            (case := creature.case(harm.name))
            and isinstance(harm, Affliction)
            and harm.virulent != case.affliction.virulent
        ):
            command.remark(creature, f"This is another dose: the case of {case.about} keeps the traits it began with.")


def _running(creature: Creature, *, hidden: bool) -> list[str]:
    return [trace.about for trace in exposure.traces(creature) if trace.about and trace.hidden == hidden]


def _case_to_set(command: Command, creature: Creature, name: str, dc: int | None, hidden: bool) -> Case:
    try:
        return find(name, {case.about: case for case in creature.cases}, "case")
    except UnknownNameError:
        affliction = command.library.harm(name)
    if not isinstance(affliction, Affliction):
        raise InvalidInputError(
            f"{affliction.name} is a toxin, which has no stages. Expose the creature to it instead."
        )
    stay = creature.stay(affliction.name)
    dc = stages.dc_of(affliction, stay.zone.dc if stay and dc is None else dc)
    source = Afflicting(affliction=affliction, hidden=hidden or exposure.is_hidden(creature, affliction.name))
    return staged.begin(command.play, creature, source, dc, 1)
