#!/usr/bin/env python3
"""Speed and memory, as ratios within one run. Take them when the machine is otherwise idle."""

import argparse
import sys
from pathlib import Path

import environment

environment.enter("viewer", "pettingzoo", "dask", "robots", *["dev"] * ("studio" in sys.argv))

from measures import (
    beside,
    classroom,
    drivers,
    fitting,
    kernels,
    latency,
    runs,
    simulation,
    studio,
    surfaces,
    workbench,
)

SECTIONS = {
    "core": simulation.one_core,
    "workers": simulation.two_workers,
    "start": surfaces.start_up,
    "same": runs.same_everywhere,
    "kernels": kernels.shares,
    "kinds": simulation.kinds,
    "words": simulation.words,
    "robots": simulation.robots,
    "drivers": drivers.fidelity,
    "latency": latency.frame_to_commands,
    "fit": fitting.known_arena,
    "growth": simulation.growth,
    "run": runs.whole_run,
    "flat": runs.stays_flat,
    "cluster": runs.cluster,
    "evaluate": workbench.evaluate,
    "class": classroom.thirty_entries,
    "pettingzoo": surfaces.pettingzoo,
    "replay": surfaces.replay_size,
    "viewer": surfaces.viewer,
    "studio": studio.everything,
}
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; by default the first four")
parser.add_argument("--vmas", metavar="PYTHON", help="compare with VMAS 1.5, installed for this interpreter")
parser.add_argument("--haxball", metavar="PYTHON", help="the same for haxball-core, which needs Python 3.12")
parser.add_argument("--beside", metavar="CHECKOUT", type=Path, help="compare the match rate with another checkout's")
options = parser.parse_args()
peers = {name: python for name in ("vmas", "haxball") if (python := getattr(options, name))}
if unknown := set(options.sections) - SECTIONS.keys():
    parser.error(f"no such section: {', '.join(unknown)}")
for name in options.sections or list(SECTIONS)[: 0 if peers or options.beside else 4]:
    print(f"[{name}]", flush=True)
    SECTIONS[name]()
for name, python in peers.items():
    beside.beside_peer(name, python)
if options.beside:
    beside.beside_checkout(options.beside.absolute())
