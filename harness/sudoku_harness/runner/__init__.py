"""The parent's side: name solvers, run them in workers that can be killed, and say what was seen.

resolving   from what a user typed to a `SolverSpec`
worker      one solver: call it on puzzles, and return observations
recording   the search of one call, in whichever way shows it
lifecycle   its base: loading and warming it up, in as many processes as that takes
process     one process, under the limits
run_loop    many tasks, on a `pool` of local cores or on a Dask `cluster`
"""

from sudoku_harness.runner.entry_points import each_entry, separate_entries
from sudoku_harness.runner.idle_spawners import keeping_spawners
from sudoku_harness.runner.pool import CoreWorkers, physical_cores
from sudoku_harness.runner.recording import record_search
from sudoku_harness.runner.resolving import LeftOut, in_folder, named_rules, resolve, resolve_all
from sudoku_harness.runner.run_loop import run_all, spread
from sudoku_harness.runner.worker import Worker
from sudoku_harness.worker.solver_info import SolverInfo
from sudoku_harness.worker.spec import SolverSpec
from sudoku_solvers.listing import built_in_specs
