"""Read an assignment, and refuse any mistake in it before a student is graded."""

import ast
import math
import tomllib
from collections import Counter
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

import msgspec

from sudoku_harness.checking import suite
from sudoku_harness.checking.plan import CheckPlan
from sudoku_harness.errors import InputError
from sudoku_harness.puzzles import Source, as_argument
from sudoku_harness.puzzles.built_in import SET_NAMES, built_in_set
from sudoku_harness.runner import named_rules
from sudoku_harness.worker.conventions import CONVENTIONS

DEFAULT_TIMEOUT = 5.0
_DEEP_SHARE = 0.1
"""The part of the time limit that the deep boards get. Most right solvers use all of it."""
_PUZZLES_IN_A_COMMAND = 50

_Name = Annotated[str, msgspec.Meta(min_length=1)]


class _TestKeys(msgspec.Struct):
    name: _Name | None = None
    puzzles: _Name | Annotated[list[_Name], msgspec.Meta(min_length=1)] | None = None
    points: Annotated[float, msgspec.Meta(ge=0)] = 1.0
    partial: bool = False
    hidden: bool = False
    timeout: float = DEFAULT_TIMEOUT
    max_placements: int | None = None


class _Keys(msgspec.Struct):
    file: _Name | None = None
    function: _Name | None = None
    board: str | None = None
    any_output: bool = False
    rules: str | list[str] | None = None
    adapter: _Name | None = None
    tests: list[_TestKeys] = []


@dataclass(frozen=True)
class AssignmentTest:
    name: str
    points: float
    plan: CheckPlan
    is_partial: bool = False
    is_hidden: bool = False
    is_itemised: bool = False
    """Whether each part of the default suite gets a mark of its own."""


@dataclass(frozen=True)
class Assignment:
    tests: list[AssignmentTest]
    file: str | None = None
    function: str | None = None
    board: str | None = None
    rules: tuple[str, ...] = ()
    adapter: Path | None = None
    inputs: list[Path] = field(default_factory=list)
    """The assignment's own file, and those that it names."""


def read_assignment(path: Path | None) -> Assignment:
    """With no file, the default suite is marked out of 100."""
    if path is None:
        return _assignment(_Keys(), Path())
    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
        _refuse_unknown_keys(table)
        assignment = _assignment(msgspec.convert(table, _Keys), path.parent)
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}") from None
    except (ValueError, msgspec.ValidationError) as error:
        raise InputError(f"{path}: {str(error).replace('`$.', '`')}") from None
    return replace(assignment, inputs=[path, *assignment.inputs])


def _refuse_unknown_keys(table: dict[str, Any]) -> None:
    top, inner = _Keys.__struct_fields__, _TestKeys.__struct_fields__
    for key in table:
        if key in inner:
            raise InputError(f"the key {key!r} belongs under a [[tests]] line")
        _require_one_of("key", key, top)
    tests = table.get("tests", [])
    if not (isinstance(tests, list) and all(isinstance(test, dict) for test in tests)):
        raise InputError("each test starts with the line [[tests]], in double brackets")
    for key in (key for test in tests for key in test):
        if key in top:
            raise InputError(f"the key {key!r} belongs above the first [[tests]] line")
        _require_one_of("key", key, inner)


def _require_one_of(kind: str, word: str, known: tuple[str, ...]) -> None:
    if word not in known:
        close = get_close_matches(word.lower(), known, n=1)
        hint = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(known)}"
        raise InputError(f"unknown {kind} {word!r}; {hint}")


