"""Holds a sample of each kind of effect for the workshop's menu, which the GM adds to a field and then retypes.

They are kept as effects and written out by the stat-block writer, so the menu cannot drift from what is read.
"""

from functools import cache

from msgspec.structs import replace

from malady.compendium.effect_lines import effects_line
from malady.model import effect_kinds as kinds
from malady.model.affliction import Affliction, Stage
from malady.model.duration import Duration
from malady.model.effect_kinds import Effect
from malady.model.harm import Condition, Damage, Lock

Menu = dict[str, dict[str, str]]
"""Groups of labels, each with its wording."""


def _hurt(damage: str) -> tuple[Effect]:
    return (kinds.DealDamage(damage=Damage.parse(damage)),)


def _give(condition: str) -> tuple[Effect]:
    return (kinds.GiveCondition(condition=Condition.parse(condition)),)


_PENALTY = kinds.Modifier(amount=-2, type="status", to="saves")
_SAVE = kinds.Attempt(save="will", dc=20, failure=_give("confused for 1 round"))

ANYWHERE: dict[str, dict[str, Effect]] = {
    "While it lasts": {
        "A bonus or penalty": _PENALTY,
        "A penalty against another affliction": replace(_PENALTY, against="radiation sickness"),
        "Disadvantage": kinds.Disadvantage(levels=2),
        "Advantage": kinds.Advantage(to="will"),
        "A change to Speed": kinds.Modifier(amount=-10, type="status", to="speed"),
        "A weakness": kinds.Weakness(type="fire", amount=5),
        "A resistance": kinds.Resistant(type="cold", amount=5),
        "Something the victim cannot do": kinds.Cannot(do="speak"),
        "A condition cannot be reduced": kinds.LockCondition(lock=Lock("sickened")),
        "A condition ends with another": kinds.Tied(condition="slowed", to="sickened"),
        "Healing is halved": kinds.HinderHealing(healing="halved"),
        "Healing is blocked": kinds.HinderHealing(healing="blocked"),
        "Its damage cannot be healed": kinds.Unhealable(),
        "Successes cannot lower it": kinds.NoImproving(),
    },
    "Again and again": {
        "Every so often": kinds.Every(period=Duration(1, "hour"), effects=_hurt("1d6 poison")),
        "Every so often, until you stop it": kinds.Every(
            period=Duration(1, "hour"), effects=_hurt("1d6 cold"), until="it drinks broth"
        ),
        "On failing a save": kinds.When(trigger="failed save", effects=_hurt("1d6 mental")),
        "On critically failing a save": kinds.When(trigger="failed save", of="critical", effects=_give("stunned 1")),
        "On taking damage": kinds.When(trigger="damage", effects=_give("sickened 1")),
        "As its turn starts": kinds.When(trigger="turn start", effects=(_SAVE,)),
        "As its turn ends": kinds.When(trigger="turn end", effects=_hurt("1d6 poison")),
        "On rolling initiative": kinds.When(trigger="initiative", effects=(_SAVE,)),
        "After a night’s rest": kinds.When(trigger="rest", effects=_give("fatigued")),
        "On gaining a condition": kinds.When(trigger="condition", of="frightened", effects=_hurt("1d6 mental")),
        "When you press a button": kinds.When(trigger="control", of="it tells a lie", effects=_hurt("1d6 mental")),
    },
    "Afterwards": {
        "A condition outlasts it": kinds.Outlast(condition="enfeebled", duration=Duration(1, "day")),
        "On its death": kinds.When(trigger="death", effects=(kinds.Later(at="midnight", announce="rises as a ghoul"),)),
    },
    "It depends": {
        "On the victim’s traits": kinds.IfTraits(traits=("undead",), effects=_hurt("1d6 fire")),
        "On your answer": kinds.Question(ask="it has eaten", otherwise=_give("fatigued")),
        "On your choice": kinds.OneOf(options=(_give("blinded"), _give("deafened"))),
        "On a roll": kinds.OneOf(options=(_give("blinded"), _give("deafened")), random=True),
    },
}
ONLY_IN_A_STAGE: dict[str, dict[str, Effect]] = {
    "On entering the stage": {
        "A save of its own": _SAVE,
        "A basic save": kinds.Attempt(save="reflex", dc=20, basic=True, failure=_hurt("2d6 fire")),
        "A flat check": kinds.Attempt(save="flat", dc=5, failure=_give("stunned 1")),
        "A penalty for a set time": kinds.Temporary(duration=Duration(1, "minute"), effects=(_PENALTY,)),
        "A permanent condition": kinds.GiveCondition(condition=Condition("blinded"), permanent=True),
        "A move to another stage": kinds.MoveStage(to=1),
        "The affliction ends": kinds.MoveStage(to=0),
        "Another affliction": kinds.Expose(affliction="Radiation Sickness"),
        "Something to announce": kinds.Announce(text="its eyes glow"),
        "A reminder on the clock": kinds.Later(after=Duration.parse("2d4 hours"), announce="rises as a zombie"),
        "Saves cannot lower it from here": kinds.Floor(),
    }
}
ONLY_IN_THE_WHOLE: dict[str, dict[str, Effect]] = {
    "On exposure": {
        "It affects only some creatures": kinds.OnlyAffects(traits=("elf",)),
        "Some creatures are immune": kinds.Spares(traits=("ooze",)),
        "Survivors are immune": kinds.Immunity(duration=Duration(1, "year")),
        "An outcome of the initial save": kinds.OnInitialSave(degree="success", effects=_hurt("1d6 poison")),
        "A drug’s addiction differs": kinds.Addiction(dc=20),
        "A relapse starts higher": kinds.Relapse(),
    },
    "Its saves": {
        "A cap on the stage": kinds.Cap(stage=1),
        "Only a dose can raise it": kinds.NoWorsening(),
        "They are rolled in secret": kinds.SecretSaves(),
        "Counteracting lets the victim recover": kinds.UntilTreated(),
        "Its counteract rank": kinds.CounteractRank(rank=4),
    },
}
_BLANK = Affliction(name="Sample", stages=(Stage(),))


@cache
def for_a_stage() -> Menu:
    return {
        group: {label: effects_line(Stage(effects=(effect,))) for label, effect in effects.items()}
        for group, effects in (ANYWHERE | ONLY_IN_A_STAGE).items()
    }


@cache
def for_the_whole() -> Menu:
    menu = {
        group: {label: effects_line(replace(_BLANK, effects=(effect,))) for label, effect in effects.items()}
        for group, effects in (ONLY_IN_THE_WHOLE | ANYWHERE).items()
    }
    menu["On exposure"] |= {
        "A second dose does nothing": effects_line(replace(_BLANK, single_dose=True)),
        "It always starts at stage 1": effects_line(replace(_BLANK, starts_at_one=True)),
    }
    return menu
