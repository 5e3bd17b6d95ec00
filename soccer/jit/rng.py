"""Counter-based random numbers for kernels, and seeds derived from seeds.

A draw depends on nothing but its match's seed and its number, so no lane can disturb another, and work can be skipped.
"""

import hashlib

from soccer.jit.compiler import helper
from soccer.jit.lanes import Floats, Ints
from soccer.jit.records import Record


class Seed(Record):
    low: Ints
    high: Ints


@helper
def scrambled(first: Ints, second: Ints, counter: Ints) -> Ints:
    """30 random bits: a hash of a seed's two words and a counter. The masks keep out all but a word's 32 bits."""
    bits = (first + counter) * 0x9E3779B9
    bits = (bits ^ bits >> 16 & 0xFFFF ^ second) * 0x21F0AAAD
    bits = (bits ^ bits >> 15 & 0x1FFFF) * 0x735A2D97
    return (bits ^ bits >> 15 & 0x1FFFF) >> 2 & 0x3FFFFFFF


@helper
def uniform(seed: Seed, draw: Ints) -> Floats:
    """In [0, 1)."""
    return (scrambled(seed.low, seed.high, draw) >> 6) * (1.0 / 16777216.0)


@helper
def within(seed: Seed, draw: Ints, bound: Floats) -> Floats:
    return (2.0 * uniform(seed, draw) - 1.0) * bound


@helper
def bell(seed: Seed, draw: Ints) -> Floats:
    """Close to a standard normal, but never beyond 3: the sum of three even draws of ten bits."""
    bits = scrambled(seed.low, seed.high, draw)
    return ((bits & 1023) + (bits >> 10 & 1023) + (bits >> 20) - 1534.5) * (1.0 / 512.0)


def derive_seed(*parts: int | str) -> int:
    """A 62-bit seed of its own for each purpose, so that matches played for one never repeat another's."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest()) >> 2


def match_seed(seed: int, number: int) -> int:
    """The seed of match `number` (from 0) of the series that a user's `--seed` names."""
    return derive_seed("match", int(seed), int(number))
