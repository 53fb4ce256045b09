"""Feedback in which a solver has no room to repeat a hidden puzzle.

A solver may have kept one anywhere, in any spelling, in this run or an earlier one, so no filter
could find it. Instead, nothing that the solver wrote is kept, but for a few digits on the board of
a visible puzzle. Lines of code are quoted from the files as they were handed in.
"""

import builtins
import re
from dataclasses import replace
from pathlib import Path

from sudoku_harness.checking.results import Failure, SolverCheck
from sudoku_harness.runner import SolverSpec
from sudoku_harness.trace import Trace
from sudoku_harness.verdict import Verdict

_MOST_DIGITS = 9
_ABOUT_THE_BOARD = (Verdict.WRONG, Verdict.INCOMPLETE, Verdict.CLUE_CHANGED)
_ABOUT_A_LIMIT = (Verdict.TOO_MANY_PLACEMENTS, Verdict.UNCONFIRMED)
_EXCEPTIONS = re.compile("|".join(rf"\b{name}\b" for name in dir(builtins) if "Error" in name))


def withheld(check: SolverCheck, spec: SolverSpec) -> SolverCheck:
    return replace(check, failures=[_withheld(each, spec) for each in check.failures])


def outline(text: str, spec: SolverSpec) -> str:
    """Only Python's name for the exception in a message, and the student's line that it names."""
    sentences = [f"It raised {name}." for name in _EXCEPTIONS.findall(text)[:1]]
    for path, code in spec.files:
        name, lines = Path(path).name, code.decode(errors="replace").split("\n")
        place = re.search(rf"(?<![\w-]){re.escape(name)}:([1-9]\d{{0,5}})\b", text)
        if place and int(place[1]) <= len(lines):
            sentences.append(f"At {place[0]}: {lines[int(place[1]) - 1].strip():.200}")
            break
    return " ".join(sentences)


def _withheld(failure: Failure, spec: SolverSpec) -> Failure:
    failure = replace(failure, output="", trace=Trace(), notes=())
    if failure.verdict in _ABOUT_THE_BOARD and failure.answer:
        digits = sum(given != left for given, left in zip(failure.puzzle, failure.answer))
        if digits <= _MOST_DIGITS:
            return failure
    if failure.verdict in _ABOUT_A_LIMIT and failure.puzzle and not failure.answer:
        return failure
    # The cause of a malformed board quotes what is in a cell.
    mistake = None if failure.verdict is Verdict.MALFORMED else failure.mistake
    seen = outline(failure.seen, spec)
    return replace(failure, seen=seen, answer="", marked=frozenset(), mistake=mistake)
