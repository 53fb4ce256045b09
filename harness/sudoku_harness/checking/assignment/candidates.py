"""Find what to run in a student's folder."""

import re
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from sudoku_harness.checking.assignment.reading import Assignment
from sudoku_harness.errors import InputError
from sudoku_harness.runner import SolverSpec, in_folder
from sudoku_harness.runner.source_files import KINDS_OF_FILE, SUFFIXES, sort_folder
from sudoku_harness.wording import listed

_TEST_FILE = re.compile(
    r"(.*/)?(tests?/.*|tests?(_[^/]*)?\.py|[^/]*_test\.py|(conftest|setup)\.py)"
)
"""By the conventions of pytest and setuptools."""
_FILES_NAMED = 8


class NothingToGradeError(Exception):
    """The message tells the student why."""


def candidate_specs(folder: Path, assignment: Assignment) -> list[SolverSpec]:
    """At least one. Each is named by its path in the folder."""
    calling = assignment.calling
    files = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
    files.sort(key=lambda name: (name.count("/"), name))
    if not files:
        raise NothingToGradeError("The submission has no files that could be read.")
    try:
        if calling.command:
            home = _home(folder, calling.command)
            return [solver_spec(f"cmd:{calling.command}", home, assignment)]
        if calling.file:
            names, wanted = matching(files, calling.file), f"named {calling.file}"
        else:
            names, wanted = _code(files, folder), f"that ends in {KINDS_OF_FILE}"
        if not names:
            found = listed(files, most=_FILES_NAMED)
            raise NothingToGradeError(f"The submission has no file {wanted}, only {found}.")
        return [solver_spec(name, folder, assignment) for name in names]
    except InputError as error:
        raise NothingToGradeError(f"{error}.") from None


def solver_spec(text: str, folder: Path, assignment: Assignment) -> SolverSpec:
    """A file or `cmd:COMMAND` in the folder, to be called as the assignment states."""
    calling = assignment.calling
    running = replace(assignment.running, board=calling.board, adapter=calling.adapter)
    # In other languages the method is always LeetCode's.
    if calling.function and text.lower().endswith((".py", ".ipynb")):
        text += f":{calling.function}"
    spec = in_folder(text, folder, running, assignment.rules)
    return replace(spec, name=text, text=text, own_folder=str(folder))


def is_test(name: str) -> bool:
    return bool(_TEST_FILE.fullmatch(name))


def _code(files: list[str], folder: Path) -> list[str]:
    """All but helpers. A file that only its tests import is no helper."""
    solvers = {path.relative_to(folder).as_posix() for path in sort_folder(folder)[0]}
    if all(map(is_test, solvers)):
        return [name for name in files if Path(name).suffix.lower() in SUFFIXES]
    return [name for name in files if name in solvers]


def _home(folder: Path, command: str) -> Path:
    """A student may have zipped the folder in which the command runs, and not what is in it."""
    first, *others = folder.iterdir()
    is_wrapper = first.is_dir() and not others and first.name not in re.split(r"[\s/]", command)
    return _home(first, command) if is_wrapper else folder


def matching(files: list[str], pattern: str) -> list[str]:
    """At any depth. Case counts only where it tells two files apart, as it does not on most
    students' machines."""
    depth = pattern.count("/") + 1
    endings = {name: "/".join(name.split("/")[-depth:]) for name in files}
    exact = [name for name in files if fnmatchcase(endings[name], pattern)]
    return exact or [name for name in files if fnmatchcase(endings[name].lower(), pattern.lower())]
