"""Commands for the web table. Its modules load only when one of these runs."""

import re
import signal
import sys
from contextlib import ExitStack, suppress

import click

from malady.cli import app, arguments, terminal
from malady.cli.app import campaign, command, reply
from malady.model.control_codes import spelt_out

PORT = 8470
_PORTS = click.IntRange(0, 65535)


def _host_name(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    if name is not None and not re.fullmatch(r"[A-Za-z0-9.-]{1,253}", name):
        raise click.BadParameter("give an address such as 192.168.1.20, or a name such as laptop.local")
    return name


_address = click.option(
    "--address", callback=_host_name, help="The address or name in players' links, if Malady picks the wrong one."
)


@command(
    "Campaign",
    "serve",
    "serve --lan",
    "serve --public-url https://malady.example.org",
    "serve -c westmarch.malady --port 9000 --no-open",
)
@click.option("--lan", is_flag=True, help="Let phones on this network reach the table.")
@click.option("--port", type=_PORTS, default=PORT, show_default=True, help="The table's port.")
@_address
@click.option("--public-url", metavar="URL", help="The address of your tunnel or proxy, for players on the internet.")
@click.option("--public-port", type=_PORTS, help="The port on this computer to point it at. Default: 8471.")
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
def serve(
    lan: bool, port: int, address: str | None, public_url: str | None, public_port: int | None, no_open: bool
) -> None:
    """Run the game from a browser, with players on their phones.

    If there is no campaign yet, the page starts one. Its Players panel can let in this network or the internet at any
    time. Port 0 is any free port. Ctrl-C stops the table, and loses nothing.
    """
    from malady.web import site as sites
    from malady.web.server import browser_launch
    from malady.web.server.listeners import listen
    from malady.web.server.served_table import ServedTable
    from malady.web.server.serving import Server

    if address and not lan:
        raise click.UsageError("--address is for other devices, so give --lan as well")
    if public_port is not None and public_url is None:
        raise click.UsageError("--public-port is for a tunnel or proxy, so give its address with --public-url")
    if app.options().scripted:
        raise click.UsageError("The table runs until it is stopped, so a script cannot start it")
    url = None if public_url is None else sites.public_url(public_url)
    with ExitStack() as stack:
        own, public = stack.enter_context(listen(port, lan=lan, option="--port")), None
        if url:
            wanted = sites.PUBLIC_PORT if public_port is None else public_port
            public = stack.enter_context(listen(wanted, option="--public-port"))
        site = sites.Site(own.getsockname()[1], lan, address, public.getsockname()[1] if public else None, url)
        table = ServedTable(campaign(), site)
        gm_link, shared = table.gm_link, site.addresses()[0]

        def for_people() -> None:
            terminal.say(f"The table for {table.campaign.path} is open. This link is for the GM alone:")
            terminal.echo(f"\n  {gm_link}\n")
            if lan and shared == sites.LOOPBACK:
                terminal.say("This computer seems to be on no network, so phones cannot reach it yet.", "note")
            elif lan:
                terminal.say(f"Phones on this network can reach {shared}. Their links are under Players.", "quiet")
            elif not url:
                terminal.say("Only this computer can reach it. To let players in, press Players.", "quiet")
            if url:
                terminal.say(f"Players' links lead to {url}. Point it at http://{sites.LOOPBACK}:{site.public_port}.")
            terminal.say("Ctrl-C stops it.", "quiet")

        # Whoever reads the link may stop the table at once.
        stack.enter_context(suppress(KeyboardInterrupt))
        # Being told to stop tidies up as Ctrl-C does.
        stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler))
        server = stack.enter_context(Server(table, own, public))
        if sys.stdout.isatty() and not (no_open or app.options().json):
            # A folder that takes no new files does without.
            with suppress(OSError):
                stack.enter_context(browser_launch.in_a_browser(gm_link, table.campaign.path.parent))
        where = {"port": site.port, "address": shared, "lan": lan, "public_url": url, "public_port": site.public_port}
        reply({"link": gm_link, **where}, for_people)
        server.run()


@command("Campaign", "link", "link Mira --lan", "link Mira --revoke")
@click.argument("creature", required=False, shell_complete=arguments.completing(arguments.creature_names))
@click.option("--revoke", is_flag=True, help="End the link for good, and print its replacement.")
@click.option("--lan", is_flag=True, help="The link for this network.")
@click.option("--port", type=_PORTS, help=f"The table's port. Default: the one it is running on, or {PORT}.")
@_address
def link(creature: str | None, revoke: bool, lan: bool, port: int | None, address: str | None) -> None:
    """Print or revoke a player's link to the web table, or the GM's.

    While the table is running, the link leads to it, whatever its port and address. A player's link is then the
    public one, if there is one.
    """
    from malady.web.server import address_file
    from malady.web.site import Site

    if revoke:
        campaign().revoke(creature)
    secret, running = campaign().secret(creature), address_file.site_of(campaign().path) or Site(PORT)
    # The GM is most likely at this computer, so that link stays local unless asked otherwise.
    usual = running if lan or creature is not None else Site(running.port)
    public_url = None if lan or port or address else usual.public_url
    site = Site(port or usual.port, lan or usual.lan, address or usual.address, public_url=public_url)
    url = (site.gm_link if creature is None else site.player_link)(secret, site.addresses()[0])

    def for_people() -> None:
        if revoke:
            terminal.say("The old link no longer works. This is the new one:")
        terminal.echo(spelt_out(url))

    reply({"link": url, "revoked": revoke}, for_people)
