"""numba's set-up, and the lanes, records and random numbers that kernels use."""

from soccer.jit.compiler import call, call_for_address, entry_address, helper, kernel, subroutine
from soccer.jit.lanes import WIDTH, Floats, Ints, Mask, lane_of, some, sqrt, where, whole
from soccer.jit.records import (
    Array,
    Byte,
    Record,
    Single,
    Word,
    address,
    address_of,
    as_array,
    clear,
    copy_lane,
    dtype_of,
    lanes_at,
    layout,
    new,
    new_array,
    put,
    record_at,
    size_of,
    zeros,
)
from soccer.jit.rng import Seed, bell, derive_seed, match_seed, scrambled, uniform, within
