"""Commands that help: boosts, elixirs, cleansing, retching and cures."""

import re
from contextlib import suppress
from functools import partial
from typing import get_args

from malady import data
from malady.campaign import dcs
from malady.campaign.command import Command, Commands, Time, Who, Whom, as_duration, names
from malady.campaign.commands.supplies import dosed
from malady.campaign.outcome import Outcome
from malady.compendium import offers
from malady.model import defences, limits
from malady.model.affliction import KINDS, Affliction
from malady.model.duration import at_least_a_second
from malady.model.errors import AmbiguousNameError, IllegalActionError, InvalidInputError, UnknownNameError
from malady.model.names import checked, find, fold, listed, quoted, term
from malady.model.numbers import DC, is_whole_number, whole_number
from malady.model.saves import SAVES, BonusType
from malady.model.toxin import Toxin
from malady.rules.afflictions import remedies
from malady.rules.checks import boosts
from malady.rules.health import dying, retching
from malady.rules.state.creature import Creature
from malady.rules.state.ongoing import Boost, BoostUnit, Dose, Exposure
from malady.views.status import boost_words

_LEVELS = re.compile(
    r"(?:\+?(?P<before>[0-9]{1,9}) (?:levels? (?:of )?)?)?(?P<dis>dis)?adv(?:antage)?(?: (?P<after>[0-9]{1,9}))?"
)


class RemedyCommands(Commands):
    def boost(
        self,
        whom: Whom,
        amount: int | str,
        *,
        against: str | None = None,
        lasts: Time | None = None,
        always: bool = False,
        type: BonusType | None = None,
        label: str = "boost",
    ) -> Outcome:
        """A bonus or penalty to saves, `"advantage"` or `"2 disadvantage"` on them, or `"3D"` for Endurance.

        It counts only `against` one trait if that is given, and is for one roll unless it `lasts`.
        """
        if always and lasts is not None:
            raise InvalidInputError("A boost either lasts for a set time or is permanent. Choose one.")
        type = type and find(type, {each: each for each in get_args(BonusType)}, "type of bonus")
        amount, unit = _boost_size(amount)
        if type and unit != "points":
            raise InvalidInputError("Only a bonus or penalty to saves has a type. Leave the type out.")
        if not amount:
            raise InvalidInputError("A boost of 0 does nothing. Give a bonus such as 2, or a penalty such as -2.")
        label = checked(label, "A label")
        duration = as_duration(lasts) if lasts is not None else None
        at_least_a_second("A boost", duration)
        with self._command() as command:
            creatures = command.creatures(whom)
            trait, name = _target(command, creatures, against, Toxin if unit == "dice" else Affliction)
            for creature in creatures:
                boost = Boost(
                    amount=amount, unit=unit, against=trait, affliction=name, type=type, always=always, label=label
                )
                boosts.give(command.play, command.altering(creature), boost, duration)
            command.label = f"boost {names(creatures)}"
        return command.outcome

    def unboost(self, who: Who, which: str | None = None) -> Outcome:
        """Take a boost off. `which` is its label, type, amount or what it is against, if the creature has several."""
        with self._command() as command:
            creature = command.altering(command.creature(who))
            held = {boost_words(boost, command.play.now): boost for boost in creature.boosts}
            if not held:
                raise IllegalActionError(f"{creature.name} has no boost to take off. The status shows who has one.")
            if which is None and len(held) > 1:
                raise AmbiguousNameError(f"That could be {listed(map(quoted, held), 'or')}. Say which.")
            boost = creature.boosts[0] if which is None else find(which, held, f"boost on {creature.name}")
            boosts.end(command.play, creature, boost, "is taken off")
            command.label = f"unboost {creature.name}"
        return command.outcome

    def antidote(
        self, whom: Whom, grade: remedies.Grade | None = None, affliction: str | None = None, *, by: Who | None = None
    ) -> Outcome:
        """+2, +3 or +4 to Fortitude against poison for 6 hours. The major grade also allows a save against one case.

        It is the drinker's own, unless it is given `by` another. Its grade is the one carried, or else lesser.
        """
        return self._elixir(whom, "antidote", grade, affliction, by)

    def antiplague(
        self, whom: Whom, grade: remedies.Grade | None = None, affliction: str | None = None, *, by: Who | None = None
    ) -> Outcome:
        """As `antidote`, against disease for 24 hours."""
        return self._elixir(whom, "antiplague", grade, affliction, by)

    def _elixir(
        self, whom: Whom, elixir: remedies.Elixir, grade: remedies.Grade | None, affliction: str | None, by: Who | None
    ) -> Outcome:
        grade = grade and find(grade, {known: known for known in remedies.GRADES}, "grade")
        if affliction is not None and grade != "major":
            raise InvalidInputError(f"Only a major {elixir} allows a save against one case. Leave the affliction out.")
        with self._command() as command:
            creatures, book = command.creatures(whom), command.play.book

            def curable(creature: Creature) -> list[str]:
                return [case.about for case in remedies.curable_by_major(book, creature, elixir)]

            verb = f"end with a major {elixir}"
            name = affliction and command.sufferers(whom, affliction, verb, curable)[0][1]
            for creature, dose in dosed(command, creatures, elixir.capitalize(), by, grade=grade):
                case = creature.case(name) if name and name in curable(creature) else None
                remedies.give_elixir(
                    command.play, command.altering(creature), elixir, grade or (dose and dose.grade) or "lesser", case
                )
            command.label = f"{elixir} for {names(creatures)}"
        return command.outcome

    def stabilise(self, whom: Whom, *, heroic: bool = False) -> Outcome:
        """End Dying, leaving the hero unconscious at 0 HP. A `heroic` recovery does not add to Wounded."""
        with self._command() as command:
            creatures = command.for_each(command.creatures(whom), partial(dying.stabilise, command.play, heroic=heroic))
            command.label = f"{'a heroic recovery for' if heroic else 'stabilise'} {names(creatures)}"
        return command.outcome

    def cleanse(self, who: Whom, affliction: str | None = None) -> Outcome:
        """Lower a case by one stage: once a case, and never below stage 1."""
        with self._command() as command:
            command.for_each_case(who, affliction, "cleanse", partial(remedies.cleanse, command.play))
        return command.outcome

    def retch(self, who: Whom, *, dc: DC | None = None) -> Outcome:
        """A Fortitude save to reduce Sickened, against the DC of what caused it. If none is known, `dc` is kept."""
        with self._command() as command:
            creatures = command.for_each(
                command.creatures(who), partial(retching.retch, command.play, dc=dcs.rolled(command, dc))
            )
            command.label = f"{names(creatures)} retch{'es' * (len(creatures) == 1)}"
        return command.outcome

    def cure(self, whom: Whom, affliction: str | None = None) -> Outcome:
        """End a case, or every dose of a toxin. What lingers stays."""
        with self._command() as command:
            sufferers = command.sufferers(whom, affliction, "cure", _curable)
            for creature, name in sufferers:
                remedies.cure(command.play, command.altering(creature), name)
            command.label = f"cure {names([creature for creature, _ in sufferers])} of {sufferers[0][1]}"
        return command.outcome