def _assignment(keys: _Keys, folder: Path) -> Assignment:
    if keys.board is not None:
        _require_one_of("board", keys.board, tuple(CONVENTIONS))
    if keys.function and not all(map(str.isidentifier, keys.function.split("."))):
        raise InputError(f"function is a name, such as solve or Game.solve, not {keys.function!r}")
    if keys.function and keys.adapter:
        raise InputError(
            "give a function or an adapter, not both: the adapter chooses what to call"
        )
    rules = named_rules(keys.rules)
    tests = [_test(each, number, keys, folder) for number, each in enumerate(keys.tests, 1)]
    if not tests:
        whole = _test(_TestKeys("default suite", points=100, partial=True), 1, keys, folder)
        tests = [replace(whole, is_itemised=True)]
    _refuse_clashes(tests)
    adapter = _adapter(folder / keys.adapter) if keys.adapter else None
    named = [keys.adapter, *(name for each in keys.tests for name in _sources(each))]
    inputs = [folder / name for name in named if name]
    return Assignment(tests, keys.file, keys.function, keys.board, rules, adapter, inputs)


def _test(test: _TestKeys, number: int, keys: _Keys, folder: Path) -> AssignmentTest:
    name = test.name or f"test {number}"
    try:
        if not math.isfinite(test.points):
            raise InputError(f"points must be a number, not {test.points}")
        plan = _plan(test, keys, folder)
    except InputError as error:
        raise InputError(f"the test {name!r}: {error}") from None
    return AssignmentTest(name, test.points, _for_students(plan, name), test.partial, test.hidden)


def _sources(test: _TestKeys) -> list[str]:
    return [test.puzzles] if isinstance(test.puzzles, str) else test.puzzles or []


def _plan(test: _TestKeys, keys: _Keys, folder: Path) -> CheckPlan:
    sources: list[Source] = [
        built_in_set(name) if name in SET_NAMES and not (folder / name).is_file() else folder / name
        for name in _sources(test)
    ]
    if not sources and not suite.exists(named_rules(keys.rules)):
        raise InputError("there is no default suite under these rules, so it needs puzzles")
    plan = CheckPlan.of(
        sources or None,
        suite=not sources,
        any_output=keys.any_output,
        timeout=test.timeout,
        rules=keys.rules,
        max_placements=test.max_placements,
    )
    if plan.faults:
        raise InputError(plan.faults[0])
    for group in plan.sets:
        for row in (group.references.counts != 1).nonzero()[0]:
            raise InputError(f"the puzzle {group.name(row)} does not have exactly one solution")
    return replace(
        plan,
        adapter=Path(keys.adapter or "").name,
        most_overruns=1,
        deep_seconds=_DEEP_SHARE * test.timeout,
        is_brief=True,
        explains=not test.hidden,
    )


def _for_students(plan: CheckPlan, name: str) -> CheckPlan:
    """A student has none of the instructor's files: cases are named for their test, and a command
    holds the puzzles themselves."""
    groups = [
        replace(group, puzzles=replace(group.puzzles, name=f"{name} #{n}" if n > 1 else name))
        for n, group in enumerate(plan.sets, 1)
    ]
    puzzles = [
        as_argument(group.puzzles, row)
        for group in groups
        for row in range(min(len(group), _PUZZLES_IN_A_COMMAND))
    ]
    return replace(plan, added={name: groups} if groups else {}, sources=tuple(puzzles))


def _refuse_clashes(tests: list[AssignmentTest]) -> None:
    [(name, count)] = Counter(test.name for test in tests).most_common(1)
    if count > 1:
        raise InputError(f"two tests are named {name!r}")
    shown = {puzzle: test for test in tests if not test.is_hidden for puzzle in _puzzles(test)}
    for test in (test for test in tests if test.is_hidden):
        for puzzle in _puzzles(test) & shown.keys():
            raise InputError(
                f"a puzzle of the hidden test {test.name!r} is also in {shown[puzzle].name!r}, "
                "whose feedback would show it"
            )


def _puzzles(test: AssignmentTest) -> set[str]:
    return {case.puzzle for group in test.plan.sets for case in group}


def _adapter(path: Path) -> Path:
    try:
        body = ast.parse(path.read_bytes()).body
    except SyntaxError as error:
        raise InputError(f"{path.name}, line {error.lineno}: {error.msg}") from None
    functions = [each for each in body if isinstance(each, ast.FunctionDef)]
    if not any(each.name == "solve" and len(each.args.args) >= 2 for each in functions):
        raise InputError(f"{path.name} must define solve(student, board)")
    return path
