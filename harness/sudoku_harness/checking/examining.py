"""From one failed case to a failure that is small, that repeats, and that is explained."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sudoku_harness.checking.blame import rule_to_blame
from sudoku_harness.checking.cases import Case, Group
from sudoku_harness.checking.diagnosis import Evidence, likely_mistake, symptom_of
from sudoku_harness.checking.results import Failure, Mistake
from sudoku_harness.checking.shrinking import grow, shrink
from sudoku_harness.checking.solver_session import OVERRUNS, CaseRun, SolverSession
from sudoku_harness.ending import Returned
from sudoku_harness.judging.attempts import Attempt
from sudoku_harness.judging.contract import Contract
from sudoku_harness.judging.references import references
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.runner import Worker
from sudoku_harness.trace import Trace
from sudoku_harness.verdict import Verdict

_SECONDS_TO_SHRINK = 5.0
_SECONDS_A_TRIAL = 2.0
_SECONDS_TO_WATCH_A_HANG = 0.3
_STATE_PROOFS = 3
"""Chance alone passes when fresh and fails when not, this many times over, once in 64 at most."""

_STATE = Mistake(
    "state",
    "Something is left over from the last call, in the instance, the class, the module or a "
    "default argument. Set it up anew at the start of each call.",
)


@dataclass(frozen=True)
class _Reproduction:
    """A failure in a fresh process, and the cases that had to come before it."""

    run: CaseRun
    after: Sequence[Group]


def examine(
    session: SolverSession,
    first: CaseRun,
    history: Sequence[Group],
    cases: tuple[str, ...],
) -> Failure:
    """Explain `first`, which failed after the solver had seen `history`."""
    quick = _hurried(session, first)
    small = _smallest(quick, first, quick.run)
    repeat = _repeat(session, [small, first.case], first, history)
    if repeat and not repeat.after and repeat.run.case != small and first.verdict not in OVERRUNS:
        # Earlier calls misled the shrinking, so each trial needs a process of its own.
        small = _smallest(quick, first, lambda case: quick.afresh().run(case))
        repeat = _repeat(session, [small], first, ()) or repeat
    if repeat and not repeat.after:
        evidence = Evidence(_watched(quick, repeat), quick)
        failure = _failure(first, evidence, cases, [repeat.run.case], likely_mistake(evidence))
        rule, blame = rule_to_blame(quick, repeat.run)
        return replace(failure, rule=rule, blame=blame)
    if repeat and _depends_on_state(session, repeat):
        is_short = sum(map(len, repeat.after)) == 1 and session.method == "solve"
        shown = [*repeat.after[0], repeat.run.case] if is_short else []
        note = "It passes when fresh: only after an earlier call does it fail."
        return _failure(first, Evidence(_watched(quick, repeat), quick), cases, shown, _STATE, note)
    note = "It does not fail this way every time."
    if session.method == "solve_many":
        note = "This was one row of a batch. It did not fail again as a batch of its own."
    return _failure(first, Evidence(first, quick), cases, [], None, note)


def glance_at_timeout(
    session: SolverSession,
    first: CaseRun,
    cases: tuple[str, ...],
) -> Failure | None:
    """Explain a timeout from the first moments of one more run, where `examine` would wait out
    the limit several times. None if that run ends, for then there is more to find out."""
    quick = replace(session, seconds=min(session.seconds, _SECONDS_TO_WATCH_A_HANG))
    watched = quick.afresh().watch(first.case)
    if watched.verdict is not Verdict.TIMEOUT:
        return None
    evidence = Evidence(replace(first, trace=watched.trace), quick)
    return _failure(first, evidence, cases, [first.case], likely_mistake(evidence))


def _failure(
    first: CaseRun,
    evidence: Evidence,
    cases: tuple[str, ...],
    shown: list[Case],
    mistake: Mistake | None,
    note: str = "",
) -> Failure:
    run, seen = evidence.failure, symptom_of(evidence)
    return Failure(
        first.verdict,
        cases,
        f"{seen.text}\n{note}".rstrip(),
        evidence.session.command(shown),
        mistake,
        puzzle=run.case.puzzle,
        answer=run.attempt.answer or "",
        rules=run.case.rules,
        marked=seen.cells,
        output=run.attempt.output,
        trace=_trace_to_replay(evidence),
        is_shrunk=run.case != first.case,
        answer_caption="What it returned" if run.call else _answer_caption(run.attempt),
        method=evidence.session.method,
    )


def _answer_caption(attempt: Attempt) -> str:
    if not attempt.is_elsewhere:
        return "What it left"
    returned_no_answer = any(attempt.returned == each.text for each in Returned)
    return "What it printed" if returned_no_answer else "What it returned"


def diagnose(worker: Worker, puzzle: PuzzleSet) -> Mistake | None:
    """The cause that a check of this one puzzle would name, if any."""
    contract = Contract.for_solver(worker.info.abilities.traits)
    session = SolverSession(worker, contract, worker.running.timeout)
    first = session.afresh().run(Group.numbered(puzzle, references(puzzle))[0])
    if not first.verdict.is_failure:
        return None
    return examine(session, first, (), ()).mistake


def _hurried(session: SolverSession, first: CaseRun) -> SolverSession:
    """A smaller puzzle may set off an endless loop, which is not worth the whole time limit."""
    took = 0 if first.verdict is Verdict.TIMEOUT else first.attempt.seconds
    return replace(session, seconds=min(session.seconds, _SECONDS_A_TRIAL + 5 * took))


def _smallest(session: SolverSession, first: CaseRun, run: Callable[[Case], CaseRun]) -> Case:
    verdict, worker = first.verdict, session.worker
    end = worker.seconds_used + _SECONDS_TO_SHRINK

    def failing(case: Case) -> Case | None:
        if worker.seconds_used >= end:
            return None
        if case.rules != first.case.rules or first.case.count != 1:
            case = session.solved(case)
        is_alike = case.count in (1, 2) if first.case.count else case.count == 0
        is_covered = is_alike and session.covers(case.count)
        return case if is_covered and run(case).verdict is verdict else None

    if first.case.count < 0:
        return first.case
    if verdict in OVERRUNS:
        return grow(first.case, failing)
    return shrink(first.case, failing, session.stated_rules)


def _repeat(
    session: SolverSession, cases: list[Case], first: CaseRun, history: Sequence[Group]
) -> _Reproduction | None:
    """The simplest way to the same verdict: alone, after one case, or after all of them."""
    cases = list(dict.fromkeys(cases))
    preludes: list[Sequence[Group]] = [[]]
    if history:
        preludes += [[history[-1].select(slice(-1, None))], [history[0].select(slice(1))], history]
    for after in preludes:
        for case in cases:
            run = session.afresh(after).run(case)
            if run.verdict is first.verdict:
                return _Reproduction(run, after)
    return None


def _depends_on_state(session: SolverSession, repeat: _Reproduction) -> bool:
    case, verdict = repeat.run.case, repeat.run.verdict
    return all(
        session.afresh().run(case).passed
        and session.afresh(repeat.after).run(case).verdict is verdict
        for _ in range(_STATE_PROOFS - 1)
    )


def _watched(session: SolverSession, repeat: _Reproduction) -> CaseRun:
    """Add the trace. A solver that makes random choices may fail on another board when it is
    watched, and then that run is the one to show."""
    if repeat.run.call:
        return repeat.run
    run, watched = repeat.run, session.afresh(repeat.after).watch(repeat.run.case)
    if watched.answer == run.answer:
        return replace(run, trace=watched.trace)
    return watched if watched.verdict is run.verdict else run


def _trace_to_replay(evidence: Evidence) -> Trace:
    """Causes are told from writes on the board alone, but a search on copies can be shown."""
    run = evidence.failure
    if run.call or run.trace.visible or run.verdict in OVERRUNS or len(run.case.blanks) < 2:
        return run.trace
    again = evidence.session.record_search(run.case)
    return again.trace if (again.verdict, again.answer) == (run.verdict, run.answer) else run.trace
