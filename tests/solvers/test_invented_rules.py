"""A new rule needs only its definition: every solver and the judge then obey it."""

import numpy as np
import pytest

from sudoku_harness import PuzzleSet
from sudoku_harness.judging.faults import are_solutions
from sudoku_solvers import (
    AllDifferent,
    Marking,
    Rules,
    Sum,
    Traits,
    UnsupportedError,
    get_solver,
    solve_many,
)
from sudoku_solvers.board import board_of, board_values, values_of
from sudoku_solvers.rules.definitions import KINDS, Kind
from tests.solvers.invented_rules import INVENTED, invented
from tests.solvers.subjects import EVERY_SOLVER, each_spec, require, solutions
from tests.support import grids

GRIDS = solutions("." * 16, (2, 2), 288)
each_rule = pytest.mark.parametrize("name", INVENTED)


@each_rule
@each_spec(EVERY_SOLVER)
def test_a_solver_obeys_an_invented_rule_or_declines_it(spec, name):
    solver, board = require(spec), board_of("21" + "." * 14)
    with invented(name) as rule:
        allowed = [values_of(grid) for grid in GRIDS if grid.startswith("21")]
        allowed = [grid for grid in allowed if rule.holds(grid, 4)]
        assert 0 < len(allowed) < 24
        if not Traits.of(solver).takes_rules or (spec == "dlx" and name != "three-differ"):
            with pytest.raises(UnsupportedError):
                solver.solve(board, rules=name)
            return
        if not Traits.of(solver).incomplete_search:
            assert solver.count(board, 100, rules=name) == len(allowed)
        assert solver.solve(board, rules=name) and board_values(board) in allowed


@each_rule
def test_solve_many_obeys_an_invented_rule(name):
    with invented(name) as rule:
        holds = [rule.holds(values_of(grid), 4) for grid in GRIDS]
        assert solve_many(grids(*GRIDS), rules=name)[1].tolist() == holds
        assert solve_many(grids("." * 16), 1000, rules=name)[1].tolist() == [sum(holds)]
        assert rule.holds(solve_many(grids("." * 81), rules=name)[0][0].tolist(), 9)


@each_rule
def test_the_judge_holds_answers_to_an_invented_rule(name):
    with invented(name) as rule:
        rules = Rules.of(4, name)
        empty = PuzzleSet("", np.zeros((288, 16), np.uint8), rules.geometry, rules=rules)
        judged = are_solutions(empty, grids(*GRIDS)).tolist()
        assert judged == [rule.holds(values_of(grid), 4) for grid in GRIDS]


def test_an_invented_kind_of_marking_may_mix_sums_with_other_constraints(monkeypatch):
    def halves(name, marking, size):
        a, b, c, d = marking.cells
        yield AllDifferent(name, (a, d))
        yield Sum(name, (a, b, c, d), (1, 1, -1, -1), 0)

    monkeypatch.setitem(KINDS, "halves", Kind("line", halves, 4))
    rules = Rules.of(4, markings=[Marking("halves", (0, 6, 9, 15))])
    expected = sum(g[0] != g[15] and g[0] + g[6] == g[9] + g[15] for g in map(values_of, GRIDS))
    for spec in "simd", "sat", "propagation":
        assert get_solver(spec).count(board_of("." * 16), 1000, rules=rules) == expected > 0
