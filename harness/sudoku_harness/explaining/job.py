"""Run solvers on a recording board, each in a worker of its own."""

from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import replace

from sudoku_harness.errors import InputError
from sudoku_harness.explaining.explanation import Explanation
from sudoku_harness.explaining.problem import Problem
from sudoku_harness.explaining.replay import replay_html
from sudoku_harness.explaining.run import Run
from sudoku_harness.judging.contract import Contract
from sudoku_harness.judging.judge import judge
from sudoku_harness.puzzles import Source, read_puzzles
from sudoku_harness.runner import CoreWorkers, Limits, SolverSpec, resolve, spread
from sudoku_harness.trace import Hidden, Position, Trace
from sudoku_harness.verdict import Verdict
from sudoku_solvers import BoardError, Box, Geometry
from sudoku_solvers.board import refuse_clashes, values_of

CAP = 200_000
"""The steps kept of each search. The totals are counted beyond it."""


def explain(
    puzzle: Source,
    solvers: object = ("naive",),
    box: Box | None = None,
    timeout: float = 10.0,
    *,
    alphabet: str | None = None,
    board: str | None = None,
    memory: int = 2048,
    cap: int = CAP,
    progress: Callable[[int, int], None] | None = None,
) -> Explanation:
    """Record how each solver searches a puzzle, or the first puzzle of a file or set.

    `solvers` is one solver or a list, in any form that `check` takes. One that fails, crashes or
    runs for `timeout` seconds is explained as far as it got. `board` names the convention of
    users' code, and `memory` is a limit in megabytes.
    """
    if cap < 1:
        raise InputError(f"the cap is a number of steps above 0, not {cap}")
    specs, puzzles = resolve(solvers, board), read_puzzles(puzzle, box, alphabet)
    if not specs:
        raise InputError("name at least one solver to explain")
    try:
        refuse_clashes(puzzles.text(0), puzzles.rules_of(0))
    except BoardError as error:
        raise InputError(f"there is nothing to search: {error}") from None
    problem = Problem.of(puzzles.text(0), puzzles.geometry)
    runs: dict[str, Run] = {}
    units = [(spec, problem, cap) for spec in specs]
    with closing(spread(_record, units, Limits(timeout, memory))) as finished:
        for _, run in finished:
            runs[run.solver] = run
            if progress:
                progress(len(runs), len(specs))
    return Explanation(problem, tuple(runs[spec.name] for spec in specs), len(puzzles))


def replay_page(puzzle: str, geometry: Geometry, traces: Mapping[str, Trace]) -> str:
    """The replay of traces already recorded, by the name of each solver."""
    problem = Problem.of(puzzle, geometry)
    return replay_html(problem, [Run(name, problem, trace) for name, trace in traces.items()])


def _record(workers: CoreWorkers, unit: tuple[SolverSpec, Problem, int]) -> Run:
    spec, problem, cap = unit
    worker, insight = workers.worker(spec), None
    seen, trace = worker.record(problem.puzzles, cap)
    info = worker.info
    attempt = Contract(info.is_strict, any_output=True).apply(judge(seen, problem.known))[0]
    # A library may write its answer in an order that makes every digit look forced.
    if attempt.verdict is Verdict.OK and not (trace.visible and trace.undos):
        insight = worker.inspect(problem.puzzles)
    workers.release(spec)
    if insight:
        trace = Trace()
    elif info.abilities.traits.searches_on_board and attempt.verdict is Verdict.OK:
        trace = _trusted(trace, problem)
    verdict, failed = attempt.verdict, attempt.verdict.is_failure
    message = "\n".join(filter(None, (attempt.message, attempt.where if failed else "")))
    return Run(spec.name, problem, trace, verdict, failed, message, attempt.answer, insight)


def _trusted(trace: Trace, problem: Problem) -> Trace:
    """It may have guessed right every time, or seen a dead end before its first step."""
    start = Position(values_of(problem.puzzle), problem.geometry)
    if trace.hidden is Hidden.NO_WRITES and start.is_stuck():
        return replace(trace, hidden=None)
    return trace.trusted()
