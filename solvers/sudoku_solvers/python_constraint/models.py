"""The two models. In both, a variable is a cell's number and a value is a digit."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

from constraint import AllDifferentConstraint, BacktrackingSolver, Constraint, Problem

from sudoku_solvers.all_different import cell_domains, describe_all_different
from sudoku_solvers.board import Board
from sudoku_solvers.candidates import State, digits_in, hidden_singles
from sudoku_solvers.geometry import Geometry

Assignments = dict[int, int]


class Model(ABC):
    def __init__(self) -> None:
        # The library's default solver fixes its variable order once; this one applies MRV anew.
        self.problem = Problem(BacktrackingSolver())
        self.counter = CallCounter()
        self.problem.addConstraint(self.counter)

    def solutions(self) -> Iterator[Assignments]:
        yield from self.problem.getSolutionIter()

    @abstractmethod
    def describe(self) -> tuple[str, str, str]:
        """The variables, the domains and the constraints, in words."""


class Textbook(Model):
    """A variable for each cell, and an AllDifferent for each unit."""

    def __init__(self, board: Board, geometry: Geometry) -> None:
        super().__init__()
        self.geometry = geometry
        for cell, domain in enumerate(cell_domains(board, geometry)):
            self.problem.addVariable(cell, domain)
        for unit in geometry.units:
            self.problem.addConstraint(AllDifferentConstraint(), unit)

    def describe(self) -> tuple[str, str, str]:
        return describe_all_different(self.geometry)


class Tuned(Model):
    """A variable for each blank, and one constraint over them all that propagates singles."""

    def __init__(self, board: Board, geometry: Geometry) -> None:
        super().__init__()
        root = State.of(board, geometry)
        self.consistent = hidden_singles(root)
        self.domains = _domains(root)
        if self.consistent:  # Otherwise a domain may be empty, which the library refuses.
            for cell, mask in self.domains.items():
                self.problem.addVariable(cell, [digit.bit_length() for digit in digits_in(mask)])
            self.problem.addConstraint(Singles(root))

    def solutions(self) -> Iterator[Assignments]:
        # To the library, a problem without variables has no solution; a full board has one.
        return super().solutions() if self.domains else iter([{}] if self.consistent else [])

    def describe(self) -> tuple[str, str, str]:
        values = sum(mask.bit_count() for mask in self.domains.values())
        return (
            f"{len(self.domains)} integers, one for each blank",
            f"{values} values in all, left by propagating the clues",
            "1 global constraint, which propagates naked and hidden singles",
        )


class CallCounter(Constraint):  # type: ignore[misc]
    """Always satisfied, and called once for each value that the library tries.

    The compiled search never looks for signals, so this call is also where Ctrl-C gets in.
    """

    calls = 0

    def __call__(self, *_: object) -> bool:
        self.calls += 1
        return True

    def preProcess(self, *_: object) -> None:  # noqa: N802
        """Stay in the problem, where a constraint on a single variable would be dropped."""


class Singles(Constraint):  # type: ignore[misc]
    """After each assignment, hide from the other domains whatever singles rule out."""

    def __init__(self, root: State) -> None:
        self.states = [root]
        """The state after each of the current assignments."""

    def __call__(
        self, variables: object, domains: Any, assignments: Assignments, forwardcheck: object
    ) -> bool:
        # The library assigns and unassigns in stack order, and a dict remembers that order.
        cell, value = next(reversed(assignments.items()))
        del self.states[len(assignments) :]
        state = parent = self.states[-1]
        if parent.candidates[cell]:  # Otherwise it is forced, and propagation has been here.
            state = parent.guess(cell, 1 << (value - 1))
            if not hidden_singles(state):
                return False
            for other, mask in _domains(state).items():
                if other != cell and (lost := parent.candidates[other] ^ mask):
                    for digit in digits_in(lost):
                        domains[other].hideValue(digit.bit_length())
        self.states.append(state)
        return True

    def preProcess(self, *_: object) -> None:  # noqa: N802
        """The domains arrive already propagated."""


def _domains(state: State) -> dict[int, int]:
    """The digits left to each cell that was blank in the state's parent."""
    return {cell: state.candidates[cell] for cell in state.blanks} | dict(state.placed)
