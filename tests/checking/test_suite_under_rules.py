"""The stored suites under named rules, held to a solver that did not make them."""

import pytest

from sudoku_harness import InputError, check
from sudoku_harness.checking import suite
from sudoku_harness.checking.cases import Case
from sudoku_harness.judging.faults import are_solutions
from sudoku_solvers import Marking, Rules
from sudoku_solvers.board import board_of, values_of
from sudoku_solvers.rules.definitions import NAMED_RULES
from sudoku_solvers.sat import solve_and_count
from tests.checking.submissions import source
from tests.support import EXAMPLE, SOLUTION
from tools.suite.build import every_combination

COMBINATIONS = [names for names in every_combination() if names and suite.exists(names)]
each_combination = pytest.mark.parametrize("names", COMBINATIONS, ids=",".join)
NOT_EXPOSED = {
    "latin,diagonal,windoku,non-consecutive": "windoku",
    "latin,windoku,anti-knight,non-consecutive": "windoku",
    "latin,windoku,anti-king,non-consecutive": "windoku",
    "latin,anti-knight,anti-king,non-consecutive": "anti-knight",
}
"""The other rules leave so few grids that they settle every stored board alone."""


def count(case, rules):
    return solve_and_count(values_of(case.puzzle), rules, limit=2)[1]


def test_each_named_rule_has_a_suite():
    assert {(name,) for name in NAMED_RULES} <= set(COMBINATIONS)


@pytest.mark.parametrize("names", [*COMBINATIONS, ("jigsaw",), ("killer",)], ids=",".join)
def test_the_stored_answers_are_right(names):
    """Every solution is checked, and the count of the first case of each group."""
    for group in suite.groups(names).values():
        solved = are_solutions(group.puzzles, group.references.solutions)
        assert solved.tolist() == [case.count > 0 for case in group]
        assert count(group[0], group[0].rules) == group[0].count


def test_every_suite_has_the_groups_that_earn_marks():
    for names in [*COMBINATIONS, ("jigsaw",), ("killer",)]:
        assert {"examples", "edges", "guessing", "backtracking"} <= suite.groups(names).keys()


@each_combination
def test_without_any_one_of_the_rules_some_board_has_a_second_solution(names):
    groups = suite.groups(names)
    cases = [*groups["rules"], *groups.get("guessing", ())][::2]
    for left_out in set(names) - {"latin", NOT_EXPOSED.get(",".join(names))}:
        fewer = Rules.of(9, set(names) - {left_out})
        assert any(count(case, fewer) == 2 for case in cases), left_out


def test_a_classic_solver_fails_under_rules_with_a_command_that_keeps_them(tmp_path):
    (path := tmp_path / "mine.py").write_text(source("masks"))
    [failure] = check(path, rules="anti-king").solvers[0].failures
    assert (failure.verdict, failure.mistake.name) == ("wrong", "rule-ignored")
    assert f"--rules anti-king -p {failure.puzzle}" in failure.command
    assert failure.is_shrunk


BACKTRACKING = """
def solve(board, rules):
    groups = rules.groups
    checks = dict(rows=groups[:9], columns=groups[9:18], regions=groups[18:27])
    checks |= dict(totals=rules.sums, repeats=groups[27:])
    kept = [one for name, check in checks.items() if name != "{left_out}" for one in check]
    around = [[one for one in kept if cell in one.cells] for cell in range(81)]
    values = [".123456789".index(symbol) for row in board for symbol in row]

    def search():
        if 0 not in values:
            return True
        cell = values.index(0)
        for digit in {digits}:
            values[cell], board[cell // 9][cell % 9] = digit, str(digit)
            if not any(one.is_broken(values) for one in around[cell]) and search():
                return True
        values[cell], board[cell // 9][cell % 9] = 0, "."
        return False

    return search()
"""


def backtracking(left_out, digits):
    exec(BACKTRACKING.format(left_out=left_out, digits=digits), namespace := {})
    return namespace["solve"]


@pytest.mark.parametrize("digits", [range(1, 10), range(9, 0, -1)], ids=["up", "down"])
@pytest.mark.parametrize(
    ("rules", "left_out"),
    [
        *(("jigsaw", check) for check in ["rows", "columns", "regions"]),
        *(("killer", check) for check in ["rows", "columns", "regions", "totals", "repeats"]),
    ],
)
def test_a_solver_that_leaves_out_a_check_gets_some_board_wrong(rules, left_out, digits):
    def is_wrong(case):
        backtracking(left_out, digits)(board := board_of(case.puzzle), case.rules)
        return board != board_of(case.solution)

    assert any(map(is_wrong, suite.groups((rules,))["rules"]))


@pytest.mark.parametrize("rules", suite.WITH_OWN_RULES)
def test_plain_backtracking_passes_where_each_board_has_rules_of_its_own(rules, tmp_path):
    (path := tmp_path / "mine.py").write_text(BACKTRACKING.format(left_out="", digits=range(1, 10)))
    assert check([path, "sat"], rules=rules).passed


@pytest.mark.parametrize("rules", ["diagonal,anti-knight,anti-king", "diagonal,killer"])
def test_rules_without_a_suite_get_one_line(rules):
    with pytest.raises(InputError, match=f"no default suite under {rules}; add --no-suite"):
        check("sat", rules=rules)


@pytest.mark.parametrize(
    ("marking", "cases"),
    [
        (Marking("consecutive", (1, 2)), 2),
        (Marking("cage", (0, 1), total=8), 1),
        (Marking("thermo", (1, 2)), 1),
        (Marking("double", (1, 3)), 1),
    ],
)
def test_a_case_has_a_mirror_only_if_that_keeps_its_rules(marking, cases):
    case = Case(EXAMPLE, SOLUTION, Rules.of(9, markings=[marking]))
    assert len(case.with_its_mirror()) == cases
