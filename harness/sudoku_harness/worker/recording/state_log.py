"""Turn the states that a search passes through into the writes that would lead through them.

A state is the value of each cell, and perhaps its domain: an integer with a bit for each digit that
the solver still allows there.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sudoku_harness.trace.log import DomainChanges, Hidden, Step, Trace, TraceSource
from sudoku_harness.trace.position import Position
from sudoku_harness.worker.recording.write_log import WriteLog
from sudoku_solvers import Rules

_MOST_DOMAIN_CHANGES = 400_000
"""They end the recording as the cap on steps does, since a step can change every domain."""

Domains = Sequence[int]


@dataclass
class _Level:
    """The digits that came with one state."""

    digits: list[Step]
    domains: Domains | None


class StateLog(WriteLog):
    def __init__(self, cap: int, rules: Rules, clues: bytes) -> None:
        super().__init__(cap, rules)
        self._clues, self._values = clues, list(clues)
        self._levels = [_Level([], None)]
        self._came_together = False
        self._domain_changes: dict[int, DomainChanges] = {}
        self._domain_changes_made = 0
        self._logged_domains: Domains = [-1] * len(clues)

    @property
    def is_cut(self) -> bool:
        return len(self._steps) > self._cap or bool(self._more_placements or self._more_undos)

    @property
    def _moves_made(self) -> int:
        return len(self._steps)

    def move_to(self, values: Sequence[int], domains: Domains | None = None) -> None:
        """Go back to the last level that this state is built on, and place what it adds."""
        levels = self._levels
        stands = (all(values[cell] == value for cell, value in level.digits) for level in levels)
        kept = next((depth for depth, holds in enumerate(stands) if not holds), len(levels))
        while len(levels) > kept:
            self._log_domains()
            for cell, _ in reversed(levels.pop().digits):
                self.write(cell, 0)
        added = [(cell, new) for cell, new in enumerate(values) if new and not self._values[cell]]
        if added:
            self._log_domains()
            self._came_together |= len(added) > 1
            if len(added) > 1 and len(self._steps) < self._room:
                added = list(self._forced_first(added))
            for cell, value in added:
                self.write(cell, value)
            levels.append(_Level(added, levels[-1].domains))
        levels[-1].domains = domains or levels[-1].domains

    def _trace_of_states(self, source: TraceSource, hidden: Hidden | None) -> Trace:
        self._log_domains()
        domains, is_ordered = self._domain_changes.copy(), not self._came_together
        return replace(self._trace(hidden), source=source, domains=domains, is_ordered=is_ordered)

    def _forced_first(self, digits: list[Step]) -> Iterator[Step]:
        """The order of digits that come together is unknown, so take the easiest to follow."""
        position, waiting = Position(self._values, self._rules), dict(digits)
        while waiting:
            forced = (cell for cell, value in waiting.items() if position.is_forced(cell, value))
            cell = next(forced, None)
            if cell is None:
                cell = min(waiting, key=lambda cell: len(position.candidates(cell)))
            position.place(cell, waiting[cell])
            yield cell, waiting.pop(cell)

    def _log_domains(self) -> None:
        """As they stand at last before the next move."""
        domains, logged, made = self._levels[-1].domains, self._logged_domains, self._moves_made
        if domains is None or self.is_cut:
            return
        blanks = (cell for cell, clue in enumerate(self._clues) if not clue)
        changes = tuple((cell, domains[cell]) for cell in blanks if domains[cell] != logged[cell])
        if changes:
            self._domain_changes[made] = self._domain_changes.get(made, ()) + changes
        self._logged_domains = domains
        self._domain_changes_made += len(changes)
        if self._domain_changes_made > _MOST_DOMAIN_CHANGES:
            self._cap = len(self._steps)
