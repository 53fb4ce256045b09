"""The two models. In both, a variable is a cell's number and a value is a digit."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

import constraint
from constraint import AllDifferentConstraint, Constraint, ExactSumConstraint, Problem

from sudoku_solvers.candidates import State, hidden_singles, network_of
from sudoku_solvers.engine_solver import EngineModel
from sudoku_solvers.narrowing import digits_in
from sudoku_solvers.protocol import SearchObserver
from sudoku_solvers.rules import Rules

Assignments = dict[int, int]


class ConstraintModel(EngineModel):
    is_consistent: bool
    """If not, a domain may be empty, which the library refuses."""

    def __init__(self, clues: bytes, rules: Rules, solver: str) -> None:
        self.clues, self.rules = clues, rules
        self.is_local_search = solver == "MinConflictsSolver"
        options = {"rand": Random(0)} if self.is_local_search else {}
        self.problem = Problem(getattr(constraint, solver)(**options))
        self.counter = CallCounter()
        self.problem.addConstraint(self.counter)

    def solutions(self) -> Iterator[bytes]:
        if not self.is_consistent:
            return
        try:
            yield from map(self._grid, self.problem.getSolutionIter())
        except NotImplementedError:  # This solver finds one, so forbid each and start again.
            while solution := self.problem.getSolution():
                yield self._grid(solution)
                self.problem.addConstraint(partial(_differs, [*solution.values()]), [*solution])

    def counters(self) -> dict[str, int]:
        return {"assignments": self.counter.calls}

    def watch(self, observer: SearchObserver) -> bytes | None:
        if self.is_local_search:  # It does not assign in stack order.
            return super().watch(observer)
        self.counter.on_call = partial(self._report_assignment, observer)
        solution = super().watch(observer)
        observer.state(solution or self.clues)
        return solution

    def _grid(self, assignments: Assignments) -> bytes:
        return bytes(assignments.get(cell, clue) for cell, clue in enumerate(self.clues))

    def _report_assignment(
        self, observer: SearchObserver, domains: dict[int, Any], assignments: Assignments
    ) -> None:
        """The library has yet to check the newest assignment: the domains are those before it."""
        *earlier, (newest, _) = assignments.items()
        cells = range(len(self.clues))
        masks = [sum(1 << digit for digit in domains.get(cell, ())) for cell in cells]
        observer.state(self._grid(dict(earlier)), masks)
        choices = len(domains[newest])
        is_implied = choices == 1
        reason = "the only value left" if is_implied else f"one of {choices} values"
        observer.state(self._grid(assignments), None, f"{reason} in its domain", is_implied)


class Textbook(ConstraintModel):
    """A variable for each cell, and one of the library's constraints for each of the rules'."""

    def __init__(self, values: bytes, rules: Rules, solver: str) -> None:
        super().__init__(values, rules, solver)
        domains = [[clue] if clue else [*range(1, rules.size + 1)] for clue in values]
        # The library takes the variables with the most constraints first, however large their
        # domains. Where cells differ in that, it would fill a whole diagonal before it looked at a
        # clue beside it. Its local search, without this, sticks on boards of a dozen blanks.
        if not rules.is_classic or self.is_local_search:
            for cell, peers in enumerate(rules.peers):
                taken = {values[peer] for peer in peers}
                domains[cell] = [digit for digit in domains[cell] if digit not in taken]
        self.is_consistent = all(domains)
        if not self.is_consistent:
            return
        for cell, domain in enumerate(domains):
            self.problem.addVariable(cell, domain)
        for group in rules.groups:
            self.problem.addConstraint(AllDifferentConstraint(), group.cells)
        for one in rules.sums:
            self.problem.addConstraint(ExactSum(one.total, one.signs), one.cells)
        for two in rules.allowed_pairs:
            self.problem.addConstraint(partial(_is_among, two.pairs), two.cells)

    def watch(self, observer: SearchObserver) -> bytes | None:
        observer.note("The clues are variables too, so their assignments are counted.")
        return super().watch(observer)


class Tuned(ConstraintModel):
    """A variable for each blank, and one constraint over them all that propagates singles."""

    def __init__(self, values: bytes, rules: Rules, solver: str) -> None:
        super().__init__(values, rules, solver)
        root = State.of(values, network_of(rules, True))
        self.is_consistent = hidden_singles(root)
        self.domains = _domains(root)
        if self.is_consistent:
            for cell, mask in self.domains.items():
                self.problem.addVariable(cell, [digit.bit_length() for digit in digits_in(mask)])
            self.problem.addConstraint(Singles(root))

    def solutions(self) -> Iterator[bytes]:
        # To the library, a problem without variables has no solution; a full board has one.
        if self.domains:
            yield from super().solutions()
        elif self.is_consistent:
            yield self.clues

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
    on_call: Callable[[Any, Assignments], None] | None = None

    def __call__(self, _: object, domains: Any, assignments: Assignments, *__: object) -> bool:
        self.calls += 1
        if self.on_call:
            self.on_call(domains, assignments)
        return True

    def preProcess(self, *_: object) -> None:  # noqa: N802
        """Stay in the problem, where a constraint on a single variable would be dropped."""


class ExactSum(ExactSumConstraint):  # type: ignore[misc]
    def preProcess(self, *arguments: Any) -> None:  # noqa: N802
        """The library's raises on an empty domain, though that only means there is no solution."""
        variables, domains = arguments[:2]
        try:
            super().preProcess(*arguments)
        except ValueError:
            if all(domains[variable] for variable in variables):
                raise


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


def _is_among(pairs: frozenset[tuple[int, int]], *pair: int) -> bool:
    return pair in pairs


def _differs(solution: list[int], *values: int) -> bool:
    return list(values) != solution


def _domains(state: State) -> dict[int, int]:
    """The digits left to each cell that was blank in the state's parent."""
    return {cell: state.candidates[cell] for cell in state.blanks} | dict(state.placed)
