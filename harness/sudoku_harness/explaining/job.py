"""Record the search of each solver, in a worker of its own."""

from functools import partial
from itertools import chain
from typing import Any

from sudoku_harness.errors import InputError
from sudoku_harness.explaining.explanation import Explanation
from sudoku_harness.judging.contract import Contract
from sudoku_harness.judging.faults import clashes
from sudoku_harness.judging.judge import judge
from sudoku_harness.options import Progress, Reading, split_options
from sudoku_harness.puzzles import Batch, Source, read_batches
from sudoku_harness.replay import Problem, RecordedRun
from sudoku_harness.runner import (
    CoreWorkers,
    SolverSpec,
    Worker,
    each_entry,
    record_search,
    resolve,
    run_all,
)
from sudoku_harness.trace import Trace, TraceSource
from sudoku_harness.verdict import Verdict
from sudoku_solvers import Box

CAP = 200_000
"""The steps kept of each search. The totals are counted beyond it."""


def explain(
    puzzle: Source,
    solvers: object = ("naive",),
    box: Box | None = None,
    timeout: float | None = None,
    *,
    cap: int = CAP,
    progress: Progress | None = None,
    **options: Any,
) -> Explanation:
    """Record how each solver searches a puzzle, or the first puzzle of a file or set.

    `solvers` is one solver or a list, in any form that `check` takes. One that fails, crashes or
    runs for `timeout` seconds is explained as far as it got. The other keywords are those of
    `options.Running` and `options.Reading`.
    """
    if cap < 1:
        raise InputError(f"the cap is a number of steps above 0, not {cap}")
    running, reading = split_options({**options, "box": box, "timeout": timeout})
    specs = resolve(solvers, running, reading.rules)
    if not specs:
        raise InputError("name at least one solver to explain")
    problem, puzzles_given = _first_puzzle(puzzle, reading)
    runs = run_all(partial(_record_entries, problem, cap), specs, running, progress=progress)
    return Explanation(problem, tuple(chain(*runs)), puzzles_given)


def _first_puzzle(source: Source, reading: Reading) -> tuple[Problem, int]:
    """The first puzzle of a source, and how many it has."""
    first, count = None, 0
    for item in read_batches(source, reading):
        if isinstance(item, Batch):
            first, count = first or item, count + len(item.puzzles)
        elif not item.is_note:
            raise InputError(str(item))
    if first is None:
        raise InputError("no puzzles were given")
    text, its_rules = first.puzzles.text(0), first.puzzles.rules_of(0)
    if found := clashes(first.puzzles[0], its_rules, first.symbols):
        raise InputError(f"there is nothing to search: the clues have {found[0].text}")
    return Problem.of(text, its_rules, first.symbols), count


def _record_entries(
    problem: Problem, cap: int, workers: CoreWorkers, spec: SolverSpec
) -> list[RecordedRun]:
    return [_record(worker, problem, cap) for worker in each_entry(workers, spec)]


def _record(worker: Worker, problem: Problem, cap: int) -> RecordedRun:
    spec = worker.spec
    seen, trace = record_search(worker, problem.puzzles, cap)
    info, judged = worker.info, judge(seen, problem.known)
    traits = info.abilities.traits
    attempt = Contract.for_solver(traits, any_output=True).apply(judged)[0]
    insight = trace.report.insight
    # A library may write its answer in an order that makes every digit look forced.
    is_doubtful = trace.source is TraceSource.BOARD and not (trace.visible and trace.undos)
    if attempt.verdict is Verdict.OK and is_doubtful:
        insight = worker.inspect(problem.puzzles)
        if insight:
            trace = Trace()
    # A built-in solver's own source is no help to the user.
    where = attempt.where if attempt.verdict.is_failure and not spec.built_in else ""
    message = "\n".join(filter(None, (attempt.message, where)))
    if judged[0].verdict is Verdict.NOT_IN_PLACE:
        message = f"it {message}, which `check` accepts only with --any-output"
    return RecordedRun(
        spec.name,
        problem,
        trace,
        verdict=attempt.verdict,
        message=message,
        answer=attempt.answer,
        insight=insight,
        graded="" if spec.built_in else info.found,
        notes=tuple(info.notes),
        cause=_likely_cause(worker, problem, attempt.verdict),
        is_stated_local_search=traits.incomplete_search and traits.searches_on_board,
    )


def _likely_cause(worker: Worker, problem: Problem, verdict: Verdict) -> str:
    """As `check` would name it. To diagnose a timeout would take many times as long again."""
    info = worker.info
    if info.ignores_board or info.abilities.traits.incomplete_search:
        return ""
    if not (verdict.is_wrong_answer or verdict is Verdict.CRASH):
        return ""
    from sudoku_harness.checking.examining import diagnose  # A run that passes need not load it.

    mistake = diagnose(worker, problem.puzzles)
    return mistake.advice if mistake else ""
