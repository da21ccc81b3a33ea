"""Commands that help."""

from typing import Any, get_args

import click

from malady.cli import arguments
from malady.cli.app import campaign, command
from malady.cli.display.outcomes import report
from malady.model.numbers import is_whole_number, whole_number
from malady.model.saves import BonusType
from malady.rules.afflictions.remedies import GRADES, Grade

_grade = click.argument("grade", type=click.Choice(list(GRADES), case_sensitive=False), required=False)


_healer = arguments.by("HEALER", "Whose Medicine is rolled.")
_healers_roll = arguments.together(
    click.option("--total", type=int, help="The healer's total."),
    click.option("--die", type=int, help="What their d20 showed."),
    click.option("--modifier", type=int, help="Their modifier. With no --die, Malady rolls."),
)


@command("Remedies", "antidote Mira", "antidote party greater", "antidote Mira major rattler")
@arguments.creature
@_grade
@arguments.suffered
@arguments.giver
def antidote(creature: str, grade: Grade | None, affliction: tuple[str, ...], by: str | None) -> None:
    """+2, +3 or +4 to Fortitude against poison, for 6 hours.

    The major grade also allows a save to end one poison: the one named, or else the worst.
    """
    report(campaign().antidote(creature, grade, arguments.joined(affliction), by=by))


@command("Remedies", "antiplague Mira moderate")
@arguments.creature
@_grade
@arguments.suffered
@arguments.giver
def antiplague(creature: str, grade: Grade | None, affliction: tuple[str, ...], by: str | None) -> None:
    """+2, +3 or +4 to Fortitude against disease, for 24 hours.

    The major grade also allows a save to end one disease: the one named, or else the worst.
    """
    report(campaign().antiplague(creature, grade, arguments.joined(affliction), by=by))


@command("Remedies", "treat Mira --total 22", "treat Mira success", "treat Mira rattler --die 14 --modifier 9")
@arguments.creature
@click.argument(
    "words", metavar="[DEGREE] [AFFLICTION]", nargs=-1, shell_complete=arguments.completing(arguments.case_names)
)
@_healer
@_healers_roll
def treat(creature: str, words: tuple[str, ...], **roll: Any) -> None:
    """Treat a poison or disease, which changes the next save.

    critical-success (cs) gives +4, success (s) +2, failure (f) nothing and critical-failure (cf) -2.
    """
    degree, words = (None, words) if not words or set(roll.values()) != {None} else (words[0], words[1:])
    report(campaign().treat(creature, degree, arguments.joined(words), **roll))


@command("Remedies", "diagnose Mira --by Tam", "diagnose sick dockers --by Tam")
@arguments.creatures
@_healer
@_healers_roll
def diagnose(creatures: list[str], by: str | None, **roll: Any) -> None:
    """Make a healer's secret Medicine check against what is hidden.

    A success tells the patient's player its name, and a critical success reveals it. Each healer can try once a day.
    """
    if by is None:
        raise click.UsageError("Name the healer with --by")
    report(campaign().diagnose(creatures, by, **roll))


@command(
    "Remedies", "give Tam 12 antiplague", "give Tam 2 lockjaw --dc 23", "give Mira 1 antiplague --from Tam", signed=True
)
@click.argument(
    "words",
    metavar="CREATURE N ITEM",
    nargs=-1,
    required=True,
    shell_complete=arguments.completing(arguments.creature_names, arguments.harm_names),
)
@arguments.dc("Their maker's DC.")
@click.option("--from", "giver", metavar="GIVER", help="Who hands them over.")
def give(words: tuple[str, ...], dc: str | None, giver: str | None) -> None:
    """Give doses of a poison, drug, potion or elixir to carry.

    From then on, using one spends it, and having none is refused. A count below 0 takes some away.
    """
    # In "Goblin 2 3 antidote", the count is the last of the numbers.
    numbers = [place for place in range(1, len(words) - 1) if is_whole_number(words[place])]
    if (place := next((place for place in numbers if place + 1 not in numbers), None)) is None:
        raise click.UsageError("Name a creature, then a number of doses, and then the item")
    whom, count = arguments.regrouped(words[:place]), whole_number(words[place], "A count")
    report(campaign().give(whom, count, " ".join(words[place + 1 :]), dc=dc, giver=giver))


