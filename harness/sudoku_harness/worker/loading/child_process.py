"""A solver's own process, which is written to and read a line at a time."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from subprocess import PIPE, Popen
from typing import IO

from sudoku_harness.worker.spec import UnloadableError

LONGEST_LINE = 1 << 16


class ChildProcess(Popen[bytes]):
    stdin: IO[bytes]
    stdout: IO[bytes]

    def __init__(
        self, words: Sequence[str], stdin: int | IO[bytes] = PIPE, stderr: int | None = None
    ) -> None:
        # Left to itself, Windows would look beside Python before the PATH, and only for an .exe.
        command = [shutil.which(words[0]) or words[0], *words[1:]]
        try:
            super().__init__(command, stdin=stdin, stdout=PIPE, stderr=stderr)
        except OSError as error:
            raise UnloadableError(f"{words[0]}: {error.strerror}; check the command") from None

    def write(self, text: str) -> None:
        with suppress(OSError):  # It has ended already; its status will tell why.
            self.stdin.write(text.encode())
            self.stdin.flush()

    def end_input(self) -> None:
        with suppress(OSError):
            self.stdin.close()

    def lines(self) -> Iterator[bytes]:
        return iter(partial(self.stdout.readline, LONGEST_LINE), b"")
