"""Follow CaDiCaL's search through PySAT's interface for propagators.

The engine reports each new decision level, each backtrack, and the literals that it has set once
they have propagated without a conflict. So of a decision that fails at once, only the level is
known. A true candidate is a digit on the board, and a false one leaves its cell's domain.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from sudoku_solvers.board import SYMBOLS
from sudoku_solvers.boolean_model import BooleanModel
from sudoku_solvers.protocol import SearchObserver

TEXTBOOK = {"chrono": 0, "otfs": 0, "inprocessing": 0}
"""The engine's options under which each conflict learns one clause, and goes back once."""

_MOST_LITERALS_SHOWN = 20


@dataclass
class Conflict:
    levels: list[list[int]]
    """Those that stayed."""
    asserted: int = 0
    """The literal that was set next."""


class TrailReporter:
    is_lazy = False

    def __init__(self, model: BooleanModel, observer: SearchObserver) -> None:
        self._candidates, self._observer = model.candidates, observer
        self._cell_name = model.rules.geometry.cell_name
        self._values, self._domains = list(model.clues), [0] * len(model.clues)
        for cell, digit in model.candidates:
            self._domains[cell] |= 1 << digit
        self._levels: list[list[int]] = [[]]
        """The literals set at each decision level."""
        self._fixed: set[int] = set()
        self._awaits_decision = self._is_consistent = self._is_over = False
        self.conflicts: list[Conflict] = []
        self._report()

    def on_new_level(self) -> None:
        self._levels.append([])
        self._awaits_decision, self._is_consistent = True, False

    def on_assignment(self, literal: int, fixed: bool = False) -> None:
        """A fixed literal holds for good, whatever the present level."""
        is_decision = self._awaits_decision and not fixed
        if is_decision:
            self._observer.decision(self._name(literal))
            self._awaits_decision = False
        if self.conflicts and not self.conflicts[-1].asserted:
            self.conflicts[-1].asserted = literal
        if fixed:
            self._fixed.add(literal)
        self._levels[0 if fixed else -1].append(literal)
        if abs(literal) > len(self._candidates):
            return
        cell, digit = self._candidates[abs(literal) - 1]
        if literal < 0:
            self._domains[cell] &= ~(1 << digit)
        else:
            self._values[cell] = digit
            level = 0 if fixed else len(self._levels) - 1
            verb = "decided" if is_decision else "propagated"
            self._report(f"{verb} at level {level}", is_implied=not is_decision)

    def on_backtrack(self, to: int) -> None:
        if to >= len(self._levels) - 1 or self._is_over:
            return
        if self._awaits_decision:
            self._observer.decision("fails at once")
        self._report()
        self._observer.backtrack(to, is_conflict=not self._is_consistent)
        while len(self._levels) > to + 1:
            for literal in self._levels.pop():
                if abs(literal) <= len(self._candidates) and literal not in self._fixed:
                    cell, digit = self._candidates[abs(literal) - 1]
                    if literal < 0:
                        self._domains[cell] |= 1 << digit
                    else:
                        self._values[cell] = 0
        if not self._is_consistent:
            self.conflicts.append(Conflict(self._levels[:]))
        self._report()
        self._awaits_decision = self._is_consistent = False

    def propagate(self) -> list[int]:
        """The engine asks only when its own propagation has ended without a conflict."""
        self._is_consistent = True
        self._report()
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

    def report_learnt(self, proof: Iterable[str]) -> None:
        """The proof has other clauses too. A conflict's own is the next one that sets the literal
        which followed it: that literal stands first, and the levels that stayed deny the rest."""
        starting_with: defaultdict[int, list[list[int]]] = defaultdict(list)
        for line in proof:
            if not line.startswith("d"):  # A deletion.
                clause = [int(word) for word in line.split()]
                starting_with[clause[0]].append(clause[:-1])
        for number, conflict in enumerate(self.conflicts):
            denied = {-literal for level in conflict.levels for literal in level}
            clauses = starting_with[conflict.asserted]
            clause = next((one for one in clauses if denied.issuperset(one[1:])), [])
            if clause:
                clauses.remove(clause)
                names = [self._name(literal) for literal in clause[:_MOST_LITERALS_SHOWN]]
                if len(clause) > len(names):
                    names.append(f"{len(clause) - len(names)} more")
                self._observer.learnt(number, " or ".join(names))

    def _report(self, reason: str = "", is_implied: bool = False) -> None:
        self._observer.state(self._values, tuple(self._domains), reason, is_implied)

    def _name(self, literal: int) -> str:
        """A variable that is no candidate serves a sum, and goes by its number."""
        if abs(literal) > len(self._candidates):
            return f"x{literal}" if literal > 0 else f"not x{-literal}"
        cell, digit = self._candidates[abs(literal) - 1]
        return f"{self._cell_name(cell)}{'=' if literal > 0 else '≠'}{SYMBOLS[digit]}"
