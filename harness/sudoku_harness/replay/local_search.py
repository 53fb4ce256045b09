"""Read the trace of a local search, which fills the board and then repairs it.

It builds no tree. What matters is its conflicts: each two peers that hold the same digit are one,
and so is each sum or pair that is broken.
"""

from sudoku_harness.replay.moves import Action, Move
from sudoku_harness.replay.problem import Problem
from sudoku_harness.replay.search import Search
from sudoku_harness.trace import SearchTree, Trace
from sudoku_harness.wording import plural
from sudoku_solvers import Constraint


def repairs_a_full_board(problem: Problem, trace: Trace) -> bool:
    """Whether it fills every blank before any undo, and then overwrites digits in an order that no
    backtracking has. To read that as a tree would invent branches and dead ends."""
    first_undo = next((step for step, (_, value) in enumerate(trace.steps) if not value), None)
    overwrites_when_full = first_undo == problem.clues.count(0) and first_undo in trace.overwrites
    return overwrites_when_full and bool(SearchTree.of(problem.clues, trace.steps).left_behind)


def read_local_search(problem: Problem, trace: Trace) -> Search:
    rules, values, overwrites = problem.rules, list(problem.clues), set(trace.overwrites)
    sums_and_pairs: list[Constraint] = [*rules.sums, *rules.allowed_pairs]
    links = [[one for one in sums_and_pairs if cell in one.cells] for cell in range(len(values))]

    def conflicts_of(cell: int) -> int:
        twins = sum(values[peer] == values[cell] for peer in rules.peers[cell])
        return twins + sum(constraint.is_broken(values) for constraint in links[cell])

    total = sum(constraint.is_broken(values) for constraint in sums_and_pairs)
    moves, totals = [], []
    steps = trace.steps[:]
    while steps and not steps[-1][1] and not trace.cut:  # Having given up, it empties the board.
        steps.pop()
    for step, (cell, value) in enumerate(steps):
        if value:
            values[cell] = value
            own = conflicts_of(cell)
            total += own
            reason = f"in {plural(own, 'conflict')}, of {total:,} on the board"
            moves.append(Move(Action.WRITE, reason, cell, value))
        else:
            own = conflicts_of(cell)
            total -= own
            action = Action.OVERWRITE if step in overwrites else Action.UNDO
            moves.append(Move(action, f"it was in {plural(own, 'conflict')}", cell, values[cell]))
            values[cell] = 0
        totals.append(total)
    findings = {}
    if all(values) and not total:
        findings[len(moves)] = Move(Action.SOLVED, "the board is full, and has no conflict")
    elif len(steps) < len(trace.steps):
        reason = f"it gives up here, with {plural(total, 'conflict')}, and empties the board"
        findings[len(moves)] = Move(Action.DEAD_END, reason)
    return Search(moves, findings, conflicts=totals)
