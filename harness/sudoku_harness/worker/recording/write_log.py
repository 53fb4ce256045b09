"""Keep the first steps of a search, and count them all."""

from sudoku_harness.trace.log import Hidden, Step, Trace
from sudoku_harness.worker.grids import spellings
from sudoku_solvers import Rules

_STEPS_JUDGED_A_CELL = 20
"""A longer log is a search, whatever else the solver did."""


class WriteLog:
    def __init__(self, cap: int, rules: Rules) -> None:
        self._cap, self._rules = cap, rules
        self._judged = _STEPS_JUDGED_A_CELL * rules.geometry.cells
        self._room = max(cap, self._judged)
        self._digits = spellings(rules.geometry)
        # Each step is either kept or counted, in one operation, so that the totals agree with
        # the steps even if a signal asks for the trace in the middle of a write.
        self._steps: list[Step] = []
        self._overwrites: list[int] = []
        self._more_placements = self._more_undos = 0
        self._values: list[int] = []
        self._missed = False

    def write(self, cell: int, content: object) -> None:
        value, old = self._value(content), self._values[cell]
        if value == old:
            return
        self._values[cell] = value
        steps = self._steps
        if old and value and len(steps) < self._cap:
            self._overwrites.append(len(steps))
        if old:
            if len(steps) < self._room:
                steps.append((cell, 0))
            else:
                self._more_undos += 1
        if value:
            if len(steps) < self._room:
                steps.append((cell, value))
            else:
                self._more_placements += 1

    def write_many(self, first: int, contents: list[object]) -> None:
        """Restoring a saved state is plain undoing; digits that come in bulk were found
        elsewhere. Filling the board with -1 is no step, but a way to give up."""
        if contents == [-1] * len(self._values):
            return
        for cell, content in enumerate(contents, first):
            self._missed |= self._value(content) not in (0, self._values[cell])
            self.write(cell, content)

    def _value(self, content: object) -> int:
        """Whatever is not a digit of this board counts as a blank."""
        try:
            return self._digits.get(content, 0)
        except TypeError:  # Unhashable, such as a set of candidates.
            return 0

    def _trace(self, hidden: Hidden | None) -> Trace:
        placed = sum(1 for _, value in self._steps if value)
        return Trace(
            steps=self._steps[: self._cap],
            placements=placed + self._more_placements,
            undos=len(self._steps) - placed + self._more_undos,
            hidden=hidden,
            overwrites=self._overwrites[:],
        )
