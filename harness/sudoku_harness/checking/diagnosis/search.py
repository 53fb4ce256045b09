"""Mistakes in the search itself. Each rule holds only if every recorded search bears it out."""

from sudoku_harness.checking import suite
from sudoku_harness.checking.diagnosis.evidence import Evidence, Mistake, listed
from sudoku_harness.checking.diagnosis.search_history import UNIT_KINDS, SearchHistory
from sudoku_harness.trace import Position
from sudoku_harness.verdict import Verdict
from sudoku_solvers import Rules
from sudoku_solvers.board import values_of

_ENOUGH = 3
"""How many searches must show a habit before it counts as one."""

_TURNS_COMPARED = 2000
_GUESS = "When nothing is forced, try each candidate of one cell in turn, and backtrack."


def loses_the_solution(evidence: Evidence) -> Mistake | None:
    """A search that goes on after the solution has alternatives left to try on one of each pair
    of mirrored puzzles; one that only unwinds never tries them."""
    if not evidence.history.is_whole or evidence.history.unfilled or not evidence.history.turns:
        return None
    lost = (history for history in evidence.guessing if not history.run.passed)
    completed = [history for history in lost if history.turns and not history.unfilled]
    if len(completed) < _ENOUGH:
        return None
    if any(history.furthest < len(history.turns) - 1 for history in completed):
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
    searches = evidence.searches
    if len(searches) < _ENOUGH or not all(map(_stalls, searches)):
        return None
    return Mistake(
        "no-guessing",
        f"It fills forced cells only, and solved none of the puzzles that need a guess. {_GUESS}",
    )


def waits_for_a_single(evidence: Evidence) -> Mistake | None:
    """Stalling says nothing of a solver that works out of sight, so it must be seen to fill the
    forced cells of a puzzle first."""
    if not (_stalls(evidence.history) and evidence.fills_any_blank):
        return None
    history = SearchHistory.of(evidence.session.watch(suite.groups()["backtracking"][0]))
    if not (history.turns and _stalls(history) and history.run.verdict is evidence.failure.verdict):
        return None
    if history.run.verdict is Verdict.CRASH and history.run.attempt.error_name != "RecursionError":
        return None
    return Mistake(
        "no-guessing",
        f"It fills the forced cells, and then goes round without ever placing a guess. {_GUESS}",
    )


def never_backtracks(evidence: Evidence) -> Mistake | None:
    """Wrong guesses stay on the board. Where the search stopped tells why."""
    failed = _failed(evidence)
    if len(failed) < _ENOUGH or not all(history.guessed_wrong for history in failed):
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
    if not any(history.taken_back for history in evidence.searches):
        return Mistake(
            "no-backtracking",
            "It is never seen to take a guess back. After a dead end, the last guess must be "
            "erased and its next digit tried: look for a missing undo, or an early return.",
        )
    # Writing over old guesses is harmless, unless the solver takes them for real digits.
    if any(history.erases or _ignores_the_board(history) for history in evidence.searches):
        return None
    return Mistake(
        "no-undo",
        "A guess that fails is never erased, so it blocks later ones. Make the cell blank again "
        "before going back.",
    )


def returns_early(evidence: Evidence) -> Mistake | None:
    failed = _failed(evidence)
    if len(failed) < _ENOUGH or any(history.tried_again for history in evidence.searches):
        return None
    if not all(c.taken_back and c.tried_last for c in failed) or not any(map(_passes_up, failed)):
        return None
    return Mistake(
        "early-return",
        "Once a guess has failed, it never tries another digit: it leaves the loop over the "
        "digits too early. `return False` belongs after that loop, not inside it.",
    )


def leaves_a_mark(evidence: Evidence) -> Mistake | None:
    failed = _failed(evidence)
    if len(failed) < _ENOUGH or not any(history.tried_again for history in evidence.searches):
        return None
    if any(history.strays for history in failed):  # Then the board itself could be what blocks.
        return None
    kinds = [
        name
        for kind, name in enumerate(UNIT_KINDS)
        if all(_is_stale(history, kind) for history in failed)
        and not any(_reuses(history, kind) for history in evidence.searches)
    ]
    if not kinds:
        return None
    return Mistake(
        "stale-mask",
        f"A digit that it has taken back is never tried again in that {listed(kinds, 'or')}. "
        "The undo leaves the digit marked as used: clear its bit in every mask, or take it out "
        "of every set.",
    )


def goes_in_circles(evidence: Evidence) -> Mistake | None:
    """Backtracking on one cell at a time never makes the same board twice."""
    turns = evidence.history.turns[:_TURNS_COMPARED]
    boards, first_cell, moved_on = {-1: frozenset[tuple[int, int]]()}, dict[int, int](), False
    for index, turn in enumerate(turns):
        boards[index] = boards[turn.parent] | {(turn.cell, turn.value)}
        moved_on |= first_cell.setdefault(turn.parent, turn.cell) != turn.cell
    is_stack = all(turn.depth == len(boards[turn.parent]) for turn in turns)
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


def _failed(evidence: Evidence) -> list[SearchHistory]:
    return [history for history in evidence.searches if not history.run.passed]


def _ignores_the_board(history: SearchHistory) -> bool:
    """Whether it ever wrote a digit that a peer was holding."""
    position = Position(
        values_of(history.run.case.puzzle), Rules.classic(history.run.case.geometry)
    )
    for cell, value in history.run.trace.steps:
        if not value:
            position.erase(cell)
        elif position.objection(cell, value):
            return True
        else:
            position.place(cell, value)
    return False


def _passes_up(history: SearchHistory) -> bool:
    """Of a search that went straight down: whether some cell had another candidate, which was
    never taken back nearby, and so cannot have been refused by a stale mask."""
    position = Position(
        values_of(history.run.case.puzzle), Rules.classic(history.run.case.geometry)
    )
    for turn in history.turns:
        for value in position.candidates(turn.cell):
            is_stale = any(history.erased_at(turn.cell, value, kind) for kind in range(3))
            if value != turn.value and not is_stale:
                return True
        position.place(turn.cell, turn.value)
    return False


def _is_stale(history: SearchHistory, kind: int) -> bool:
    """Whether the digit that it needed next had been taken back in that row, column or box."""
    cells = [turn.cell for turn in history.tried_last] or history.unfilled
    return any(kind in history.stale_kinds(cell) for cell in cells)


def _reuses(history: SearchHistory, kind: int) -> bool:
    """Whether it placed a digit that was taken back in the same unit before it came to the cell.
    Later than that proves nothing, as a cell's candidates may be listed once, on arrival."""
    return any(
        (erased := history.erased_at(turn.cell, turn.value, kind)) is not None
        and erased <= turn.parent
        for turn in history.turns
    )
