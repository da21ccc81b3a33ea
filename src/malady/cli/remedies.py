"""Commands that help."""

import click

from malady.cli import arguments
from malady.cli.app import campaign, command
from malady.cli.outcomes import report
from malady.rules.remedies import GRADES, Grade

_grade = click.argument("grade", type=click.Choice(list(GRADES), case_sensitive=False), default="lesser")


@command("Remedies", "antidote Mira", "antidote party greater")
@arguments.creature
@_grade
def antidote(creature: str, grade: Grade) -> None:
    """+2, +3 or +4 to saves against poison, for 6 hours."""
    report(campaign().antidote(creature, grade))


@command("Remedies", "antiplague Mira moderate")
@arguments.creature
@_grade
def antiplague(creature: str, grade: Grade) -> None:
    """+2, +3 or +4 to saves against disease, for 24 hours."""
    report(campaign().antiplague(creature, grade))


@command("Remedies", "treat Mira success", "treat Mira critical-success rattler")
@arguments.creature
@click.argument("degree")
@arguments.suffered
def treat(creature: str, degree: str, affliction: tuple[str, ...]) -> None:
    """Change a case's next save by the healer's degree of success.

    critical-success (cs) gives +4, success (s) +2, failure (f) nothing and critical-failure (cf) -2.
    """
    report(campaign().treat(creature, degree, arguments.joined(affliction)))


@command("Remedies", "cleanse Mira", "cleanse Mira rattler")
@arguments.creature
@arguments.suffered
def cleanse(creature: str, affliction: tuple[str, ...]) -> None:
    """Lower a case by one stage: once a case, never below 1."""
    report(campaign().cleanse(creature, arguments.joined(affliction)))


@command("Remedies", "retch Mira")
@arguments.creature
@click.option("--dc", type=int, help="The DC, if not that of what sickened it.")
def retch(creature: str, dc: int | None) -> None:
    """Make a Fortitude save to reduce Sickened."""
    report(campaign().retch(creature, dc=dc))


@command("Remedies", "cure Mira rattler", "cure party")
@arguments.creature
@arguments.suffered
def cure(creature: str, affliction: tuple[str, ...]) -> None:
    """End a case, or every dose of a toxin. What lingers stays."""
    report(campaign().cure(creature, arguments.joined(affliction)))


@command("Remedies", "boost Mira 2 --against poison --for 6 hours", "boost Tam -2 --once", signed=True)
@arguments.creature
@click.argument("amount", type=int)
@click.argument("more", metavar="", nargs=-1)
@click.option("--against", metavar="TRAIT", help="Only saves against this trait or affliction, or only this save.")
@click.option("--for", "lasts", metavar="TIME", help="How long it lasts.")
@click.option("--once", is_flag=True, help="Only the next save.")
@click.option("--label", default="boost", help="What to call it in the log.")
def boost(
    creature: str, amount: int, more: tuple[str, ...], against: str | None, lasts: str | None, once: bool, label: str
) -> None:
    """Give any other bonus or penalty to saves."""
    if once == (lasts is not None) or (once and more):
        raise click.UsageError("Say how long it lasts with either --for TIME or --once")
    # `more` is the rest of an unquoted time.
    time = None if lasts is None else " ".join([lasts, *more])
    report(campaign().boost(creature, amount, against=against, lasts=time, label=label))
