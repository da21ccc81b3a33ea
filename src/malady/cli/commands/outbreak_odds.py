"""An outbreak's forecast."""

from collections.abc import Sequence
from typing import Any

import click

from malady.campaign.odds import outbreak
from malady.chances.outbreak.reports import OutbreakOdds
from malady.cli import arguments, terminal
from malady.cli.app import campaign, command, reply
from malady.cli.commands.odds import SECTION
from malady.cli.commands.outbreaks import contagion
from malady.cli.display.odds_charts import say_table
from malady.cli.odds_options import a_set, answer, house_rules, only_harm, read, victim_of
from malady.model.numbers import stages_in
from malady.rules.afflictions.remedies import GRADES
from malady.views.odds import outbreak_tables

_OF_THE_VICTIM = ("fort", "reflex", "will", "level", "preset", "changes")
_OF_THE_PLANS = ("within", "quarantine_from", "grade")


@command(SECTION, "outbreak-odds", "outbreak-odds ashlung --contacts 2 --every 1d --people 5000 --fort 4")
@a_set
@contagion
@click.option("--people", type=int, help="How many live there. Default: 100.")
@click.option("--cases", type=int, help="How many have just caught it. Default: 1.")
@click.option("--fort", type=int, help="Their Fortitude.")
@click.option("--reflex", type=int, help="Their Reflex.")
@click.option("--will", type=int, help="Their Will.")
@click.option("--level", type=int, help="Their level. With no save, they have a typical one for it.")
@arguments.dc("Another DC.")
@click.option("--within", metavar="TIME", help="How far to look. Default: 365 periods.")
@click.option("--quarantine-from", type=int, metavar="STAGE", help="The standing order to weigh. Default: stage 2.")
@click.option("--grade", type=click.Choice(list(GRADES), case_sensitive=False), help="The antiplague to weigh.")
@house_rules
def outbreak_odds(named: Sequence[str], **options: Any) -> None:
    """Forecast an outbreak, and weigh quarantine and antiplague.

    With --contacts and --every, it is a new one among people who are all alike. Without, it is the campaign's own.
    """
    for key in ("within", "every"):
        options[key], named = arguments.with_unit(options[key], named)
    given = {key: value for key, value in options.items() if value not in (None, ())}
    if given.keys() <= {*_OF_THE_PLANS}:
        odds = outbreak.outbreak_forecast(campaign(), arguments.joined(named), **given)
        reply(odds, lambda: _show(odds))
        return
    if not (named and {"contacts", "every"} <= given.keys()):
        raise click.UsageError("For a new outbreak, name the affliction and give --contacts and --every")
    pack = read(named)
    harm, victim = only_harm(pack), victim_of(pack, **{key: options[key] for key in _OF_THE_VICTIM})
    terms = {key: value for key, value in given.items() if key not in _OF_THE_VICTIM}
    terms["stages"] = stages_in(options["stages"])
    odds = outbreak.outbreak_odds(harm, **terms, **victim)
    answer(odds, lambda: _show(odds), victim, harm)


def _show(odds: OutbreakOdds) -> None:
    table = outbreak_tables.forecast(odds)
    terminal.say(table.title, "name")
    say_table(table)
    if verdict := outbreak_tables.verdict(odds):
        terminal.say(verdict, "heading")
