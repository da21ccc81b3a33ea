"""A note beside a campaign that says where it is being served, so that `malady link` can name the same place."""

import socket
from contextlib import suppress
from pathlib import Path

import msgspec

from malady.web.site import LOOPBACK, Site


def _beside(campaign: Path) -> Path:
    real = campaign.resolve()
    return real.parent / f".{real.name}.table"


def post(campaign: Path, site: Site | None) -> None:
    """With no site, take the note down. It is a convenience, which a folder that takes no new files does without."""
    with suppress(OSError):
        if site:
            _beside(campaign).write_bytes(msgspec.json.encode(site))
        else:
            _beside(campaign).unlink()


def site_of(campaign: Path) -> Site | None:
    """Where the campaign is being served now. A table that crashed leaves its note behind, so the port is tried."""
    try:
        site = msgspec.json.decode(_beside(campaign).read_bytes(), type=Site)
        socket.create_connection((LOOPBACK, site.port), timeout=1).close()
    except (OSError, OverflowError, msgspec.DecodeError):
        return None
    return site
