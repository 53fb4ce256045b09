"""One student's grade. A score that would rest on a guess is None."""

import json
import os
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from sudoku_harness.checking.assignment import imports, withholding
from sudoku_harness.checking.assignment.candidates import NothingToGradeError, candidate_specs
from sudoku_harness.checking.assignment.marks import lacks_rules, marks_of
from sudoku_harness.checking.assignment.reading import Assignment, AssignmentTest
from sudoku_harness.checking.assignment.trying import MOST_CANDIDATES, Candidate, try_candidates
from sudoku_harness.checking.grades import NOT_CHECKED, WITHHELD, Mark, StudentGrade, mistakes_in
from sudoku_harness.checking.results import SolverCheck
from sudoku_harness.runner import CoreWorkers, SolverSpec
from sudoku_harness.verdict import Verdict
from sudoku_harness.wording import listed
from sudoku_harness.worker.solver_info import CallPlan

SEVERAL_SOLVERS, FORBIDDEN_IMPORT = "several-solvers", "forbidden-import"


def grade_folder(workers: CoreWorkers, folder: Path, assignment: Assignment) -> StudentGrade:
    """The grade, as yet without the student's name."""
    try:
        specs = candidate_specs(folder, assignment)
    except NothingToGradeError as error:
        flag = "Mark it by hand, or state what to run with `file` or `command`."
        grade = _unjudged(assignment, NOT_CHECKED, str(error), flag)
    else:
        grade = grade_candidates(workers, specs, assignment)
    return _without_path(grade, folder)


def grade_candidates(
    workers: CoreWorkers, specs: list[SolverSpec], assignment: Assignment
) -> StudentGrade:
    """Which of several solvers was meant is unknown, so they must agree on the score."""
    tried = try_candidates(workers, specs, assignment)
    # A file is a helper if it has no solver, or has none that works and serves one that does.
    imported = {
        path for each in tried if not each.info.why_not_run for path, _ in each.spec.files[1:]
    }
    rivals = [
        each
        for each in tried
        if not each.info.has_no_solver
        and not (each.info.why_not_run and each.spec.target[0] in imported)
    ] or tried
    rivals.sort(key=lambda each: (bool(each.info.unloadable), each.spec.target[0] in imported))
    grades = [_grade(each, assignment) for each in rivals]
    if len({each.score for each in grades}) == 1 and len(tried) <= MOST_CANDIDATES:
        return grades[0]
    scores = [
        f"{each.name} ({grade.verdict if grade.score is None else grade.points})"
        for each, grade in zip(rivals, grades)
    ]
    if len(tried) > MOST_CANDIDATES:
        scores.append("perhaps more")
    lines = dict.fromkeys(f"`{_line('file', each.file)}`" for each in rivals)
    if len(lines) == 1:
        lines = dict.fromkeys(f"`{_line('function', each.info.graded)}`" for each in rivals)
    return _unjudged(
        assignment,
        SEVERAL_SOLVERS,
        "It has several solvers, and it is not clear which is to be marked.",
        f"They are {listed(scores)}. In the assignment, {listed(lines, 'or')} would settle it.",
    )


def _grade(candidate: Candidate, assignment: Assignment) -> StudentGrade:
    spec, info, tests = candidate.spec, candidate.info, assignment.tests
    if info.why_not_run:
        return _not_run(candidate, assignment)
    marks = [mark for test in tests for mark in _marks(test, candidate.checks[test.name])]
    failed = [candidate.checks[mark.test] for mark in marks if not mark.passed]
    shown = {test.name: candidate.checks[test.name] for test in tests if not test.is_hidden}
    notes = info.notes
    if assignment.has_hidden:
        shown = {name: withholding.withheld(check, spec) for name, check in shown.items()}
        notes = [WITHHELD] if any(check.failures for check in shown.values()) else []
    if failed and spec.adapter:
        notes.append(f"The commands need the course's `{Path(spec.adapter).name}` in your folder.")
    code = [content.split() for content in candidate.code]
    grade = StudentGrade(
        "",
        failed[0].verdict if failed else Verdict.OK,
        marks,
        graded=candidate.name,
        notes=notes,
        flags=_flags(candidate, assignment),
        mistakes=mistakes_in(*shown.values()),
        checks=shown,
        code_digest=sha256(repr(code).encode()).hexdigest() if code else "",
    )
    return _held_to_imports(grade, candidate, assignment)


def _not_run(candidate: Candidate, assignment: Assignment) -> StudentGrade:
    info, file = candidate.info, candidate.file
    if info.unloadable:
        cause = info.unloadable
        if assignment.has_hidden:
            cause = withholding.outline(cause, candidate.spec) or "see `sudoku-harness check`"
        verdict, reason = Verdict.UNLOADABLE, f"{file} could not be run: {cause.rstrip('.')}."
    else:
        verdict, reason = Verdict.UNCONFIRMED, f"How to call {file} could not be confirmed."
    grade = _unjudged(assignment, verdict, reason, _how_to_settle(candidate))
    notes = [*filter(None, [info.unconfirmed]), *info.notes]
    return replace(grade, notes=[WITHHELD] if assignment.has_hidden else notes)


