"""A solver's own process, which is written to and read a line at a time."""

import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import IO

from sudoku_harness.worker.spec import UnloadableError

LONGEST_LINE = 1 << 16


class ChildProcess:
    def __init__(
        self,
        words: Sequence[str],
        stdin: int | IO[bytes] = subprocess.PIPE,
        stderr: int | None = None,
    ) -> None:
        # Left to itself, Windows would look beside Python before the PATH, and only for an .exe.
        command = [shutil.which(words[0]) or words[0], *words[1:]]
        try:
            popen = subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, stderr=stderr)
        except OSError as error:
            raise UnloadableError(f"{words[0]}: {error.strerror}; check the command") from None
        assert popen.stdout is not None
        self._popen, self.output = popen, popen.stdout

    def write(self, text: str) -> None:
        assert self._popen.stdin is not None
        with suppress(OSError):  # It has ended already; its status will tell why.
            self._popen.stdin.write(text.encode())
            self._popen.stdin.flush()

    def end_input(self) -> None:
        assert self._popen.stdin is not None
        with suppress(OSError):
            self._popen.stdin.close()

    def lines(self) -> Iterator[bytes]:
        return iter(partial(self.output.readline, LONGEST_LINE), b"")

    def wait(self) -> int:
        """Its exit status, once it has ended by itself."""
        status = self._popen.wait()
        self.kill()
        return status

    def kill(self) -> None:
        with suppress(OSError), self._popen:
            self._popen.kill()
