"""Turn the states that a search passes through into the writes that would lead through them.

It serves searches that do not write on the board. A state is the value of each cell, and perhaps
its domain: an integer with a bit for each digit that the solver still allows there.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sudoku_harness.trace.log import Hidden, Step, Trace, TraceSource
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
        self._position = Position(clues, rules)
        self._levels = [_Level([], None)]
        self._domain_changes: list[tuple[int, int, int]] = []
        self._logged_domains: Domains = [-1] * len(clues)
        self.advances = 0
        """How many states brought new digits."""
        self.last_guess = 0
        """The last of them, counted from 1, to bring a digit that was not forced."""

    @property
    def values(self) -> list[int]:
        return self._values

    @property
    def steps_kept(self) -> int:
        return min(len(self._steps), self._cap)

    @property
    def is_cut(self) -> bool:
        return len(self._steps) > self._cap or bool(self._more_placements or self._more_undos)

    @property
    def is_solved(self) -> bool:
        position = Position(self._values, self._rules)
        return position.is_full and not position.clashing()

    def move_to(self, values: Sequence[int], domains: Domains | None = None) -> None:
        """Go back to the last level that this state is built on, and place what it adds."""
        levels = self._levels
        stands = (all(values[cell] == value for cell, value in level.digits) for level in levels)
        kept = next((depth for depth, holds in enumerate(stands) if not holds), len(levels))
        while len(levels) > kept:
            self._log_domains()
            for cell, _ in reversed(levels.pop().digits):
                self._step(cell, 0)
        added = [(cell, new) for cell, new in enumerate(values) if new and not self._values[cell]]
        if added:
            self._log_domains()
            for cell, value in self._forced_first(added):
                self._step(cell, value)
            levels.append(_Level(added, levels[-1].domains))
            self.advances += 1
        levels[-1].domains = domains or levels[-1].domains

    def finish(self, source: TraceSource, hidden: Hidden | None = None) -> Trace:
        self._log_domains()
        return replace(self._trace(hidden), source=source, domains=self._domain_changes[:])

    def _step(self, cell: int, value: int) -> None:
        if len(self._steps) < self._room:
            self._position.place(cell, value) if value else self._position.erase(cell)
        self.write(cell, value)

    def _forced_first(self, digits: list[Step]) -> Iterator[Step]:
        """The order of digits that come together is unknown, so take one with few guesses."""
        position, waiting = self._position, dict(digits)
        while waiting and len(self._steps) < self._room:
            count = len(waiting)
            for cell in list(waiting):
                if position.is_forced(cell, waiting[cell]):
                    yield cell, waiting.pop(cell)
            if len(waiting) == count:
                self.last_guess = self.advances + 1
                cell = min(waiting, key=lambda cell: len(position.candidates(cell)))
                yield cell, waiting.pop(cell)
        yield from waiting.items()

    def _log_domains(self) -> None:
        """As they stand at last before the next step."""
        domains, logged, made = self._levels[-1].domains, self._logged_domains, len(self._steps)
        if domains is None or self.is_cut:
            return
        blanks = (cell for cell, clue in enumerate(self._clues) if not clue)
        self._domain_changes += [(made, c, domains[c]) for c in blanks if domains[c] != logged[c]]
        self._logged_domains = domains
        if len(self._domain_changes) > _MOST_DOMAIN_CHANGES:
            self._cap = made
