"""The first step at which a failing solver can be shown to have gone wrong.

A wrong guess is no error: every search makes them. An error is a step that the rest of the
recording never makes good. Each is stated as a fact of this run, and none names a cause.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sudoku_harness.replay.moves import Action, Move, Reasons
from sudoku_harness.replay.problem import Problem
from sudoku_harness.replay.search import Search
from sudoku_harness.trace import ROOT, Event, Placement, Position, StepKind, Trace
from sudoku_harness.verdict import Verdict
from sudoku_harness.wording import listed


@dataclass(frozen=True)
class Pointer:
    """A step worth going to."""

    step: int
    """The number of steps made."""
    reason: str
    cells: tuple[int, ...] = ()
    """Those to mark."""
    missed: int = 0
    """The digit that the first of them needed, if it is blank."""
    title: str = "first error"


def first_error(problem: Problem, trace: Trace, search: Search, verdict: Verdict) -> Pointer | None:
    """Of a run that failed. A recording that was cut cannot show what never happened, but it
    can show how an answer came to break a rule."""
    if not trace.is_counted:  # What seems never to have been tried may have been, in a helper.
        return None
    if trace.cut:
        if verdict is not Verdict.WRONG or not search.clashes_built_on:
            return None
        placed = search.clashes_built_on[0]
        return _clash(problem, placed, search.moves[placed.step], "it builds on that")
    errors: list[Pointer] = []
    if verdict.is_wrong_answer:  # A solver that was interrupted might yet have mended these.
        errors += _abandoned_solution(problem, search)
        errors += _changed_clue(problem, search)
        errors += _standing_clash(problem, search)
        errors += _left_behind(problem, search)
    if verdict is Verdict.INCOMPLETE:
        errors += _stopped_short(problem, search)
    if verdict is Verdict.CRASH and search.moves:
        errors.append(Pointer(len(search.moves), "it crashes after this step"))
    return min(errors, key=lambda error: error.step, default=None)


def _changed_clue(problem: Problem, search: Search) -> Iterator[Pointer]:
    final = {placed.cell: placed.value for placed in _standing(search)}
    for step, event in enumerate(search.tree.events, 1):
        cell, value = event.cell, event.value
        if event.kind is StepKind.ERASE_CLUE and final.get(cell) != value:
            reason = f"{problem.assignment(cell, value)} is a clue, and does not end on the board"
            yield Pointer(step, reason, (cell,))


def _standing_clash(problem: Problem, search: Search) -> Iterator[Pointer]:
    position = Position(problem.clues, problem.rules)
    for event in search.tree.events:
        if event.kind is StepKind.ERASE_CLUE:
            position.erase(event.cell)
    for placed in _standing(search):
        if objection := position.objection(placed.cell, placed.value):
            reasons = Reasons(problem, position)
            clash = reasons.objecting(Action.CLASH, placed.cell, placed.value, objection)
            yield _clash(problem, placed, clash, "is never taken back")
            return
        position.place(placed.cell, placed.value)


def _clash(problem: Problem, placed: Placement, clash: Move, sequel: str) -> Pointer:
    reason = f"{_named(problem, placed)} breaks a rule, and {sequel}: {clash.reason}"
    rivals = () if clash.rival is None else (clash.rival,)
    return Pointer(placed.step + 1, reason, (placed.cell, *rivals))


def _left_behind(problem: Problem, search: Search) -> Iterator[Pointer]:
    """Digits that stay to the end, though a placement that they were built on does not."""
    left: dict[int, list[Placement]] = {}
    for placed in _standing(search):
        if placed.ended is not None and not problem.is_right(placed):
            left.setdefault(placed.ended, []).append(placed)
    if left:
        step = min(left)
        strays, undone = left[step], _named(problem, search.tree.events[step])
        names = listed((_named(problem, placed) for placed in strays), most=4)
        verb = "is" if len(strays) == 1 else "are"
        reason = f"it gives up {undone}, but {names}, placed after that, {verb} never erased"
        yield Pointer(step + 1, reason, tuple(placed.cell for placed in strays))


def _abandoned_solution(problem: Problem, search: Search) -> Iterator[Pointer]:
    """It leaves the board that was nearest to the solution, and never gets as near again."""
    if search.solved_at:
        step = search.solved_at[-1]
        if step < len(search.moves):
            cell = search.tree.events[step].cell
            yield Pointer(step + 1, "the board was solved, and it takes a digit back", (cell,))
    elif problem.solution:
        index = search.tree.nearest_to(problem.solution)
        ended = None if index == ROOT else search.tree.placements[index].ended
        if ended is not None:
            deed = f"it gives up {_named(problem, search.tree.events[ended])}, which is right,"
            yield _missed(problem, search, ended + 1, deed)


def _stopped_short(problem: Problem, search: Search) -> Iterator[Pointer]:
    end, standing = len(search.moves), _standing(search)
    if end in search.solved_at:
        reason = "it has found the solution, but the board that it was given never gets it"
        yield Pointer(end, reason)
    elif problem.solution and end and not search.solved_at:
        if wrong := [placed for placed in standing if not problem.is_right(placed)]:
            reason = f"it stops without taking back {_named(problem, wrong[0])}, which is wrong"
            yield Pointer(end, reason, (wrong[0].cell,))
        else:
            yield _missed(problem, search, end, "it stops")


def _missed(problem: Problem, search: Search, step: int, deed: str) -> Pointer:
    """Nothing right was placed on the board nearest the solution. Name a cell that it tried."""
    tree, solution = search.tree, problem.solution
    nearest = tree.nearest_to(solution)
    cells = [placed.cell for placed in tree.children(nearest)] or tree.blanks_after(nearest)
    if not cells:
        return Pointer(step, f"{deed} with every blank filled")
    cell = cells[0]
    reason = f"{deed} without going on to {problem.assignment(cell, solution[cell])}"
    return Pointer(step, reason, (cell,), solution[cell])


def _standing(search: Search) -> list[Placement]:
    return search.tree.standing_after(len(search.moves))


def _named(problem: Problem, placed: Placement | Event) -> str:
    return problem.assignment(placed.cell, placed.value)
