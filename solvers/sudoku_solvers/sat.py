"""Sudoku as Boolean satisfiability, solved by clause learning in one of PySAT's engines.

`boolean_model` states the formula: a variable for each candidate that the clues leave, of which
exactly one is true for every cell, and for every digit in every full group.

Cost: building the formula dominates on most puzzles; in return, no board is much slower than
another, because each dead end teaches the solver a clause that prevents its like.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from threading import Event
from time import monotonic
from typing import Any

from sudoku_solvers.board import find_clashes
from sudoku_solvers.boolean_model import BooleanModel
from sudoku_solvers.engine_solver import EngineModel, EngineSolver, ModelBuilder
from sudoku_solvers.protocol import STOPPED, SearchObserver, Traits
from sudoku_solvers.registry import check_choice
from sudoku_solvers.rules import Rules

# The library heeds neither Ctrl-C nor a clock, so it runs for this many conflicts at a time.
_SLICE = 2000
_NO_BUDGET = -1

_WITH_AT_MOST = ("minicard", "gluecard3", "gluecard4")
"""The engines that take an at-most-one as it is. The others need a clause for each pair."""
_WITHOUT_BUDGET = ("kissat404", "lingeling", "cryptosat")
"""The engines that cannot stop after some conflicts and then carry on."""
_WATCHABLE = "cadical195"


@dataclass(frozen=True)
class Sat(EngineSolver):
    """Clause learning with PySAT: MiniCard, CaDiCaL, Kissat..."""

    engine: str | None = None

    traits = Traits(takes_rules=True, libraries=("python-sat",))

    def __post_init__(self) -> None:
        if self.engine is not None:
            check_choice("engine", self.engine, engine_names())

    def load_engine(self) -> ModelBuilder:
        import pysat.solvers  # noqa: F401

        return partial(Formula, engine=self.engine)


def engine_names() -> list[str]:
    """The installed library's engines. CryptoMiniSat is among them only with its own package."""
    from importlib.util import find_spec

    from pysat.solvers import SolverNames

    names = [name for name in vars(SolverNames) if not name.startswith("_")]
    return [name for name in names if name != "cryptosat" or find_spec("pycryptosat")]


def solve_and_count(
    values: bytes,
    rules: Rules,
    limit: int,
    timeout: float | None = None,
    conflicts: int | None = None,
    cancelled: Event | None = None,
) -> tuple[bytes | None, int]:
    """The first solution of a board, and its count up to `limit`.

    The count is STOPPED if `timeout` seconds or the budget of `conflicts` run out first, or
    another thread sets `cancelled`.
    """
    if find_clashes(values, rules):
        return None, 0
    deadline = math.inf if timeout is None else monotonic() + timeout
    solutions = Formula(values, rules).solutions(
        conflicts, lambda: monotonic() > deadline or bool(cancelled and cancelled.is_set())
    )
    try:
        if (first := next(solutions, None)) is None:
            return None, 0
        return first, 1 + sum(1 for _ in islice(solutions, limit - 1))
    except TimeoutError:
        return None, STOPPED


class Formula(EngineModel):
    def __init__(self, values: bytes, rules: Rules, engine: str | None = None) -> None:
        self.model = BooleanModel(values, rules)
        # On the hardest killers, Glucose's search needs half the propagations of MiniSat's.
        self._name = engine or ("gluecard4" if rules.sums else "minicard")
        self._engine = self._new_engine()

    def solutions(
        self, conflicts: int | None = None, should_stop: Callable[[], bool] = lambda: False
    ) -> Iterator[bytes]:
        """Each solution once. Raises TimeoutError after so many conflicts, or when told to stop."""
        model = self.model
        while True:
            left = _SLICE
            if conflicts is not None:
                left = min(left, conflicts - self.counters()["conflicts"])
            if left <= 0 or should_stop():
                raise TimeoutError
            satisfiable = self._search(left)
            if satisfiable is False:
                return
            if satisfiable:
                chosen = self._chosen()
                yield model.grid(chosen)
                if not chosen:
                    return
                another = [-variable for variable in chosen]
                if self._name == "kissat404":  # It takes no clause once it has searched.
                    model.clauses.append(another)
                    self._engine = self._new_engine()
                else:
                    self._engine.add_clause(another)

    def describe(self) -> tuple[str, str, str]:
        return self.model.describe()

    def watch(self, observer: SearchObserver) -> bytes | None:
        if self._name != _WATCHABLE:
            observer.note(f"Only sat:engine={_WATCHABLE} reports each step of its search.")
            return super().watch(observer)
        from sudoku_solvers.sat_trail import TEXTBOOK, TrailReporter

        observer.note(
            "It is watched as textbook clause learning: with no chronological backtracking, and no "
            "simplifying of clauses as it goes. Unwatched, it may search otherwise."
        )
        self._engine = self._new_engine(TEXTBOOK, with_proof=True)
        reporter = TrailReporter(self.model, observer)
        self._engine.connect_propagator(reporter)
        for variable in range(1, self.model.variables + 1):
            self._engine.observe(variable)
        is_solved = self._search(_NO_BUDGET)
        if not is_solved and self.counters()["conflicts"] > len(reporter.conflicts):
            observer.backtrack(0, is_conflict=True)  # The last leaves nowhere to go back to.
        reporter.report_learnt(self._engine.get_proof())
        return self.model.grid(self._chosen()) if is_solved else None

    def counters(self) -> dict[str, int]:
        try:
            return dict(self._engine.accum_stats())
        except NotImplementedError:
            return {}

    def _chosen(self) -> list[int]:
        literals = (self._engine.get_model() or [])[: len(self.model.candidates)]
        return [literal for literal in literals if literal > 0]

    def _new_engine(self, options: dict[str, int] | None = None, with_proof: bool = False) -> Any:
        from pysat.solvers import Solver, SolverNames

        engine = Solver(name=getattr(SolverNames, self._name)[0], with_proof=with_proof)
        if options:
            engine.configure(options)
        add_at_most = engine.solver.add_atmost if self._name in _WITH_AT_MOST else None
        self.model.state_to(engine.solver.add_clause, add_at_most)
        if not self.model.variables:  # MapleSAT crashes on a formula that has none.
            engine.add_clause([1])
        return engine

    def _search(self, conflicts: int) -> Any:
        """True, False, or None if the conflicts ran out.

        The library replaces Python's handler of Ctrl-C, for good, unless it is told to expect an
        interrupt, which not every engine can be, or runs outside the main thread.
        """
        if self._name not in _WITHOUT_BUDGET:
            self._engine.conf_budget(conflicts)
        if self._name in _WITH_AT_MOST:
            return self._engine.solve_limited(expect_interrupt=True)
        from concurrent.futures import ThreadPoolExecutor

        search = self._engine.solve if self._name in _WITHOUT_BUDGET else self._engine.solve_limited
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(search).result()
