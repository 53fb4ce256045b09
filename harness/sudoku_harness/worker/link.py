"""The worker's line to its parent."""

import os
import pickle
import sys
from typing import Any

from sudoku_harness.worker import messages
from sudoku_harness.worker.output import OUTPUT


class Link:
    """Takes over standard input and output, and leaves the solver harmless ones."""

    def __init__(self) -> None:
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.dup(1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._streams = OUTPUT.as_text(), OUTPUT.as_text()
        sys.stdout, sys.stderr = self._streams
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=self._disconnect)

    def receive(self) -> tuple[messages.Request[Any], messages.SharedPlace]:
        return pickle.load(self._requests)  # type: ignore[no-any-return]

    def send(self, report: messages.Report) -> None:
        # Unbuffered, since signal handlers send too.
        data = memoryview(messages.encode(report))
        while data:
            data = data[os.write(self._replies, data) :]

    def _disconnect(self) -> None:
        """A copy of the worker that the solver forks must not speak for it."""
        for descriptor in (self._requests.fileno(), self._replies):
            os.dup2(0, descriptor, inheritable=False)
