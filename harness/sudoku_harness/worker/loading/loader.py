"""Load a spec, inside the worker, or say why that cannot be done.

The first worker of a user's solver only finds out how to call it, by trials. The next imports it
once, as plain Python would, with nothing left over from them.

source        imports a file, a statement at a time; `top_level` says which statements
notebooks     gives it the cells of a notebook; `data_files` copies what the code will open
entries       finds what in it could take a board; an `entry` is one way to call that
discovery     tries the entries in each form of board
choosing      picks the `entry_points`, or names the `obstacles`
loaded_solver is what the worker then calls: Python code, or a program's `command`
leetcode      builds and calls a solution in Java, C++ or JavaScript
"""

from pathlib import Path
from typing import Any

from sudoku_harness.worker import messages
from sudoku_harness.worker.facts import Choice, LeetCodeChoice, ProgramChoice, PythonChoice
from sudoku_harness.worker.loading.data_files import copy_data_files
from sudoku_harness.worker.loading.entries import protocol_entry
from sudoku_harness.worker.loading.entry import BATCH
from sudoku_harness.worker.loading.load_limits import LoadLimits
from sudoku_harness.worker.loading.loaded_solver import CommandSolver, LoadedSolver, PythonSolver
from sudoku_harness.worker.loading.user_code import UserCode
from sudoku_harness.worker.spec import SolverSpec
from sudoku_solvers import get_solver


def load(spec: SolverSpec, request: messages.Load, limits: LoadLimits) -> LoadedSolver | Choice:
    """The solver, or else the choice that a fresh worker is to load it with."""
    choice = request.history.choice
    if spec.kind == "installed":
        return _protocol_solver(get_solver(spec.target[0]))
    copy_data_files(spec, Path.cwd())
    if spec.kind == "leetcode":
        from sudoku_harness.worker.loading.leetcode.solver import LeetCodeSolver, try_out

        if isinstance(choice, LeetCodeChoice):
            return LeetCodeSolver(Path(spec.target[0]), choice)
        return try_out(Path(spec.target[0]), request, limits)
    if spec.kind == "command":
        from sudoku_harness.worker.loading.command import probe

        if isinstance(choice, ProgramChoice):
            return CommandSolver(spec.target, choice)
        return probe(spec, request.trial_boards, limits, request.seconds)
    code = UserCode(spec, limits)
    if spec.follows_protocol:
        solver = code.unpickled()
        return _protocol_solver(solver() if isinstance(solver, type) else solver)
    if not isinstance(choice, PythonChoice):
        from sudoku_harness.worker.loading.choosing import choose

        return choose(code, request.trial_boards, limits, request.seconds)
    entry = next(each for each in code.entries(choice.as_script) if each.label == choice.entry)
    loaded = PythonSolver(entry, choice, spec.options)
    loaded.in_place = not spec.adapter
    loaded.dropped = tuple(map(str, code.imported.failures))
    loaded.supplied = tuple(sorted(code.imported.supplied))
    return loaded


def _protocol_solver(solver: Any) -> LoadedSolver:
    """One that is known to follow the protocols needs no trials."""
    entry = protocol_entry(solver)
    convention = "flat" if entry.method == BATCH else "chars"
    return PythonSolver(entry, PythonChoice(entry.label, convention, solved_trial=True))
