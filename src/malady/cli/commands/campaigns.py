"""Commands on the campaign as a whole."""

import os
import sys
from pathlib import Path

import click
from click.shell_completion import get_completion_class

from malady.campaign.campaign import Campaign
from malady.campaign.output_files import write_new
from malady.cli import app, arguments, terminal
from malady.cli.app import campaign, command, reply
from malady.cli.display.outcomes import line_rows, report
from malady.cli.display.overview import adding_example, show_status
from malady.cli.named_files import read_file
from malady.data import games
from malady.model.control_codes import spelt_out
from malady.model.house_rules import RULE_HELP, spelt
from malady.views.log.narration import narrate
from malady.views.log.recap import Recap

presets = click.Choice(list(games.every()), case_sensitive=False)
_LATER = "Decide later: both rulebooks, unless you import Pathfinder material before you play."


@command("Campaign", "new", "new --rules pf2e --seed 7 -c westmarch.malady")
@click.option("--rules", type=presets, help="The game: either rulebook, both (default), or Pathfinder.")
@click.option("--seed", type=int, help="Make every automatic roll repeatable.")
def new(rules: str | None, seed: int | None) -> None:
    """Start a campaign in a new file.

    Without --rules, it asks on a terminal which game you play. If no game is chosen, importing Pathfinder material
    before play begins chooses Pathfinder's rules.
    """
    rules = rules or _ask_for_game()
    path = Campaign.create(app.options().path, rules=rules, seed=seed).path
    game = games.named(rules := rules or "default")
    text = f'Started {path}, for {game.title}. Next, "{adding_example(rules)}", or "malady serve".'
    reply({"campaign": str(path), "rules": rules}, lambda: terminal.say(text))


def _ask_for_game() -> str | None:
    given = app.options()
    is_watched = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    if given.json or given.scripted or not is_watched or os.path.exists(given.path):  # noqa: PTH110 - never raises
        return None
    terminal.say("Which game are you playing?", "heading")
    choices = {game.name: f"{game.title}: {game.about}" for game in games.every().values()}
    for number, words in enumerate([*choices.values(), _LATER], 1):
        terminal.say(f"  {number}  {words}")
    names = [*choices, None]
    return names[click.prompt("Choose", type=click.IntRange(1, len(names)), default=len(names)) - 1]


@command("Campaign", "status", "status Mira", "status villagers --each", instant=True)
@click.argument("creatures", nargs=-1, shell_complete=arguments.completing(arguments.creature_names))
@click.option("--each", is_flag=True, help="Show every member of a crowd, in place of a head count.")
def status(creatures: tuple[str, ...], each: bool) -> None:
    """Who has what, what it does, and who saves next.

    More than 12 of a kind are shown as a head count by stage. One creature that is named is shown with its sheet.
    """
    present = campaign().status(arguments.regrouped(creatures) or None)
    reply(present, lambda: show_status(present, each=each, named=bool(creatures)))


@command("Campaign", "log", "log Mira -n 200", "log --all", "log Mira --player", "log --chat")
@click.argument("creature", required=False, shell_complete=arguments.completing(arguments.creature_names))
@click.option("-n", "--last", type=click.IntRange(1), default=50, show_default=True, help="How many events.")
@click.option("--all", "everything", is_flag=True, help="Every event since the campaign began.")
@click.option("--player", is_flag=True, help="Only what its player may know, or with no creature, the whole party.")
@click.option("--chat", is_flag=True, help="The latest of that, as one message to paste into Discord.")
def log(creature: str | None, last: int, everything: bool, player: bool, chat: bool) -> None:
    """Every result with its dice, its modifier and what followed.

    It has hidden results too, unless you give --player or --chat. With --all, a chat message has as much as will fit.
    """
    if player or chat:
        if click.get_current_context().get_parameter_source("last") is not click.core.ParameterSource.DEFAULT:
            raise click.UsageError("Players are shown what their own pages hold, so leave out -n")
        _recap(campaign().recap(creature, earlier=everything or not chat), chat=chat)
        return
    events = campaign().log(None if everything else last, who=creature)
    lines = narrate(events)

    def for_people() -> None:
        if len(events) == last and not everything:
            terminal.say(f"The last {last:,} events. For more, use -n or --all.", "quiet")
        terminal.say_rows(list(line_rows(lines, timed=True)) or [("Nothing has happened yet.", "", "plain")])

    reply({"events": events, "lines": lines}, for_people)


