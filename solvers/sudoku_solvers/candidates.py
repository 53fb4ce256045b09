"""What each blank could still take, and four strengths of inference to follow a placement.

A set of digits is a mask, as in `bitmask`, and a digit is a mask of one bit. Each inference
includes the one before it, and returns False when the state can lead to no solution.
"""

from dataclasses import dataclass, field
from functools import lru_cache

from sudoku_solvers.narrowing import Filter, filter_of
from sudoku_solvers.rules import AllDifferent, Rules
from sudoku_solvers.sums import implied_sums

_MOST_IMPLIED_CELLS = 5


class Network:
    """The constraints that a search follows up, numbered: the full groups, then the filters."""

    def __init__(self, rules: Rules, with_implied_sums: bool) -> None:
        self.rules, self.peers = rules, rules.peers
        self.groups = [group.cells for group in rules.groups if len(group.cells) == rules.size]
        stated = [
            filter_of(one, rules) for one in rules.constraints if not isinstance(one, AllDifferent)
        ]
        implied = implied_sums(rules, _MOST_IMPLIED_CELLS) if with_implied_sums else []
        self.filters = stated + [filter_of(one, rules) for one in implied]
        self.first_filter = 1 << len(self.groups)

        cells = range(rules.geometry.cells)
        self.groups_of: list[list[int]] = [[] for _ in cells]
        self.filters_of: list[list[Filter]] = [[] for _ in cells]
        self.constraints_of = [0] * len(cells)
        """For each cell, a mask with a bit for each of its constraints."""
        for number, group in enumerate(self.groups):
            for cell in group:
                self.groups_of[cell].append(number)
                self.constraints_of[cell] |= 1 << number
        for number, one in enumerate(self.filters):
            for cell in one.cells:
                if number < len(stated):  # Forward checking knows nothing of implied sums.
                    self.filters_of[cell].append(one)
                self.constraints_of[cell] |= self.first_filter << number


network_of = lru_cache(16)(Network)


@dataclass(slots=True)
class State:
    """One node of a search. A guess works on a copy, so there is nothing here to undo."""

    network: Network
    candidates: list[int]
    """For each cell, the digits that it could still take; none once it is filled."""
    filled: list[int]
    """For each cell, its digit; none while it is blank."""
    missing: list[int]
    """For each full group, the digits that it lacks."""
    blanks: list[int]
    placed: list[tuple[int, int]] = field(default_factory=list)
    """Each cell and digit that this node has added to its parent, in order."""

    # What placements have done, for inference to follow up.
    wiped_out: bool = False
    singles: list[int] = field(default_factory=list)
    changed: int = 0
    """A mask of the constraints in which some cell has lost a candidate."""

    @staticmethod
    def of(values: bytes, network: Network) -> "State":
        """The clues must break no constraint."""
        rules, filled = network.rules, [1 << value >> 1 for value in values]
        every_digit = (1 << rules.size) - 1
        lacking = [every_digit ^ sum(map(filled.__getitem__, one.cells)) for one in rules.groups]
        missing = [mask for mask, one in zip(lacking, rules.groups) if len(one.cells) == rules.size]
        state = State(network, [0] * len(values), filled, missing, [])
        state.changed = (network.first_filter << len(network.filters)) - 1
        for cell, groups in enumerate(rules.groups_of):
            if not values[cell]:
                mask = every_digit
                for group in groups:
                    mask &= lacking[group]
                state.blanks.append(cell)
                state.candidates[cell] = mask
                if not mask & (mask - 1):
                    state.note_single(cell)
        if network.filters:
            for cell in state.blanks:
                state.check_forward(cell)
        return state

    def guess(self, cell: int, digit: int) -> "State":
        child = State(
            self.network, self.candidates[:], self.filled[:], self.missing[:], self.blanks[:]
        )
        child.place(cell, digit)
        return child

    def place(self, cell: int, digit: int) -> None:
        """Fill a blank with one of its candidates, and strike that digit from its peers."""
        network, candidates = self.network, self.candidates
        self.placed.append((cell, digit))
        self.blanks.remove(cell)
        candidates[cell], self.filled[cell] = 0, digit
        for group in network.groups_of[cell]:
            self.missing[group] ^= digit
        constraints_of = network.constraints_of
        changed = self.changed | constraints_of[cell]
        for peer in network.peers[cell]:
            if candidates[peer] and candidates[peer] & digit:
                candidates[peer] = left = candidates[peer] ^ digit
                changed |= constraints_of[peer]
                if not left:
                    self.wiped_out = True
                elif not left & (left - 1):
                    self.singles.append(peer)
        self.changed = changed
        if network.filters:
            self.check_forward(cell)

    def check_forward(self, cell: int) -> None:
        """Where one of the cell's sums or pairs has one blank left, keep only what fits there."""
        for one in self.network.filters_of[cell]:
            if sum(not self.filled[other] for other in one.cells) == 1:
                self.narrow(one)

    def narrow(self, one: Filter) -> None:
        candidates, filled = self.candidates, self.filled
        kept = one.narrow([candidates[cell] | filled[cell] for cell in one.cells])
        if not (kept and all(kept)):
            self.wiped_out = True
        for cell, mask in zip(one.cells, kept):
            if not filled[cell] and mask != candidates[cell]:
                candidates[cell] = mask
                self.changed |= self.network.constraints_of[cell]
                if not mask & (mask - 1):
                    self.note_single(cell)

    def note_single(self, cell: int) -> None:
        """The blank has one candidate left, or none."""
        if self.candidates[cell]:
            self.singles.append(cell)
        else:
            self.wiped_out = True


def no_inference(state: State) -> bool:
    """Draw no conclusion: a blank with no candidate goes unnoticed until it is chosen."""
    return True


def forward_checking(state: State) -> bool:
    """Fail as soon as any blank has lost its last candidate."""
    return not state.wiped_out


def arc_consistency(state: State) -> bool:
    """Also place each naked single, a blank's only candidate, and follow the chain reaction.

    This is AC-3 for "peers differ": a digit loses its support in a peer only when it is that
    peer's only candidate. Each sum or pair whose cells have changed narrows them again.
    """
    network = state.network
    while not state.wiped_out:
        if state.singles:
            cell = state.singles.pop(0)
            state.place(cell, state.candidates[cell])
        elif state.changed >= network.first_filter:
            waiting = state.changed & -network.first_filter
            bit = waiting & -waiting
            state.changed ^= bit
            state.narrow(network.filters[bit.bit_length() - 1 - len(network.groups)])
        else:
            return True
    return False


def hidden_singles(state: State) -> bool:
    """Also place a digit that has one cell left in a full group, and fail if it has none."""
    candidates, groups = state.candidates, state.network.groups
    consistent = arc_consistency(state)
    while consistent and state.changed:
        group = state.changed.bit_length() - 1
        state.changed ^= 1 << group
        once = twice = 0
        for cell in groups[group]:
            if mask := candidates[cell]:
                twice |= once & mask
                once |= mask
        if once != state.missing[group]:
            return False
        if hidden := once ^ twice:
            digit = hidden & -hidden
            state.place(next(cell for cell in groups[group] if candidates[cell] & digit), digit)
            consistent = arc_consistency(state)
    return consistent
