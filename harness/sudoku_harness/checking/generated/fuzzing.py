"""Go on with fresh boards, on every core, until the time is up or the solver has failed."""

import math
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from time import monotonic

from sudoku_harness.checking.commands import command_for
from sudoku_harness.checking.generated import batches
from sudoku_harness.checking.generated.run import SECONDS_A_BOARD, GeneratedRun
from sudoku_harness.checking.plan import CheckPlan
from sudoku_harness.checking.results import Failure, GeneratedResult, SolverCheck
from sudoku_harness.checking.solver_session import SolverSession
from sudoku_harness.judging.references import ReferenceSolver
from sudoku_harness.options import Progress
from sudoku_harness.runner import CoreWorkers, SolverSpec, spread
from sudoku_harness.verdict import Verdict

_BATCHES_A_TASK = 16
_TASKS_A_FAMILY = 4


@dataclass(frozen=True)
class _Task:
    spec: SolverSpec
    plan: CheckPlan
    number: int
    seconds_left: float


def fuzz(
    checks: list[SolverCheck],
    plan: CheckPlan,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> list[SolverCheck]:
    """The same checks, with what fuzzing found. The solvers that have passed share the time."""
    checks, plan = list(checks), replace(plan, added={})
    passed = [number for number, check in enumerate(checks) if check.passed]
    if not (plan.fuzz and passed):
        return checks
    _compile()
    start = monotonic()
    for turn, number in enumerate(passed):
        left = start + plan.fuzz - monotonic()
        spec = checks[number].spec
        assert spec
        tasks = _tasks(spec, plan, end=monotonic() + left / (len(passed) - turn))
        with closing(spread(_run, tasks, plan.running, cluster=cluster)) as finished:
            for _, found in finished:
                checks[number] = replace(checks[number].with_generated(found), was_fuzzed=True)
                if progress:
                    progress(int(monotonic() - start), math.ceil(plan.fuzz))
                if not checks[number].passed:
                    break
        if set(checks[number].tally) == {Verdict.UNSUPPORTED}:
            failure = Failure(
                Verdict.UNSUPPORTED, (), "It declined every board.", command_for(plan, spec)
            )
            checks[number] = replace(checks[number], failures=[failure])
    return checks


def _tasks(spec: SolverSpec, plan: CheckPlan, end: float) -> Iterator[_Task]:
    for number in count():
        yield _Task(spec, plan, number, end - monotonic())
        if monotonic() >= end:
            return


def _reference() -> ReferenceSolver:
    reference = ReferenceSolver(engine="lanes")
    reference.threads = 1
    return reference


def _compile() -> None:
    """Numba's first compilation is no part of the time."""
    for kind in batches.rules_batch, batches.classic_batch:
        _reference().solve(kind(batches.Scope(takes_rules=True), batches.BY_DEFAULT + 1))


def _run(workers: CoreWorkers, task: _Task) -> GeneratedResult:
    plan, end = task.plan, monotonic() + task.seconds_left
    worker = workers.worker(task.spec)
    session = SolverSession(
        worker,
        plan.contract(worker.info),
        plan.running.timeout,
        partial(command_for, plan, task.spec),
        stated_rules=plan.rules,
        reference=_reference(),
    )
    if not worker.seconds_used:
        session.afresh()
    run = GeneratedRun(session, plan, seconds=max(task.seconds_left / 3, SECONDS_A_BOARD))
    first = batches.BY_DEFAULT + task.number * _BATCHES_A_TASK
    steps = [
        partial(run.run_batch, kind, number)
        for number in range(first, first + _BATCHES_A_TASK)
        for kind in run.kinds
    ]
    if task.number % _TASKS_A_FAMILY == 0:
        steps.insert(2, partial(run.run_family, task.number))
    for step in steps:
        if monotonic() < end and not run.failures:
            step()
    return run.result
