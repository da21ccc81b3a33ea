"""Commands that turn on a healer's check against a case's DC: treatment, diagnosis and counteracting."""

from typing import TypedDict, Unpack

from malady.campaign.command import Command, Commands, Who, Whom, names
from malady.campaign.commands.turns import as_degree
from malady.campaign.outcome import Outcome
from malady.campaign.stats import require_known
from malady.model import limits
from malady.model.duration import DAY
from malady.model.errors import IllegalActionError, InvalidInputError
from malady.model.saves import Degree
from malady.rules.afflictions import hiding, remedies
from malady.rules.checks.check import degree_of
from malady.rules.state.creature import Creature
from malady.rules.state.events import Remark
from malady.rules.state.ongoing import Case
from malady.views.crowds import roll_call


class HealersRoll(TypedDict, total=False):
    """A check against a case's DC: its `total`, or its `die` and `modifier`.

    A `die` beside a total counts if it is 1 or 20. With only a modifier, Malady rolls the die.
    """

    total: int | None
    die: int | None
    modifier: int | None


class HealerCommands(Commands):
    def treat(
        self,
        who: Whom,
        degree: Degree | str | None = None,
        affliction: str | None = None,
        *,
        by: Who | None = None,
        **roll: Unpack[HealersRoll],
    ) -> Outcome:
        """+4, +2, nothing or -2 on the case's next save, by the healer's degree of success or their roll.

        A healer who is named with `by` rolls their own Medicine.
        """
        with self._command() as command:
            if by is not None and degree is None:
                roll = _with_medicine(command.living(command.creature(by)), roll)

            def treat(creature: Creature, case: Case) -> None:
                result = _healers_degree(command, creature, case, "Treating", degree, roll)
                remedies.treat(command.play, creature, case, result)

            command.for_each_case(who, affliction, "treat", treat)
        return command.outcome

    def diagnose(self, whom: Whom, by: Who, **roll: Unpack[HealersRoll]) -> Outcome:
        """A healer's secret Medicine check against each hidden case's DC, once a day for each patient.

        A success tells the patient's player its name, and a critical success reveals it.
        """
        require_known(roll, HealersRoll.__optional_keys__)
        with self._command() as command:
            healer, patients = command.living(command.creature(by)), command.creatures(whom)
            roll, now = _with_medicine(healer, roll), command.world.clock
            seen = [one for one in patients if any(id == healer.id and now < at + DAY for id, at in one.examined)]
            if len(seen) == len(patients):
                raise IllegalActionError(
                    f"{healer.name} has examined {roll_call([one.name for one in seen])} within the last day. "
                    "Wait a day, or name another healer."
                )
            if seen:
                command.remark(None, f"Skipped {roll_call([one.name for one in seen])}, examined within the last day.")
            skipped = {one.id for one in seen}
            for patient in (one for one in patients if one.id not in skipped):
                lately = (each for each in patient.examined if now < each[1] + DAY)
                patient.examined = (*lately, (healer.id, now))
                _diagnose(command, command.living(patient), healer, roll)
            command.label = f"diagnose {names(patients)}"
        return command.outcome

    def counteract(
        self,
        who: Whom,
        affliction: str | None = None,
        *,
        rank: int,
        degree: Degree | str | None = None,
        **roll: Unpack[HealersRoll],
    ) -> Outcome:
        """Try to end a case with an effect of this rank, by a check against the case's DC."""
        limits.within("A rank", rank)
        with self._command() as command:

            def counteract(creature: Creature, case: Case) -> None:
                result = _healers_degree(command, creature, case, "Counteracting", degree, roll)
                remedies.counteract(command.play, creature, case, rank, result)

            command.for_each_case(who, affliction, "counteract", counteract)
        return command.outcome


def _with_medicine(healer: Creature, roll: HealersRoll) -> HealersRoll:
    if roll.get("total") is not None or roll.get("modifier") is not None:
        return roll
    if healer.sheet.medicine is None:
        raise IllegalActionError(
            f"{healer.name} has no Medicine modifier. Edit the creature first.", to_type="edit NAME --medicine 7"
        )
    return {**roll, "modifier": healer.sheet.medicine}


def _diagnose(command: Command, patient: Creature, healer: Creature, roll: HealersRoll) -> None:
    if not (hidden := [case for case in patient.cases if case.cause.hidden]):
        command.remark(patient, f"{healer.name} finds nothing, since nothing is hidden.")
    elif roll.get("total") is None and roll.get("die") is None:
        roll = {**roll, "die": command.play.counters.roller.die(20)}
    for case in hidden:
        degree = _healers_degree(command, patient, case, f"{healer.name} diagnosing", None, roll)
        if degree >= Degree.SUCCESS and not hiding.is_named(patient, case):
            hiding.tell_name(command.play, patient, case)
        if degree == Degree.CRITICAL_SUCCESS:
            hiding.set_hidden(patient, [case.cause], hidden=False)
            command.remark(patient, f"{case.about} is revealed to the player.")


def _healers_degree(
    command: Command, creature: Creature, case: Case, what: str, degree: Degree | str | None, roll: HealersRoll
) -> Degree:
    require_known(roll, HealersRoll.__optional_keys__)
    total, die, modifier = roll.get("total"), roll.get("die"), roll.get("modifier")
    if sum(given is not None for given in (degree, total, modifier)) != 1 or (degree is not None and die is not None):
        raise InvalidInputError(
            "Give the healer's total, or their die and modifier, or else a degree of success.", to_type="--total 22"
        )
    if degree is not None:
        return as_degree(degree)
    limits.within("A d20", die, 1, 20)
    limits.within("A total or modifier", modifier if total is None else total, -limits.NUMBER)
    if total is None:
        die = die or command.play.counters.roller.die(20)
        total = die + (modifier or 0)
    result = degree_of(total, case.dc, die)
    rolled = f"total {total}" if die is None else f"{total} ({die} on the die, {total - die:+})"
    command.play.tell(
        creature, Remark(text=f"{what} {case.about}: {rolled} vs DC {case.dc}: {result.words}."), case.cause
    )
    return result
