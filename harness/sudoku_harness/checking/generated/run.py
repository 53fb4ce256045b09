"""Run generated boards on every method of one solver, up to the first failure of each.

A right solver may be slow on any of them, so running out of time or memory is no failure here. Each
method counts as one case, so that a slow solver has the same score as a fast one.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from time import thread_time

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.checking.cases import Group
from sudoku_harness.checking.generated import batches, relations
from sudoku_harness.checking.generated.batches import Scope
from sudoku_harness.checking.generated.coverage import Coverage
from sudoku_harness.checking.plan import CheckPlan
from sudoku_harness.checking.results import GENERATED_CASES, Failure, GeneratedResult
from sudoku_harness.checking.solver_session import OVERRUNS, CaseRun, Method, SolverSession
from sudoku_harness.judging.references import ReferenceSolver, Solutions
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.verdict import VERDICTS, Verdict

BatchMaker = Callable[[Scope, int], PuzzleSet]

BUDGET_SECONDS: dict[BatchMaker, float] = {batches.rules_batch: 2.5, batches.classic_batch: 1.0}
"""In the default check, for each kind of batch: the solver's time and the harness's together."""
SECONDS_A_BOARD = 0.5
"""So that one endless search does not hide all the later boards."""
_SECONDS_FOR_ADDED = 5.0
_SECONDS_TO_START = 5.0
"""For the first call of `count` or `solve_many`, which may have a library to load."""
_ADDED_AT_ONCE = 7


class GeneratedRun:
    def __init__(
        self,
        session: SolverSession,
        plan: CheckPlan,
        history: Sequence[Group] = (),
        seconds: float = SECONDS_A_BOARD,
    ) -> None:
        """`history` is all that the solver has been given before. `seconds` are for each board."""
        abilities = session.worker.info.abilities
        self.failures: dict[Method, Failure] = {}
        self.coverage = Coverage(plan.seed)
        self.methods = plan.methods(session.worker.info)
        is_classic_only = session.worker.spec.built_in and not abilities.traits.takes_rules
        self.scope = Scope(
            seed=plan.seed,
            rules=plan.rules if is_classic_only or plan.reading.rules is not None else None,
            takes_rules=abilities.takes_rules,
            any_count=session.contract.strict or abilities.counts,
            in_batches=abilities.batches,
        )
        self._session = replace(session, names_causes=False)
        self._history, self._seconds = list(history), seconds
        self._started: set[Method] = {"solve"}

    @property
    def kinds(self) -> list[BatchMaker]:
        kinds: list[BatchMaker] = [] if self.scope.rules else [batches.classic_batch]
        if self.scope.rules or self.scope.takes_rules:
            kinds.insert(0, batches.rules_batch)
        return kinds

    @property
    def result(self) -> GeneratedResult:
        self.coverage.declined.update(filter(None, self._session.declined.values()))
        failures = {method: self.failures.get(method) for method in self.methods}
        return GeneratedResult(failures, self.coverage)

    def run_default(self) -> None:
        for kind in self.kinds:
            groups = (_default_batch(kind, self.scope, n) for n in range(batches.BY_DEFAULT))
            self._within(BUDGET_SECONDS[kind], groups, self.methods)

    def run_added(self, added: Iterable[Group]) -> None:
        """The user's own puzzles, which `solve` has had already."""
        parts = (
            group.select(slice(start, start + _ADDED_AT_ONCE))
            for group in added
            for start in range(0, len(group), _ADDED_AT_ONCE)
        )
        others = [method for method in self.methods if method != "solve"]
        if others:
            self._within(_SECONDS_FOR_ADDED, map(Group.counted, parts), others)

    def run_batch(self, kind: BatchMaker, number: int) -> None:
        self._run(self._solved(kind(self.scope, number)), self.methods)

    def run_family(self, number: int) -> None:
        for method in [each for each in self.methods if each != "solve_many"]:
            session = self._calling(method, SECONDS_A_BOARD)
            scope = replace(self.scope, any_count=bool(session.covers(Solutions.SEVERAL)))
            if not (members := relations.family(scope, number)):
                return
            are_kept = relations.keeps_relations(session, members)
            if are_kept is False:
                self._run(self._solved(members), [method])
            elif are_kept:
                size = members.geometry.size
                self.coverage.tally["relations", f"{size}x{size}"] += 1

    def _solved(self, puzzles: PuzzleSet) -> Group:
        return Group.numbered(puzzles, self._session.reference.solve(puzzles)).counted()

    def _within(self, budget: float, groups: Iterable[Group], methods: Sequence[Method]) -> None:
        def clock() -> float:
            return self._session.worker.seconds_used + thread_time()

        # The budget starts once each method has had its first call.
        end = clock() + budget if self._started.issuperset(methods) else math.inf
        for group in groups:
            self._run(group, methods)
            end = min(end, clock() + budget)
            if clock() >= end or self.failures.keys() >= set(methods):
                return

    def _run(self, group: Group, methods: Sequence[Method]) -> None:
        is_judged = np.zeros(len(group), np.bool_)
        for method in methods:
            seconds = self._seconds if method in self._started else _SECONDS_TO_START
            session = self._calling(method, seconds)
            rows = np.flatnonzero(session.covers(group.references.counts))
            if len(rows) and method not in self.failures:
                self._started.add(method)
                judged = rows[self._call(session, group.select(rows))]
                is_judged[judged] = True
                self.coverage.tally["methods", method] += len(judged)
        self._history.append(group)
        if is_judged.any() and not group.puzzles.name:  # The user's own puzzles have a name.
            self.coverage.add(group.select(is_judged))

    def _calling(self, method: Method, seconds: float = math.inf) -> SolverSession:
        return replace(self._session, method=method, seconds=min(self._session.seconds, seconds))

    def _call(self, session: SolverSession, group: Group) -> NDArray[np.bool_]:
        """Return which boards got an answer that could be judged."""
        is_judged, tally = np.zeros(len(group), np.bool_), self.coverage.tally
        excused = {*OVERRUNS, Verdict.UNSUPPORTED, Verdict.SKIPPED, Verdict.UNCONFIRMED}
        if session.contract.may_give_up:
            excused.add(Verdict.INCOMPLETE)
        for call, attempts in session.calls(group):
            codes = attempts.verdicts.tolist()
            for code in dict.fromkeys(codes):
                verdict, row = VERDICTS[code], codes.index(code)
                if verdict in excused:
                    tally["unjudged", verdict] += codes.count(code)
                    continue
                is_judged |= attempts.verdicts == code
                if verdict.is_failure:
                    self._fail(session.method, CaseRun(group[row], attempts[row], call=call))
                    return is_judged
            if not is_judged.any() or any(verdict.code in codes for verdict in OVERRUNS):
                break
        return is_judged

    def _fail(self, method: Method, first: CaseRun) -> None:
        from sudoku_harness.checking.examining import examine

        session = self._calling(method)
        covered = (each.select(session.covers(each.references.counts)) for each in self._history)
        history = [group for group in covered if group]
        self.failures[method] = examine(session, first, history, (GENERATED_CASES[method],))


@lru_cache(2048)
def _default_batch(kind: BatchMaker, scope: Scope, number: int) -> Group:
    """The solvers of a class share these. The default check never waits for Numba."""
    puzzles = kind(scope, number)
    return Group.numbered(puzzles, ReferenceSolver(engine="sat").solve(puzzles))
