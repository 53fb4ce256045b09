"""A loaded solver, Python or program, behind the one interface that the worker calls."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

from sudoku_harness.worker.answers import grid_of
from sudoku_harness.worker.conventions import CONVENTIONS, Convention, Converter
from sudoku_harness.worker.facts import Abilities, Choice, ProgramChoice, PythonChoice
from sudoku_harness.worker.loading.entries import Entry
from sudoku_harness.worker.loading.signatures import takes
from sudoku_solvers import Geometry, Rules, Traits, UnsupportedError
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
    """Whether the answer belongs on the board. A program can only print it."""
    trial_seconds = 0.0

    @abstractmethod
    def solver(self, rules: Rules) -> BoardFunction: ...

    @abstractmethod
    def batch(self, puzzles: bytes, rules: Sequence[Rules], threads: int) -> BatchCall:
        """`rules` has one item for all the puzzles, or one for each."""

    def maker(self, converter: Converter) -> Callable[[bytes], Any]:
        """What is done before each call, off the clock."""
        return converter.make

    def counter(self, rules: Rules, limit: int) -> BoardFunction:
        raise UnsupportedError("it cannot count solutions")

    def inspector(self, rules: Rules) -> BoardFunction:
        raise UnsupportedError("it gives no account of its search")


class PythonSolver(LoadedSolver):
    def __init__(self, entry: Entry, choice: PythonChoice) -> None:
        self.choice, self.convention = choice, CONVENTIONS[choice.convention]
        self.found = f"{entry.label}, {self.convention.about}"
        self._instance = instance = entry.instance()
        self._solvers = lru_cache(16)(
            lambda rules: _with_rules(entry.bind(instance, rules.geometry), rules)
        )

        def has(method: str, parameter: str) -> bool:
            """The parameter tells a method of the protocols from a mere namesake."""
            return takes(getattr(instance, method, None), parameter)

        self.abilities = Abilities(
            counts=has("count", "limit"),
            batches=has("solve_many", "limit"),
            inspects=has("inspect", "box"),
            takes_rules=takes(entry.function, "rules"),
            takes_characters=choice.convention == "chars",
            traits=Traits.of(instance),
        )

    def solver(self, rules: Rules) -> BoardFunction:
        return self._solvers(rules)

    def counter(self, rules: Rules, limit: int) -> BoardFunction:
        return partial(_with_rules(self._instance.count, rules), limit=limit)

    def inspector(self, rules: Rules) -> BoardFunction:
        return _with_rules(self._instance.inspect, rules)

    def batch(self, puzzles: bytes, rules: Sequence[Rules], threads: int) -> BatchCall:
        import numpy as np

        grids = np.frombuffer(puzzles, np.uint8).reshape(-1, rules[0].geometry.cells).copy()
        solve_many = self._instance.solve_many
        options: dict[str, Any] = {"threads": threads} if takes(solve_many, "threads") else {}
        if len(rules) == 1:
            solve_many = _with_rules(solve_many, rules[0])
        elif takes(solve_many, "rules"):
            options["rules"] = rules
        else:
            raise UnsupportedError("its solve_many has no parameter `rules`")

        def finish(result: Any) -> tuple[bytes, memoryview]:
            solutions, counts = result
            counts = np.asarray(counts, np.int64).tobytes()
            return np.asarray(solutions, np.uint8).tobytes(), memoryview(counts).cast("q")

        return partial(solve_many, grids, limit=1, **options), finish


class CommandSolver(LoadedSolver):
    in_place = False

    def __init__(self, words: tuple[str, ...], choice: ProgramChoice) -> None:
        from sudoku_harness.worker.loading.command import Command

        self._command = Command(words, choice.blank, choice.streams)
        self.choice, self.convention = choice, CONVENTIONS["string"]
        self.abilities = Abilities(is_program=True, answers_at_end=not choice.streams)
        self.found = f"a program, one puzzle a line with {choice.blank} for a blank"
        self.timing = (
            "from writing a line to reading the answer, in a process that stays up"
            if choice.streams
            else "it answers only at the end of its input, so each group of puzzles gets a new "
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


def _with_rules(function: Callable[..., Any], rules: Rules) -> Callable[..., Any]:
    """Give the function the rules, or an unusual box shape, if it has a parameter for them."""
    if takes(function, "rules"):
        _ = rules.constraints  # They are the puzzle, so spelling them out is not timed.
        return partial(function, rules=rules)
    geometry = rules.geometry
    is_unusual = geometry.has_boxes and geometry.box != Geometry.usual_box(geometry.size)
    return (
        partial(function, box=geometry.box) if is_unusual and takes(function, "box") else function
    )
