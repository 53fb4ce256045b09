"""The worker's ties to its parent."""

import json
import os
import pickle
import signal
import sys
import threading
from typing import Any

from sudoku_harness.loading.output import OUTPUT


class Link:
    """Takes over standard input and output, and leaves the solver harmless ones."""

    def __init__(self) -> None:
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.dup(1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._streams = OUTPUT.as_text(), OUTPUT.as_text()
        sys.stdout, sys.stderr = self._streams

    def receive(self) -> tuple[str, dict[str, Any], str]:
        """An operation, its arguments, and the path of the ledger."""
        return pickle.load(self._requests)  # type: ignore[no-any-return]

    def send(self, message: dict[str, Any]) -> None:
        # Unbuffered, since signal handlers send too.
        data = memoryview(f"{json.dumps(message)}\n".encode())
        while data:
            data = data[os.write(self._replies, data) :]


def die_with_parent(parent: int, lifeline: int) -> None:
    """End this process and all that it started, however the parent ends."""
    if sys.platform == "linux":
        import fcntl

        # The kernel kills our process group when the pipe's other end closes. That needs no
        # help from Python, which a loop in C may never let run again.
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpgrp())
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
        if os.getppid() != parent:
            os._exit(1)
    else:
        threading.Thread(target=_outlive, args=(parent,), daemon=True).start()


def _outlive(parent: int) -> None:
    import psutil

    try:
        psutil.Process(parent).wait()
        for child in psutil.Process().children(recursive=True):
            child.kill()
    finally:
        os._exit(1)
