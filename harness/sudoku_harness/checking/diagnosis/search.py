"""Mistakes in the search itself. Each holds only if every recorded search bears it out."""

from collections import defaultdict

from sudoku_harness.checking.diagnosis.evidence import ENOUGH, Evidence
from sudoku_harness.checking.diagnosis.search_history import SearchHistory
from sudoku_harness.checking.results import Mistake
from sudoku_harness.trace import ROOT
from sudoku_harness.verdict import Verdict

_PLACEMENTS_COMPARED = 2000
_GUESS = "When nothing is forced, try each candidate of one cell in turn, and backtrack."


def loses_the_solution(evidence: Evidence) -> Mistake | None:
    """A search that goes on after the solution has alternatives left to try on one of each pair
    of mirrored puzzles; one that only unwinds never tries them."""
    if (
        not evidence.history.is_whole
        or evidence.history.unfilled
        or not evidence.history.placements
    ):
        return None
    lost = (history for history in evidence.guessing if not history.run.passed)
    completed = [history for history in lost if history.placements and not history.unfilled]
    if len(completed) < ENOUGH:
        return None
    if any(history.furthest < len(history.placements) - 1 for history in completed):
        return Mistake(
            "result-ignored",
            "The search carries on after it has found the solution, so success never reaches the "
            "caller. Return True when no blank is left, and pass it up: `if solve(): return True`.",
        )
    return Mistake(
        "undo-after-success",
        "The search stops at the solution, but still undoes each digit on the way out. "
        "Undo only when the recursive call has failed.",
    )


def never_guesses(evidence: Evidence) -> Mistake | None:
    """A search out of sight that fails looks like a stall too. So this one must be seen to fill
    some cells, and must solve none of the boards, in sight or not."""
    searches = evidence.searches
    if len(searches) < ENOUGH or not all(map(_stalls, searches)):
        return None
    runs = [history.run for history in evidence.recorded]
    if any(run.passed for run in runs) or all(run.answer == run.case.puzzle for run in runs):
        return None
    return Mistake(
        "no-guessing",
        f"It fills forced cells only, and solved none of the puzzles that need a guess. {_GUESS}",
    )


def waits_for_a_single(evidence: Evidence) -> Mistake | None:
    """Stalling says nothing of a solver that works out of sight, so it must be seen to fill the
    forced cells of a puzzle first."""
    cases = evidence.suite_cases("backtracking")
    if not (cases and _stalls(evidence.history) and evidence.fills_any_blank):
        return None
    history = SearchHistory.of(evidence.session.watch(cases[0]))
    if not (
        history.placements and _stalls(history) and history.run.verdict is evidence.failure.verdict
    ):
        return None
    if history.run.verdict is Verdict.CRASH and history.run.attempt.error_name != "RecursionError":
        return None
    return Mistake(
        "no-guessing",
        f"It fills the forced cells, and then goes round without ever placing a guess. {_GUESS}",
    )


def never_backtracks(evidence: Evidence) -> Mistake | None:
    """Wrong guesses stay on the board. Where the search stopped tells why."""
    failed = evidence.failed
    if len(failed) < ENOUGH or not all(history.guessed_wrong for history in failed):
        return None
    if any(history.run.answer == history.run.case.puzzle for history in failed):
        return None
    if not any(history.taken_back for history in failed) and not any(
        history.final.candidates(cell) for history in failed for cell in history.left_blank
    ):
        return Mistake(
            "fall-through",
            "When no digit fits a cell, the scan falls through to the next cell. It must go "
            "back instead (`return False`), so that the guess before is undone.",
        )
    if any(history.taken_back for history in evidence.searches):
        return None
    return Mistake(
        "no-backtracking",
        "It is never seen to take a guess back. After a dead end, the last guess must be "
        "erased and its next digit tried: look for a missing undo, or an early return.",
    )


def returns_early(evidence: Evidence) -> Mistake | None:
    failed = evidence.failed
    if len(failed) < ENOUGH or any(history.tried_again for history in evidence.searches):
        return None
    if not all(history.taken_back and history.tried_last for history in failed):
        return None
    if not any(map(_passes_up, failed)):
        return None
    return Mistake(
        "early-return",
        "Once a guess has failed, it never tries another digit: it leaves the loop over the "
        "digits too early. Look for a `return False` or a `break` inside that loop.",
    )


def goes_in_circles(evidence: Evidence) -> Mistake | None:
    """Backtracking on one cell at a time never makes the same board twice."""
    placements = evidence.history.placements[:_PLACEMENTS_COMPARED]
    boards: dict[int, frozenset[tuple[int, int]]] = {ROOT: frozenset()}
    cells_tried = defaultdict(set)
    for index, placed in enumerate(placements):
        boards[index] = boards[placed.parent] | {(placed.cell, placed.value)}
        cells_tried[placed.parent].add(placed.cell)
    moved_on = any(len(cells) > 1 for cells in cells_tried.values())
    is_stack = all(placed.depth == len(boards[placed.parent]) for placed in placements)
    if not (is_stack and moved_on and len(set(boards.values())) < len(boards) / 2):
        return None
    return Mistake(
        "fall-through",
        "When every digit has failed in a cell, the scan falls through to the next cell, and so "
        "makes the same boards over and over. Return False after the loop over the digits.",
    )


def _stalls(history: SearchHistory) -> bool:
    """Whether it stopped where a guess was needed, without having made one."""
    return (
        history.is_whole
        and history.needs_a_guess
        and not (history.guessed_wrong or history.taken_back)
    )


def _passes_up(history: SearchHistory) -> bool:
    """Of a search that went straight down: whether some cell had another candidate, which was
    never taken back nearby, and so cannot have been refused by a stale mask."""
    position = history.start()
    for placed in history.placements:
        for value in position.candidates(placed.cell):
            if value != placed.value and not history.erased_kinds(placed.cell, value):
                return True
        position.place(placed.cell, placed.value)
    return False
