"""Read the trace of a solver that learns clauses, in its own terms: decisions open levels, and each
conflict goes back to an earlier one. These are moves of their own, between the steps."""

from bisect import bisect_right
from collections.abc import Iterator
from heapq import merge
from operator import attrgetter, itemgetter

from sudoku_harness.replay.moves import Action, Move
from sudoku_harness.replay.problem import Problem
from sudoku_harness.replay.search import Search
from sudoku_harness.trace import Trace
from sudoku_harness.trace.log import LevelChange


def read_clause_learning(problem: Problem, trace: Trace) -> Search:
    changes, values = trace.report.levels, list(problem.clues)
    steps = []
    for step, (cell, value) in enumerate(trace.steps):
        changes_made = bisect_right(changes, step, key=attrgetter("made"))
        level = changes[changes_made - 1].level if changes_made else 0
        if not value:
            action, reason = Action.UNDO, f"it was set above level {level}"
        elif step in trace.report.reasons:
            reason, is_implied = trace.report.reasons[step]
            action = Action.FORCED if is_implied else Action.GUESS
        else:
            action, reason = Action.PLACE, f"at level {level}"
        steps.append((step, Move(action, reason, cell, value or values[cell])))
        values[cell] = value
    in_order = merge(_level_moves(changes, trace.report.learnt), steps, key=itemgetter(0))
    moves = [move for _, move in in_order]
    solved = {len(moves): Move(Action.SOLVED, "every variable is set, with no conflict")}
    return Search(moves, solved if all(values) and not trace.cut else {}, trace.domains)


def _level_moves(changes: list[LevelChange], learnt: dict[int, str]) -> Iterator[tuple[int, Move]]:
    """Each with the number of steps made before it."""
    level = conflicts = 0
    for change in changes:
        if change.level > level:
            action, reason = Action.DECISION, f"level {change.level}: {change.decision}"
        elif not change.is_conflict:
            action, reason = Action.RESTART, f"from level {level} to level {change.level}"
        elif level == 0:
            action, reason = Action.CONFLICT, "at level 0, so there is no solution"
        elif level - change.level > 1:
            action = Action.BACKJUMP
            reason = f"conflict at level {level}: backjump to level {change.level}"
        else:
            action, reason = Action.CONFLICT, f"at level {level}: back to level {change.level}"
        if change.is_conflict:
            if conflicts in learnt:
                reason += f". It learns: {learnt[conflicts]}"
            conflicts += 1
        yield change.made, Move(action, reason, level=change.level, decision=change.decision)
        level = change.level
