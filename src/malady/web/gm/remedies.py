"""What helps."""

from typing import get_args

from malady.campaign.campaign import Campaign
from malady.campaign.commands.healers import HealersRoll
from malady.campaign.outcome import Outcome
from malady.model.errors import InvalidInputError
from malady.model.numbers import is_whole_number
from malady.model.saves import BonusType
from malady.rules.afflictions.remedies import GRADES, Grade
from malady.web.fields import Fields
from malady.web.gm.handlers import command


def _elixir(fields: Fields) -> tuple[Grade | None, str | None]:
    """The grade, and the case for a major one's save. The form shows the second only for that grade."""
    grade = fields.choice("grade", GRADES) if fields.flag("grade") else None
    return grade, fields.optional("name") if grade == "major" else None


@command
def antidote(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.antidote(fields.whom, *_elixir(fields), by=fields.by)


@command
def antiplague(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.antiplague(fields.whom, *_elixir(fields), by=fields.by)


@command
def boost(campaign: Campaign, fields: Fields) -> Outcome:
    """Where the form asks only for dice, a plain number means that many."""
    always, amount = fields.text("lasts").lower() == "always", fields.text("amount")
    return campaign.boost(
        fields.whom,
        amount + fields.text("unit") if is_whole_number(amount) else amount,
        against=fields.optional("against"),
        lasts=None if always else fields.optional("lasts"),
        always=always,
        type=fields.choice("type", get_args(BonusType)) if fields.flag("type") else None,
        label=fields.text("label") or "boost",
    )


@command
def unboost(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.unboost(fields.who, fields.optional("which"))


def _healers_roll(fields: Fields) -> HealersRoll:
    """A number that was typed is never passed over for a degree that was pressed."""
    roll = HealersRoll(
        die=fields.optional_number("die", "The die"),
        modifier=fields.optional_number("modifier", "The modifier"),
        total=fields.optional_number("total", "The total"),
    )
    if fields.flag("degree") and any(number is not None for number in roll.values()):
        raise InvalidInputError("The healer's roll is typed in. Press Enter to use it, or clear it first.")
    return roll


@command
def treat(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.treat(
        fields.whom, fields.optional("degree"), fields.optional("name"), by=fields.by, **_healers_roll(fields)
    )


@command
def diagnose(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.diagnose(fields.whom, fields.number("by", "The healer"))


@command
def give(campaign: Campaign, fields: Fields) -> Outcome:
    count = fields.number("count", "The count")
    return campaign.give(fields.whom, count, fields.text("item"), dc=fields.optional("dc"), giver=fields.by)


@command
def counteract(campaign: Campaign, fields: Fields) -> Outcome:
    rank, degree = fields.number("rank", "The rank"), fields.optional("degree")
    return campaign.counteract(fields.who, fields.optional("name"), rank=rank, degree=degree, **_healers_roll(fields))


@command
def stabilise(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.stabilise(fields.whom)


@command
def heroic_recovery(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.stabilise(fields.whom, heroic=True)


@command
def cleanse(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.cleanse(fields.whom, fields.optional("name"))


@command
def retch(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.retch(fields.who, dc=fields.optional("dc"))


@command
def cure(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.cure(fields.whom, fields.optional("name"))
