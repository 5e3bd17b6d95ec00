"""What differs between the league's simulators and its camera."""

from enum import StrEnum
from typing import NamedTuple

Address = tuple[str, int]
LOOPBACK = "127.0.0.1"


class Format(StrEnum):
    """Of vision's packets, by the name of their message."""

    FIRA = "Environment"
    SSL = "SSL_WrapperPacket"


class Preset(NamedTuple):
    wheel_radius: float  # metres
    vision: Address = ("224.0.0.1", 10002)
    commands: tuple[Address, Address] = ((LOOPBACK, 20011), (LOOPBACK, 20011))  # blue's and yellow's
    referee: Address = ("224.5.23.2", 10003)
    replacer: Address = ("224.5.23.2", 10004)
    format: Format = Format.FIRA
    step: float | None = None  # seconds that a frame's step counts, where arrivals cannot tell


PRESETS = {
    "firasim": Preset(0.020),
    "travesim": Preset(0.025, commands=((LOOPBACK, 20013), (LOOPBACK, 20012))),
    "rsim": Preset(0.026, (LOOPBACK, 10002), referee=(LOOPBACK, 10003), replacer=(LOOPBACK, 10004), step=0.001),
    "vss-vision": Preset(0.026, ("224.5.23.2", 10015), format=Format.SSL),  # a camera has no wheels: these are rSim's
}
