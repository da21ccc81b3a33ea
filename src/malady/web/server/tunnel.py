"""A quick tunnel, by Cloudflare's `cloudflared`. What it is doing is read from its log."""

import asyncio
import os
import re
from collections.abc import Callable
from contextlib import suppress

from malady.model import limits
from malady.model.control_codes import without_codes
from malady.model.errors import MaladyError
from malady.web.site import LOOPBACK, cloudflared

# Only the address in the box counts, since an error can name api.trycloudflare.com.
_ADDRESS = re.compile(r"\|\s+(https://[a-z0-9-]+\.trycloudflare\.com)\s+\|")
_CONNECTED, _DROPPED = "Registered tunnel connection", "Retrying connection"
_LEVEL = re.compile(r"\S+ (DBG|INF|WRN|ERR|FTL) ")
_STOPPING_SECONDS = 1
_QUOTED = 200


class TunnelError(MaladyError):
    """It could not start, or has ended."""


async def run(port: int, on_change: Callable[[str, bool], None]) -> None:
    """Keep a tunnel to the port until this is cancelled. `on_change` is told its address, and whether it is up."""
    try:
        process = await asyncio.create_subprocess_exec(
            cloudflared() or "",
            # The GM's own settings could open other things to the internet, so none are read.
            *("tunnel", "--config", os.devnull, "--no-autoupdate", "--url", f"http://{LOOPBACK}:{port}"),
            env={name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")},
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
    except OSError as error:
        raise TunnelError("cloudflared could not be started. Install it, or give an address of your own.") from error
    try:
        assert process.stdout
        await _follow(process.stdout, on_change)
    finally:
        await _stop(process)


async def _follow(log: asyncio.StreamReader, on_change: Callable[[str, bool], None]) -> None:
    address, complaint = None, ""
    try:
        async with asyncio.timeout(limits.TUNNEL_SECONDS) as starting:
            async for raw in log:
                line = without_codes(raw.decode(errors="replace")).strip()
                level = _LEVEL.match(line)
                if found := _ADDRESS.search(line):
                    address, complaint = found[1], ""
                elif address and _CONNECTED in line:
                    starting.reschedule(None)
                    complaint = ""
                    on_change(address, True)
                elif address and _DROPPED in line and starting.when() is None:
                    on_change(address, False)
                elif line and (not level or level[1] in ("ERR", "FTL")) and os.devnull not in line.split():
                    complaint = f" It said: “{line[level.end() if level else 0 :][:_QUOTED]}”"
    except TimeoutError:
        what = f"cloudflared did not connect within {limits.TUNNEL_SECONDS} seconds. Check your internet connection."
    except ValueError:  # A line of no sensible length.
        what = "cloudflared printed something that Malady cannot read. Run it yourself, and give its address."
    else:
        ending = "has stopped, so the players are cut off" if starting.when() is None else "could not connect"
        what = f"cloudflared {ending}."
    raise TunnelError(what + complaint)


async def _stop(process: asyncio.subprocess.Process) -> None:
    """Asked to stop, it waits half a minute for requests to finish, so it is given only a moment."""
    for signal in (process.terminate, process.kill):
        with suppress(ProcessLookupError, TimeoutError):
            signal()
            await asyncio.wait_for(process.wait(), _STOPPING_SECONDS)