def _boost_size(given: int | str) -> tuple[int, BoostUnit]:
    words = fold(str(given))
    if levels := _LEVELS.fullmatch(words):
        amount = int(levels["before"] or levels["after"] or 1)
        limits.within("A number of levels", amount, 0, limits.MODIFIER)
        return -amount if levels["dis"] else amount, "levels"
    unit: BoostUnit = "dice" if words.endswith("d") else "points"
    if not is_whole_number(words := words.removesuffix("d")):
        raise InvalidInputError(
            f"Cannot read {quoted(str(given))} as a boost. Give a number like 2 or -2, advantage, disadvantage, "
            "or dice for Endurance like 3D."
        )
    amount, most = whole_number(words, "A boost"), limits.DICE if unit == "dice" else limits.NUMBER
    limits.within("A boost", amount, -most, most)
    return amount, unit


def _target(
    command: Command, creatures: list[Creature], against: str | None, kind: type[Affliction] | type[Toxin]
) -> tuple[str | None, str | None]:
    """What a boost is against: a save or a trait, or else an affliction or toxin, found as any name is."""
    if against is None:
        return None, None
    word = term(checked(against, "A trait"))
    known = (*data.compendium().entries, *command.library.own.entries, *offers.on_the_board(creatures))
    afflictions = [entry for entry in known if isinstance(entry, kind)]
    traits = {*SAVES, *KINDS, *(trait for affliction in afflictions for trait in affliction.keywords)}
    meant = (word, word.removesuffix("s"), *(save for save in SAVES if len(word) > 2 and save.startswith(word)))
    if trait := next((each for each in meant if each in traits), None):
        return trait, None
    names = {affliction.name: affliction.name for affliction in afflictions}
    # "Fear" is the trait, and not short for Fear Flower Nectar.
    if word not in defences.KNOWN or fold(word) in map(fold, names):
        with suppress(UnknownNameError):
            return None, find(word, names, kind.__name__.lower())
    noun = kind.__name__.lower()
    command.remark(None, f"No {noun} here has the trait {quoted(word)}, so this boost applies to no roll yet.")
    return word, None


def _curable(creature: Creature) -> list[str]:
    waiting = [queued.about for queued in creature.queue if isinstance(queued, Dose | Exposure)]
    return [*(case.about for case in creature.cases), *(dose.about for dose in creature.doses), *waiting]