@command("Remedies", "counteract Mira rattler --rank 3 --total 22")
@arguments.creature
@arguments.suffered
@click.option("--rank", type=int, required=True, help="The rank of the spell or effect.")
@click.option("--degree", help="The degree of success, in place of a roll.")
@_healers_roll
def counteract(creature: str, affliction: tuple[str, ...], rank: int, degree: str | None, **roll: Any) -> None:
    """Counteract an affliction, as Cleanse Affliction does."""
    report(campaign().counteract(creature, arguments.joined(affliction), rank=rank, degree=degree, **roll))


@command("Remedies", "stabilise Mira", "stabilise Mira --heroic")
@arguments.creatures
@click.option("--heroic", is_flag=True, help="A heroic recovery, which does not add to Wounded.")
def stabilise(creatures: list[str], heroic: bool) -> None:
    """End Dying, leaving a hero unconscious at 0 HP."""
    report(campaign().stabilise(creatures, heroic=heroic))


@command("Remedies", "cleanse Mira", "cleanse Mira rattler")
@arguments.creature
@arguments.suffered
def cleanse(creature: str, affliction: tuple[str, ...]) -> None:
    """Lower an affliction one stage. Works once, and not below 1."""
    report(campaign().cleanse(creature, arguments.joined(affliction)))


@command("Remedies", "retch Mira")
@arguments.creature
@arguments.dc("The DC. Default: the DC of whatever sickened it.")
def retch(creature: str, dc: str | None) -> None:
    """Make a Fortitude save to reduce Sickened."""
    report(campaign().retch(creature, dc=dc))


@command("Remedies", "cure Mira rattler", "cure party")
@arguments.creature
@arguments.suffered
def cure(creature: str, affliction: tuple[str, ...]) -> None:
    """End an affliction or a toxin. Lingering conditions stay."""
    report(campaign().cure(creature, arguments.joined(affliction)))


@command(
    "Remedies",
    "boost Mira 2 --against poison --for 6 hours",
    "boost Tam -2 --once",
    "boost Mira advantage --once",
    "boost Bram 3D --for 1 hour",
    signed=True,
)
@arguments.creature
@click.argument("amount")
@click.argument("more", metavar="", nargs=-1)
@click.option("--against", metavar="TRAIT", help="Only saves against this trait or affliction, or only this save.")
@click.option("--for", "lasts", metavar="TIME", help="How long it lasts.")
@click.option("--once", is_flag=True, help="Only the next roll.")
@click.option("--label", default="boost", help="What to call it in the log.")
@click.option("--always", is_flag=True, help="Until it is taken off with unboost.")
@click.option(
    "--type", type=click.Choice(get_args(BonusType), case_sensitive=False), help="Bonuses of one type do not stack."
)
def boost(creature: str, amount: str, more: tuple[str, ...], lasts: str | None, once: bool, **terms: Any) -> None:
    """Give a bonus, a penalty, Advantage or dice.

    AMOUNT is a number to add to saves, advantage or disadvantage (or 2 disadvantage), or dice for Endurance like 3D.
    """
    # `more` is the rest of an unquoted amount, and then of an unquoted time.
    end = next((place for place, word in enumerate(more, 1) if "advantage" in word.lower()), 0)
    amount, more = " ".join([amount, *more[:end]]), more[end:]
    if sum((once, terms["always"], lasts is not None)) != 1 or (more and lasts is None):
        raise click.UsageError("Say how long it lasts with one of --for TIME, --once and --always")
    time = None if lasts is None else " ".join([lasts, *more])
    report(campaign().boost(creature, amount, lasts=time, **terms))


@command("Remedies", "unboost Mira", "unboost Mira antidote", signed=True)
@arguments.creature
@click.argument("which", metavar="[LABEL|TYPE|AMOUNT]", nargs=-1)
def unboost(creature: str, which: tuple[str, ...]) -> None:
    """Take a bonus or penalty off."""
    report(campaign().unboost(creature, arguments.joined(which)))
