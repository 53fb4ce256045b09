"""Run the cases on each solver, and examine each kind of failure."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial

from sudoku_harness.checking.cases import Group
from sudoku_harness.checking.diagnosis import reported
from sudoku_harness.checking.examining import examine
from sudoku_harness.checking.lab import Lab, Run
from sudoku_harness.checking.plan import Plan
from sudoku_harness.checking.results import CheckResult, Failure, SolverCheck
from sudoku_harness.loading import SolverSpec, built_in_specs, resolve
from sudoku_harness.puzzles import Source
from sudoku_harness.runner import Attempts, Bench, Worker, spread
from sudoku_harness.verdict import VERDICTS, Verdict
from sudoku_solvers import Box

MOST_TIMEOUTS = 3


def check(
    solvers: object = (),
    puzzles: Source | None = None,
    *,
    suite: bool = True,
    strict: bool = False,
    any_output: bool = False,
    timeout: float = 10.0,
    memory: int = 2048,
    board: str | None = None,
    box: Box | None = None,
    alphabet: str | None = None,
    cluster: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> CheckResult:
    """Check solvers against the contract, and explain how each one fails.

    `solvers` is one or a list of: a name, a file, a folder, `cmd:COMMAND`, or a live solver, class
    or function; none means every built-in one. `puzzles` are run after the default suite, or
    alone with `suite=False`. Built-in solvers are always held to the strict contract, and others
    with `strict`. `any_output` accepts an answer that is returned or printed. The limits are
    `timeout` seconds a puzzle and `memory` MB.
    """
    specs = resolve(solvers, board) or resolve(built_in_specs(variants=True))
    plan = Plan.of(puzzles, suite, strict, any_output, timeout, memory, box, alphabet)
    return carry_out(plan, specs, cluster, progress)


def carry_out(
    plan: Plan,
    specs: Sequence[SolverSpec],
    cluster: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> CheckResult:
    done: dict[str, SolverCheck] = {}
    units = ((spec, plan) for spec in specs)
    with closing(spread(_check_unit, units, plan.limits, cluster=cluster)) as finished:
        for _, solver in finished:
            done[solver.name] = solver
            if progress:
                progress(len(done), len(specs))
    return CheckResult([done[spec.name] for spec in specs], list(plan.faults))


def _check_unit(bench: Bench, unit: tuple[SolverSpec, Plan]) -> SolverCheck:
    spec, plan = unit
    try:
        return _check_solver(bench.worker(spec), spec, plan)
    finally:
        bench.release(spec)


def _check_solver(worker: Worker, spec: SolverSpec, plan: Plan) -> SolverCheck:
    info, command = worker.info, partial(plan.command, spec)
    if info.unloadable:
        failure = Failure(Verdict.UNLOADABLE, (), info.unloadable, command())
        return SolverCheck(spec.name, "", None, {}, [failure])
    lab = Lab(worker, plan.is_strict(spec), plan.any_output, plan.limits.seconds)
    groups = plan.groups(spec)
    # Every case runs before any is examined, so that a second run meets the same history.
    attempts = list(_attempt_all(lab, groups))
    verdicts: dict[str, list[Verdict]] = {}
    for group, column in zip(groups, attempts):
        verdicts[group.puzzles.name] = [VERDICTS[code] for code in column.verdicts.tolist()]
    failures = []
    if boards := plan.malformed(spec):
        gave_up = any(Verdict.SKIPPED in column for column in verdicts.values())
        verdicts["malformed"], failures = _refusals(worker, boards, gave_up, command())
    examined = []
    for places in _kinds(groups, attempts):
        index, row = places[0]
        first = Run(groups[index][row], attempts[index][row])
        history = [group for group in (*groups[:index], groups[index].select(slice(row))) if group]
        names = tuple(groups[index].name(row) for index, row in places)
        examined.append(examine(lab, first, history, names, command))
    return SolverCheck(spec.name, info.found, info.timing, verdicts, examined + failures)


def _attempt_all(lab: Lab, groups: Sequence[Group]) -> Iterator[Attempts]:
    allowed = MOST_TIMEOUTS
    for group in groups:
        yield (attempts := lab.attempt(group, allowed))
        allowed -= int((attempts.verdicts == Verdict.TIMEOUT.code).sum())


def _kinds(groups: Sequence[Group], attempts: Sequence[Attempts]) -> list[list[tuple[int, int]]]:
    """The group and row of each failed case, gathered by verdict and by whether it is solvable."""
    kinds: dict[tuple[int, bool], list[tuple[int, int]]] = {}
    failing = {verdict.code for verdict in Verdict if verdict.is_failure}
    for index, (group, column) in enumerate(zip(groups, attempts)):
        for row, code in enumerate(column.verdicts.tolist()):
            if code in failing:
                kinds.setdefault((code, group.references.counts[row] != 0), []).append((index, row))
    return list(kinds.values())


def _refusals(worker: Worker, boards: dict[str, object], skip: bool, command: str) -> tuple[list[Verdict], list[Failure]]:
    """Offer each malformed board; those that are not refused make one failure."""
    verdicts, faults = [], {}
    for name, board in boards.items():
        if skip or Verdict.TIMEOUT in verdicts:
            verdicts.append(Verdict.SKIPPED)
            continue
        verdicts.append((attempt := worker.attempt_malformed(board)).verdict)
        if attempt.verdict.is_failure:
            faults[name] = attempt
    if not faults:
        return verdicts, []
    first = next(iter(faults.values()))
    seen = (
        "A malformed board must be refused, by raising or returning False, and left as it was. "
        f"It did not refuse: {', '.join(name.partition('/')[2] for name in faults)}. "
        f"On the first: {reported(first)}"
    )
    return verdicts, [Failure(first.verdict, tuple(faults), seen, command, output=first.output)]
