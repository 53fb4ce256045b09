"""Decide what in a user's code is the solver, and how to call it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from sudoku_harness.worker.facts import PythonChoice
from sudoku_harness.worker.loading.dependencies import NativeCode, library_versions
from sudoku_harness.worker.loading.discovery import Discovery, Progress, Trial
from sudoku_harness.worker.loading.entries import solver_like
from sudoku_harness.worker.loading.entry import Entry
from sudoku_harness.worker.loading.entry_points import entry_points
from sudoku_harness.worker.loading.load_limits import LoadLimits
from sudoku_harness.worker.loading.obstacles import no_entry_point, obstacle
from sudoku_harness.worker.loading.options import refuse_unknown
from sudoku_harness.worker.loading.source import Imported
from sudoku_harness.worker.loading.user_code import UserCode
from sudoku_harness.worker.spec import UnloadableError
from sudoku_harness.worker.trial_boards import TrialBoards

_SHORTEST_TRIAL, _LONGEST_TRIAL = 1.0, 3.0

_NewDiscovery = Callable[[Callable[[], list[Entry]], str | None], Discovery]


@dataclass(frozen=True)
class _Survey:
    """What the trials showed, with the file imported in one way."""

    discovery: Discovery
    imported: Imported
    as_script: bool
    trials: list[Trial]
    """One for each entry point."""

    @property
    def merit(self) -> list[tuple[bool, Progress, bool]]:
        merits = ((*each.merit, not isinstance(each.error, NameError)) for each in self.trials)
        return sorted(merits, reverse=True)


def choose(code: UserCode, boards: TrialBoards, limits: LoadLimits, seconds: float) -> PythonChoice:
    """Raise UnloadableError if there is no solver that can be run."""
    spec, native = code.spec, NativeCode()
    seconds = min(max(seconds, _SHORTEST_TRIAL), _LONGEST_TRIAL)
    survey = _best_survey(
        code, partial(Discovery, boards=boards, load_limits=limits, seconds=seconds)
    )
    if not survey.trials:
        refuse_unknown(spec.name, spec.options, solver_like(survey.imported))
        raise no_entry_point(spec, survey.discovery.entries, survey.imported)
    trial, has_several = survey.trials[0], len(survey.trials) > 1
    if not has_several:
        refuse_unknown(trial.entry.name, spec.options, [trial.entry.function, trial.entry.owner])
        if cause := obstacle(spec, trial, survey.imported):
            raise UnloadableError(cause)
    confirmed = survey.discovery.confirmed(trial)
    return PythonChoice(
        trial.entry.label,
        (confirmed or trial).convention,
        trial.solved,
        board_is_guess=confirmed is None,
        ignores_board=trial.entry.is_stub,
        as_script=survey.as_script,
        entry_points=tuple(each.entry.name for each in survey.trials if has_several),
        libraries=library_versions(survey.imported.imports),
        native_digest=native.digest(),
    )


def _best_survey(code: UserCode, new_discovery: _NewDiscovery) -> _Survey:
    """A solver that fails when its file is imported may rely on what the file does as a script.
    One that hangs would only hang there too."""
    first = _survey(code, new_discovery, code.spec.board, as_script=False)
    works = any(trial.solved_harder for trial in first.trials)
    if works or first.discovery.overruns or not first.imported.is_partial:
        return first
    known = (trial.convention for trial in first.trials if trial.progress >= Progress.SEARCHED)
    second = _survey(code, new_discovery, next(known, code.spec.board), as_script=True)
    return second if second.merit > first.merit else first


def _survey(
    code: UserCode, new_discovery: _NewDiscovery, board: str | None, as_script: bool
) -> _Survey:
    discovery = new_discovery(partial(code.entries, as_script), board)
    imported, entries, best = code.imported, discovery.entries, discovery.best()
    if code.spec.entry:  # The user has said which it is.
        trials = [best] if best else [*map(discovery.trial_of, entries[:1])]
    else:
        trials = entry_points(entries, best, discovery.trial_of)
    return _Survey(discovery, imported, as_script, trials)