def _how_to_settle(candidate: Candidate) -> str:
    """What is stated is marked even if it fails, so a line that may be wrong has a condition."""
    info, plan = candidate.info, candidate.info.plan or CallPlan(board="string")
    board = f"its form of board, such as `{_line('board', plan.board)}`"
    adapter = 'Read it, and state `adapter = "adapter.py"`'
    if info.has_no_solver:
        return f"{adapter}, or `command` if it is a program."
    if info.unloadable:
        return (
            "If it lacks a package, install that and `--resume`. "
            "Otherwise state another `file`, or mark it by hand."
        )
    if candidate.spec.kind != "file" or candidate.spec.adapter:
        return f"Read it. Only if it is called in the right way, state {board}."
    if not plan.function:
        return f"{adapter}."
    return (
        f"{adapter}. Only if `{plan.function}` is the whole solver and takes just a board, "
        f"state `{_line('function', plan.function)}` and {board}."
    )


def _marks(test: AssignmentTest, check: SolverCheck) -> list[Mark]:
    """A hidden test gets no feedback, but for the count that went over its limit."""
    counts = [each.seen for each in check.failures if each.verdict is Verdict.TOO_MANY_PLACEMENTS]
    note = counts[0].replace("this puzzle", "one of them") if counts and test.is_hidden else ""
    return [replace(mark, note=note) for mark in marks_of(test, check)]


def _flags(candidate: Candidate, assignment: Assignment) -> list[str]:
    flags = []
    for test in assignment.tests:
        check = candidate.checks[test.name]
        if lacks_rules(test, check):
            flags.append(
                f"It has no parameter `rules`, by which to be told the regions or cages of "
                f"{test.name}. An `adapter` in the assignment could pass them."
            )
        elif check.tally[Verdict.UNCONFIRMED] and test.plan.max_placements:
            flags.append(
                f"Its placements in {test.name} could not be counted. Read the code, or remove "
                f"`max_placements = {test.plan.max_placements}` from the assignment."
            )
    if any(check.tally[Verdict.NOT_IN_PLACE] for check in candidate.checks.values()):
        flags.append("It does not fill the board in place; `any_output = true` would accept that.")
    return flags


def _held_to_imports(
    grade: StudentGrade, candidate: Candidate, assignment: Assignment
) -> StudentGrade:
    allowed = assignment.allowed_imports
    if forbidden := imports.forbidden(candidate.imports, allowed):
        line = _line("allowed_imports", [*(allowed or ()), *forbidden])
        return replace(
            grade,
            verdict=FORBIDDEN_IMPORT,
            marks=[replace(mark, score=0, passed=False) for mark in grade.marks],
            reason=f"It imports {listed(forbidden)}, which the assignment does not allow.",
            flags=[f"`{line}` would allow it."],
        )
    if candidate.spec.folder and any(b"sudoku_solvers" in each for each in candidate.code):
        flag = "Its files name sudoku_solvers, and what a command imports is not seen: read them."
        marks = [mark.unjudged() for mark in grade.marks]
        return replace(grade, verdict=Verdict.UNCONFIRMED, marks=marks, flags=[flag])
    libraries = imports.solver_libraries(candidate.imports, allowed)
    if not libraries:
        return grade
    flag = (
        f"It imports {listed(libraries)}, which can solve for it. In the assignment, "
        f"`allowed_imports = []` would forbid that, and `{_line('allowed_imports', libraries)}` "
        "allow it."
    )
    # A search inside a library is not counted, so to be within a limit shows nothing.
    limited = {test.name for test in assignment.tests if test.plan.max_placements}
    marks = [
        mark.unjudged() if mark.test in limited and mark.score else mark for mark in grade.marks
    ]
    verdict = Verdict.UNCONFIRMED if grade.passed and marks != grade.marks else grade.verdict
    return replace(grade, verdict=verdict, marks=marks, flags=[*grade.flags, flag])


def _unjudged(assignment: Assignment, verdict: str, reason: str, flag: str) -> StudentGrade:
    marks = [mark for test in assignment.tests for mark in marks_of(test, None)]
    return StudentGrade("", verdict, marks, reason=reason, flags=[flag])


def _line(key: str, value: object) -> str:
    """A line of an assignment. TOML spells strings and lists as JSON does."""
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"


def _without_path(grade: StudentGrade, folder: Path) -> StudentGrade:
    """The folder is a temporary copy, whose path would mean nothing to the student."""

    def relative(text: str) -> str:
        return text.replace(f"{folder}{os.sep}", "").replace(str(folder), ".")

    checks = {}
    for name, check in grade.checks.items():
        failures = [
            replace(each, seen=relative(each.seen), output=relative(each.output), notes=())
            for each in check.failures
        ]
        checks[name] = replace(check, failures=failures, spec=None)
    notes = [*map(relative, grade.notes)]
    return replace(grade, reason=relative(grade.reason), notes=notes, checks=checks)
