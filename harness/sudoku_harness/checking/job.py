"""Run the cases on each solver, and examine each kind of failure."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from sudoku_harness.checking import deep_search
from sudoku_harness.checking.cases import Case, Group
from sudoku_harness.checking.check_result import CheckResult
from sudoku_harness.checking.diagnosis import reported
from sudoku_harness.checking.effort import PlacementLimit
from sudoku_harness.checking.examining import examine, glance_at_timeout
from sudoku_harness.checking.plan import CheckPlan
from sudoku_harness.checking.results import Failure, SolverCheck
from sudoku_harness.checking.solver_session import OVERRUNS, CaseRun, SolverSession
from sudoku_harness.errors import InputError
from sudoku_harness.judging.attempts import Attempt, Attempts
from sudoku_harness.judging.contract import Contract
from sudoku_harness.judging.judge import judge_malformed
from sudoku_harness.puzzles import Source
from sudoku_harness.runner import (
    CoreWorkers,
    SolverInfo,
    SolverSpec,
    Worker,
    built_in_specs,
    entry_specs,
    resolve,
    resolve_all,
    spread,
    with_adapter,
)
from sudoku_harness.verdict import VERDICTS, Verdict
from sudoku_solvers import Box
from sudoku_solvers.rules import RulesLike

MOST_OVERRUNS = 3
"""After so many cases have gone over a limit, a solver's remaining ones are skipped."""

_Place = tuple[int, int]
"""A group's index, and a row in it."""


