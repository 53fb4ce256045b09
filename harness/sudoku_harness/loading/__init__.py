"""From what a user typed to something that can be called on a board.

The names here serve the parent process, and run none of the user's code. `loader.load` and all
that it uses run only inside a worker.
"""

from sudoku_harness.loading.listing import SolverListing, built_in_specs, list_solvers
from sudoku_harness.loading.resolving import resolve
from sudoku_harness.loading.spec import SolverSpec

__all__ = ["SolverListing", "SolverSpec", "built_in_specs", "list_solvers", "resolve"]
