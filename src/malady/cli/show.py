"""The command that prints an entry, or what Malady reads in a file."""

from malady.api import reading
from malady.cli import app, arguments, entries, sources
from malady.cli.app import command, reply


@command("Compendium", "show gravemeat", "show venoms.md", "show - < paste.txt")
@arguments.source
def show(source: tuple[str, ...]) -> None:
    """Print an entry, or what Malady reads in a file or folder.

    It needs no campaign, and saves nothing. "-" reads standard input.
    """
    pack, failures = sources.read_sources(source, app.library())

    def for_people() -> None:
        entries.show_pack(pack)
        entries.show_failures(failures)

    reply(reading.shown(pack) | ({"failures": failures} if failures else {}), for_people)