def _recap(recap: Recap, *, chat: bool) -> None:
    def for_people() -> None:
        if chat:
            terminal.echo(spelt_out(recap.for_chat()))
            return
        rows: list[terminal.Row] = [*line_rows(recap.lines, timed=True)]
        if recap.owed:
            rows += [("To roll:", "", "heading"), *((who, check, "plain") for who, check in recap.owed.items())]
        terminal.say_rows(rows or [("Nothing has happened yet.", "", "plain")])

    reply({"lines": recap.lines, "owed": recap.owed, "chat": recap.for_chat()}, for_people)


@command("Campaign", "undo", "undo 3")
@click.argument("count", type=int, default=1)
def undo(count: int) -> None:
    """Take back the last command, as many times as you like."""
    outcome = campaign().undo(count)
    report(outcome, f"Undone: {outcome.label}.")


@command("Campaign", "redo", "redo 3")
@click.argument("count", type=int, default=1)
def redo(count: int) -> None:
    """Put back what was just undone, with the same dice."""
    outcome = campaign().redo(count)
    report(outcome, f"Redone: {outcome.label}.")


@command("Campaign", "rules", "rules --set flat_dc=10 --set disadvantage=penalty", "rules --preset pf2e")
@click.option("--set", "pairs", multiple=True, metavar="KEY=VALUE", help="Change a house rule.")
@click.option("--preset", type=presets, help="Switch game, keeping the house rules that you have set.")
def rules(pairs: tuple[str, ...], preset: str | None) -> None:
    """Show or change the house rules."""
    changes = arguments.settings(pairs) | ({"preset": preset} if preset else {})
    outcome = campaign().set_rules(changes) if changes else None
    present = campaign().rules()
    if outcome:
        report(outcome, rules=present, preset=present.preset)
        return
    shown = [*campaign().library().offer.house_rules, *["forgotten"] * bool(present.forgotten)]
    rows = [(key, spelt(getattr(present, key)).replace(",", ", "), RULE_HELP[key]) for key in shown]

    def for_people() -> None:
        terminal.say(f"Game: {games.named(present.preset).title} ({present.preset})", "heading")
        for key, value, meaning in rows:
            terminal.say_rows([(f"{key} = {value}", "", "name"), (f"    {meaning}", "", "quiet")])

    reply({"rules": present, "preset": present.preset}, for_people)


@command("Campaign", "backup westmarch.json")
@click.argument("file", type=click.Path(path_type=Path))
def backup(file: Path) -> None:
    """Export the whole campaign, with its history, as JSON."""
    write_new(file, campaign().backup())
    reply({"backup": str(file)}, lambda: terminal.say(f'Wrote {file}. "malady restore" makes a campaign from it.'))


@command("Campaign", "restore westmarch.json -c restored.malady")
@click.argument("file", type=click.Path(path_type=Path))
def restore(file: Path) -> None:
    """Make a new campaign from a backup."""
    path = Campaign.restore(read_file(file), app.options().path).path
    reply({"campaign": str(path)}, lambda: terminal.say(f"Restored {path}. The web table will give out new links."))


@command("Campaign", "completion bash >> ~/.bashrc", "completion fish > ~/.config/fish/completions/malady.fish")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print a script that completes commands and names on Tab."""
    completer = get_completion_class(shell)
    script = completer(app.app, {}, "malady", "_MALADY_COMPLETE").source() if completer else ""
    reply({"script": script}, lambda: terminal.echo(script))
