"""Commands for an affliction that spreads: outbreaks and quarantine."""

from collections.abc import Iterable

from msgspec.structs import replace

from malady.campaign import dcs
from malady.campaign.command import Command, Commands, Time, Whom, as_duration, names
from malady.campaign.outcome import Outcome
from malady.compendium.library import Harm
from malady.model import limits
from malady.model.affliction import Affliction
from malady.model.duration import ROUND
from malady.model.errors import AmbiguousNameError, IllegalActionError, InvalidInputError
from malady.model.names import counted, find, listed
from malady.model.numbers import DC
from malady.rules.afflictions import cases as case_rules
from malady.rules.afflictions import progression
from malady.rules.state.ongoing import Exposure
from malady.rules.state.outbreak import Contagion, Outbreak
from malady.rules.state.world import World
from malady.views.town import Town, terms, town


class OutbreakCommands(Commands):
    def outbreak(
        self,
        affliction: str | Harm,
        whom: Whom,
        *,
        contacts: float,
        every: Time,
        stages: Iterable[int] = (),
        dc: DC | None = None,
        cases: int = 0,
        hidden: bool = False,
    ) -> Outcome:
        """Have an affliction spread among these creatures: each of the sick meets `contacts` others `every` period.

        Only the `stages` named are contagious, if any are. `cases` of the creatures catch it at once, `hidden` or not.
        If it is spreading already, this replaces its members and terms, and keeps its history.
        """
        limits.within("The number of cases", cases)
        with self._command() as command:
            world, members = command.world, command.creatures(whom, dead=True)
            found = staged(command.harm(affliction) if isinstance(affliction, str) else affliction)
            contagion, old = contagion_of(found, contacts, every, stages), world.outbreak(found.name)
            if len(members) < 2:
                raise InvalidInputError("An outbreak needs someone to spread to. Name at least two creatures.")
            had = (case.dc for one in members if (case := one.case(found.name)))
            known = old.dc if old else next(had, None)
            given = known if dc is None else dc
            new = Outbreak(
                affliction=found,
                dc=progression.dc_of(found, dcs.rolled(command, given, found)),
                contagion=replace(contagion, quarantine_from=old and old.contagion.quarantine_from),
                members=[member.id for member in members],
                luck=command.play.counters.roller.die(2**48),
                began=old.began if old and old.contagion.every == contagion.every else world.clock,
                next_at=world.clock,
                counted_at=world.clock,
                history=old.history if old else (),
            )
            new.next_at = new.step_from(world.clock + 1)
            if old:
                _end(world, old)
            world.outbreaks.append(new)
            command.remark(None, f"{found.name} spreads among {counted(len(members), 'creature')}. {terms(new)}")
            _infect(command, new, cases, hidden=hidden)
            command.label = f"an outbreak of {found.name}"
        return command.outcome

    def end_outbreak(self, affliction: str | None = None) -> Outcome:
        """Stop an affliction spreading. Those who have it keep it."""
        with self._command() as command:
            outbreak = meant(command.world, affliction)
            command.remark(None, f"The outbreak is over. {town(command.world, outbreak).summary}")
            _end(command.world, outbreak)
            command.label = f"end the outbreak of {outbreak.affliction.name}"
        return command.outcome

    def quarantine(self, whom: Whom, *, lift: bool = False) -> Outcome:
        """Keep creatures from meeting anyone in any outbreak, or `lift` that."""
        with self._command() as command:
            named = command.creatures(whom)
            if not (creatures := [one for one in named if one.quarantined == lift]):
                why = "No quarantine was set by hand on" if lift else "Quarantine is already set on"
                raise IllegalActionError(f"{why} {names(named)}. A standing order is changed by its stage.")
            for creature in creatures:
                command.living(creature).quarantined = not lift
                command.remark(creature, "Leaves quarantine." if lift else "Goes into quarantine.", public=True)
            command.label = f"{'release' if lift else 'quarantine'} {names(creatures)}"
        return command.outcome

    def quarantine_from(self, stage: int | None, affliction: str | None = None) -> Outcome:
        """A standing order: whoever reaches this stage is in quarantine until they recover. None lifts it."""
        with self._command() as command:
            outbreak = meant(command.world, affliction)
            name = outbreak.affliction.name
            progression.require_stages(outbreak.affliction, stage)
            outbreak.contagion = replace(outbreak.contagion, quarantine_from=stage)
            # The order goes by the stages that are reached from now on.
            for member in outbreak.among(command.world.creatures):
                if (case := member.case(name)) and case.peak != case.present_stage:
                    case.peak, member.trail = case.present_stage, None
            order = f"quarantine from stage {stage} of {name}" if stage else f"no standing order for {name}"
            command.remark(None, f"There is now {order}.")
            command.label = order
        return command.outcome

    def town(self, affliction: str | None = None) -> Town:
        """An outbreak day by day: the well, the sick by stage, the recovered and the dead."""
        with self._reading() as command:
            return town(command.world, meant(command.world, affliction))


def meant(world: World, name: str | None) -> Outbreak:
    """The outbreak that is named, which may go unsaid if there is only one."""
    known = {outbreak.affliction.name: outbreak for outbreak in world.outbreaks}
    if not known:
        raise IllegalActionError(
            "There is no outbreak. Start one first.", to_type="outbreak AFFLICTION CREATURES --contacts 2 --every 1d"
        )
    if name is None and len(known) > 1:
        raise AmbiguousNameError(f"That could be {listed(known, 'or')}. Name the affliction.")
    return world.outbreaks[0] if name is None else find(name, known, "outbreak")


def staged(harm: Harm) -> Affliction:
    if not isinstance(harm, Affliction):
        raise InvalidInputError(f"{harm.name} has no stages, so it cannot spread. Name a staged affliction.")
    return harm


def contagion_of(affliction: Affliction, contacts: float, every: Time, stages: Iterable[int]) -> Contagion:
    period, stages = as_duration(every), tuple(sorted(set(stages)))
    if not 0 <= contacts <= limits.CONTACTS:
        raise InvalidInputError(f"Contacts cannot be {contacts:g}. Give a number from 0 to {limits.CONTACTS}.")
    if not period.fixed or period.longest < ROUND:
        raise InvalidInputError(f"An outbreak's period cannot be {period}. Give a fixed time of a round or more.")
    progression.require_stages(affliction, *stages)
    return Contagion(contacts=float(contacts), every=period.longest, stages=stages)


def _end(world: World, outbreak: Outbreak) -> None:
    """A correction could no longer play its meetings again."""
    world.outbreaks.remove(outbreak)
    for member in outbreak.among(world.creatures):
        member.trail = None


def _infect(command: Command, outbreak: Outbreak, count: int, *, hidden: bool) -> None:
    """Those without dice of their own are the first to catch it, so that a hero is not patient zero by accident."""
    affliction, members = outbreak.affliction, outbreak.among(command.world.creatures)
    open_to_it = [one for one in members if not (one.dead or case_rules.exempt(command.play.book, one, affliction))]
    if len(open_to_it) < count:
        raise IllegalActionError(f"Only {len(open_to_it):,} of them can catch {affliction.name}. Give fewer cases.")
    for creature in sorted(open_to_it, key=lambda one: one.own_dice)[:count]:
        cause, now = creature.new_cause(affliction, hidden=hidden), command.world.time_of(creature)
        caught = Exposure(affliction=affliction, cause=cause, dc=outbreak.dc, stage=1, next_at=now)
        command.altering(creature).queue.append(caught)
    if not (count or any(affliction.name == each.name for member in members for each in member.threats())):
        command.remark(None, "Nobody has it yet. Expose one of them, or set a stage.")
