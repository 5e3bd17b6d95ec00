"""UDP addresses and sockets, and the checks on what arrives."""

import contextlib
import ipaddress
import socket
import sys
from collections import Counter
from typing import Any

from google.protobuf.message import DecodeError

from soccer.formats.errors import SoccerError
from soccer.robots.presets import LOOPBACK, Address

MALFORMED, LATE, REPEATED = "malformed", "late", "repeated"
_LARGEST = 65535  # bytes in a datagram
_BATCH = 512  # datagrams read at once: more than a socket holds, but a flood cannot hold up the wheels


def address(option: str, given: str | None, league: Address, loopback: bool) -> Address:
    """HOST:PORT, of which either part may be left to the league's default."""
    host, _, port = (given or "").partition(":")
    try:
        host = str(ipaddress.IPv4Address(host or (LOOPBACK if loopback else league[0])))
        if 0 < (number := int(port or league[1])) < 1 << 16:
            return host, number
    except ValueError:
        pass
    raise SoccerError(f"{option} {given}: give an IPv4 address, a port from 1 to 65535, or both, as {spelt(league)}")


def spelt(place: Address) -> str:
    return f"{place[0]}:{place[1]}"


def is_group(place: Address) -> bool:
    return ipaddress.IPv4Address(place[0]).is_multicast


def listener(option: str, place: Address) -> socket.socket:
    """Programs can share a multicast group, but not a plain address: there the second would take the packets."""
    opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    try:
        if is_group(place):
            opened.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            opened.bind(("", place[1]) if sys.platform == "win32" else place)  # Windows cannot bind to a group
            opened.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton(place[0]) + bytes(4))
        else:
            opened.bind(place)
    except OSError as error:
        opened.close()
        raise SoccerError(f"{option} {spelt(place)}: cannot listen ({error.strerror}); give another address") from None
    opened.setblocking(False)
    return opened


def send(outlet: socket.socket, option: str, place: Address, message: Any) -> None:
    try:
        outlet.sendto(message.SerializeToString(), place)
    except OSError as error:
        raise SoccerError(f"{option} {spelt(place)}: cannot send ({error.strerror}); check the network") from None


def received(inlet: socket.socket) -> list[bytes]:
    datagrams: list[bytes] = []
    with contextlib.suppress(BlockingIOError):
        while len(datagrams) < _BATCH:
            datagrams.append(inlet.recv(_LARGEST))
    return datagrams


def waiting(inlet: socket.socket, kind: Any, dropped: Counter[str]) -> list[Any]:
    """The messages that have arrived. One with no field that we know is something else's."""
    messages = []
    for data in received(inlet):
        try:
            message = kind.FromString(data)
        except DecodeError:
            message = kind()
        if message.ListFields():
            messages.append(message)
        else:
            dropped[MALFORMED] += 1
    return messages
