"""Read an assignment, and refuse any mistake in it before a student is graded."""

import ast
import math
from collections import Counter
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any

import msgspec

from sudoku_harness.checking.plan import CheckPlan
from sudoku_harness.errors import InputError
from sudoku_harness.options import Running, RunningOptions, split_options
from sudoku_harness.puzzles import Source, as_argument, as_file
from sudoku_harness.puzzles.built_in import SET_NAMES, built_in_set
from sudoku_harness.runner import named_rules
from sudoku_harness.toml_files import reading_toml, require_one_of, typed
from sudoku_harness.worker.conventions import CONVENTIONS

TEST_TIMEOUT = 5.0
_PUZZLES_IN_A_COMMAND = 50

_Text = Annotated[str, msgspec.Meta(min_length=1)]


class Calling(msgspec.Struct, frozen=True, omit_defaults=True):
    """What an assignment states about how to run a student's work."""

    file: _Text | None = None
    function: _Text | None = None
    board: str | None = None
    adapter: _Text | None = None
    command: _Text | None = None


class _TestKeys(msgspec.Struct):
    name: _Text | None = None
    puzzles: _Text | Annotated[list[_Text], msgspec.Meta(min_length=1)] | None = None
    points: Annotated[float, msgspec.Meta(ge=0)] = 1.0
    partial: bool = False
    hidden: bool = False
    strict: bool = False
    timeout: float | None = None
    max_placements: int | None = None

    @property
    def sources(self) -> list[str]:
        return [self.puzzles] if isinstance(self.puzzles, str) else self.puzzles or []


class _Keys(Calling, frozen=True):
    any_output: bool = False
    rules: str | list[str] | None = None
    allowed_imports: list[str] | None = None
    reference: _Text | None = None
    column: _Text | None = None
    students: dict[str, Calling] = {}
    tests: list[_TestKeys] = []


@dataclass(frozen=True)
class AssignmentTest:
    name: str
    points: float
    plan: CheckPlan
    is_partial: bool
    is_hidden: bool
    is_itemised: bool = False
    """Whether each part of the default suite gets a mark of its own."""


@dataclass(frozen=True, kw_only=True)
class Assignment:
    tests: list[AssignmentTest]
    calling: Calling
    students: dict[str, Calling]
    """What is stated for one student alone."""
    running: Running
    rules: tuple[str, ...]
    allowed_imports: list[str] | None
    reference: Path | None
    column: str | None
    inputs: list[Path]
    """The assignment's own file, and those that it names."""

    @property
    def has_hidden(self) -> bool:
        return any(test.is_hidden for test in self.tests)

    def for_student(self, name: str) -> "Assignment":
        """A student's own way of calling replaces the class's."""
        return replace(self, calling=self.students.get(name, self.calling))

    def digest(self) -> str:
        """A fingerprint of all in it that a student's feedback depends on."""
        facts: list[object] = [self.calling, self.rules, self.allowed_imports]
        if self.calling.adapter:
            facts.append(Path(self.calling.adapter).read_bytes())
        for test in self.tests:
            puzzles = [as_file(group.puzzles) for group in test.plan.sets]
            facts += [replace(test, plan=replace(test.plan, added={})), puzzles]
        return sha256(repr(facts).encode()).hexdigest()


def read_assignment(
    path: Path | None, options: RunningOptions, with_hidden: bool = True
) -> Assignment:
    """With no file, the default suite is marked out of 100, and an answer may come back in any way.

    Without `with_hidden`, hidden tests are passed over, so their puzzles need not be there.
    """
    split_options(options)  # A bad option is no fault of the file.
    if path is None:
        return _assignment(_Keys(any_output=True), Path(), options)
    with reading_toml(path, _Keys.__struct_fields__, "tests", _TestKeys.__struct_fields__) as file:
        _, table = file
        for name, lines in typed(table.get("students", {}), dict[str, Any], "students").items():
            if not isinstance(lines, dict):
                raise InputError(f"{name!r} belongs under a student's line, as [students.ada]")
            for key in lines:
                require_one_of("key of a student", key, Calling.__struct_fields__)
            typed(lines, Calling, f"the student {name!r}")
        for number, test in enumerate(table.get("tests", []), 1):
            typed(test, _TestKeys, f"test {number}")
        if table.keys() == {"students"}:  # To settle one student must change no other's mark.
            table["any_output"] = True
        keys: _Keys = typed(table, _Keys)
        if not with_hidden and keys.tests and all(test.hidden for test in keys.tests):
            raise InputError("all its tests are hidden, so there is nothing to check")
        assignment = _assignment(keys, path.parent, options, with_hidden)
    return replace(assignment, inputs=[path, *assignment.inputs])


