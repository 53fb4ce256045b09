"""The worker's line to its parent."""

import json
import os
import pickle
import sys
from typing import Any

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
            os.register_at_fork(after_in_child=self._hang_up)

    def receive(self) -> tuple[str, dict[str, Any], str]:
        """An operation, its arguments, and the path of the ledger."""
        return pickle.load(self._requests)  # type: ignore[no-any-return]

    def send(self, message: dict[str, Any]) -> None:
        # Unbuffered, since signal handlers send too.
        data = memoryview(f"{json.dumps(message)}\n".encode())
        while data:
            data = data[os.write(self._replies, data) :]

    def _hang_up(self) -> None:
        """A copy of the worker that the solver forks must not speak for it."""
        for descriptor in (self._requests.fileno(), self._replies):
            os.dup2(0, descriptor, inheritable=False)
