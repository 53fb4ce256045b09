"""Run an assignment's tests on one student's folder."""

import os
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from operator import attrgetter
from pathlib import Path

from sudoku_harness.checking import SolverCheck, suite
from sudoku_harness.checking.grades import StudentGrade, mistakes_in
from sudoku_harness.checking.job import check_solver
from sudoku_harness.checking.solver_session import OVERRUNS, SolverSession
from sudoku_harness.grading.assignment import DEFAULT_TIMEOUT, Assignment, AssignmentTest
from sudoku_harness.grading.candidates import NothingToGradeError, candidate_specs
from sudoku_harness.grading.marks import marks_of
from sudoku_harness.runner import CoreWorkers, SolverInfo, SolverSpec, Worker, entry_specs
from sudoku_harness.verdict import Verdict

MOST_CANDIDATES = 10
"""The files and functions that are tried, where the assignment does not say which is meant."""

_PROPAGATION = re.compile(r"single|forced|propagat|eliminat|preprocess", re.I)
_BUILT_IN_SOLVER = re.compile(rb"sudoku_solvers.*\b(get_solver|solve_many)\b")


@dataclass(frozen=True)
class _Candidate:
    spec: SolverSpec
    info: SolverInfo
    checks: dict[str, SolverCheck]


def grade_folder(workers: CoreWorkers, folder: Path, assignment: Assignment) -> StudentGrade:
    """The grade, as yet without the student's name."""
    try:
        waiting = candidate_specs(folder, assignment)
    except NothingToGradeError as error:
        marks = [mark for test in assignment.tests for mark in marks_of(test, None)]
        return StudentGrade("", marks=marks, reason=_relative(str(error), folder))
    visible = [test for test in assignment.tests if not test.is_hidden]
    hidden = [test for test in assignment.tests if test.is_hidden]
    candidates: list[_Candidate] = []
    try:
        while waiting and len(candidates) < MOST_CANDIDATES:
            worker = workers.worker(spec := waiting.pop(0))
            if (entries := entry_specs(worker)) == [spec]:
                candidates.append(_Candidate(spec, worker.info, _run(worker, visible)))
            else:
                waiting[:0] = entries
            worker.close()
        # These come last of all: a solver could keep a puzzle in a file, and print it later.
        for each in candidates:
            each.checks.update(_run(worker := workers.worker(each.spec), hidden))
            worker.close()
    finally:
        workers.close()
    # A file with no solver in it is a helper, unless there is no other.
    candidates = [each for each in candidates if not each.info.has_no_solver] or candidates
    grades = {each.spec: _grade(each, assignment, folder) for each in candidates}
    chosen = _choose(grades)
    broken = [each.reason for each in grades.values() if each.reason and each is not chosen]
    if broken and chosen.graded and not chosen.passed:
        chosen.notes.extend(broken)
        chosen.flags.append("The solver that was meant may be in a file that could not be run.")
    others = [each for each in grades.values() if each.graded and each is not chosen]
    if scores := ", ".join(f"{each.graded} ({each.score:g})" for each in others):
        chosen.flags.append(f"It has several solvers. These do not count: {scores}.")
    if waiting:
        chosen.flags.append(f"Only {MOST_CANDIDATES} of its files and functions were tried.")
    return chosen


def _choose(grades: dict[SolverSpec, StudentGrade]) -> StudentGrade:
    """Starter code must not earn the marks, and an old attempt should not lose them. So a file
    stands for those that it imports, and is as good as its worst solver. The best file counts."""
    loaded = {spec: grade for spec, grade in grades.items() if grade.graded}
    # The others may be drivers, which read a file or print an answer.
    solvers = {
        spec: grade for spec, grade in loaded.items() if grade.verdict != Verdict.NOT_IN_PLACE
    } or loaded
    imported = {path for spec in solvers for path, _ in spec.files[1:]}
    own = [spec for spec in solvers if spec.target[0] not in imported] or solvers or grades
    by_file = defaultdict(list)
    for spec in [each for each in own if not _is_only_a_step(each, grades[each])] or own:
        by_file[spec.target[0]].append(grades[spec])
    score = attrgetter("score")
    return max((min(each, key=score) for each in by_file.values()), key=score)


