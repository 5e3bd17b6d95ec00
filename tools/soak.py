#!/usr/bin/env python3
"""Play random teams on random arenas and check the invariants at every tick, then feed damaged files to the loaders."""

import argparse
import functools
import sys

import environment

if "--here" not in sys.argv:
    environment.enter()

from measures import fuzzing, invariants

from soccer.workers.pool import Workers

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--arenas", type=int, default=10_000)
parser.add_argument("--matches", type=int, default=100, help="on each arena")
parser.add_argument("--files", type=int, default=100_000)
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--workers", type=int)
parser.add_argument("--here", action="store_true", help="use this Python, not the local virtual environment")
options = parser.parse_args()
first = options.seed * 10**9
with Workers(options.workers) as workers:
    arenas = range(first, first + options.arenas)
    batches = range(first, first + -(-options.files // fuzzing.FILES_A_BATCH))
    check_arena = functools.partial(invariants.check_arena, options.matches)
    faults = [fault for found in workers.map(check_arena, arenas) for fault in found]
    faults += [fault for found in workers.map(fuzzing.check_batch, batches) for fault in found]
print(*faults[:40], sep="\n")
print(f"{len(arenas) * options.matches:,} matches on {len(arenas):,} arenas and", end=" ")
print(f"{len(batches) * fuzzing.FILES_A_BATCH:,} damaged files: {len(faults)} faults")
sys.exit(bool(faults))
