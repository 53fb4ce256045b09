"""Say what went wrong, and on which of the user's own lines."""

import linecache
import os
import re
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from types import CodeType, FrameType

from sudoku_harness.ending import Ending
from sudoku_solvers import UnsupportedError

_HARNESS = str(Path(__file__).parent.parent)
_STANDARD_LIBRARY = str(Path(os.__file__).parent)


class ForeignError(Exception):
    """A call of a solver in another language threw, or a program ended with no answer."""

    def __init__(
        self, message: str, ending: Ending = Ending.RAISED, name: str = "", where: str = ""
    ) -> None:
        super().__init__(message)
        self.ending, self.name, self.where = ending, name, where


def cell_path(notebook: Path, number: int) -> str:
    """The file name under which a cell's code is compiled."""
    return f"{notebook}, cell {number}"


def place(path: str, line: int | None) -> str:
    """`mine.py:3`, or `mine.ipynb, cell 2, line 3`."""
    name = Path(path).name
    return f"{name}, line {line}" if re.search(r", cell \d+$", name) else f"{name}:{line}"


def is_library(path: str) -> bool:
    return path.startswith(_STANDARD_LIBRARY) or "-packages" in path


def code_with_source(
    make: Callable[..., CodeType], fields: tuple[object, ...], lines: list[str]
) -> CodeType:
    """Unpickle code whose source is in no file, and keep that where tracebacks look for it."""
    code = make(*fields)
    linecache.cache[code.co_filename] = sum(map(len, lines)), None, lines, code.co_filename
    return code


def summary(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return f"SystemExit: it called exit({'' if error.code is None else repr(error.code)})"[:300]
    if isinstance(error, EOFError) and error.args == ("EOF when reading a line",):
        return "EOFError: it read standard input, where there is nothing to read"
    if isinstance(error, UnsupportedError | ForeignError):
        return str(error)
    try:
        text = " ".join(str(error).split())
    except Exception:
        text = ""
    return f"{type(error).__name__}: {text:.300}".removesuffix(": ")


def origin(error: BaseException) -> str:
    if isinstance(error, ForeignError):
        return error.where
    if isinstance(error, UnsupportedError) or type(error).__module__ == "sudoku_solvers.program":
        return ""  # No line of Python is to blame.
    frames = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    return own_line(reversed(frames))


def standing(frame: FrameType | None) -> str:
    """The user's own line, in a stack that was interrupted."""
    frames = (frame for frame, _ in traceback.walk_stack(frame))
    return own_line((frame.f_code.co_filename, _line_number(frame)) for frame in frames)


def own_line(frames: Iterable[tuple[str, int]]) -> str:
    """`file:line: source` for the first (path, line) that is not a library's, innermost first."""
    outside = [(path, line) for path, line in frames if not path.startswith((_HARNESS, "<frozen"))]
    own = [(path, line) for path, line in outside if not is_library(path)]
    for path, line in own or outside:
        source = linecache.getline(path, line or 0).strip()
        return f"{place(path, line)}: {source:.200}".removesuffix(": ")
    return ""


def _line_number(frame: FrameType) -> int:
    """A signal often lands on a loop's jump back, which has no line of its own."""
    lines = [line for start, _, line in frame.f_code.co_lines() if line and start <= frame.f_lasti]
    return lines[-1] if lines else frame.f_code.co_firstlineno
