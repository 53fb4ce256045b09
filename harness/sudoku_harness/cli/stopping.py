"""Answer SIGTERM and SIGHUP with an exception, so that workers and unfinished files are removed."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType

_SECONDS_TO_TRY_AGAIN = 0.01

_has_ended = threading.Event()


class _Stop(SystemExit):
    """If it is dropped, as in a lookup by NumPy, its signal is sent again."""

    def __init__(self, number: int) -> None:
        super().__init__(128 + number)
        self._number = number

    def __del__(self) -> None:
        if not _has_ended.is_set():
            signal.signal(self._number, _stop)
            _send_again(self._number)


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    for number in signal.SIGTERM, getattr(signal, "SIGHUP", None):
        if number and signal.getsignal(number) is not signal.SIG_IGN:  # As `nohup` leaves it.
            signal.signal(number, _stop)
    try:
        yield
    finally:
        _has_ended.set()


def _stop(number: int, frame: FrameType | None) -> None:
    if _has_ended.is_set():
        return
    if any(caller.f_code.co_name == "__del__" for caller, _ in walk_stack(frame)):
        _send_again(number)  # If PySAT's finalizer is cut short, its memory is freed twice.
        return
    signal.signal(number, lambda *_: None)  # A closing terminal sends its signal twice.
    raise _Stop(number)


def _send_again(number: int) -> None:
    threading.Timer(_SECONDS_TO_TRY_AGAIN, os.kill, [os.getpid(), number]).start()
