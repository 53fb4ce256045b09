"""Find and run the program behind `dimacs` or `minizinc`."""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from sudoku_solvers.registry import UnknownSolverError

Finished = subprocess.CompletedProcess[str]

_SECONDS_FOR_VERSION = 2


class ProgramError(RuntimeError):
    """The program gave no answer that can be read. That says nothing of the puzzle."""


def split_command(command: str, windows: bool = os.name == "nt") -> list[str]:
    """Split as a shell does. On Windows a backslash is part of a path, and escapes nothing."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", "" if windows else "\\"
    return list(words)


def absolute(word: str) -> str:
    """A word that names a file, as a path that holds in any working folder."""
    return str(Path(word).absolute()) if os.path.isfile(word) else word  # noqa: PTH113


class Program:
    def __init__(self, command: str) -> None:
        try:
            name, *arguments = [command] if shutil.which(command) else split_command(command)
        except ValueError:
            raise UnknownSolverError(f"{command!r} is not a command") from None
        if not (path := shutil.which(os.path.expanduser(name))):  # noqa: PTH111
            raise UnknownSolverError(f"{name} is not a program that can be run; is it installed?")
        self.name, self._words = Path(name).name, [absolute(path), *map(absolute, arguments)]

    def run(self, arguments: list[str], files: Mapping[str, str]) -> Finished:
        """Write the files in a folder of their own, and add their paths to the arguments."""
        with TemporaryDirectory() as folder:
            for name, text in files.items():
                Path(folder, name).write_bytes(text.encode())
            paths = [str(Path(folder, name)) for name in files]
            return _run([*self._words, *arguments, *paths])

    def version(self) -> str:
        """No convention says that a SAT solver knows --version. CaDiCaL takes it only alone."""
        program_and_script = takewhile(os.path.isfile, self._words)
        with suppress(OSError, subprocess.TimeoutExpired):
            done = _run([*program_and_script, "--version"], _SECONDS_FOR_VERSION)
            if done.returncode == 0 and (line := re.search(r".*\d.*", done.stdout)):
                return f"{self.name} {line[0].strip()[:80]}"
        return f"{self.name} of unknown version"

    def error(self, fault: str, done: Finished) -> ProgramError:
        status = done.returncode
        ending = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        parts = [f"{self.name} {fault}, and {ending}", *done.stderr.strip().splitlines()[-1:]]
        return ProgramError(": ".join(parts)[:400])


def _run(words: list[str], timeout: float | None = None) -> Finished:
    return subprocess.run(
        words, input="", capture_output=True, encoding="utf-8", errors="replace", timeout=timeout
    )
