"""Large boards, and what must be true of them whatever their answers are.

A family is a board, an isomorph of it, the board with a clue from its solution, and the board with
a constraint that its rules imply. Each has a solution, so each must be solved. The clue cannot add
a solution or take the last, and the other two changes leave the count as it is. The reference
solver is needed only to tell which member is wrong, once one of these relations is broken.
"""

from dataclasses import replace
from random import Random

import numpy as np

from sudoku_harness.checking.cases import Group, puzzle_set
from sudoku_harness.checking.generated.batches import NINE, Scope
from sudoku_harness.checking.generated.plain_search import PlainSearch, with_digit
from sudoku_harness.checking.generated.random_rules import planted, read_off
from sudoku_harness.checking.solver_session import MOST_COUNTED, OVERRUNS, SolverSession
from sudoku_harness.ending import Ending
from sudoku_harness.judging.references import References, Solutions
from sudoku_harness.puzzles import PuzzleSet, isomorphs
from sudoku_solvers import Geometry
from sudoku_solvers.rules.definitions import KINDS

_LARGE = (Geometry.of(10), Geometry.of(12), Geometry.of(12, (4, 3)), Geometry.of(16))
_MOST_PLACEMENTS = 300


def family(scope: Scope, number: int) -> PuzzleSet | None:
    """The board comes first, and the one with a further clue last."""
    random = Random(f"family {scope.seed} {number}")
    is_free = scope.takes_rules and scope.rules is None
    wanted = random.sample(list(KINDS), 2) if is_free else scope.rules or ()
    shape = random.choice(_LARGE) if scope.takes_rules else NINE
    if not (found := planted(shape, wanted, random)):
        return None
    grid, rules = found
    cells = random.sample(range(len(grid)), len(grid) * 3 // 5)
    if scope.any_count:
        blanks = set(cells[: len(grid) // 2])
        board = bytes(0 if cell in blanks else digit for cell, digit in enumerate(grid))
    else:
        board = PlainSearch(rules.constraints, rules.size, _MOST_PLACEMENTS).dug(grid, cells)
    isomorph = isomorphs(puzzle_set([board], rules), random.getrandbits(32)).puzzles.tobytes()
    members = [(board, rules), (isomorph, rules)]
    if is_free:
        unit = random.choice(rules.geometry.units)
        implied = read_off(grid, random.choice(["different", "sum", "cage"]), unit)
        members.append((board, replace(rules, markings=(*rules.markings, implied))))
    members.append((with_digit(board, cells[0], grid[cells[0]]), rules))
    boards, their_rules = zip(*members)
    return puzzle_set(boards, their_rules)


def keeps_relations(session: SolverSession, members: PuzzleSet) -> bool | None:
    """None if the solver does not take such boards, or is too slow for them."""
    if session.method == "count":
        seen = session.worker.count(members, MOST_COUNTED, session.seconds, 1)
        if (seen.endings == Ending.RETURNED).all():
            *alike, with_clue = seen.counts.tolist()
            return len(set(alike)) == 1 and 1 <= with_clue <= alike[0] <= MOST_COUNTED
        return False if Ending.RAISED in seen.endings or Ending.DIED in seen.endings else None
    known = Solutions.AT_LEAST_ONE if session.contract.strict else Solutions.ONE
    solvable = np.full(len(members), known)
    group = Group.numbered(members, References(np.zeros_like(members.puzzles), solvable))
    verdicts = {attempt.verdict for attempt in session.attempt(group)}
    if any(verdict.is_failure for verdict in verdicts.difference(OVERRUNS)):
        return False
    return verdicts == {"ok"} or None
