"""Commands that hand entries to other tables."""

import sys
from pathlib import Path
from typing import get_args

import click

from malady.api import reading
from malady.cli import app, arguments, sources, terminal
from malady.cli.app import campaign, command, reply
from malady.cli.files import write_new
from malady.model.errors import InvalidInputError
from malady.model.names import listed
from malady.model.pack import Pack
from malady.views.outlines import KINDS

_FORMS = {suffix: form for form, suffix in reading.SUFFIXES.items()}
_entry_names = arguments.completing(arguments.harm_names, arguments.zone_names)
_kind = click.option("--kind", type=click.Choice(KINDS, case_sensitive=False), help="Where two kinds share the name.")


@command("Compendium", "export rattler --as markdown", "export -o house.toml")
@click.argument("source", metavar="[FILE|NAME]", nargs=-1, shell_complete=_entry_names)
@click.option("--as", "form", type=click.Choice(get_args(reading.Form)), help="Default: by -o's suffix, or toml.")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write to this new file.")
@_kind
def export(source: tuple[str, ...], form: reading.Form | None, output: Path | None, kind: str | None) -> None:
    """Write entries as text, Markdown, TOML or JSON.

    With nothing named, it writes all of the campaign's own: entries, conditions, house rules and price tables.
    """
    form = form or _form_of(output)
    if kind and not source:
        raise click.UsageError("Name the entry that --kind is for")
    if kind:
        pack = Pack.of([app.library().entry(" ".join(source), kind)])
    else:
        pack = sources.read_source(source, app.library()) if source else campaign().library().shared()
    if not pack:
        raise InvalidInputError("The campaign has no entries or house rules of its own. Name an entry to export.")
    text = reading.write(pack, form)
    if output:
        write_new(output, [text.encode()])
        reply({"file": str(output), "form": form}, lambda: terminal.say(f"Wrote {output}."))
    else:
        printed = terminal.safe(text) if sys.stdout.isatty() else text
        reply({"text": text, "form": form}, lambda: click.echo(printed.encode(), nl=False))


def _form_of(output: Path | None) -> reading.Form:
    if output is None or not output.suffix:
        return "toml"
    if output.suffix.lower() not in _FORMS:
        forms = listed((f"{form} ({suffix})" for suffix, form in _FORMS.items()), "or")
        raise InvalidInputError(f"Malady cannot write a {output.suffix} file. It writes {forms}. Use one of those.")
    return _FORMS[output.suffix.lower()]
