"""Commands that help: boosts, elixirs, treatment, cleansing, retching and cures."""

from contextlib import suppress

from malady.api.command import Command, Commands, Time, Who, Whom, as_duration, names
from malady.api.outcome import Outcome
from malady.api.turns import as_degree
from malady.model import limits
from malady.model.affliction import KINDS, SAVES, Affliction, Degree
from malady.model.duration import at_least_a_second
from malady.model.errors import InvalidInputError, UnknownNameError
from malady.model.names import checked, find, quoted, term
from malady.rules import remedies
from malady.rules.creature import Creature
from malady.rules.running import Boost, Dose, Exposure


class RemedyCommands(Commands):
    def boost(
        self, whom: Whom, amount: int, *, against: str | None = None, lasts: Time | None = None, label: str = "boost"
    ) -> Outcome:
        """A bonus or penalty to saves, `against` one trait if given. With no `lasts`, it is for one save."""
        limits.within("A boost", amount, -limits.NUMBER)
        if not amount:
            raise InvalidInputError("A boost of 0 does nothing. Give a bonus such as 2, or a penalty such as -2.")
        duration = as_duration(lasts) if lasts is not None else None
        at_least_a_second("A boost", duration)
        with self._command() as command:
            creatures = command.creatures(whom)
            trait = None if against is None else _target(command, creatures, term(checked(against, "A trait")))
            for creature in creatures:
                boost = Boost(amount=amount, against=trait, label=checked(label, "A label"))
                remedies.give_boost(command.play, command.altering(creature), boost, duration)
            command.label = f"boost {names(creatures)}"
        return command.outcome

    def antidote(self, whom: Whom, grade: remedies.Grade = "lesser") -> Outcome:
        """+2, +3 or +4 against poison for 6 hours."""
        return self._elixir(whom, "antidote", grade)

    def antiplague(self, whom: Whom, grade: remedies.Grade = "lesser") -> Outcome:
        """+2, +3 or +4 against disease for 24 hours."""
        return self._elixir(whom, "antiplague", grade)

    def _elixir(self, whom: Whom, elixir: remedies.Elixir, grade: remedies.Grade) -> Outcome:
        grade = find(grade, {known: known for known in remedies.GRADES}, "grade")
        with self._command() as command:
            creatures = command.creatures(whom)
            for creature in creatures:
                remedies.give_elixir(command.play, command.altering(creature), elixir, grade)
            command.label = f"{elixir} for {names(creatures)}"
        return command.outcome

    def treat(self, who: Who, degree: Degree | str, affliction: str | None = None) -> Outcome:
        """+4, +2, nothing or -2 on the case's next save, by the healer's degree of success."""
        with self._command() as command:
            creature = command.altering(command.creature(who))
            remedies.treat(command.play, creature, command.case(creature, affliction, "treat"), as_degree(degree))
            command.label = f"treat {creature.name}"
        return command.outcome

    def cleanse(self, who: Who, affliction: str | None = None) -> Outcome:
        """Lower a case by one stage: once a case, and never below stage 1."""
        with self._command() as command:
            creature = command.altering(command.creature(who))
            remedies.cleanse(command.play, creature, command.case(creature, affliction, "cleanse"))
            command.label = f"cleanse {creature.name}"
        return command.outcome

    def retch(self, who: Who, *, dc: int | None = None) -> Outcome:
        """A Fortitude save to reduce Sickened, against the DC of what caused it."""
        limits.within("A DC", dc)
        with self._command() as command:
            creature = command.altering(command.creature(who))
            remedies.retch(command.play, creature, dc)
            command.label = f"{creature.name} retches"
        return command.outcome

    def cure(self, whom: Whom, affliction: str | None = None) -> Outcome:
        """End a case, or every dose of a toxin. What lingers stays."""
        with self._command() as command:
            sufferers = command.sufferers(whom, affliction, "cure", _curable)
            for creature, name in sufferers:
                remedies.cure(command.play, command.altering(creature), name)
            command.label = f"cure {names([creature for creature, _ in sufferers])} of {sufferers[0][1]}"
        return command.outcome


def _target(command: Command, creatures: list[Creature], word: str) -> str:
    """What a boost is against: a save or a trait, or else an affliction, found as any name is."""
    afflictions = [entry for entry in command.library.entries() if isinstance(entry, Affliction)]
    afflictions += [case.affliction for creature in creatures for case in creature.cases]
    traits = {*SAVES, *KINDS, *(trait for affliction in afflictions for trait in affliction.traits)}
    meant = (word, word.removesuffix("s"), *(save for save in SAVES if len(word) > 2 and save.startswith(word)))
    if trait := next((each for each in meant if each in traits), None):
        return trait
    with suppress(UnknownNameError):
        return find(word, {affliction.name: affliction.name for affliction in afflictions}, "affliction")
    command.remark(None, f"No affliction here has the trait {quoted(word)}, so as yet this boost fits no save.")
    return word


def _curable(creature: Creature) -> list[str]:
    waiting = [queued.about for queued in creature.queue if isinstance(queued, Dose | Exposure)]
    return [*(case.about for case in creature.cases), *(dose.about for dose in creature.doses), *waiting]
