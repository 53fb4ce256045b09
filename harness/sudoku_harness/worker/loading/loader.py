"""Load a spec, inside the worker, or say why that cannot be done.

The first worker of a user's solver only finds out how to call it, and returns a `CallPlan`. The
next loads it once, with nothing left over from the trials, and obeys that plan.

user_code     imports a file with `source`; `top_level` and `notebooks` say which statements
entries       finds what in it could take a board; an `entry` is one way to call that
trials        gives an entry easy boards, in each form
choosing      makes the plan, or names the `obstacles`
python_solver is what the worker then calls
program       does the same for a program, for which `program_trials` makes the plan
leetcode      builds and calls a solution in Java, C++ or JavaScript

What every restart of a Python solver needs is imported here, and so only once, by the watchdog.
The rest is imported only for the kind of solver that needs it.
"""

from collections.abc import Callable
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

from sudoku_harness.worker.calls import LoadedSolver
from sudoku_harness.worker.error_location import origin, summary
from sudoku_harness.worker.loading.load_limits import LoadLimits
from sudoku_harness.worker.loading.python_solver import PythonSolver, protocol_solver
from sudoku_harness.worker.loading.user_code import UserCode
from sudoku_harness.worker.loading.user_files import copy_data_files, unpacked
from sudoku_harness.worker.messages import Import, Load
from sudoku_harness.worker.solver_info import SolverInfo
from sudoku_harness.worker.spec import NoSolverError, UnloadableError
from sudoku_solvers import UnknownSolverError
from sudoku_solvers.registry import parse_options, solver_options


def load(
    request: Load, limits: LoadLimits, send: Callable[[Import], None]
) -> LoadedSolver | SolverInfo:
    """The solver, or else what a fresh worker is to load it with, or why it cannot be run."""
    known = request.known
    try:
        spec = unpacked(request.spec, Path.cwd().parent / "files")
        copy_data_files(spec, Path.cwd())
        if spec.own_folder and spec.files:
            from sudoku_harness.worker.import_log import report_imports

            report_imports(spec, lambda name: send(Import(name)))
        loaders = {"installed": _installed, "command": _program, "leetcode": _leetcode}
        return loaders.get(spec.kind, _python)(replace(request, spec=spec), limits)
    except UnknownSolverError as error:
        return replace(known, unloadable=str(error), has_bad_option=True)
    except UnloadableError as error:
        return replace(known, unloadable=str(error), has_no_solver=isinstance(error, NoSolverError))
    except BaseException as error:
        cause = f"loading it raised {summary(error)} {origin(error)}"
        return replace(known, unloadable=cause.strip())


def _installed(request: Load, limits: LoadLimits) -> LoadedSolver | SolverInfo:
    """The parent has looked up its entry point, which takes longer than all else here."""
    from pkgutil import resolve_name

    spec, info = request.spec, request.known
    name, _, settings = spec.target[0].partition(":")
    factory = resolve_name(spec.target[1])
    options = parse_options(name, settings, solver_options(factory)) if settings else {}
    # Its options may name the user's files. A machine of a cluster may not have that folder.
    with chdir(Path(spec.folder) if Path(spec.folder).is_dir() else Path()):
        solver = factory(**options)
    if hasattr(solver, "program_version") and not info.found:
        info = replace(info, version=info.version_with(solver.program_version()))
    return protocol_solver(solver, info)


def _python(request: Load, limits: LoadLimits) -> LoadedSolver | SolverInfo:
    spec, info = request.spec, request.known
    code = UserCode(spec, limits)
    if spec.follows_protocol:
        solver = code.unpickled()
        return protocol_solver(solver() if isinstance(solver, type) else solver, info)
    if info.plan is None:
        from sudoku_harness.worker.loading.choosing import find_plan

        return code.with_notes(find_plan(code, request, limits))
    entry = next(each for each in code.entries() if each.label == info.graded)
    return PythonSolver(entry, code.with_notes(info), spec.options, in_place=not spec.adapter)


def _program(request: Load, limits: LoadLimits) -> LoadedSolver | SolverInfo:
    from sudoku_harness.worker.loading.program import Program
    from sudoku_harness.worker.loading.program_trials import find_plan

    if request.known.plan is None:
        return find_plan(request, limits)
    return Program(request, request.known.plan)


def _leetcode(request: Load, limits: LoadLimits) -> LoadedSolver | SolverInfo:
    from sudoku_harness.worker.loading.leetcode.solver import LeetCodeSolver

    return LeetCodeSolver(request, limits)
