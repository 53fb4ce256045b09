"""The suites that are made under `--rules`, held to solvers that did not make them."""

import pytest

from sudoku_harness import InputError, check
from sudoku_harness.checking import suite
from sudoku_harness.checking.cases import Case
from sudoku_harness.checking.examining import examine
from sudoku_harness.checking.generated import batches, run
from sudoku_harness.checking.solver_session import SolverSession
from sudoku_harness.checking.suite.named_rules import suite_under
from sudoku_harness.judging.contract import Contract
from sudoku_harness.judging.faults import are_solutions
from sudoku_solvers import Marking, Rules, solve_many
from sudoku_solvers.board import board_of
from tests.checking.stand_in import StandIn
from tests.checking.submissions import source
from tests.solvers.invented_rules import invented
from tests.support import EXAMPLE, SOLUTION

NAMED = [("diagonal",), ("latin", "anti-knight", "non-consecutive")]


@pytest.mark.parametrize(
    "names", [*NAMED, ("jigsaw",), ("killer",), ("latin", "killer")], ids=",".join
)
def test_a_suite_has_right_answers_and_the_groups_that_earn_marks(names):
    groups = suite.groups(names)
    assert {"examples", "edges", "rules", "guessing", "backtracking"} <= groups.keys()
    for name, group in groups.items():
        expected = [{"several": 2, "unsolvable": 0}.get(name, 1)] * len(group)
        assert solve_many(group.puzzles, 2)[1].tolist() == [c.count for c in group] == expected
        assert are_solutions(group.puzzles, group.references.solutions).all() or not expected[0]


@pytest.mark.parametrize("names", NAMED, ids=",".join)
def test_without_any_one_of_the_rules_some_board_has_a_second_solution(names):
    puzzles = suite.groups(names)["rules"].puzzles.puzzles
    for left_out in set(names) - {"latin"}:
        assert 2 in solve_many(puzzles, 2, rules=set(names) - {left_out})[1], left_out


def test_a_new_named_rule_has_a_suite():
    with invented("four-add-up") as rule:
        groups = suite_under(("four-add-up",))
    assert all(rule.holds(grid.tolist(), 9) for grid in groups["rules"].references.solutions)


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


@pytest.mark.parametrize(
    ("left_out", "fault"), [("totals", "miss the total"), ("repeats", "repeat a digit in a cage")]
)
def test_the_check_of_a_cage_that_is_left_out_is_named(left_out, fault, tmp_path):
    with StandIn(tmp_path, "chars", "board, rules") as worker:
        worker.become(BACKTRACKING.format(left_out=left_out, digits=range(1, 10)) + "entry = solve")
        session = SolverSession(worker, Contract(), 60, stated_rules=("killer",))
        runs = map(session.run, suite.groups(("killer",))["rules"])
        mistake = examine(session, next(run for run in runs if not run.passed), (), ()).mistake
    assert mistake.name == "rule-ignored"
    assert fault in mistake.advice


@pytest.mark.parametrize("rules", ["jigsaw", "killer"])
def test_plain_backtracking_for_9x9_passes_under_rules_of_its_own(rules, tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "BY_DEFAULT", 8)
    monkeypatch.setitem(run.BUDGET_SECONDS, batches.rules_batch, 60)
    (path := tmp_path / "mine.py").write_text(BACKTRACKING.format(left_out="", digits=range(1, 10)))
    [solver] = check(path, rules=rules).solvers
    assert solver.passed
    assert "fails with an error even on easy 4x4 boards" in " ".join(solver.caveats)


def test_rules_that_no_grid_obeys_get_one_line():
    with pytest.raises(InputError, match=r"no 9x9 grid was found .* add --no-suite"):
        check("sat", rules="diagonal,anti-knight,anti-king")


@pytest.mark.parametrize(
    ("marking", "cases"),
    [
        (Marking("consecutive", (1, 2)), 2),
        (Marking("cage", (0, 1), total=8), 2),
        (Marking("arrow", (4, 1, 2)), 1),
        (Marking("thermo", (1, 2)), 1),
        (Marking("double", (1, 3)), 1),
    ],
)
def test_a_case_has_a_mirror_only_if_that_keeps_its_rules(marking, cases):
    case = Case(EXAMPLE, SOLUTION, Rules.of(9, markings=[marking]))
    assert len(case.with_its_mirror()) == cases
