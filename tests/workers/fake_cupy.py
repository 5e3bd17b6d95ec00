"""As much of CuPy as `workers/gpu.py` uses, with g++ for NVRTC and a loop for the threads. The source is unchanged."""

import ctypes
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np

_BEFORE = """
extern "C" float fabsf(float), sqrtf(float);
extern "C" double fabs(double), sqrt(double);
#define __device__
#define __global__
#define __forceinline__ static inline
#define __launch_bounds__(threads)
static struct { int x; } blockIdx, threadIdx;
"""
_AFTER = """
extern "C" void launch(int blocks, int threads, char *a, Program *b, Match *c, sim_Counts *d, int e, int f) {
    for (blockIdx.x = 0; blockIdx.x < blocks; blockIdx.x++)
        for (threadIdx.x = 0; threadIdx.x < threads; threadIdx.x++) play(a, b, c, d, e, f);
}
"""


class FakeCupy:
    """It notes each build, and each launch's matches. `flags` go to g++."""

    asarray, asnumpy, empty = staticmethod(np.array), staticmethod(np.array), staticmethod(np.empty)

    def __init__(self, *flags: str) -> None:
        self.flags, self.builds, self.launches = flags, 0, list[np.ndarray]()
        self.cuda = SimpleNamespace(
            Device=lambda: SimpleNamespace(use=lambda: None, compute_capability="g++"),
            nvrtc=SimpleNamespace(getVersion=lambda: self.flags),
            compiler=SimpleNamespace(compile_using_nvrtc=self._compile),
            Module=lambda: _Module(self.launches),
        )

    def _compile(self, source: str, options: tuple[str, ...]) -> tuple[bytes, None]:
        self.builds += 1
        command = ["g++", "-xc++", "-ffp-contract=off", *self.flags, "-shared", "-fPIC", "-o", "game.so", "-"]
        subprocess.run(command, input=_BEFORE + source + _AFTER, text=True, check=True)
        return Path("game.so").read_bytes(), None


class _Module:
    def __init__(self, launches: list[np.ndarray]) -> None:
        self._launches = launches

    def load(self, code: bytes) -> None:
        with tempfile.NamedTemporaryFile(dir=".", delete=False) as file:
            file.write(code)
        self._library = ctypes.CDLL(file.name)

    def get_function(self, name: str):
        assert hasattr(self._library, name)

        def kernel(grid, block, arguments):
            self._launches.append(arguments[2])
            given = (ctypes.c_void_p(one.ctypes.data) if one.ndim else int(one) for one in arguments)
            self._library.launch(*grid, *block, *given)

        return kernel