def _is_only_a_step(spec: SolverSpec, grade: StudentGrade) -> bool:
    """A function such as `fill_singles` does all that its name says, and is no failed solver."""
    return "no-guessing" in grade.mistakes and bool(_PROPAGATION.search(spec.entry))


def _run(worker: Worker, tests: list[AssignmentTest]) -> dict[str, SolverCheck]:
    """A test stops at its first timeout, unless each puzzle earns points, and may yet be solved."""

    @cache
    def finishes_the_example(seconds: float) -> bool:
        rules = worker.spec.rules if suite.exists(worker.spec.rules) else ()
        session = SolverSession(worker, tests[0].plan.contract(worker.info), seconds)
        return session.run(suite.groups(rules)["examples"][0]).verdict not in OVERRUNS

    checks = {}
    for test in tests:
        plan = test.plan
        goes_on = test.is_partial and not plan.suite
        if goes_on and finishes_the_example(max(plan.limits.seconds, DEFAULT_TIMEOUT)):
            plan = replace(plan, most_overruns=sum(map(len, plan.sets)))
        checks[test.name] = check_solver(worker, worker.spec, plan)
    return checks


def _grade(candidate: _Candidate, assignment: Assignment, folder: Path) -> StudentGrade:
    spec, info, checks = candidate.spec, candidate.info, candidate.checks
    file = Path(spec.target[0]).relative_to(folder).as_posix()
    marks = [mark for test in assignment.tests for mark in marks_of(test, checks[test.name])]
    if info.unloadable:
        reason = _relative(f"{file} could not be run: {info.unloadable}", folder)
        return StudentGrade("", Verdict.UNLOADABLE, marks, reason=reason)
    failed = [check for check in checks.values() if not check.passed]
    doubts = [
        f"Cases of {test.name} were not judged: {_why_not_judged(test, info)}."
        for test in assignment.tests
        if checks[test.name].tally[Verdict.UNSUPPORTED]
    ]
    if any(_BUILT_IN_SOLVER.search(code) for path, code in spec.files if path != spec.adapter):
        doubts.append("Its code names `get_solver` or `solve_many`, which give ready-made solvers.")
    if not any(check.passed for check in checks.values()) and info.guessed_board:
        doubts.append("Its form of board is only a guess.")
    else:
        info = replace(info, guessed_board="")
    notes = [_relative(note, folder) for note in info.notes]
    if failed and assignment.adapter:
        notes.append(f"The commands need the course's `{assignment.adapter.name}` in your folder.")
    shown = [test.name for test in assignment.tests if not test.is_hidden]
    return StudentGrade(
        "",
        failed[0].verdict if failed else Verdict.OK,
        marks,
        ":".join(filter(None, (file, info.graded))),
        checks={name: _without_paths(checks[name], folder) for name in shown},
        notes=notes,
        flags=doubts,
        mistakes=mistakes_in(*(checks[name] for name in shown)),
    )


def _why_not_judged(test: AssignmentTest, info: SolverInfo) -> str:
    sets = [group.puzzles for groups in test.plan.by_source.values() for group in groups]
    rules = [rules for puzzles in sets for rules, _ in puzzles.by_rules()]
    if any(each.has_own for each in rules) and not info.abilities.takes_rules:
        return "it is not told their regions or cages, for which it needs a parameter `rules`"
    reasons = ["its placements could not be counted"] if test.plan.max_placements else []
    if not reasons or any(each.size != 9 for each in rules):
        reasons.append("it does not take such puzzles")
    return ", or ".join(reasons)


def _without_paths(check: SolverCheck, folder: Path) -> SolverCheck:
    failures = [
        replace(
            each,
            seen=_relative(each.seen, folder),
            output=_relative(each.output, folder),
            notes=(),
        )
        for each in check.failures
    ]
    return replace(check, failures=failures, spec=None)


def _relative(text: str, folder: Path) -> str:
    """The folder is a temporary copy, whose path would mean nothing to the student."""
    return text.replace(f"{folder}{os.sep}", "").replace(str(folder), ".")
