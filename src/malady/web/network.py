"""Where the table listens, and the links that lead to it."""

import errno
import socket
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr

from malady.model.errors import MaladyError

LOOPBACK = "127.0.0.1"


class ListeningError(MaladyError):
    """A port that cannot be had."""


@dataclass(frozen=True)
class Site:
    port: int
    lan: bool = False
    address: str | None = None
    """What players' links should name, if not this computer's own address."""

    def addresses(self) -> list[str]:
        """What players could use, likeliest first. A laptop changes networks, so this is never remembered."""
        if self.address:
            return [self.address]
        return (lan_addresses() if self.lan else []) or [LOOPBACK]

    # A browser never sends what follows the #, so a secret is in no request line, log or Referer.

    def gm_link(self, secret: str, address: str = LOOPBACK) -> str:
        return f"http://{address}:{self.port}/#{secret}"

    def player_link(self, secret: str, address: str) -> str:
        return f"http://{address}:{self.port}/play#{secret}"

    def answers_to(self, host: str) -> bool:
        """DNS rebinding needs a name of the attacker's, so on a LAN any bare address is safe, and no other name."""
        if host in (LOOPBACK, "localhost"):
            return True
        with suppress(ValueError):
            IPv4Address(host)
            return self.lan
        return self.lan and host == (self.address or "localhost").lower()


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("" if lan else LOOPBACK, port))
    except OSError as error:
        why = "is in use, perhaps by another Malady" if error.errno == errno.EADDRINUSE else "is not open to you"
        raise ListeningError(f"Port {port} {why}. Choose another with --port.") from error
    # Connections inherit this. Without it, each small response waits some 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def lan_addresses() -> list[str]:
    """This computer's addresses, asked of the system without sending anything."""
    found = {IPv4Address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4}
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    # Home routers hand out 192.168 and 10; containers and virtual machines favour 172.
    return [str(each) for each in sorted(usable, key=lambda each: ({192: 0, 10: 1}.get(each.packed[0], 2), each))]
