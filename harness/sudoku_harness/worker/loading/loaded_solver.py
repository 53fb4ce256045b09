"""A loaded solver, Python or program, behind the one interface that the worker calls."""

import inspect
import operator
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from time import perf_counter_ns
from typing import Any

from sudoku_harness.worker.answers import grid_of
from sudoku_harness.worker.conventions import CONVENTIONS, Convention, Converter
from sudoku_harness.worker.facts import Abilities, Choice, ProgramChoice, PythonChoice
from sudoku_harness.worker.loading.entry import BATCH, Entry, batch_answers
from sudoku_harness.worker.loading.naming import Naming
from sudoku_harness.worker.loading.options import options_for
from sudoku_harness.worker.loading.signatures import Arguments, keyword_roles, parameters, takes
from sudoku_solvers import Insight, Rules, Traits, UnsupportedError
from sudoku_solvers.board import text_of

BoardFunction = Callable[[Any], Any]
BatchCall = tuple[Callable[[], Any], Callable[[Any], tuple[bytes, memoryview]]]
"""The call to time, and what turns its result into answers and counts."""


class LoadedSolver(ABC):
    found: str
    timing: str | None = None
    choice: Choice
    convention: Convention
    abilities: Abilities
    in_place = True
    """Whether the answer belongs on the board. A program prints it; an adapter may return it."""
    clock: Callable[[], int] = perf_counter_ns
    dropped: tuple[str, ...] = ()
    supplied: tuple[str, ...] = ()

    @abstractmethod
    def solver(self, rules: Rules) -> BoardFunction: ...

    def batch(self, puzzles: bytes, rules: Sequence[Rules], threads: int) -> BatchCall:
        """`rules` has one item for all the puzzles, or one for each."""
        raise UnsupportedError("it has no solve_many")

    def maker(self, converter: Converter) -> Callable[[bytes], Any]:
        """What is done before each call, off the clock."""
        return converter.make

    def counter(self, rules: Rules, limit: int) -> BoardFunction:
        raise UnsupportedError("it cannot count solutions")

    def inspector(self, rules: Rules) -> BoardFunction:
        raise UnsupportedError("it gives no account of its search")

    def watcher(self, rules: Rules) -> BoardFunction:
        """It also takes an `observer`."""
        raise UnsupportedError("it does not report its search")


class PythonSolver(LoadedSolver):
    def __init__(self, entry: Entry, choice: PythonChoice, settings: str = "") -> None:
        self.choice, self.convention = choice, CONVENTIONS[choice.convention]
        board = "an array of puzzles" if entry.method == BATCH else self.convention.about
        self.found = f"{entry.label}, {board}"
        self._entry, self._instance, self._settings = entry, entry.instance(), settings
        self._solvers = lru_cache(16)(partial(entry.bind, self._instance))
        self.abilities = Abilities(
            # The parameter tells a method of the protocols from a mere namesake.
            counts=takes(self._companion("count"), "limit"),
            batches=entry.method == BATCH or takes(self._companion(BATCH), "limit"),
            inspects=callable(self._companion("inspect")),
            reports_search=takes(self._companion("watch"), "observer"),
            takes_rules=entry.takes_rules,
            takes_characters=choice.convention == "chars",
            takes_string=self.convention.layout == "string",
            traits=Traits.of(self._instance),
        )

    def solver(self, rules: Rules) -> BoardFunction:
        if self.abilities.takes_rules:
            _ = rules.constraints  # They are the puzzle, so spelling them out is not timed.
        return self._solvers(rules)

    def counter(self, rules: Rules, limit: int) -> BoardFunction:
        return partial(self._bound("count", rules), limit=limit)

    def inspector(self, rules: Rules) -> BoardFunction:
        return lambda board: _as_insight(self._bound("inspect", rules)(board))

    def watcher(self, rules: Rules) -> BoardFunction:
        return self._bound("watch", rules)

    def batch(self, puzzles: bytes, rules: Sequence[Rules], threads: int) -> BatchCall:
        import numpy as np

        grids = np.frombuffer(puzzles, np.uint8).reshape(-1, rules[0].geometry.cells).copy()
        solve_many = self._bound(BATCH, rules[0])
        offered = {"limit": 1, "threads": threads}
        options: dict[str, Any] = {key: offered[key] for key in offered if takes(solve_many, key)}
        if len(rules) > 1:
            if not takes(solve_many, "rules"):
                raise UnsupportedError("its solve_many has no parameter `rules`")
            solve_many, options["rules"] = self._bound(BATCH, None), rules

        def finish(result: Any) -> tuple[bytes, memoryview]:
            solutions, counts = batch_answers(result)
            counts = np.asarray(counts, np.int64).tobytes()
            return np.asarray(solutions, np.uint8).tobytes(), memoryview(counts).cast("q")

        return partial(solve_many, grids, **options), finish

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

    def _bound(self, name: str, rules: Rules | None) -> Callable[..., Any]:
        """A companion with the user's options, and with the rules or box if it takes them."""
        function = self._companion(name)
        keywords = options_for(function, self._settings)
        if rules is not None:
            _ = rules.constraints
            keywords |= Arguments((), keyword_roles(parameters(function))).filled(rules)[1]
        return partial(function, **keywords)


class CommandSolver(LoadedSolver):
    in_place = False

    def __init__(self, words: tuple[str, ...], choice: ProgramChoice) -> None:
        from sudoku_harness.worker.loading.command import Command

        self._command = Command(words, choice.blank, choice.streams, choice.takes_argument)
        self.choice, self.convention = choice, CONVENTIONS["string"]
        answers_at_end = not (choice.streams or choice.takes_argument)
        self.abilities = Abilities(is_program=True, answers_at_end=answers_at_end)
        how = "the puzzle as its argument" if choice.takes_argument else "one puzzle a line"
        self.found = f"a program, {how} with {choice.blank} for a blank"
        if choice.streams:
            self.timing = "from writing a line to reading the answer, in a process that stays up"
        elif choice.takes_argument:
            self.timing = "the whole run of a new process for each puzzle, start-up included"
        else:
            self.timing = (
                "it answers only at the end of its input, so each group of puzzles gets a new "
                "process, whose whole run, start-up included, is shared equally among them"
            )

    def solver(self, rules: Rules) -> BoardFunction:
        return partial(self._command.solve, geometry=rules.geometry)

    def maker(self, converter: Converter) -> Callable[[bytes], Any]:
        def make(values: bytes) -> Any:
            self._command.prepare()
            return converter.make(values)

        return make

    def batch(self, puzzles: bytes, rules: Sequence[Rules], threads: int) -> BatchCall:
        text, geometry = text_of(puzzles), rules[0].geometry
        cells = geometry.cells
        lines = [text[start : start + cells] for start in range(0, len(text), cells)]

        def finish(boards: list[str] | None) -> tuple[bytes, memoryview]:
            if boards is None:
                raise UnsupportedError("it did not print one board for each puzzle")
            answers = b"".join(grid_of(board, geometry) or bytes(cells) for board in boards)
            return answers, memoryview(array("q", [1] * len(boards)))

        return partial(self._command.solve_all, lines), finish


def _as_insight(account: Any) -> Any:
    """A user's `inspect` may return just its counters."""
    if not isinstance(account, Mapping):
        return account
    return Insight("", "", "", {str(key): operator.index(count) for key, count in account.items()})
