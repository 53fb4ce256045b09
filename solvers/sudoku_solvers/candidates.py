"""What each blank could still take, and four strengths of inference to follow a placement.

A set of digits is a mask, as in `bitmask`, and a digit is a mask of one bit. Each inference
includes the one before it, and returns False when the state can lead to no solution.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from sudoku_solvers.bitmask import masks_and_blanks
from sudoku_solvers.board import Board
from sudoku_solvers.geometry import Geometry


@dataclass(slots=True)
class State:
    """One node of a search. A guess works on a copy, so there is nothing here to undo."""

    geometry: Geometry
    unit_masks: tuple[int, ...]
    """For each cell, its three units, as a mask with a bit for every unit."""
    candidates: list[int]
    """For each cell, the digits that no peer holds; none once the cell is filled."""
    missing: list[int]
    """For each unit, the digits that it lacks."""
    blanks: list[int]
    placed: list[tuple[int, int]] = field(default_factory=list)
    """Each cell and digit that this node has added to its parent, in order."""

    # What placements have done, for inference to follow up.
    wiped_out: bool = False
    singles: list[int] = field(default_factory=list)
    changed_units: int = 0

    @staticmethod
    def of(board: Board, geometry: Geometry) -> "State":
        rows, cols, boxes, positions = masks_and_blanks(board, geometry)
        every_digit = (1 << geometry.size) - 1
        missing = [every_digit ^ used for used in rows + cols + boxes]
        state = State(geometry, _unit_masks(geometry), [0] * geometry.cells, missing, [])
        state.changed_units = (1 << len(missing)) - 1
        for r, c, b in positions:
            state.blanks.append(cell := r * geometry.size + c)
            state.candidates[cell] = mask = every_digit & ~(rows[r] | cols[c] | boxes[b])
            state.wiped_out |= not mask
            if mask.bit_count() == 1:
                state.singles.append(cell)
        return state

    def guess(self, cell: int, digit: int) -> "State":
        child = State(
            self.geometry, self.unit_masks, self.candidates[:], self.missing[:], self.blanks[:]
        )
        child.place(cell, digit)
        return child

    def place(self, cell: int, digit: int) -> None:
        """Fill a blank with one of its candidates, and strike that digit from its peers."""
        candidates, unit_masks = self.candidates, self.unit_masks
        self.placed.append((cell, digit))
        self.blanks.remove(cell)
        candidates[cell] = 0
        for unit in self.geometry.units_of[cell]:
            self.missing[unit] ^= digit
        self.changed_units |= unit_masks[cell]
        for peer in self.geometry.peers[cell]:
            if candidates[peer] and candidates[peer] & digit:
                candidates[peer] = left = candidates[peer] ^ digit
                self.changed_units |= unit_masks[peer]
                if not left:
                    self.wiped_out = True
                elif not left & (left - 1):
                    self.singles.append(peer)


def no_inference(state: State) -> bool:
    """Draw no conclusion: a blank with no candidate goes unnoticed until it is chosen."""
    return True


def forward_checking(state: State) -> bool:
    """Fail as soon as any blank has lost its last candidate."""
    return not state.wiped_out


def arc_consistency(state: State) -> bool:
    """Also place each naked single, a blank's only candidate, and follow the chain reaction.

    This is AC-3 for "peers differ": a digit loses its support in a peer only when it is that
    peer's only candidate.
    """
    while state.singles and not state.wiped_out:
        cell = state.singles.pop(0)
        state.place(cell, state.candidates[cell])
    return not state.wiped_out


def hidden_singles(state: State) -> bool:
    """Also place a digit that has one cell left in a unit, and fail if it has none."""
    candidates, units = state.candidates, state.geometry.units
    consistent = arc_consistency(state)
    while consistent and state.changed_units:
        unit = state.changed_units.bit_length() - 1
        state.changed_units ^= 1 << unit
        once = twice = 0
        for cell in units[unit]:
            if mask := candidates[cell]:
                twice |= once & mask
                once |= mask
        if once != state.missing[unit]:
            return False
        if hidden := once ^ twice:
            digit = hidden & -hidden
            state.place(next(cell for cell in units[unit] if candidates[cell] & digit), digit)
            consistent = arc_consistency(state)
    return consistent


def digits_in(mask: int) -> Iterator[int]:
    """The mask's bits, lowest first."""
    while mask:
        yield (digit := mask & -mask)
        mask ^= digit


@cache
def _unit_masks(geometry: Geometry) -> tuple[int, ...]:
    return tuple(sum(1 << unit for unit in units) for units in geometry.units_of)
