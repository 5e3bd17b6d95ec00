"""Matches of rule sets and playbooks on an NVIDIA GPU, through CuPy. A seed is the same match as on the CPU."""

import functools
import hashlib
import itertools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from soccer.formats.errors import SoccerError, import_extra, quoted, suggestion, warn
from soccer.game.arena import Arena
from soccer.game.state import Counts
from soccer.jit import Array, dtype_of, entry_address, match_seed
from soccer.jit.compiler import read_cached, write_cached
from soccer.matches.lanes import FAST, Simulator
from soccer.teams.built_in import built_in_team
from soccer.teams.playbook import Draws, playbook, playbook_entry
from soccer.teams.program import Entrant, Program, Seat
from soccer.teams.python.team import any_in_python
from soccer.teams.rules.matcher import rules_entry
from soccer.workers.gpu_source import BLOCK, cuda_source

DEVICES = CPU, CUDA = "cpu", "cuda"
LAUNCH = 65536  # matches: enough to fill a large card, and all that Ctrl-C has to wait for
CHECKED = 256  # matches, played on both before the GPU is trusted with an arena
_CHECKERS = "scholar", "champion-2", "pusher"  # with a playbook of them
OPTIONS = "--fmad=false", "--ftz=false", "--prec-div=true", "--prec-sqrt=true"  # round as the CPU does


def checked_device(device: object) -> str:
    if not (isinstance(device, str) and device in DEVICES):
        raise SoccerError(f"device {quoted(device)}: {suggestion(str(device), DEVICES)}")
    if device == CUDA:
        with _cupy("no NVIDIA GPU can be used") as cupy:
            cupy.cuda.Device().use()
    return device


@contextmanager
def _cupy(failure: str) -> Iterator[Any]:
    """CuPy's errors have no class in common."""
    try:
        yield import_extra("cupy", "cuda")
    except SoccerError as error:
        raise SoccerError(f"device cuda needs an NVIDIA GPU, and {error}") from None
    except Exception as error:
        reason = str(error).strip().partition("\n")[0]
        raise SoccerError(f"device cuda: {failure} ({reason}); check `nvidia-smi`, or use the device cpu") from error


def seated(arena: Arena, teams: Sequence[Entrant], matches: Array) -> tuple[list[Program], Array]:
    """The programs that the GPU can run, and the matches as `Simulator.play_out` takes them, with -1 for any other."""
    seats, numbers = np.unique(2 * matches[:, :2] + (0, 1), return_inverse=True)
    programs, places = list[Program](), np.full(len(seats), -1)
    for number, seat in enumerate(seats.tolist()):
        team = teams[seat // 2]
        if not any_in_python([team]) and _runs(program := team.program(Seat(arena, seat % 2))):
            places[number] = len(programs)
            programs.append(program)
    return programs, np.column_stack([places[numbers.reshape(-1, 2)], matches[:, 2]])


def _runs(program: Program) -> bool:
    if program.entry == entry_address(playbook_entry):
        return not np.frombuffer(program.parameters, dtype_of(Draws), 1)["of_nets"][0]
    return program.entry == entry_address(rules_entry)


def play_out(arena: Arena, programs: Sequence[Program], matches: Array, counting: bool) -> bytes:
    """`Counts` by match and side. Neighbours share a warp, which is quickest if they are of one pairing."""
    return _launched(_trusted_kernel(arena), programs, matches, counting)


def _launched(kernel: Any, programs: Sequence[Program], matches: Array, counting: bool) -> bytes:
    sizes = [-(-len(program.parameters) // 8) * 8 for program in programs]
    joined = b"".join(p.parameters.tobytes().ljust(size, b"\0") for p, size in zip(programs, sizes, strict=True))
    offsets, of_playbooks = itertools.accumulate(sizes, initial=0), entry_address(playbook_entry)
    rows = [(offset, p.wanted, p.entry == of_playbooks) for p, offset in zip(programs, offsets, strict=False)]
    played = []
    with _cupy("the GPU failed") as cupy:
        teams = cupy.asarray(np.frombuffer(joined, np.uint8)), cupy.asarray(np.array(rows, np.int64))
        for part in np.split(np.ascontiguousarray(matches, np.int64), range(LAUNCH, len(matches), LAUNCH)):
            counts = cupy.empty(2 * len(part) * dtype_of(Counts).itemsize, np.uint8)
            arguments = *teams, cupy.asarray(part), counts, np.int32(len(part)), np.int32(counting)
            kernel((-(-len(part) // BLOCK),), (BLOCK,), arguments)
            played.append(cupy.asnumpy(counts).tobytes())
    return b"".join(played)


@functools.lru_cache(maxsize=16)
def _trusted_kernel(arena: Arena) -> Any:
    kernel, teams = _kernel(cuda_source(arena)), list(map(built_in_team, _CHECKERS))
    teams.append(playbook(teams, [1 / len(teams)] * len(teams), arena))
    pairings = itertools.cycle(itertools.product(range(len(teams)), repeat=2))
    programs, matches = seated(arena, teams, np.array([(*next(pairings), match_seed(0, n)) for n in range(CHECKED)]))
    wanted = Simulator(arena, FAST).play_out(programs, matches, counting=True).tobytes()
    found = _launched(kernel, programs, matches, counting=True)
    both = np.frombuffer(wanted + found, np.uint8).reshape(2, CHECKED, -1)
    if differing := (both[0] != both[1]).any(axis=1).sum():
        raise SoccerError(
            f"device cuda: {differing} of {CHECKED} matches on {arena.name} differ from the CPU's; use the device cpu"
        )
    return kernel


def _kernel(source: str) -> Any:
    """CuPy's own cache is no use: all that goes through it flushes tiny floats to 0, which the CPU does not."""
    with _cupy("the game could not be compiled for the GPU") as cupy:
        key = source, OPTIONS, cupy.cuda.Device().compute_capability, cupy.cuda.nvrtc.getVersion()
        name = f"cuda/{hashlib.sha256(repr(key).encode()).hexdigest()[:32]}"
        if (code := read_cached(name)) is None:
            warn("Compiling for this GPU and arena: up to a minute, and only once.")
            code = cupy.cuda.compiler.compile_using_nvrtc(source, OPTIONS)[0]
            write_cached(name, code)
        module = cupy.cuda.Module()
        module.load(code)
        return module.get_function("play")
