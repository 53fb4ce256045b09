"""Bound the steps of loading, any of which may loop for ever or end the process.

Each step is announced to the parent. A Python loop is interrupted here; if a step takes the
worker down instead, the parent starts another, and tells it to skip that step. Time spent on
imports and compilation is free.
"""

import os
import signal
import sys
import threading
import time
from _thread import interrupt_main
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType

from sudoku_harness.worker import messages
from sudoku_harness.worker.messages import GENEROUS
from sudoku_harness.worker.usage import UsageClock

_TICK = 0.05
_MARGIN = 2.0
_FREE = ("importlib._bootstrap", "numba.", "jax.")


class Overrun(BaseException):
    """Not an Exception, so that `except Exception` in the user's code lets it through."""


@dataclass
class _Step:
    name: str
    seconds: float
    base: FrameType


class LoadLimits:
    def __init__(self, announce: Callable[[messages.LoadStep], None], skip: Iterable[str]) -> None:
        self.skip = set(skip)
        self.free_seconds = 0.0
        self.clock = UsageClock(os.getpid())
        self._announce = announce
        self._steps: list[_Step] = []
        self._last_tick = self.clock.read()
        self._set_ticking = _ticker(self._tick)

    @contextmanager
    def step(self, name: str, seconds: float) -> Iterator[None]:
        """Raise Overrun in the block once it has had its seconds; or at once, if this step
        has overrun before."""
        if name in self.skip:
            raise Overrun
        if not self._steps:
            self._last_tick = self.clock.read()
        self._steps.append(_Step(name, seconds, sys._getframe(2)))
        self._watch()
        try:
            yield
        finally:
            self._steps.pop()
            self._watch()

    def _watch(self) -> None:
        self._set_ticking(bool(self._steps))
        if self._steps:
            self._allow(self._steps[-1].seconds + _MARGIN)
        else:
            self._announce(messages.LoadStep("", GENEROUS))

    def _allow(self, seconds: float) -> None:
        self._announce(messages.LoadStep(self._steps[-1].name, seconds))

    def _tick(self, _: int, frame: FrameType | None) -> None:
        if not self._steps:
            return
        step, before, self._last_tick = self._steps[-1], self._last_tick, self.clock.read()
        used = self._last_tick.since(before)
        if self.free_seconds < GENEROUS and _is_free(frame, step.base):
            self.free_seconds += used
            self._allow(GENEROUS)
            return
        was_interrupted, step.seconds = step.seconds <= 0, step.seconds - used
        if was_interrupted and step.seconds < -1:  # A bare `except:` swallows the interruption.
            os._exit(1)
        self._allow(max(step.seconds, 0) + _MARGIN)
        if step.seconds <= 0:
            raise Overrun


def _is_free(frame: FrameType | None, base: FrameType) -> bool:
    while frame and frame is not base:
        if str(frame.f_globals.get("__name__")).startswith(_FREE):
            return True
        frame = frame.f_back
    return False


def _ticker(tick: Callable[[int, FrameType | None], None]) -> Callable[[bool], None]:
    """A switch. While it is on, the main thread is made to call `tick` at short intervals."""
    if sys.platform == "win32":  # It has no timer signal, so a thread stands in for one.
        is_on = threading.Event()

        def keep_ticking() -> None:
            while is_on.wait():
                time.sleep(_TICK)
                interrupt_main(signal.SIGBREAK)

        signal.signal(signal.SIGBREAK, tick)
        threading.Thread(target=keep_ticking, daemon=True).start()
        return lambda on: is_on.set() if on else is_on.clear()

    def switch(on: bool) -> None:
        signal.signal(signal.SIGALRM, tick)
        signal.setitimer(signal.ITIMER_REAL, _TICK if on else 0, _TICK)

    return switch
