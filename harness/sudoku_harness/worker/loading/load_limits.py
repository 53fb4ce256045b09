"""Bound the steps of loading, any of which may loop for ever or end the process.

Each step is announced to the parent. A Python loop is interrupted here; if a step takes the
worker down instead, the parent starts another, and tells it to skip that step. Time spent on
imports and compilation is free.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType
from typing import Any

GENEROUS = 300.0
"""Seconds for what may rightly be slow, such as compiling on a busy machine."""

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
    def __init__(self, announce: Callable[[dict[str, Any]], None], skip: list[str]) -> None:
        self.skip = set(skip)
        self.free_seconds = 0.0
        self._announce = announce
        self._steps: list[_Step] = []

    @contextmanager
    def step(self, name: str, seconds: float) -> Iterator[None]:
        """Raise Overrun in the block once it has had its seconds."""
        self._steps.append(_Step(name, seconds, sys._getframe(2)))
        self._watch()
        try:
            yield
        finally:
            self._steps.pop()
            self._watch()

    def _watch(self) -> None:
        step = self._steps[-1] if self._steps else None
        if sys.platform != "win32":
            signal.signal(signal.SIGALRM, self._tick)
            signal.setitimer(signal.ITIMER_REAL, _TICK if step else 0, _TICK)
        allow = step.seconds + _MARGIN if step else GENEROUS
        self._announce({"step": step.name if step else "", "allow": allow})

    def _tick(self, _: int, frame: FrameType | None) -> None:
        if not self._steps:
            return
        step = self._steps[-1]
        while frame and frame is not step.base:
            if self.free_seconds < GENEROUS and str(frame.f_globals.get("__name__")).startswith(
                _FREE
            ):
                self.free_seconds += _TICK
                self._announce({"step": step.name, "allow": GENEROUS})
                return
            frame = frame.f_back
        step.seconds -= _TICK
        if step.seconds < -1:  # A bare `except:` keeps swallowing the interruption.
            os._exit(1)
        self._announce({"step": step.name, "allow": step.seconds + _MARGIN})
        if step.seconds <= 0:
            raise Overrun
