"""Mistakes in the search itself. Each rule holds only if every recorded search bears it out."""

from sudoku_harness.checking.diagnosis.course import UNIT_KINDS, Course
from sudoku_harness.checking.diagnosis.evidence import Evidence, Mistake
from sudoku_harness.verdict import Verdict

_ENOUGH = 3
"""How many searches must show a habit before it counts as one."""


def loses_the_solution(evidence: Evidence) -> Mistake | None:
    """A search that goes on after the solution has alternatives left to try on one of each pair
    of mirrored puzzles; one that only unwinds never tries them."""
    if not evidence.course.is_whole or evidence.course.unfilled or not evidence.course.turns:
        return None
    completed = [course for course in evidence.guessing if course.turns and not course.unfilled]
    if len(completed) < _ENOUGH:
        return None
    if any(course.furthest < len(course.turns) - 1 for course in completed):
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
    if len(searches) < _ENOUGH or any(
        _passed(course)
        or course.guessed_wrong
        or course.taken_back
        or any(len(course.final.candidates(cell)) < 2 for cell in course.left_blank)
        for course in searches[:2]
    ):
        return None
    if any(_passed(course) or course.guessed_wrong for course in searches[2:]):
        return None
    return Mistake(
        "no-guessing",
        "It fills forced cells only, and solved none of the puzzles that need a guess. When "
        "nothing is forced, try each candidate of one cell in turn, and backtrack.",
    )


def never_backtracks(evidence: Evidence) -> Mistake | None:
    """Wrong guesses stay on the board. Where the search stopped tells why."""
    failed = _failed(evidence)
    if len(failed) < _ENOUGH or not all(course.guessed_wrong for course in failed):
        return None
    if any(course.run.answer == course.run.case.puzzle for course in failed):
        return None
    if not any(course.taken_back for course in failed) and not any(
        course.final.candidates(cell) for course in failed for cell in course.left_blank
    ):
        return Mistake(
            "fall-through",
            "When no digit fits a cell, the scan falls through to the next cell. "
            "Return False there, so that the guess before it is undone.",
        )
    if not any(course.erases for course in evidence.searches):
        return Mistake(
            "no-undo",
            "A guess that fails is never erased, so it blocks every later one. "
            "Make the cell blank again before trying elsewhere.",
        )
    return None


def returns_early(evidence: Evidence) -> Mistake | None:
    """A digit that was never taken back nearby cannot have been refused by a stale mask."""
    failed = _failed(evidence)
    if any(course.tried_again for course in evidence.searches) or not all(
        course.taken_back and course.tried_last for course in failed
    ):
        return None
    unexcused = [c for c in failed if not any(_is_stale(c, kind) for kind in range(3))]
    if len(failed) < _ENOUGH or not unexcused:
        return None
    return Mistake(
        "early-return",
        "Once a guess has failed, it never tries another digit. `return False` belongs after "
        "the loop over the digits, not inside it.",
    )


def leaves_a_mark(evidence: Evidence) -> Mistake | None:
    failed = _failed(evidence)
    if len(failed) < _ENOUGH or not any(course.tried_again for course in evidence.searches):
        return None
    kinds = [
        name
        for kind, name in enumerate(UNIT_KINDS)
        if all(_is_stale(course, kind) for course in failed)
        and not any(_reuses(course, kind) for course in evidence.searches)
    ]
    if not kinds:
        return None
    return Mistake(
        "stale-mask",
        f"A digit that it has taken back is never tried again in that {' or '.join(kinds)}. "
        "The undo leaves the digit marked as used: clear its bit in every mask, or take it out "
        "of every set.",
    )


def goes_in_circles(evidence: Evidence) -> Mistake | None:
    """Backtracking on one cell at a time never makes the same board twice."""
    turns = evidence.course.turns
    boards, first_cell, moved_on = {-1: frozenset[tuple[int, int]]()}, dict[int, int](), False
    for index, turn in enumerate(turns[:2000]):
        boards[index] = boards[turn.parent] | {(turn.cell, turn.value)}
        moved_on |= first_cell.setdefault(turn.parent, turn.cell) != turn.cell
    is_stack = all(turn.depth == len(boards[turn.parent]) for turn in turns[:2000])
    if not (is_stack and moved_on and len(set(boards.values())) < len(boards) / 2):
        return None
    return Mistake(
        "fall-through",
        "When every digit has failed in a cell, the scan falls through to the next cell, and so "
        "makes the same boards over and over. Return False after the loop over the digits.",
    )


def _passed(course: Course) -> bool:
    return course.run.attempt.verdict is Verdict.OK


def _failed(evidence: Evidence) -> list[Course]:
    return [course for course in evidence.searches if not _passed(course)]


def _is_stale(course: Course, kind: int) -> bool:
    """Whether the digit that it needed next had been taken back in that row, column or box."""
    cells = [turn.cell for turn in course.tried_last] or course.unfilled
    return any(kind in course.stale_kinds(cell) for cell in cells)


def _reuses(course: Course, kind: int) -> bool:
    """Whether it placed a digit that was taken back in the same unit before it came to the cell.
    Later than that proves nothing, as a cell's candidates may be listed once, on arrival."""
    return any(
        (erased := course.erased_at(turn.cell, turn.value, kind)) is not None
        and erased <= turn.parent
        for turn in course.turns
    )
