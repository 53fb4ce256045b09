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


def read_local_search(problem: Problem, trace: Trace) -> Search:
    rules, values, overwrites = problem.rules, list(problem.clues), set(trace.overwrites)
    sums_and_pairs: list[Constraint] = [*rules.sums, *rules.allowed_pairs]
    links: list[list[Constraint]] = [[] for _ in values]
    for constraint in sums_and_pairs:
        for cell in constraint.cells:
            links[cell].append(constraint)

    def conflicts_of(cell: int) -> int:
        twins = sum(values[peer] == values[cell] for peer in rules.peers[cell])
        return twins + sum(constraint.is_broken(values) for constraint in links[cell])

    total = sum(constraint.is_broken(values) for constraint in sums_and_pairs)
    moves, totals = [], []
    for step, (cell, value) in enumerate(trace.steps):
        if value:
            values[cell] = value
            total += (own := conflicts_of(cell))
            reason = f"in {plural(own, 'conflict')}, of {total:,} on the board"
            moves.append(Move(Action.WRITE, reason, cell, value))
        else:
            total -= (own := conflicts_of(cell))
            action = Action.OVERWRITE if step in overwrites else Action.UNDO
            moves.append(Move(action, f"it was in {plural(own, 'conflict')}", cell, values[cell]))
            values[cell] = 0
        totals.append(total)
    solved = Move(Action.SOLVED, "the board is full, and has no conflict")
    findings = {len(moves): solved} if all(values) and not total else {}
    return Search(SearchTree.of(problem.clues, []), moves, findings, {}, conflicts=totals)
