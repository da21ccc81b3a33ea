"""Where the table can be reached, and the links that lead to it."""

import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from malady.model.errors import InvalidInputError

LOOPBACK = "127.0.0.1"
PUBLIC_PORT = 8471
Reach = Literal["computer", "network", "internet"]

_LOCAL = (LOOPBACK, "localhost")
_USUAL_PORTS = {"https": 443, "http": 80}


@dataclass(frozen=True)
class Site:
    port: int
    lan: bool = False
    address: str | None = None
    """What links on this network should name, if not this computer's own address."""
    public_port: int | None = None
    """The port on loopback that serves only players, for a tunnel or a proxy to point at."""
    public_url: str | None = None
    """Where that leads from. A tunnel that is starting has not said yet."""
    is_tunnel: bool = False
    """Malady runs the tunnel itself."""

    @property
    def reach(self) -> Reach:
        return "internet" if self.public_port else "network" if self.lan else "computer"

    def addresses(self) -> list[str]:
        """What players could use, likeliest first. A laptop changes networks, so this is never remembered."""
        if self.address:
            return [self.address]
        return (lan_addresses() if self.lan else []) or [LOOPBACK]

    # A browser never sends what follows the #, so a secret is in no request line, log or Referer.

    def gm_link(self, secret: str, address: str = LOOPBACK) -> str:
        return f"http://{address}:{self.port}/#{secret}"

    def player_link(self, secret: str, address: str) -> str:
        return f"{self.public_url or f'http://{address}:{self.port}'}/play#{secret}"

    def answers_to(self, host: str) -> bool:
        """DNS rebinding needs a name of the attacker's, so on a LAN any bare address is safe, and no other name."""
        if host in _LOCAL:
            return True
        with suppress(ValueError):
            IPv4Address(host)
            return self.lan
        return self.lan and host == (self.address or "localhost").lower()

    def answers_in_public_to(self, host: str) -> bool:
        """Some proxies pass on the name that the player used, and others give the one that they were pointed at."""
        return host in (*_LOCAL, urlsplit(self.public_url or "").hostname)

    @property
    def public_origin(self) -> str | None:
        return self.public_url and "/".join(self.public_url.split("/")[:3])


def public_url(typed: str) -> str:
    """An address as a browser would write it, from what the GM typed or pasted."""
    text = typed.strip()
    try:
        url = urlsplit(text if "://" in text else f"https://{text}")
        host, port = (url.hostname or "").encode("idna").decode(), url.port
        path = url.path.rstrip("/").removesuffix("/play")
        if url.scheme not in _USUAL_PORTS or url.username or not re.fullmatch(r"[a-z0-9.-]+(/[\w.~%-]+)*", host + path):
            raise ValueError
    except ValueError:
        raise InvalidInputError("That is not a web address. Give one such as https://malady.example.org.") from None
    if url.scheme == "http" and host not in _LOCAL:
        raise InvalidInputError("Over http, anyone on the way could read the players' links. Give an https address.")
    return f"{url.scheme}://{host}{'' if port in (None, _USUAL_PORTS[url.scheme]) else f':{port}'}{path}"


def cloudflared() -> str | None:
    """The program that makes a tunnel, if the GM has it."""
    found = shutil.which("cloudflared")
    # Windows also looks in the working folder, whose files may be anyone's.
    return found if found and Path(found).is_absolute() else None


def lan_addresses() -> list[str]:
    """This computer's addresses, asked of the system without sending anything."""
    import ifaddr

    found = {IPv4Address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4}
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    # Home routers hand out 192.168 and 10; containers and virtual machines favour 172.
    return [str(each) for each in sorted(usable, key=lambda each: ({192: 0, 10: 1}.get(each.packed[0], 2), each))]
