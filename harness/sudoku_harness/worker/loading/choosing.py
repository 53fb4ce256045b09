"""Decide from trials what in a user's code is the solver, and how sure that is."""

from collections.abc import Iterable
from dataclasses import replace

from sudoku_harness.worker.loading import obstacles
from sudoku_harness.worker.loading.dependencies import NativeCode, library_versions
from sudoku_harness.worker.loading.entries import own_functions
from sudoku_harness.worker.loading.entry import BATCH, Entry
from sudoku_harness.worker.loading.load_limits import LoadLimits
from sudoku_harness.worker.loading.naming import Naming
from sudoku_harness.worker.loading.options import refuse_unknown
from sudoku_harness.worker.loading.signatures import BOARD_NAME
from sudoku_harness.worker.loading.trials import Solved, Trial, Trials
from sudoku_harness.worker.loading.user_code import UserCode
from sudoku_harness.worker.messages import Load
from sudoku_harness.worker.solver_info import Basis, CallPlan, SolverInfo
from sudoku_harness.worker.spec import SolverSpec

_MOST_ENTRIES = 8


def find_plan(code: UserCode, request: Load, limits: LoadLimits) -> SolverInfo:
    """Raise UnloadableError if there is no solver that can be run."""
    spec, native = code.spec, NativeCode()
    trials = Trials(code.entries, request, limits)
    imported, best = code.imported, _best_trial(trials)
    is_named = bool(spec.entry or spec.adapter)
    functions = [] if is_named else own_functions(imported)
    if is_named and trials.entries:
        found = [best or trials.best_of(trials.entries[0])]
    else:
        found = _entry_points(trials, best, functions) if best else []

    if not found:
        likely = [each for each in own_functions(imported) if each.naming <= Naming.LIKELY]
        refuse_unknown(spec.name, spec.options, likely)
        obstacles.raise_any(spec, imported)
        if is_named or not likely:
            raise obstacles.no_entry_point(spec, imported)
        tried = obstacles.takes_no_board(min(likely, key=lambda entry: entry.naming))
        plan = CallPlan(basis="unconfirmed", tried=tried)
        return replace(request.known, plan=plan)

    trial, entry = found[0], found[0].entry
    if len(found) == 1:
        refuse_unknown(entry.name, spec.options, [entry])
        if trial.solved < Solved.EASY:
            obstacles.raise_any(spec, imported, trial)
    basis, tried = _basis(spec, trial, is_named), ""
    if wholes := _may_be_part_of(trial, functions):
        basis, tried = "unconfirmed", obstacles.may_be_a_step(entry, wholes[0])
    elif basis == "unconfirmed":
        tried = obstacles.solved_nothing(spec, entry, trials.by_label[entry.label])
    libraries = library_versions(imported.imports)
    versions = [f"{name} {version}" for name, version in libraries.items()]
    if digest := native.digest():
        versions.append(f"native code {digest}")
    return replace(
        request.known,
        version=request.known.version_with(*versions),
        plan=CallPlan(entry.name, entry.label, trial.form, basis=basis, tried=tried),
        entry_points=tuple(each.entry.name for each in found) if found[1:] else (),
        fails_easy_board=trial.solved < Solved.EASY,
        ignores_board=entry.is_stub,
        libraries=libraries,
    )


def _basis(spec: SolverSpec, trial: Trial, is_named: bool) -> Basis:
    entry = trial.entry
    if spec.board and is_named:
        return "stated"
    if trial.solved:
        return "confirmed"
    form_is_settled = spec.board or entry.method == BATCH or entry.is_stub
    return "stated" if form_is_settled and entry.plain else "unconfirmed"


def _may_be_part_of(trial: Trial, functions: list[Entry]) -> list[Entry]:
    """The functions that may be the real solver, with this entry as only one of its steps."""
    entry = trial.entry
    if trial.solved is Solved.HARDER or entry.naming <= Naming.CLEAR:
        return []
    better_named = [each for each in functions if each.naming < min(entry.naming, Naming.VAGUE)]
    callers = [] if entry.is_recursive else [each for each in functions if each.calls(entry)]
    return better_named or callers


def _best_trial(trials: Trials) -> Trial | None:
    """The trial that went right, or else that of the likeliest attempt at a solver."""
    likeliest: Trial | None = None
    for entry in trials.entries[:_MOST_ENTRIES]:
        if likeliest and not _may_stand_in(entry, likeliest):
            continue
        trial = trials.best_of(entry)
        if trial.solved is Solved.HARDER:
            return trial
        if _is_attempt(trial) and (likeliest is None or trial.solved > likeliest.solved):
            likeliest = trial
    return likeliest


def _is_attempt(trial: Trial) -> bool:
    entry = trial.entry
    if entry.naming <= Naming.LIKELY or trial.solved >= Solved.EASY:
        return True
    if entry.naming is Naming.HELPER:
        return False
    if trial.solved:
        return True
    is_about_sudoku = entry.naming <= Naming.VAGUE or bool(BOARD_NAME.search(entry.board_parameter))
    return entry.plain and is_about_sudoku and (entry.is_stub or entry.is_recursive)


def _may_stand_in(entry: Entry, failed: Trial) -> bool:
    """Whether to go on to this entry, when a likelier one has failed.

    A function with a conventional name is the solver even if it fails. Only the same function
    called in another way, or one that builds on it, may then take its place.
    """
    solver = failed.entry
    if entry.name == solver.name:
        return True
    if entry.calls(solver):  # One that only tests the solver may well get its answer elsewhere.
        return not (solver.is_stub or (failed.solved and entry.naming is Naming.HELPER))
    return solver.naming > Naming.CLEAR or not (solver.plain or failed.solved)


def _entry_points(trials: Trials, best: Trial, functions: list[Entry]) -> list[Trial]:
    """The best, and each other attempt that nothing calls, so that none hides behind another.

    A conventional name settles the matter, unless something else has just as good a one.
    """
    if wholes := _may_be_part_of(best, functions):
        return [best] if best.solved or wholes[0].naming > Naming.LIKELY else []
    main, found = best.entry, {best.entry.name: best}
    worst = main.naming if main.naming <= Naming.CLEAR else Naming.NONE
    candidates = [entry for entry in trials.entries if entry.naming <= worst]
    for entry in candidates:
        if entry.name in found or _is_called(entry, functions) or entry.calls(main):
            continue
        trial = trials.best_of(entry)
        # One that solves nothing, and takes something else, may be a window's button.
        takes_the_same = entry.plain and entry.board_parameter == main.board_parameter
        if _is_attempt(trial) and (trial.solved or takes_the_same or entry.is_stub):
            found[entry.name] = trial
    return [trial for trial in found.values() if not _is_base_class(trial)] or [best]


def _is_called(entry: Entry, functions: Iterable[Entry]) -> bool:
    """By a function that could be a solver itself, and not only by a demo."""
    callers = (each for each in functions if each.naming < Naming.HELPER)
    return any(caller.calls(entry) and not entry.calls(caller) for caller in callers)


def _is_base_class(trial: Trial) -> bool:
    """It may leave part of the work to its subclasses."""
    owner = trial.entry.owner
    has_subclasses = isinstance(owner, type) and bool(type.__subclasses__(owner))
    return has_subclasses and trial.solved < Solved.EASY
