"""Turns the signals that end a command into exceptions, which unwind through whatever saves a run."""

import _thread
import atexit
import math
import signal
import sys
import threading
import time
from types import FrameType

_ENDINGS = [ending for ending in signal.Signals if ending.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
_RETRY_SECONDS = 0.2  # long enough to be out of a finalizer
_UNWIND_SECONDS = 20  # a second signal must not cut a save short, but a command that hangs must still stop


class Terminated(BaseException):
    """SIGTERM, or a closed terminal. Its argument is the signal's number."""


def raise_on_signals() -> None:
    # nohup ignores SIGHUP, and means it. A shell starts background jobs with SIGINT ignored, and does not.
    heard = [signal.SIGINT, *(ending for ending in _ENDINGS if signal.getsignal(ending) != signal.SIG_IGN)]
    report_unraisable, raised_at = sys.unraisablehook, -math.inf

    def stop(number: int, frame: FrameType | None) -> None:
        nonlocal raised_at
        if time.monotonic() > raised_at + _UNWIND_SECONDS:
            raised_at = time.monotonic()
            raise KeyboardInterrupt if number == signal.SIGINT else Terminated(number)

    def send_again(lost: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that is raised in a finalizer, which is where a signal may land."""
        nonlocal raised_at
        if not isinstance(lost.exc_value, Terminated | KeyboardInterrupt):
            report_unraisable(lost)
            return
        number = lost.exc_value.args[0] if isinstance(lost.exc_value, Terminated) else signal.SIGINT
        retry = threading.Timer(_RETRY_SECONDS, _thread.interrupt_main, [number])
        retry.daemon = True
        retry.start()
        raised_at = -math.inf

    for ending in heard:
        signal.signal(ending, stop)
        atexit.register(signal.signal, ending, signal.SIG_IGN)
    sys.unraisablehook = send_again