def _assignment(
    keys: _Keys, folder: Path, options: RunningOptions, with_hidden: bool = True
) -> Assignment:
    running, _ = split_options(options)
    for name in keys.allowed_imports or ():
        if not _is_dotted_name(name):
            raise InputError(f"allowed_imports takes names as `import` spells them, not {name!r}")
    tests = [
        _test(test, test.name or f"test {number}", keys, folder, options)
        for number, test in enumerate(keys.tests, 1)
        if with_hidden or not test.hidden
    ]
    if not tests:
        whole = _TestKeys(points=100, partial=True, timeout=running.timeout)
        tests = [replace(_test(whole, "default suite", keys, folder, options), is_itemised=True)]
    _refuse_clashes(tests)
    calling = _calling(keys, keys, folder, running)
    students = {name: _calling(own, keys, folder, running) for name, own in keys.students.items()}
    named = [keys.reference, *(source for test in keys.tests for source in test.sources)]
    adapters = [Path(each.adapter) for each in (calling, *students.values()) if each.adapter]
    return Assignment(
        tests=tests,
        calling=calling,
        students=students,
        running=running,
        rules=named_rules(keys.rules),
        allowed_imports=keys.allowed_imports,
        reference=folder / keys.reference if keys.reference else None,
        column=keys.column,
        inputs=[folder / name for name in named if name] + adapters,
    )


def _calling(stated: Calling, keys: _Keys, folder: Path, running: Running) -> Calling:
    """`--board` and `--adapter` take the place of those keys."""
    board, adapter = running.board or stated.board, running.adapter
    if stated.adapter and not adapter:
        adapter = str(folder / stated.adapter)
    if board is not None:
        require_one_of("board", board, CONVENTIONS)
    if stated.function and not _is_dotted_name(stated.function):
        raise InputError(f"function is a name, such as Game.solve, not {stated.function!r}")
    if stated.function and adapter:
        raise InputError("give a function or an adapter, not both: the adapter chooses the call")
    if stated.command and (stated.file or stated.function or adapter):
        raise InputError("a command takes the place of file, function and adapter")
    if stated.command and any(test.max_placements for test in keys.tests):
        raise InputError("a command's placements cannot be counted, so remove max_placements")
    if stated.command and keys.allowed_imports is not None:
        raise InputError("a command's imports cannot be seen, so remove allowed_imports")
    if adapter:
        adapter = str(_checked_adapter(Path(adapter).resolve()))
    return Calling(stated.file, stated.function, board, adapter, stated.command)


def _is_dotted_name(text: str) -> bool:
    return all(part.isidentifier() for part in text.split("."))


def _test(
    test: _TestKeys, name: str, keys: _Keys, folder: Path, options: RunningOptions
) -> AssignmentTest:
    try:
        if not math.isfinite(test.points):
            raise InputError(f"points must be a number, not {test.points}")
        plan = _plan(test, keys, folder, options)
    except InputError as error:
        raise InputError(f"the test {name!r}: {error}") from None
    return AssignmentTest(name, test.points, _for_students(plan, name), test.partial, test.hidden)


def _plan(test: _TestKeys, keys: _Keys, folder: Path, options: RunningOptions) -> CheckPlan:
    sources: list[Source] = [
        built_in_set(name) if name in SET_NAMES and not (folder / name).is_file() else folder / name
        for name in test.sources
    ]
    usual = options.get("timeout") or TEST_TIMEOUT
    timeout = usual if test.timeout is None else test.timeout
    stated: dict[str, Any] = {**options, "rules": keys.rules, "timeout": timeout}
    plan = CheckPlan.of(
        sources or None,
        suite=not sources,
        strict=test.strict,
        any_output=keys.any_output,
        max_placements=test.max_placements,
        **stated,
    )
    if plan.faults:
        raise InputError(plan.faults[0])
    for group in plan.sets:
        rows = (group.references.counts != 1).nonzero()[0]
        if len(rows) and not test.strict:
            raise InputError(
                f"the puzzle {group.name(rows[0])} does not have exactly one solution, so it "
                "needs `strict = true`"
            )
    return plan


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


def _checked_adapter(path: Path) -> Path:
    try:
        body = ast.parse(path.read_bytes()).body
    except SyntaxError as error:
        raise InputError(f"{path.name}, line {error.lineno}: {error.msg}") from None
    functions = [each for each in body if isinstance(each, ast.FunctionDef)]
    if not any(each.name == "solve" and len(each.args.args) >= 2 for each in functions):
        raise InputError(f"{path.name} must define solve(student, board)")
    return path
