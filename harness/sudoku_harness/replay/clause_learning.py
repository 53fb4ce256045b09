"""Read the trace of a solver that learns clauses, in its own terms: decisions open levels, and each
conflict goes back to an earlier one. These are moves of their own, between the steps."""

from collections import Counter
from collections.abc import Iterator

from sudoku_harness.replay.moves import Action, Move
from sudoku_harness.replay.problem import Problem
from sudoku_harness.replay.search import Search, own_marks
from sudoku_harness.trace import SearchTree, Trace
from sudoku_harness.trace.log import LevelChange


def read_clause_learning(problem: Problem, trace: Trace) -> Search:
    changes = [change for change in trace.report.levels if change.made <= len(trace.steps)]
    changes_before = Counter(change.made for change in changes)
    level_moves = _level_moves(changes, dict(trace.report.learnt))
    reasons = {step: (reason, is_implied) for step, reason, is_implied in trace.report.reasons}
    values, level = list(problem.clues), 0
    moves: list[Move] = []
    move_before = {}
    for step in range(len(trace.steps) + 1):
        for _ in range(changes_before[step]):
            moves.append(next(level_moves))
            level = moves[-1].level or 0
        move_before[step] = len(moves)
        if step == len(trace.steps):
            break
        cell, value = trace.steps[step]
        if not value:
            moves.append(Move(Action.UNDO, f"it was set above level {level}", cell, values[cell]))
        elif step in reasons:
            reason, is_implied = reasons[step]
            moves.append(Move(Action.FORCED if is_implied else Action.GUESS, reason, cell, value))
        else:
            moves.append(Move(Action.PLACE, f"at level {level}", cell, value))
        values[cell] = value
    solved = {len(moves): Move(Action.SOLVED, "every variable is set, with no conflict")}
    return Search(
        SearchTree.of(problem.clues, []),
        moves,
        findings=solved if all(values) and not trace.cut else {},
        marks=own_marks(problem, trace),
        remarks=[(move_before.get(made, len(moves)), text) for made, text in trace.report.remarks],
    )


def _level_moves(changes: list[LevelChange], learnt: dict[int, str]) -> Iterator[Move]:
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
        yield Move(action, reason, level=change.level, decision=change.decision)
        level = change.level
