"""Read and fill a 9x9 list of lists from compiled code, through CPython's stable C interface.

In Python, checking a board and writing to it take several times as long as solving an easy one.
An object is given by its `id`, which is its address, and the GIL is held throughout. Only the
plainest boards are taken: anything else is left to `board.read_board`, which explains its faults.
"""

import numpy as np
from numba import types
from numpy.typing import NDArray

from sudoku_solvers.board import SYMBOLS
from sudoku_solvers.simd.compiled import inline, jit_holding_gil

_SYMBOLS = tuple(SYMBOLS[:10])
ADDRESSES = np.array([*map(id, _SYMBOLS), id(list)], np.intp)
"""Of the string of each value, which nearly every board shares, and then of the type `list`."""

_OBJECT, _NUMBER = types.voidptr, types.intp
_type_of = types.ExternalFunction("PyObject_Type", _NUMBER(_OBJECT))
_length = types.ExternalFunction("PyList_Size", _NUMBER(_OBJECT))
_get_item = types.ExternalFunction("PyList_GetItem", _NUMBER(_OBJECT, _NUMBER))
_set_item = types.ExternalFunction("PyList_SetItem", types.intc(_OBJECT, _NUMBER, _OBJECT))
_add_reference = types.ExternalFunction("Py_IncRef", types.void(_OBJECT))
_drop_reference = types.ExternalFunction("Py_DecRef", types.void(_OBJECT))


@inline
def is_list_of_nine(thing: int, addresses: NDArray[np.intp]) -> bool:
    kind = _type_of(thing)
    _drop_reference(kind)
    return bool(kind == addresses[10] and _length(thing) == 9)


@inline
def has_nine_rows(board: int, addresses: NDArray[np.intp]) -> bool:
    """Whether it is a list of nine different lists of nine."""
    if not is_list_of_nine(board, addresses):
        return False
    for row in range(9):
        cells = _get_item(board, row)
        if not is_list_of_nine(cells, addresses):
            return False
        for earlier in range(row):
            if _get_item(board, earlier) == cells:
                return False
    return True


@jit_holding_gil
def read_values(board: int, puzzles: NDArray[np.uint8], addresses: NDArray[np.intp]) -> bool:
    """Copy a board to the first of the puzzles. Return whether it was plain."""
    if not has_nine_rows(board, addresses):
        return False
    for row in range(9):
        cells = _get_item(board, row)
        for column in range(9):
            symbol, value = _get_item(cells, column), -1
            for known in range(10):
                value = known if symbol == addresses[known] else value
            if value < 0:
                return False
            puzzles[0, 9 * row + column] = value
    return True


@jit_holding_gil
def write_values(board: int, solutions: NDArray[np.uint8], addresses: NDArray[np.intp]) -> None:
    """Fill the blanks of a board from the first of the solutions."""
    if not has_nine_rows(board, addresses):  # Another thread may have changed it.
        return
    for row in range(9):
        cells = _get_item(board, row)
        for column in range(9):
            if _get_item(cells, column) == addresses[0]:
                symbol = addresses[solutions[0, 9 * row + column]]
                _add_reference(symbol)
                _set_item(cells, column, symbol)
