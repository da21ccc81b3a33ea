"""Commands for an affliction that spreads through a town."""

from collections.abc import Sequence
from typing import Any

import click

from malady.cli import arguments, terminal
from malady.cli.app import campaign, command, reply
from malady.cli.display.outcomes import report
from malady.model.numbers import stages_in
from malady.views.town import Town

_BAR = 16


contagion = arguments.together(
    click.option(
        "--contacts", type=float, metavar="N", help="How many others each case meets in a period, like 2 or 0.5."
    ),
    click.option("--every", metavar="TIME", help="The length of a period."),
    click.option("--stages", metavar="STAGES", help="The contagious stages, like 2-3. Default: all."),
)


@command("Afflictions", "outbreak ashlung dockers --contacts 2 --every 1d --cases 1", "outbreak ashlung --end")
@click.argument(
    "names",
    metavar="AFFLICTION CREATURE...",
    nargs=-1,
    shell_complete=arguments.completing(arguments.harm_names, arguments.creature_names),
)
@contagion
@click.option("--cases", type=int, default=0, help="How many of them catch it now.")
@arguments.dc("The DC of each exposure.")
@arguments.hidden
@click.option("--end", is_flag=True, help="Stop it spreading.")
def outbreak(names: Sequence[str], end: bool, stages: str | None, **terms: Any) -> None:
    """Have an affliction spread among creatures."""
    terms["every"], names = arguments.with_unit(terms["every"], names)
    if end:
        report(campaign().end_outbreak(arguments.joined(names)))
    elif len(names) < 2 or None in (terms["contacts"], terms["every"]):
        raise click.UsageError("Name an affliction and then the creatures, and give --contacts and --every")
    else:
        affliction, creatures = arguments.split_first(names, arguments.harm_names)
        report(campaign().outbreak(affliction, creatures, stages=stages_in(stages), **terms))


@command(
    "Afflictions", "quarantine Mira", "quarantine sick dockers", "quarantine --from-stage 2", "quarantine Mira --lift"
)
@click.argument("creatures", nargs=-1, shell_complete=arguments.completing(arguments.creature_names))
@click.option("--lift", is_flag=True, help="Let them out. With nobody named, end the standing order.")
@click.option("--from-stage", "stage", type=int, help="A standing order for everyone who reaches this stage.")
@click.option("--of", "affliction", metavar="AFFLICTION", help="Which outbreak the order is for, if there are several.")
def quarantine(creatures: tuple[str, ...], lift: bool, stage: int | None, affliction: str | None) -> None:
    """Keep creatures from meeting anyone in an outbreak."""
    if creatures and stage is None:
        report(campaign().quarantine(arguments.regrouped(creatures), lift=lift))
    elif not creatures and lift == (stage is None):
        report(campaign().quarantine_from(stage, affliction))
    else:
        raise click.UsageError("Name the creatures, or else give one of --from-stage and --lift")


@command("Afflictions", "town", "town ashlung")
@arguments.suffered
def town(affliction: tuple[str, ...]) -> None:
    """Show an outbreak day by day."""
    found = campaign().town(arguments.joined(affliction))
    reply(found, lambda: _show(found))


def _show(found: Town) -> None:
    from malady.views.odds.outbreak_tables import days

    table, most = days(found), max(max(census.sick for census in found.days), 1)
    bars = {found.when(census): "█" * -(-_BAR * census.sick // most) for census in found.days}
    terminal.say(f"{found.affliction}. {found.terms}", "name")
    terminal.say_table(("", *table.headings, "Sick"), [(day, *cells, bars[day]) for day, cells in table.rows.items()])
    terminal.say(found.summary, "heading")