def check(
    solvers: object = (),
    puzzles: Source | None = None,
    *,
    rules: RulesLike = None,
    suite: bool = True,
    strict: bool = False,
    any_output: bool = False,
    timeout: float = 10.0,
    memory: int = 2048,
    max_placements: int | None = None,
    board: str | None = None,
    adapter: str | os.PathLike[str] | None = None,
    box: Box | None = None,
    alphabet: str | None = None,
    cluster: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> CheckResult:
    """Check solvers against the contract, and explain how each one fails.

    `solvers` is one, a list or a dict by label, of: a name, a file, a folder, `cmd:COMMAND`, or a
    live solver, class or function; none means every built-in one. `puzzles` are run after the
    default suite, or alone with `suite=False`. `rules`, such as "diagonal", apply to all of them.
    Built-in solvers are always held to the strict contract, and others with `strict`. `any_output`
    accepts an answer that is returned or printed. The limits are `timeout` seconds and
    `max_placements` for each puzzle, and `memory` MB. `adapter` is a file whose
    `solve(student, board)` is called, with each solver's file as the module `student`.
    """
    named, left_out = resolve_all(solvers, board, rules)
    plan = CheckPlan.of(
        puzzles, suite, strict, any_output, timeout, memory, box, alphabet, rules, max_placements
    )
    if adapter is not None:
        if not named or any(spec.kind != "file" for spec in named):
            raise InputError("an adapter is for solvers that are Python files")
        named = [with_adapter(spec, Path(adapter)) for spec in named]
        plan = replace(plan, adapter=os.fspath(adapter))
    specs = named or resolve(built_in_specs(variants=True))
    checks = check_each(plan, specs, cluster, progress)
    return CheckResult(checks, list(plan.faults), plan.rules, left_out, were_named=bool(named))


def check_each(
    plan: CheckPlan,
    specs: Sequence[SolverSpec],
    cluster: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> list[SolverCheck]:
    """A check for each solver, or for each entry point of a file that has several."""
    done: dict[str, list[SolverCheck]] = {}
    tasks = ((spec, plan) for spec in specs)
    with closing(spread(_check_task, tasks, plan.limits, cluster=cluster)) as finished:
        for (spec, _), checks in finished:
            done[spec.name] = checks
            if progress:
                progress(len(done), len(specs))
    return [each for spec in specs for each in done[spec.name]]


def _check_task(workers: CoreWorkers, task: tuple[SolverSpec, CheckPlan]) -> list[SolverCheck]:
    spec, plan = task
    try:
        if (specs := entry_specs(workers.worker(spec))) == [spec]:
            return [check_solver(workers.worker(spec), spec, plan)]
    finally:
        workers.release(spec)
    return [each for entry in specs for each in _check_task(workers, (entry, plan))]


def check_solver(worker: Worker, spec: SolverSpec, plan: CheckPlan) -> SolverCheck:
    info, command = worker.info, partial(plan.command, spec)
    if info.unloadable:
        failure = Failure(Verdict.UNLOADABLE, (), info.unloadable, command())
        return SolverCheck(spec.name, info, {}, [failure], spec=spec)
    contract = plan.contract(info)
    session = SolverSession(worker, contract, plan.limits.seconds)
    groups, most_overruns = plan.groups(contract), plan.most_overruns or MOST_OVERRUNS
    # The cases are all that it has ever seen, and all run before any is examined: so a failure
    # that depends on earlier calls can be made to happen again.
    if not info.is_strict:
        session.afresh()
    attempts = list(_attempt_all(session, groups, most_overruns))
    verdicts = {
        group.puzzles.name: [VERDICTS[code] for code in column.verdicts.tolist()]
        for group, column in zip(groups, attempts)
    }
    failures = [
        _examine_first(session, plan, places, groups, attempts, command)
        for places in _kinds(groups, attempts)
    ]
    if plan.max_placements:
        limit = PlacementLimit(session, plan.max_placements)
        limit.apply(groups, verdicts, most_overruns)
        failures += limit.failures(command)
    if plan.has_deep_search and not failures:
        hurried = replace(session, seconds=min(session.seconds, plan.deep_seconds))
        verdict, failures = deep_search.check_deep_search(hurried, groups, command)
        verdicts[deep_search.GROUP] = [verdict]
    if boards := plan.malformed(contract):
        gave_up = any(Verdict.SKIPPED in column for column in verdicts.values())
        refusals = dict(_offer(session.afresh().worker if failures else worker, boards, gave_up))
        verdicts["malformed"] = [attempt.verdict for attempt in refusals.values()]
        failures += _not_refused(refusals, command())
    # A wrong answer tells more than a misplaced one, or than a search that its bug made endless.
    failures.sort(key=lambda each: (each.verdict in OVERRUNS, each.verdict is Verdict.NOT_IN_PLACE))
    failures = [_with_notes(failure, info) for failure in failures]
    for cases, seen in _sources_not_run(plan, contract, dict(zip(verdicts, attempts))):
        failures.append(Failure(Verdict.UNSUPPORTED, cases, seen, command()))
    if not plan.explains:
        failures = [Failure(each.verdict, each.cases, "", "") for each in failures]
    return SolverCheck(spec.name, info, verdicts, failures, plan.left_out(contract), spec)


def _with_notes(failure: Failure, info: SolverInfo) -> Failure:
    """A stub, or right code on the wrong form of board, shows the signs of some mistake too."""
    mistake = None if info.guessed_board or info.ignores_board else failure.mistake
    return replace(failure, notes=tuple(info.notes), mistake=mistake)


def _attempt_all(
    session: SolverSession, groups: Sequence[Group], allowed: int
) -> Iterator[Attempts]:
    for group in groups:
        yield (attempts := session.attempt(group, allowed))
        allowed -= sum(int((attempts.verdicts == each.code).sum()) for each in OVERRUNS)


def _sources_not_run(
    plan: CheckPlan, contract: Contract, attempts: dict[str, Attempts]
) -> Iterator[tuple[tuple[str, ...], str]]:
    """The cases of each source of which the solver got no puzzle, and why. That is no pass."""
    for source, groups in plan.by_source.items():
        tried = [attempts[name] for group in groups if (name := group.puzzles.name) in attempts]
        if any((column.verdicts != Verdict.UNSUPPORTED.code).any() for column in tried):
            continue
        reason = "none has exactly one solution, and the others are run only with --strict"
        seen = f"No puzzle of {source} was run: {tried[0][0].message if tried else reason}."
        yield tuple(plan.cases_by_source(contract)[source]), seen


def _kinds(groups: Sequence[Group], attempts: Sequence[Attempts]) -> list[list[_Place]]:
    """The failed cases, gathered by verdict and by whether they can be solved."""
    kinds: dict[tuple[int, bool], list[_Place]] = {}
    failing = {verdict.code for verdict in Verdict if verdict.is_failure}
    for index, (group, column) in enumerate(zip(groups, attempts)):
        for row, code in enumerate(column.verdicts.tolist()):
            if code in failing:
                kinds.setdefault((code, group.references.counts[row] != 0), []).append((index, row))
    return list(kinds.values())


def _examine_first(
    session: SolverSession,
    plan: CheckPlan,
    places: list[_Place],
    groups: Sequence[Group],
    attempts: Sequence[Attempts],
    command: Callable[[Sequence[Case]], str],
) -> Failure:
    index, row = places[0]
    first = CaseRun(groups[index][row], attempts[index][row])
    history = [group for group in (*groups[:index], groups[index].select(slice(row))) if group]
    names = tuple(groups[index].name(row) for index, row in places)
    if not plan.explains:
        return Failure(first.verdict, names, "", "")
    is_glanced_at = plan.is_brief and first.verdict is Verdict.TIMEOUT
    brief = glance_at_timeout(session, first, names, command) if is_glanced_at else None
    return brief or examine(session, first, history, names, command)


def _offer(worker: Worker, boards: dict[str, object], skip: bool) -> Iterator[tuple[str, Attempt]]:
    for name, board in boards.items():
        attempt = (
            Attempt(Verdict.SKIPPED) if skip else judge_malformed(worker.offer_malformed(board))
        )
        skip |= attempt.verdict in OVERRUNS
        yield name, attempt


def _not_refused(attempts: dict[str, Attempt], command: str) -> list[Failure]:
    """The malformed boards that were not refused, as one failure."""
    faults = {name: attempt for name, attempt in attempts.items() if attempt.verdict.is_failure}
    if not faults:
        return []
    first = next(iter(faults.values()))
    seen = (
        f"{reported(first)}\n"
        "A malformed board must be refused, by raising or returning False, and left as it was. "
        f"These were not: {', '.join(name.partition('/')[2] for name in faults)}."
    )
    return [Failure(first.verdict, tuple(faults), seen, command, output=first.output)]
