"""One variable of a recursive function, followed for as long as it behaves as a search's state.

In a search, each call is given the digits of its caller, perhaps with more, and no two calls in a
row from one caller are given the same state.
"""

from dataclasses import dataclass, replace

from sudoku_harness.trace.hidden_search import knew_too_much
from sudoku_harness.trace.log import Hidden, Trace, TraceSource
from sudoku_harness.trace.position import Position
from sudoku_harness.worker.recording.state_log import Domains, StateLog
from sudoku_solvers import Rules


@dataclass
class Visit:
    """What one call holds in the variable."""

    values: list[int]
    domains: Domains | None = None
    last_passed_on: Domains | None = None


class SearchVariable(StateLog):
    def __init__(self, cap: int, rules: Rules, clues: bytes) -> None:
        super().__init__(cap, rules, clues)
        self._digit_of = {1 << value: value for value in range(1, rules.size + 1)}
        self._digits_and_blank = {*self._digit_of, sum(self._digit_of)}
        self._has_domains = self._has_gaps = False
        self.tries = 0
        """The calls that were given a digit which their caller lacked."""

    def start(self, state: Domains | None) -> Visit:
        """The outermost call, whose variable may be empty as yet."""
        puzzle = Visit(list(self._clues))
        visit = (state and self._built_on(puzzle, state)) or puzzle
        self.move_to(visit.values, visit.domains)
        return visit

    def enter(self, caller: Visit, callers_state: Domains | None, state: Domains) -> Visit | None:
        """A recursive call. None if it shows that this variable is no state of a search."""
        if state == caller.last_passed_on:
            return None
        caller.last_passed_on = state
        # The caller may have propagated since it was called, before it made this copy.
        if callers_state and callers_state != state:
            propagated = self._built_on(caller, callers_state)
            if propagated and self._built_on(propagated, state):
                self._came_together |= propagated.values != caller.values
                caller.values, caller.domains = propagated.values, propagated.domains
        visit = self._built_on(caller, state)
        if visit:
            self.move_to(caller.values, caller.domains)
            self.move_to(visit.values, visit.domains)
            self.tries += visit.values != caller.values
        return visit

    def skip(self) -> None:
        """A call was given no state, as when a try has already failed in a helper."""
        self._has_gaps = True

    def arrive(self, state: Domains) -> None:
        """A call that returns may have completed the board by itself."""
        visit = self._built_on(Visit(self._values), state)
        if visit and all(visit.values):
            self.move_to(visit.values, visit.domains)

    def finish(self, answer: bytes | None, has_returned: bool) -> Trace | None:
        """The search, if it led to the solver's answer; or where there is none, if it turned back,
        found a solution or is still under way."""
        end = Position(self._values, self._rules)
        is_solved = end.is_full and not end.clashing()
        if not (self.tries or end.is_full):
            return None
        has_undone = any(not value for _, value in self._steps)
        if answer:
            if answer != bytes(self._values):
                return None
        elif has_returned and not is_solved:
            if not has_undone:
                return None
            self.move_to(self._clues)
        is_lucky = not has_undone and knew_too_much(self._clues, self._rules, self._steps)
        # Right guesses with no undo may be a copied answer, unless its domains show the work.
        is_hidden = is_lucky and not (self.tries and self._has_domains)
        trace = self._trace_of_states(TraceSource.CALLS, Hidden.ONLY_ANSWER if is_hidden else None)
        was_all_forced = is_solved and not has_undone and not is_lucky
        is_counted = not self._has_gaps and (was_all_forced or not self._came_together)
        return trace if is_counted else replace(trace, tries=self.tries)

    def _built_on(self, earlier: Visit, state: Domains) -> Visit | None:
        """The state as digits, if it keeps those of the earlier visit. A cell that has lost its
        last candidate keeps its digit, and two peers left with the same one have yet to clash."""
        self._has_domains |= not self._digits_and_blank.issuperset(state)
        values = earlier.values[:]
        for cell, (old, domain) in enumerate(zip(earlier.values, state)):
            digit = self._digit_of.get(domain, 0)
            if old and domain and digit != old:
                return None
            if digit and not old:
                peers = self._rules.peers[cell] if self._has_domains else ()
                if not any(state[peer] == domain or values[peer] == digit for peer in peers):
                    values[cell] = digit
        return Visit(values, state if self._has_domains else None)
