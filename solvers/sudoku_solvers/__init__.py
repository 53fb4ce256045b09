"""Sudoku solvers behind one in-place protocol.

The words used throughout:

cell       one square of the board, numbered from 0 in row-major order and named r1c1 to r9c9
unit       a row, a column or a box: cells that must all differ
group      any cells that must all differ: a unit, or under other rules a diagonal, a cage...
peer       a cell that shares a group with another
clue       a cell that the puzzle gives; the others are blanks
candidate  a digit that a blank could still take
"""

from sudoku_solvers.board import BLANK, Board
from sudoku_solvers.engine_solver import EngineSolver
from sudoku_solvers.geometry import BoardError, Box, Geometry
from sudoku_solvers.protocol import (
    STOPPED,
    Insight,
    SearchObserver,
    Solver,
    Traits,
    UnsupportedError,
)
from sudoku_solvers.registry import UnknownSolverError, get_solver, solver_names
from sudoku_solvers.rules import (
    AllDifferent,
    AllowedPairs,
    Constraint,
    Marking,
    Rules,
    RulesError,
    Sum,
)
from sudoku_solvers.simd import solve_many
from sudoku_solvers.strict_solver import StrictSolver

__all__ = [
    "BLANK",
    "STOPPED",
    "AllDifferent",
    "AllowedPairs",
    "Board",
    "BoardError",
    "Box",
    "Constraint",
    "EngineSolver",
    "Geometry",
    "Insight",
    "Marking",
    "Rules",
    "RulesError",
    "SearchObserver",
    "Solver",
    "StrictSolver",
    "Sum",
    "Traits",
    "UnknownSolverError",
    "UnsupportedError",
    "get_solver",
    "solve_many",
    "solver_names",
]
