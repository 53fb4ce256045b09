"""What each blank could still take, and the four strengths of inference that follow a placement.

A set of digits is a mask, as in `bitmask`. Each inference includes the one before it, and
returns False when it has shown that the state leads to no solution.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sudoku_solvers.bitmask import masks_and_blanks
from sudoku_solvers.board import Board
from sudoku_solvers.geometry import Geometry


@dataclass(slots=True)
class State:
    """One node of a search. A guess works on a copy, so there is nothing here to undo."""

    geometry: Geometry
    candidates: list[int]
    """For each cell, the digits that no peer holds; none once the cell is filled."""
    missing: list[int]
    """For each unit, the digits that it lacks."""
    narrowed: list[int]
    """The blanks left with one candidate or none, which inference has yet to look at."""
    placed: list[tuple[int, int]]
    """Each cell and digit that this node has added to its parent, in order."""
    blanks: list[int]

    @staticmethod
    def of(board: Board, geometry: Geometry) -> "State":
        rows, cols, boxes, positions = masks_and_blanks(board, geometry)
        every_digit = (1 << geometry.size) - 1
        candidates, blanks = [0] * geometry.cells, []
        for r, c, b in positions:
            blanks.append(cell := r * geometry.size + c)
            candidates[cell] = every_digit & ~(rows[r] | cols[c] | boxes[b])
        missing = [every_digit ^ used for used in rows + cols + boxes]
        narrowed = [cell for cell in blanks if candidates[cell].bit_count() < 2]
        return State(geometry, candidates, missing, narrowed, [], blanks)

    def guess(self, cell: int, digit: int) -> "State":
        child = State(self.geometry, self.candidates[:], self.missing[:], [], [], self.blanks[:])
        child.place(cell, digit)
        return child

    def place(self, cell: int, digit: int) -> None:
        """Fill a blank with one of its candidates, and strike that digit from its peers."""
        candidates, missing = self.candidates, self.missing
        self.placed.append((cell, digit))
        self.blanks.remove(cell)
        candidates[cell] = 0
        for unit in self.geometry.units_of[cell]:
            missing[unit] ^= digit
        for peer in self.geometry.peers[cell]:
            if candidates[peer] & digit:
                candidates[peer] = left = candidates[peer] ^ digit
                if not left & (left - 1):
                    self.narrowed.append(peer)


def digits_in(mask: int) -> Iterator[int]:
    """The mask's bits, lowest first."""
    while mask:
        yield (digit := mask & -mask)
        mask ^= digit


def no_inference(state: State) -> bool:
    """Draw no conclusion: a blank with no candidate goes unnoticed until it is chosen."""
    return True


def forward_checking(state: State) -> bool:
    """Fail as soon as any blank has lost its last candidate."""
    return all(state.candidates[cell] for cell in state.narrowed)


def arc_consistency(state: State) -> bool:
    """Also place each blank's last candidate, and follow the chain reaction.

    This is AC-3 for "peers differ": a digit loses its support in a peer only when it is that
    peer's last candidate.
    """
    for cell in state.narrowed:  # The queue grows as it is read.
        if not (digit := state.candidates[cell]):
            return False
        state.place(cell, digit)
    state.narrowed.clear()
    return True


def hidden_singles(state: State) -> bool:
    """Also place a digit that has one cell left in a unit, and fail if it has none."""
    candidates, missing, units = state.candidates, state.missing, state.geometry.units
    if not arc_consistency(state):
        return False
    index = quiet = 0
    while quiet < len(units):  # Go round the units until a whole lap finds nothing.
        once = twice = 0
        for cell in units[index]:
            if mask := candidates[cell]:
                twice |= once & mask
                once |= mask
        if once != missing[index]:
            return False
        if once == twice:
            quiet += 1
            index = (index + 1) % len(units)
            continue
        digit = next(digits_in(once ^ twice))
        state.place(next(cell for cell in units[index] if candidates[cell] & digit), digit)
        if not arc_consistency(state):
            return False
        quiet = 0
    return True
