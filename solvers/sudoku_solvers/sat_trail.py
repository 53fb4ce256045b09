"""Follow CaDiCaL's search through PySAT's interface for propagators, without steering it.

The engine reports each new decision level, each backtrack, and the literals that it has set once
they have propagated without a conflict. So a decision that fails at once is never reported: only
its level is. A true candidate is a digit on the board, and a false one leaves its cell's domain.
"""

from sudoku_solvers.board import SYMBOLS
from sudoku_solvers.boolean_model import BooleanModel
from sudoku_solvers.protocol import SearchObserver
from sudoku_solvers.rules import Rules


class TrailReporter:
    is_lazy = False

    def __init__(
        self, model: BooleanModel, clues: bytes, rules: Rules, observer: SearchObserver
    ) -> None:
        self._candidates, self._observer = model.candidates, observer
        self._name = rules.geometry.cell_name
        self._values, self._domains = list(clues), [0] * len(clues)
        for cell, digit in model.candidates:
            self._domains[cell] |= 1 << digit
        self._levels: list[list[int]] = [[]]
        """The literals set at each decision level."""
        self._awaits_decision = self._is_consistent = self._is_over = False
        # Under sums and pairs, it may decide on a variable that is no candidate, and is not seen.
        self._sees_decisions = model.variables == len(model.candidates)
        observer.state(self._values, tuple(self._domains))

    def on_new_level(self) -> None:
        self._levels.append([])
        self._awaits_decision, self._is_consistent = True, False

    def on_assignment(self, literal: int, fixed: bool = False) -> None:
        """A fixed literal holds for good, whatever the present level."""
        (cell, digit), level = self._candidates[abs(literal) - 1], len(self._levels) - 1
        is_first = self._awaits_decision and not fixed
        self._awaits_decision &= fixed
        if fixed:  # It may have been reported before, at a higher level.
            self._levels = [[one for one in old if one != literal] for old in self._levels]
        self._levels[0 if fixed else -1].append(literal)
        verb = "decided" if self._sees_decisions else "the first candidate set"
        if literal > 0:
            self._values[cell] = digit
            reason = f"{verb if is_first else 'propagated'} at level {0 if fixed else level}"
            self._observer.state(self._values, tuple(self._domains), reason, not is_first)
        else:
            self._domains[cell] &= ~(1 << digit)
            if is_first:
                self._observer.remark(
                    f"{verb} at level {level}: {self._name(cell)} is not {SYMBOLS[digit]}"
                )

    def on_backtrack(self, to: int) -> None:
        level = len(self._levels) - 1
        if to >= level or self._is_over:
            return
        for literals in self._levels[to + 1 :]:
            for literal in literals:
                cell, digit = self._candidates[abs(literal) - 1]
                if literal < 0:
                    self._domains[cell] |= 1 << digit
                else:
                    self._values[cell] = 0
        del self._levels[to + 1 :]
        if self._is_consistent:
            event = f"restart, from level {level} to level {to}"
        elif level - to > 1:
            event = f"conflict at level {level}: backjump to level {to}"
        else:
            event = f"conflict at level {level}: back to level {to}"
        self._observer.remark(event)
        self._observer.state(self._values, tuple(self._domains), f"it goes back to level {to}")
        self._awaits_decision = self._is_consistent = False

    def propagate(self) -> list[int]:
        """The engine asks only when its own propagation has ended without a conflict."""
        self._is_consistent = True
        self._observer.state(self._values, tuple(self._domains))
        return []

    def check_model(self, model: list[int]) -> bool:
        """The search is over. What follows is only the engine tidying up."""
        self._is_over = True
        return True

    def decide(self) -> int:
        return 0

    def provide_reason(self, literal: int) -> list[int]:
        return []

    def add_clause(self) -> list[int]:
        return []
