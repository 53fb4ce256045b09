"""Python code, called as its plan says."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NoReturn

from sudoku_harness.worker.calls import BatchCall, BoardFunction, LoadedSolver
from sudoku_harness.worker.conventions import CONVENTIONS
from sudoku_harness.worker.loading.entry import BATCH, Entry, batch_answers
from sudoku_harness.worker.loading.naming import Naming
from sudoku_harness.worker.loading.options import options_for
from sudoku_harness.worker.loading.signatures import (
    Arguments,
    keyword_roles,
    limit_of_one,
    parameters,
    takes,
)
from sudoku_harness.worker.solver_info import Abilities, CallPlan, SolverInfo
from sudoku_solvers import Geometry, Rules, Traits, UnsupportedError


def protocol_solver(solver: Any, info: SolverInfo) -> LoadedSolver:
    """One that is known to follow the protocols needs no trials."""
    method = "solve" if hasattr(solver, "solve") or not hasattr(solver, BATCH) else BATCH
    function = getattr(solver, method)
    limit = limit_of_one(function) if method == BATCH else {}
    arguments = Arguments(keywords=keyword_roles(parameters(function)) | limit)
    entry = Entry(f"{type(solver).__name__}.{method}", function, solver, arguments)
    plan = CallPlan(board="flat" if method == BATCH else "chars")
    return PythonSolver(entry, replace(info, plan=plan))


class PythonSolver(LoadedSolver):
    def __init__(
        self, entry: Entry, info: SolverInfo, settings: str = "", in_place: bool = True
    ) -> None:
        assert info.plan is not None
        self.convention, self.in_place = CONVENTIONS[info.plan.board], in_place
        self._entry, self._instance, self._settings = entry, entry.instance(), settings
        self._solvers = lru_cache(16)(partial(entry.bind, self._instance))
        traits = Traits.of(self._instance)
        abilities = Abilities(
            # The parameter tells a method of the protocols from a mere namesake.
            counts=takes(self._companion("count"), "limit") and not traits.incomplete_search,
            batches=entry.method == BATCH or takes(self._companion(BATCH), "limit"),
            inspects=callable(self._companion("inspect")),
            reports_search=takes(self._companion("watch"), "observer"),
            takes_rules=entry.takes_rules,
            takes_string=self.convention.layout == "string",
            traits=traits,
        )
        board = "an array of puzzles" if entry.method == BATCH else self.convention.about
        self.info = replace(info, found=f"{entry.label}, {board}", abilities=abilities)

    def solver(self, rules: Rules) -> BoardFunction:
        if self._entry.takes_rules:
            _ = rules.constraints  # They are the puzzle, so spelling them out is not timed.
        return self._solvers(rules)

    def method(self, name: str, rules: Rules) -> Callable[..., Any]:
        """With the user's options, and with the rules or box if it takes them."""
        function = self._companion(name)
        told = Arguments((), keyword_roles(parameters(function))).filled(rules)[1]
        knows_box = "box" in told or rules.geometry.box == Geometry.usual_box(rules.size)
        is_informed = "rules" in told or (rules.is_classic and knows_box)
        if self._entry.takes_rules and not is_informed:
            return partial(_cannot_be_told, name)
        _ = rules.constraints
        return partial(function, **options_for(function, self._settings) | told)

    def batch(self, puzzles: bytes, rules: Sequence[Rules], limit: int, threads: int) -> BatchCall:
        import numpy as np

        grids = np.frombuffer(puzzles, np.uint8).reshape(-1, rules[0].geometry.cells).copy()
        function = self._companion(BATCH)
        offered: dict[str, Any] = {"limit": limit, "threads": threads}
        options = {name: value for name, value in offered.items() if takes(function, name)}
        if limit > 1 and "limit" not in options:
            raise UnsupportedError("its solve_many has no parameter `limit`")
        if len(rules) > 1:
            if not takes(function, "rules"):
                _cannot_be_told(BATCH)
            options["rules"] = rules

        def finish(result: Any) -> tuple[bytes, memoryview]:
            solutions, counts = batch_answers(result)
            counts = np.asarray(counts, np.int64).tobytes()
            return np.asarray(solutions, np.uint8).tobytes(), memoryview(counts).cast("q")

        return partial(self.method(BATCH, rules[0]), grids, **options), finish

    def _companion(self, name: str) -> Any:
        """A method of the solver's object, or a function beside a file's one `solve`."""
        entry = self._entry
        if name == entry.method and entry.owner is None:
            return entry.function
        if entry.owner is None and entry.naming <= Naming.CLEAR:
            function = entry.namespace.get(name)
            is_beside = inspect.isfunction(function) and function.__globals__ is entry.namespace
            return function if is_beside else None
        return getattr(self._instance, name, None)


def _cannot_be_told(method: str, *_: object, **__: object) -> NoReturn:
    raise UnsupportedError(f"its {method} has no parameter `rules`")
