"""The GM's overrides: stages, conditions and toxicity set by hand, and what players are told."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from malady.campaign import dcs
from malady.campaign.command import Command, Commands, Who, Whom, names
from malady.campaign.commands.exposure import with_change
from malady.campaign.outcome import Outcome
from malady.model import limits
from malady.model.affliction import Affliction
from malady.model.errors import IllegalActionError, InvalidInputError, UnknownNameError
from malady.model.harm import Condition
from malady.model.names import counted, find, term
from malady.model.numbers import DC
from malady.rules.afflictions import addiction, cases, hiding, progression
from malady.rules.health import conditions, damage, dying, retching
from malady.rules.state.creature import Creature
from malady.rules.state.ongoing import Case, Cause, Moving, Persistent, Stay
from malady.rules.state.trail import StageSetByHand
from malady.rules.toxins import toxicity


class OverrideCommands(Commands):
    def set_stage(
        self,
        who: Whom,
        affliction: str,
        stage: int,
        *,
        dc: DC | None = None,
        dc_change: int = 0,
        virulent: bool = False,
        hidden: bool = False,
    ) -> Outcome:
        """Put creatures at a stage with no save, starting the case if there is none. The rest is as for `expose`."""
        dc = with_change(dc, dc_change)
        with self._command() as command:
            creatures = command.creatures(who)
            for creature in map(command.altering, creatures):
                case = _case_to_set(command, creature, affliction, dc, hidden)
                if not 1 <= stage <= len(case.affliction.track):
                    raise InvalidInputError(
                        f"{case.about} has {counted(len(case.affliction.track), 'stage')}, so there is no stage "
                        f"{stage}. Give one of them, or cure it."
                    )
                if hidden:
                    hiding.set_hidden(creature, [case.cause], hidden=True)
                if virulent and not case.affliction.virulent:
                    case.affliction = replace(case.affliction, traits=(*case.affliction.traits, "virulent"))
                case.streak = 0
                command.play.by_hand(creature, StageSetByHand(at=command.play.now, about=case.about, stage=stage))
            command.label = f"set {names(creatures)}'s {case.about} to stage {stage}"
        return command.outcome

    def set_condition(self, whom: Whom, condition: str, *, dc: DC | None = None) -> Outcome:
        """Give `"prone"`, `"sickened 2"` or `"clumsy 1 for 1 minute"`, whatever stages and locks say.

        `dc` is the one to retch against.
        """
        given = Condition.parse(condition)
        with self._command() as command:
            creatures, dc = command.creatures(whom), dcs.rolled(command, dc)
            for creature in creatures:
                conditions.set_by_hand(command.play, command.altering(creature), given)
                if dc is not None:
                    retching.set_dc(command.play.book, creature, given.name, dc)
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

    def clear(self, who: Whom, condition: str) -> Outcome:
        """Remove a condition from every source, or end persistent damage, named like `"persistent acid"`."""
        with self._command() as command:
            creatures = command.creatures(who)
            present = {name: name for creature in creatures for name in _clearable(creature)}
            if not present:
                raise IllegalActionError(f"There is no condition or persistent damage to clear on {names(creatures)}.")
            name = find(term(condition), present, f"condition on {names(creatures)}")
            creatures = [creature for creature in creatures if name in _clearable(creature)]
            for creature in creatures:
                if persistent := _clearable(command.altering(creature))[name]:
                    damage.end_persistent(command.play, creature, persistent)
                else:
                    dying.clear(command.play, creature, name)
            command.label = f"clear {names(creatures)}'s {name}"
        return command.outcome

    def hide(self, whom: Whom, affliction: str | None = None) -> Outcome:
        """Keep an affliction, toxin or zone from its victim's player. Hiding a case leaves an open zone open."""
        return self._set_hidden(whom, affliction, hidden=True)

    def reveal(self, whom: Whom, affliction: str | None = None) -> Outcome:
        """Let the victim's player see its name, DC and stage, and roll its checks."""
        return self._set_hidden(whom, affliction, hidden=False)

    def _set_hidden(self, whom: Whom, affliction: str | None, *, hidden: bool) -> Outcome:
        verb = "hide" if hidden else "reveal"
        options = partial(_to_change, hidden=hidden, zones=affliction is not None)
        with self._command() as command:
            for creature, name in command.sufferers(whom, affliction, verb, lambda creature: [*options(creature)]):
                causes, habit = options(creature)[name], addiction.name_for(command.play.book, name)
                also = f", and so is {habit}" if hidden and habit in options(creature) else ""
                hiding.set_hidden(
                    creature, hiding.with_addiction(creature, causes, habit) if hidden else causes, hidden=hidden
                )
                command.remark(creature, f"{name} is {'hidden from' if hidden else 'revealed to'} the player{also}.")
                command.label = f"{verb} {name}"
        return command.outcome


def _clearable(creature: Creature) -> dict[str, Persistent | None]:
    running = {f"persistent {persistent.damage.type}": persistent for persistent in creature.persistent}
    return {**dict.fromkeys(conditions.conditions_of(creature)), **running}


def _to_change(creature: Creature, *, hidden: bool, zones: bool) -> dict[str, list[Cause]]:
    """The causes that each name would hide or reveal. A stay goes by its affliction, and with `zones` its zone."""
    found: dict[str, list[Cause]] = {}
    for thing in creature.caused():
        if thing.cause and thing.cause.hidden != hidden:
            in_zone = isinstance(thing, Stay | Moving)
            if not (in_zone and hidden and creature.case(thing.cause.about)):
                found.setdefault(thing.cause.about, []).append(thing.cause)
            if zones and isinstance(thing, Stay | Moving) and thing.zone:
                found.setdefault(thing.zone.name, []).append(thing.cause)
    return found


def _case_to_set(command: Command, creature: Creature, name: str, dc: DC | None, hidden: bool) -> Case:
    """The case of this name, which is begun if need be, with any DC that was given."""
    with suppress(UnknownNameError):
        case = find(name, {case.about: case for case in creature.cases}, "case")
        if dc is not None:
            met = replace(_as_met(creature, case.affliction), dc_dice=None)
            case.dc = progression.dc_of(met, dcs.rolled(command, dc), otherwise=case.dc)
        return case
    affliction = command.harm(name)
    if not isinstance(affliction, Affliction):
        raise InvalidInputError(f"{affliction.name} has no stages. Expose the creature to it instead.")
    cause = creature.new_cause(affliction, hidden=hidden or hiding.is_hidden(creature, affliction.name))
    met = _as_met(creature, affliction)
    dc = progression.dc_of(met, dcs.rolled(command, dc, met))
    return cases.begin(command.play, creature, affliction, cause, dc, 1)


def _as_met(creature: Creature, affliction: Affliction) -> Affliction:
    """In one of its zones, an affliction has the zone's DC."""
    stay = creature.stay(affliction.name)
    return replace(affliction, dc=stay.zone.dc, dc_dice=None) if stay else affliction
