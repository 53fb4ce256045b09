"""`check`: hold each solver to a plan, on a core of its own."""

import os
from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import Unpack

from sudoku_harness.checking import one_solver
from sudoku_harness.checking.check_result import CheckResult
from sudoku_harness.checking.plan import CheckPlan
from sudoku_harness.checking.results import SolverCheck
from sudoku_harness.errors import InputError
from sudoku_harness.options import Options, Progress
from sudoku_harness.puzzles import Source
from sudoku_harness.runner import (
    CoreWorkers,
    SolverSpec,
    built_in_specs,
    each_entry,
    resolve,
    resolve_all,
    run_all,
)


def check(
    solvers: object = (),
    puzzles: Source | None = None,
    *,
    suite: bool = True,
    strict: bool = False,
    any_output: bool = False,
    max_placements: int | None = None,
    fuzz: float | None = None,
    seed: int | None = None,
    assignment: str | os.PathLike[str] | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> CheckResult:
    """Check solvers against the contract, and explain how each one fails.

    `solvers` is one, a list or a dict by label, of: a name, a file, a folder, `cmd:COMMAND`, or a
    live solver, class or function; none means every built-in one. `puzzles` are run after the
    default suite, or alone with `suite=False`. Built-in solvers are always held to the strict
    contract, and others with `strict`. `any_output` accepts an answer that is returned or printed.
    `max_placements` limits the search of each puzzle. `fuzz` goes on with generated boards for so
    many seconds, and `seed` chooses them. The `options` are those of every job, such as `timeout`.
    With an `assignment`, one file or folder gets the points of its visible tests.
    """
    if assignment is not None:
        from sudoku_harness.checking.assignment.self_check import check_assignment

        are_given = (each is not None for each in (puzzles, max_placements, fuzz, seed, cluster))
        if any(are_given) or strict or any_output or not suite:
            raise InputError("--assignment sets the tests, so it takes only options such as --env")
        return check_assignment(solvers, assignment, **options)
    plan = CheckPlan.of(
        puzzles,
        suite=suite,
        strict=strict,
        any_output=any_output,
        max_placements=max_placements,
        fuzz=fuzz,
        seed=seed,
        **options,
    )
    named, left_out = resolve_all(solvers, plan.running, plan.rules)
    checks = check_each(plan, named or resolve(built_in_specs(variants=True)), cluster, progress)
    return CheckResult(checks, list(plan.faults), plan.rules, left_out, were_named=bool(named))


def check_each(
    plan: CheckPlan,
    specs: Sequence[SolverSpec],
    cluster: str | None = None,
    progress: Progress | None = None,
) -> list[SolverCheck]:
    """A check for each solver, or for each entry point of a file that has several."""
    found = run_all(partial(_check_entries, plan), specs, plan.running, cluster, progress)
    checks = [*chain(*found)]
    if not plan.fuzz:
        return checks
    from sudoku_harness.checking.generated.fuzzing import fuzz

    return fuzz(checks, plan, cluster, progress)


def _check_entries(plan: CheckPlan, workers: CoreWorkers, spec: SolverSpec) -> list[SolverCheck]:
    return [one_solver.check_solver(worker, plan) for worker in each_entry(workers, spec)]
