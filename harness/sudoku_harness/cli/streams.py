"""Standard output and standard error that survive redirection."""

import codecs
import io
import os
import sys
from contextlib import suppress
from typing import Any, TextIO

from sudoku_harness.files import NamedFile

_LOOKALIKES = "sudoku-harness-lookalikes"
_ASCII = {
    **dict.fromkeys("─━═┄╌–—−", "-"),
    **dict.fromkeys("│┃║┆┊╎", "|"),
    **{"×": "x", "µ": "u", "…": "...", "→": "->", "≥": ">=", "≤": "<="},
}


class _MessageFile(io.FileIO):
    """A message that nobody is left to read must not end the work, and cost its files."""

    def write(self, data: Any) -> int:
        with suppress(OSError):
            return super().write(data)
        return len(data)


def prepare_streams() -> None:
    """Keep each stream's encoding, but let no character that it lacks be an error."""
    codecs.register_error(_LOOKALIKES, _lookalike)
    sys.stdout = _reopened(sys.stdout, NamedFile, "standard output")
    sys.stderr = _reopened(sys.stderr, _MessageFile, "standard error")


def discard_unprinted() -> None:
    """After a failed write, keep Python from failing at it again, noisily, as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _reopened(stream: TextIO | None, kind: type[io.FileIO], name: str) -> TextIO:
    if stream is None:  # The shell has closed it.
        return io.TextIOWrapper(kind(os.devnull, "w"), "utf-8", _LOOKALIKES)
    if os.name == "nt" and isinstance(stream, io.TextIOWrapper) and stream.isatty():
        stream.reconfigure(errors=_LOOKALIKES)  # Its console is not written to as a file.
        return stream
    file = kind(stream.fileno(), "w", closefd=False)
    file.name = name
    buffer = io.BufferedWriter(file)
    return io.TextIOWrapper(buffer, stream.encoding, _LOOKALIKES, line_buffering=True)


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    """A grid's frame in ASCII, and any other character as its escape."""
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    is_corner = "\u2500" <= character <= "\u257f"
    other = "+" if is_corner else character.encode("ascii", "backslashreplace").decode()
    return _ASCII.get(character, other), error.start + 1
