"""Find the files in a student's folder that may be the one to grade."""

import re
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from sudoku_harness.errors import InputError
from sudoku_harness.grading.assignment import Assignment
from sudoku_harness.runner import SolverSpec, resolve, with_adapter
from sudoku_harness.runner.resolving import with_entry
from sudoku_harness.runner.source_files import KINDS_OF_FILE, SUFFIXES, sort_folder

_TEST_FILE = re.compile(
    r"(.*/)?(tests?/.*|test[^/]*|[^/]*_tests?\.\w+|conftest\.py|setup\.py)", re.I
)
_FILES_NAMED = 8


class NothingToGradeError(Exception):
    """The message tells the student why."""


def candidate_specs(folder: Path, assignment: Assignment) -> list[SolverSpec]:
    """At least one, the likeliest first. Each is named by its path in the folder."""
    files = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
    files.sort(key=lambda name: (name.count("/"), name))
    if not files:
        raise NothingToGradeError("The submission has no files that could be read.")
    if assignment.file:
        names, wanted = _matching(files, assignment.file), f"named {assignment.file}"
    else:
        solvers = [path.relative_to(folder).as_posix() for path in sort_folder(folder)[0]]
        code = [name for name in files if Path(name).suffix.lower() in SUFFIXES]
        # A file that only its tests import is no helper.
        names = _without_tests([name for name in code if name in solvers]) or code
        wanted = f"that ends in {KINDS_OF_FILE}"
    if not names:
        shown = ", ".join(files[:_FILES_NAMED] + ["..."] * bool(files[_FILES_NAMED:]))
        raise NothingToGradeError(f"The submission has no file {wanted}, only {shown}.")
    specs, refusals = [], []
    for name in _without_tests(names) or names:
        try:
            specs.append(_spec(folder, name, assignment))
        except InputError as error:
            refusals.append(str(error))
    if not specs:
        raise NothingToGradeError(refusals[0])
    return specs


def _matching(files: list[str], pattern: str) -> list[str]:
    """At any depth. Case counts only where it tells two files apart, as it does not on most
    students' machines."""

    def matches(name: str, pattern: str) -> bool:
        return fnmatchcase("/".join(name.split("/")[-pattern.count("/") - 1 :]), pattern)

    exact = [name for name in files if matches(name, pattern)]
    return exact or [name for name in files if matches(name.lower(), pattern.lower())]


def _without_tests(names: list[str]) -> list[str]:
    return [name for name in names if not _TEST_FILE.fullmatch(name)]


def _spec(folder: Path, name: str, assignment: Assignment) -> SolverSpec:
    [spec] = resolve(folder / name, assignment.board, assignment.rules)
    spec = replace(spec, name=name, text=name)
    if assignment.adapter:
        return with_adapter(spec, assignment.adapter)
    is_python = spec.kind == "file"  # In other languages the method is always LeetCode's.
    return with_entry(spec, assignment.function) if assignment.function and is_python else spec
