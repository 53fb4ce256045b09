"""Run the cases on one solver, and examine each kind of failure."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from sudoku_harness.checking import deep_search
from sudoku_harness.checking.cases import Group
from sudoku_harness.checking.commands import command_for
from sudoku_harness.checking.effort import PlacementLimit
from sudoku_harness.checking.generated.run import GeneratedRun
from sudoku_harness.checking.plan import CheckPlan
from sudoku_harness.checking.results import Failure, GeneratedResult, SolverCheck
from sudoku_harness.checking.solver_session import OVERRUNS, CaseRun, SolverSession
from sudoku_harness.judging.attempts import Attempt, Attempts
from sudoku_harness.judging.judge import judge_malformed
from sudoku_harness.runner import Worker
from sudoku_harness.verdict import VERDICTS, Verdict

Explain = Literal["full", "brief", "none"]
"""`brief` spends little on a timeout: small boards come first, so it need not be shrunk. With
`none`, a failure is only a verdict, and holds nothing of any puzzle or of any output."""


class _Place(NamedTuple):
    group: int
    row: int


def check_solver(
    worker: Worker, plan: CheckPlan, explain: Explain = "full", most_overruns: int = 3
) -> SolverCheck:
    """Once `most_overruns` cases have gone over a limit, the rest are skipped."""
    info, spec = worker.info, worker.spec
    contract, command = plan.contract(info), partial(command_for, plan, spec)
    if info.why_not_run:
        verdict = Verdict.UNLOADABLE if info.unloadable else Verdict.UNCONFIRMED
        failure = Failure(verdict, (), info.why_not_run, command())
        return SolverCheck(spec.name, info, {}, [failure], spec=spec)
    session = SolverSession(worker, contract, plan.running.timeout, command, plan.rules)
    groups = plan.groups(contract)
    if plan.suite and explain != "full":
        groups = _small_boards_first(groups)
    # The cases are all that it has ever seen, and all run before any is examined: so a failure
    # that depends on earlier calls can be made to happen again.
    session.afresh()
    attempts = list(_attempt_all(session, groups, most_overruns))
    verdicts = {
        group.puzzles.name: [VERDICTS[code] for code in column.verdicts.tolist()]
        for group, column in zip(groups, attempts)
    }
    failures = [
        _examine_first(session, explain, places, groups, attempts)
        for places in _kinds(groups, attempts)
    ]
    if plan.max_placements:
        limit = PlacementLimit(session, plan.max_placements)
        limit.apply(groups, verdicts, most_overruns)
        failures += limit.failures()
    if plan.has_deep_search and not failures:
        verdict, failures = deep_search.check_deep_search(session, groups)
        verdicts[deep_search.GROUP] = [verdict]
    generated = None if failures else _run_generated(session, plan, groups)
    if boards := plan.malformed(contract):
        gave_up = any(Verdict.SKIPPED in column for column in verdicts.values())
        refusals = dict(_offer(session.afresh().worker if failures else worker, boards, gave_up))
        verdicts["malformed"] = [attempt.verdict for attempt in refusals.values()]
        failures += _not_refused(refusals, command())
    # A wrong answer tells more than a misplaced one, or than a search that its bug made endless.
    failures.sort(key=lambda each: (each.verdict in OVERRUNS, each.verdict is Verdict.NOT_IN_PLACE))
    if info.ignores_board:  # A stub shows the signs of some mistake too.
        failures = [replace(each, mistake=None) for each in failures]
    failures = [replace(each, notes=tuple(info.notes)) for each in failures]
    check = SolverCheck(spec.name, info, verdicts, failures, plan.left_out(contract), spec)
    if generated:
        check = check.with_generated(generated)
    failures = [*check.failures, *_sources_not_run(session, plan, dict(zip(verdicts, attempts)))]
    if explain == "none":
        failures = [Failure(each.verdict, each.cases, "", "") for each in failures]
    return replace(check, failures=failures)


def _run_generated(
    session: SolverSession, plan: CheckPlan, history: list[Group]
) -> GeneratedResult:
    run = GeneratedRun(session, plan, history)
    run.run_added(plan.sets)
    if plan.suite:
        run.run_default()
    return run.result


def _small_boards_first(groups: list[Group]) -> list[Group]:
    """The same cases, with the suite's examples last. The repeat of the first goes with them."""
    examples, edges, *others = groups
    is_repeat = edges.labels == "example-1-again"
    labels = [*examples.labels, *edges.labels[is_repeat]]
    examples = Group.of([*examples, *edges.select(is_repeat)], "examples", labels)
    return [edges.select(~is_repeat), *others, examples]


def _attempt_all(
    session: SolverSession, groups: Sequence[Group], allowed: int
) -> Iterator[Attempts]:
    for group in groups:
        attempts = session.attempt(group, allowed)
        yield attempts
        allowed -= sum(int((attempts.verdicts == each.code).sum()) for each in OVERRUNS)


def _sources_not_run(
    session: SolverSession, plan: CheckPlan, attempts: dict[str, Attempts]
) -> Iterator[Failure]:
    """A source of which the solver got no puzzle is no pass."""
    for source, groups in plan.by_source.items():
        tried = [attempts[group.puzzles.name] for group in groups if group.puzzles.name in attempts]
        if any((column.verdicts != Verdict.UNSUPPORTED.code).any() for column in tried):
            continue
        if not tried and session.worker.info.abilities.counts:
            continue
        reason = "none has exactly one solution, and the others are run only with --strict"
        seen = f"No puzzle of {source} was run: {tried[0][0].message if tried else reason}."
        cases = tuple(plan.cases_by_source(session.contract)[source])
        yield Failure(Verdict.UNSUPPORTED, cases, seen, session.command(()))


def _kinds(groups: Sequence[Group], attempts: Sequence[Attempts]) -> list[list[_Place]]:
    """The failed cases, gathered by verdict and by whether they can be solved."""
    kinds: dict[tuple[int, bool], list[_Place]] = {}
    failing = {verdict.code for verdict in Verdict if verdict.is_failure}
    for index, (group, column) in enumerate(zip(groups, attempts)):
        for row, code in enumerate(column.verdicts.tolist()):
            if code in failing:
                is_solvable = group.references.counts[row] != 0
                kinds.setdefault((code, is_solvable), []).append(_Place(index, row))
    return list(kinds.values())


def _examine_first(
    session: SolverSession,
    explain: Explain,
    places: list[_Place],
    groups: Sequence[Group],
    attempts: Sequence[Attempts],
) -> Failure:
    from sudoku_harness.checking.examining import examine, glance_at_timeout

    index, row = places[0]
    first = CaseRun(groups[index][row], attempts[index][row])
    history = [group for group in (*groups[:index], groups[index].select(slice(row))) if group]
    names = tuple(groups[index].name(row) for index, row in places)
    if explain == "none":
        return Failure(first.verdict, names, "", "")
    is_glanced_at = explain == "brief" and first.verdict is Verdict.TIMEOUT
    brief = glance_at_timeout(session, first, names) if is_glanced_at else None
    return brief or examine(session, first, history, names)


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
    from sudoku_harness.checking.diagnosis.symptoms import reported

    first = next(iter(faults.values()))
    seen = (
        f"{reported(first)}\n"
        "A malformed board must be refused, by raising or returning False, and left as it was. "
        f"These were not: {', '.join(name.partition('/')[2] for name in faults)}."
    )
    return [Failure(first.verdict, tuple(faults), seen, command, output=first.output)]
