"""Stops the wheels before a signal ends or suspends the process."""

import contextlib
import signal
from collections.abc import Callable, Iterator
from types import FrameType


def _named(*names: str) -> set[int]:
    return {getattr(signal, name) for name in names if hasattr(signal, name)}


_HARMLESS = _named("SIGCHLD", "SIGCONT", "SIGINFO", "SIGURG", "SIGWINCH")
_UNCATCHABLE = _named("SIGKILL", "SIGSTOP")
_FAULTS = _named("SIGBUS", "SIGFPE", "SIGILL", "SIGSEGV")  # the instruction would fault for ever before Python ran
_SUSPENDING = _named("SIGTSTP", "SIGTTIN", "SIGTTOU")


@contextlib.contextmanager
def before_signals(stop: Callable[[], None]) -> Iterator[None]:
    """Each signal then does what it did, except that one which would kill outright unwinds, so that logs are closed."""
    numbers = signal.valid_signals() - _HARMLESS - _UNCATCHABLE - _FAULTS
    handlers = {int(n): handler for n in numbers if (handler := signal.getsignal(n)) not in (signal.SIG_IGN, None)}

    def handle(number: int, frame: FrameType | None) -> None:
        stop()
        if callable(handler := handlers[number]):
            handler(number, frame)
        elif number in _SUSPENDING:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)  # returns on `fg`
            signal.signal(number, handle)
        else:
            raise SystemExit(128 + number)

    try:
        for number in handlers:
            signal.signal(number, handle)
        yield
    finally:
        for number, handler in handlers.items():
            if signal.getsignal(number) is handle:
                signal.signal(number, handler)
