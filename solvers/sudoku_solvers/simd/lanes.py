"""The memory that the kernel works in. Each lane, a column of these tables, is one search.

A row of a table is one vector. A set of lanes is the bits of an integer. A mask of candidates has
bit 0 for the digit 1, as in `bitmask`.
"""

from typing import Any

import numpy as np

from sudoku_solvers.simd.compiled import inline
from sudoku_solvers.simd.vector import LANES, Vector, flagged, load

Lanes = Any
"""One record of the type CLASSIC, UP_TO_16 or UP_TO_31."""

MAX_PUZZLES = 1 << 15
"""How many puzzles one search may be given: a lane holds its puzzle's number in a word."""
TABLE_LENGTH = 1 << 16
ANY_BUT = 64
"""But for classic 9x9, a cell whose value is ANY_BUT + d may hold any digit except d."""


def _layout(word: type, lanes: int, cells: int, rows: dict[str, int], *others: Any) -> Any:
    """What every search needs, with some more tables of so many rows, and some other fields."""
    tables = {
        "cells": cells,  # the candidates of each cell
        "trail": cells + 1,  # the cell of each guess
        "untried": cells + 1,  # and the digits that are left to try there
        **rows,
    }
    vectors = [
        "depth",  # the newest entry of the trail
        "floor",  # entries up to here were given away
        "choice",  # the cell to guess at
        "puzzle",
    ]
    return np.dtype(
        [
            *((name, word, (count, lanes)) for name, count in tables.items()),
            *((name, word, lanes) for name in vectors),
            ("later", np.uint32, lanes),  # those whose branches a lone search would come to later
            ("busy", np.int64),
            ("leading", np.int64),  # those that may yet find their puzzle's first solution
            ("taken", np.int64),  # how many puzzles have been started
            ("rounds", np.int64),  # how many one call of the kernel may make
            ("patience", np.int64),  # how many guesses a puzzle may take without a solution
            ("always_helps", np.int64),  # whether idle lanes help before the first dead end
            *others,
            ("guesses", np.uint32, MAX_PUZZLES),  # each puzzle's, since its last solution
        ]
    )


CLASSIC = _layout(
    np.uint16,
    LANES,
    81,
    {
        "across": 27,  # the candidates of each row of each box
        "down": 27,  # and of each column of each box
        "filled_across": 27,  # how many of those three cells are filled, for `choose_cells`
        "filled_down": 27,
        "hidden": 9,  # at a box's last survey, the digits with one place in it,
        "unplaced": 9,  # those that were in none of its filled cells,
        "digits": 81,  # and the digit of each cell, or 0 for a blank
        "history": 81,  # see `checkpoint`
    },
)


def _general_layout(word: type, lanes: int, size: int) -> Any:
    cells = size * size
    return _layout(
        word,
        lanes,
        cells,
        {
            "cell_survival": cells,  # how likely a branch at each cell is to meet no dead end
            "digit_survival": size,  # and one on each digit
            "chosen_digit": 1,  # the digit to try at `choice`, as a mask
            "tried_cell": 1,  # of the branch that was taken last
            "tried_digit": 1,
            "candidates_left": 1,  # on the whole board, after the last sweep
            "units": 3 * 2 * size,  # scratch space for `narrow_segments`
            "segments": 3 * cells,
            "paired": cells,  # scratch space for `choose_cells`
            "likelier": 4,
        },
        ("size", np.int64),
        ("first_survival", np.int32, cells),  # what `cell_survival` starts at
        ("table", np.int32, TABLE_LENGTH),  # the rules, as `tables` writes them
        ("saved", word, (cells + 1, lanes, cells)),  # the board at each entry of each trail
    )


# These have as many lanes on every processor, so that a search takes the same course on all.
UP_TO_16 = _general_layout(np.uint16, 32, 16)
UP_TO_31 = _general_layout(np.uint32, 16, 31)


def new_lanes(layout: Any) -> Any:
    """An array of one record, placed so that no vector straddles two cache lines."""
    memory = np.zeros(layout.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + layout.itemsize].view(layout)


@inline
def is_filled(candidates: Vector) -> Vector:
    return candidates & (candidates - 1) == 0


@inline
def team_of(lanes: Lanes, lane: int) -> int:
    """The busy lanes that work on the same puzzle as this one."""
    return int(lanes.busy & flagged(load(lanes.puzzle, 0) == lanes.puzzle[lane]))
