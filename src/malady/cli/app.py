"""What every command shares: the campaign option, `--json`, examples in help, and how a refusal is reported."""

import json
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import click
import msgspec

from malady.campaign.campaign import Campaign
from malady.cli import terminal
from malady.compendium.library import Library
from malady.model.errors import InvalidInputError, MaladyError
from malady.model.notation import to_text
from malady.model.numbers import whole_number

SECTIONS = ("Campaign", "Creatures", "Afflictions", "Remedies", "Time and dice", "Compendium", "Odds and design")
_MODULES = (
    *("campaigns", "creatures", "exposure", "remedies", "turns", "outbreaks"),
    *("compendium", "show", "export", "odds", "outbreak_odds", "curve", "design", "cards", "scripts", "serve"),
)
"""Importing each adds its commands. Those that five people may be waiting for come first."""
_ALIASES = {"init": "initiative", "stabilize": "stabilise"}


@dataclass
class Options:
    named: Path | None = None
    json: bool = False
    replies: list[Any] | None = None
    """Collects JSON replies in place of printing them, for a script that must answer with one object."""
    scripted: bool = False

    @property
    def path(self) -> Path:
        return self.named or Path(os.environ.get("MALADY_CAMPAIGN") or "campaign.malady")


def options() -> Options:
    return click.get_current_context().ensure_object(Options)


def campaign() -> Campaign:
    return Campaign(options().path)


def library() -> Library:
    """The campaign's compendium and rules if there is a campaign, otherwise the built-in ones."""
    return campaign().library() if options().named or os.path.exists(options().path) else Library()  # noqa: PTH110


def show_progress() -> None:
    """Until the command prints something, let a person who is kept waiting see how far it has got."""
    terminal.until_printing.close()
    if not options().json and sys.stderr and sys.stderr.isatty():
        from malady.cli.progress_bar import progress_bar

        terminal.until_printing.enter_context(progress_bar())


def reply(data: object, for_people: Callable[[], None]) -> None:
    """Answer with one JSON object, or in words."""
    if options().json:
        _send(options(), data)
    else:
        for_people()


def _send(given: Options, data: object) -> None:
    plain = msgspec.to_builtins(data, enc_hook=to_text)
    if given.replies is None:
        terminal.echo(json.dumps(plain))
    else:
        given.replies.append(plain)


def _name_campaign(context: click.Context, _: click.Parameter, path: Path | None) -> None:
    if path:
        context.ensure_object(Options).named = path


def _want_json(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    context.ensure_object(Options).json |= wanted


def _shared_options() -> list[click.Parameter]:
    return [
        click.Option(
            ["-c", "--campaign"],
            type=click.Path(path_type=Path, readable=False),
            metavar="FILE",
            callback=_name_campaign,
            is_eager=True,
            expose_value=False,
            help="The campaign. Default: $MALADY_CAMPAIGN, or campaign.malady here.",
        ),
        click.Option(["--json"], is_flag=True, callback=_want_json, expose_value=False, help="Print one JSON object."),
    ]


class _WholeNumber(click.ParamType[int]):
    name = "integer"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            return value if isinstance(value, int) else whole_number(value, "It")
        except InvalidInputError as error:
            self.fail(str(error), param, ctx)


WHOLE_NUMBER = _WholeNumber()


class Command(click.Command):
    def __init__(self, *args: Any, section: str, examples: Sequence[str], instant: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.section = section
        self.examples = examples
        self.instant = instant
        self.params += _shared_options()
        for parameter in self.params:
            if parameter.type is click.INT:
                parameter.type = WHOLE_NUMBER

    def invoke(self, ctx: click.Context) -> Any:
        with terminal.until_printing:
            if not self.instant:
                show_progress()
            return super().invoke(ctx)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Examples"):
            for example in self.examples:
                formatter.write(f"  malady {example}\n")


class App(click.Group):
    def load(self, wanted: str | None = None) -> None:
        """Import the modules of commands, as far as the one that holds the `wanted` command."""
        for module in _MODULES:
            if wanted not in self.commands:
                import_module(f"malady.cli.commands.{module}")

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        self.load(name := _ALIASES.get(cmd_name, cmd_name))
        return super().get_command(ctx, name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        self.load()
        return super().list_commands(ctx)

    def in_section(self, section: str) -> list[Command]:
        self.load()
        found = [each for each in self.commands.values() if isinstance(each, Command) and each.section == section]
        return sorted(found, key=lambda each: _MODULES.index(each.callback.__module__.rpartition(".")[2]))

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for section in SECTIONS:
            with formatter.section(section):
                formatter.write_dl(
                    [(f"{each.name:<10}", each.get_short_help_str(66)) for each in self.in_section(section)]
                )


@click.group(cls=App, params=_shared_options(), context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="malady")
def app() -> None:
    """Poisons, diseases, curses and radiation for tabletop games.

    \b
    Examples:
      malady demo          watch a short scene
      malady serve         run the game from a browser
      malady expose -h     help on one command

    A name can be shortened to a prefix or a word. Where several creatures fit, so do party, foes, all, spiders and
    Mira,Tam. Anything can be undone.
    """


def command(
    section: str, *examples: str, name: str | None = None, signed: bool = False, instant: bool = False
) -> Callable[[Callable[..., None]], click.Command]:
    """Add a command. With `signed`, an argument such as -2 is a number and not an option.

    An `instant` one does not even load the progress bar.
    """
    settings = {"ignore_unknown_options": signed}
    return app.command(
        name, cls=Command, section=section, examples=examples, instant=instant, context_settings=settings
    )


def invoke(arguments: Sequence[str], given: Options | None = None) -> int:
    """Run one command line and return its exit status."""
    given = given or Options()
    # A mistake in the arguments is reported before click has seen --json.
    given.json |= "--json" in arguments[: arguments.index("--") if "--" in arguments else None]
    try:
        if any(0xD800 <= ord(letter) <= 0xDFFF for argument in arguments for letter in argument):
            raise InvalidInputError("The command holds bytes that are not UTF-8 text. Type it again.")
        return int(app.main(list(arguments), "malady", standalone_mode=False, obj=given) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        terminal.echo(error.format_message())
        return 0
    except click.UsageError as error:
        path = error.ctx.command_path if error.ctx else "malady"
        return refuse(given, f'{error.format_message().rstrip(".")}. See "{path} --help".'.replace("?. ", "? "), 2)
    except click.ClickException as error:
        return refuse(given, error.format_message())
    except MaladyError as error:
        return refuse(given, _advised(error))
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        return refuse(given, f"A file could not be used: {error.strerror}{where}. Check the disk, and try again.")
    except (click.Abort, KeyboardInterrupt):
        return refuse(given, "Interrupted. A command that had not finished changed nothing.", 130)


def _advised(error: MaladyError) -> str:
    """A refusal's message, with what to type next."""
    return f"{str(error).removesuffix('.')} (on the command line, {error.to_type})." if error.to_type else str(error)


def refuse(given: Options, message: str, status: int = 1) -> int:
    if given.json:
        _send(given, {"error": message})
    else:
        terminal.complain(message)
    return status
