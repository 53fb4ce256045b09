"""Find out how a program takes its puzzle, by giving it easy boards in each way."""

from dataclasses import replace
from itertools import product

from sudoku_harness.worker.answers import STANDARD, solves
from sudoku_harness.worker.error_location import ForeignError
from sudoku_harness.worker.grids import grid_of
from sudoku_harness.worker.loading.load_limits import LoadLimits, Overrun
from sudoku_harness.worker.loading.program import Program, in_words
from sudoku_harness.worker.messages import Load
from sudoku_harness.worker.solver_info import CallPlan, SolverInfo
from sudoku_harness.worker.spec import UnloadableError
from sudoku_solvers.board import text_of

_WAYS = (
    CallPlan(board="string", via="batch"),
    CallPlan(board="string0", via="batch"),
    CallPlan(board="grid", via="input"),
    CallPlan(board="lines", via="input"),
    CallPlan(board="string", via="argument"),
    CallPlan(board="string0", via="argument"),
)
_FORMS = ", ".join(dict.fromkeys(way.board for way in _WAYS))
_SHORTEST_TRIAL = 5.0
"""Seconds, in which the program must also start."""


def find_plan(request: Load, limits: LoadLimits) -> SolverInfo:
    spec, boards = request.spec, request.trial_boards
    ways = [way for way in _WAYS if spec.board in (None, way.board)]
    if not ways:
        raise UnloadableError(f"a program's --board is one of {_FORMS}, not {spec.board}")
    seconds = max(request.seconds / 2, _SHORTEST_TRIAL)
    outcomes: dict[CallPlan, str] = {}
    answered, hung = [], []
    for puzzle, way in product([*boards.with_one_blank, boards.easy], ways):
        if way.via in hung:
            continue
        began = limits.clock.read()
        try:
            grid = _answer(request, way, [puzzle], limits, seconds)
        except Overrun:
            hung.append(way.via)
            outcomes[way] = "it did not finish"
        except ForeignError as error:
            outcomes.setdefault(way, str(error))
        else:
            if grid and solves(puzzle, grid, STANDARD):
                plan = replace(way, basis="stated" if spec.board else "confirmed")
                seconds_a_run = limits.clock.read().since(began)
                if way.via == "batch" and _streams(request, way, limits, seconds_a_run):
                    plan = replace(plan, via="stream")
                return replace(request.known, plan=plan)
            if grid:
                answered.append(way)
            outcomes.setdefault(way, "it gave no solution")
    plan = (answered or ways)[0]
    if not spec.board:
        plan = replace(plan, basis="unconfirmed", tried=_what_was_tried(outcomes, spec.rules))
    return replace(request.known, plan=plan, fails_easy_board=True)


def _answer(
    request: Load, way: CallPlan, puzzles: list[bytes], limits: LoadLimits, seconds: float
) -> bytes | None:
    """The board that it gives for the last of the puzzles, if any."""
    program = Program(request, way)
    try:
        with limits.step(f"{way.board} by {way.via} {text_of(puzzles[0])}", seconds):
            answers = [program.solve(text_of(puzzle)) for puzzle in puzzles]
        has_ended_early = way.via == "stream" and program.process is None
        return None if has_ended_early else grid_of(answers[-1], STANDARD)
    finally:
        program.stop()


def _streams(request: Load, way: CallPlan, limits: LoadLimits, seconds_a_run: float) -> bool:
    """Whether it answers each line at once, so that one process can serve every puzzle."""
    seconds = 0.5 + 3 * seconds_a_run
    puzzles, streamed = request.trial_boards.with_one_blank[:2], replace(way, via="stream")
    try:
        return _answer(request, streamed, puzzles, limits, seconds) is not None
    except (Overrun, ForeignError):
        return False


def _what_was_tried(outcomes: dict[CallPlan, str], rules: tuple[str, ...]) -> str:
    other_rules = "" if rules else "other rules, as in --rules diagonal, or "
    lines = [
        "Could not confirm how the program takes its puzzle: it solved no easy board.",
        *(f"  Given {in_words(way)}, {outcome}." for way, outcome in outcomes.items()),
        f"If it has a bug, add the --board that it takes ({_FORMS}), and it will be judged.",
        f"If it is right, it may need {other_rules}a script that feeds it the puzzle.",
    ]
    return "\n".join(lines)
