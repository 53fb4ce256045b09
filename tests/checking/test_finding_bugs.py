"""Bugs that only generated boards, `count` or `solve_many` show."""

import json
from pathlib import Path

import pytest

from sudoku_harness import check, grade
from sudoku_harness.checking import deep_search, examining
from sudoku_harness.checking.cases import Group
from sudoku_harness.checking.generated import batches, run
from sudoku_harness.checking.plan import CheckPlan
from sudoku_harness.checking.solver_session import SolverSession
from sudoku_harness.judging.contract import Contract
from sudoku_harness.options import Running
from sudoku_harness.runner import Worker, resolve
from sudoku_solvers import get_solver, solve_many
from tests.checking.stand_in import StandIn
from tests.checking.submissions import faulty
from tests.checking.test_check import in_a_shell
from tests.support import EXAMPLE, SOLUTION, run_cli

BLAMED = {
    "cage": "cage",
    "sumdiff": "sum",
    "thermo": "thermo",
    "arrow": "arrow",
    "whisper+": "whisper",
    "whisper-": "whisper",
    "two": "diagonal",
    "box6": "",
}


@pytest.fixture
def only_generated(monkeypatch):
    """All the boards under rules, however slow this machine is, and few others."""
    budgets = {batches.rules_batch: 600, batches.classic_batch: 0}
    monkeypatch.setattr(run, "BUDGET_SECONDS", budgets)


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    """What the default check's generated boards show of some code. One process runs it all."""

    def result_for(code):
        worker.become(code)
        session = SolverSession(worker, Contract(), 60)
        boards = run.GeneratedRun(session, CheckPlan.of(), seconds=60)
        boards.run_default()
        return boards.result

    with StandIn(tmp_path_factory.mktemp("models"), "ints", "board, rules") as worker:
        yield result_for


def model_with(bug):
    model = Path(faulty("planted_bugs")).read_text()
    return f"{model}\nentry = lambda board, rules: solve(board, rules, {bug!r})"


def failures_of(solver, *puzzles, **options):
    return check(solver, *puzzles, **options).solvers[0].failures


@pytest.mark.parametrize(("bug", "rule"), BLAMED.items())
def test_a_bug_in_a_model_fails_on_a_small_board(bug, rule, generated, only_generated):
    failure = generated(model_with(bug)).failures["solve"]
    assert (failure.rule, failure.method, failure.mistake) == (rule, "solve", None)
    assert failure.rules.size <= (9 if bug == "two" else 6)
    assert len(failure.rules.markings) <= 2


def test_the_model_without_a_bug_passes(generated, only_generated):
    result = generated(model_with("none"))
    assert result.failures == {"solve": None}
    assert result.coverage.to_json()["rules"]["thermo"] > 50


def test_a_crash_on_one_shape_fails_a_solver_that_solves_another(generated, only_generated):
    code = model_with("none").replace("n = rules.size", "n = rules.size; assert n != 6")
    failure = generated(code).failures["solve"]
    assert (failure.verdict, failure.rules.size) == ("crash", 6)


def test_a_wrong_answer_at_another_size_is_wrong_and_its_command_shows_it_again():
    Path("upright.py").write_text(
        "from sudoku_solvers import get_solver\n"
        "def solve(board, rules):\n"
        "    return get_solver('mrv').solve(board, (3, 2) if rules.size == 6 else None)"
    )
    six = "....2.3.....42....53.........62..35."
    failure = failures_of("upright.py", [EXAMPLE, six], suite=False)[0]
    assert (failure.verdict, failure.rules.size) == ("wrong", 6)
    [again] = json.loads(in_a_shell(failure.command).stdout)["solvers"][0]["failures"]
    assert (again["verdict"], again["puzzle"]) == ("wrong", failure.puzzle)


def test_each_wrong_method_is_named_and_its_command_shows_it_again(only_generated):
    failures = failures_of(faulty("wrong_count"))
    assert [failure.method for failure in failures] == ["count", "solve_many"]
    assert "In count(board, limit=1): it counted 7" in failures[0].seen
    again = json.loads(in_a_shell(failures[0].command).stdout)["solvers"][0]["failures"]
    assert again[0]["method"] == "count"


def test_workers_that_count_a_solution_twice_are_caught_on_the_default_boards():
    """Their race does not repeat at will, so the failure is not shrunk here."""
    scope, running = batches.Scope(any_count=True), Running(board="chars")
    [spec] = resolve(faulty("cpsat_eight_workers"), running)

    def counts_wrongly(session, number):
        puzzles = batches.classic_batch(scope, number)
        cases = Group.numbered(puzzles, session.reference.solve(puzzles))
        return any(session.run(case).verdict == "wrong" for case in cases if case.count > 1)

    with Worker(spec, running) as worker:
        session = SolverSession(worker, Contract(), 60, method="count")
        assert any(counts_wrongly(session, number) for number in range(batches.BY_DEFAULT))


@pytest.mark.parametrize(
    "miscount",
    [
        lambda truth, limit: truth,
        lambda truth, limit: limit - 1 if truth == limit > 1 else min(truth, limit),
        lambda truth, limit: min(truth, limit, 2),
    ],
    ids=["below the truth", "at it", "above it"],
)
def test_a_count_is_held_to_limits_around_the_truth(miscount):
    class Solver:
        def solve(self, board):
            return get_solver("mrv").solve(board)

        def count(self, board, limit):
            return miscount(get_solver("mrv").count(board, 1000), limit)

    [failure] = failures_of(Solver, "12343412" + "." * 8, suite=False)
    assert (failure.verdict, failure.method) == ("wrong", "count")


def test_the_last_row_of_an_odd_batch_is_judged():
    class Solver:
        def solve(self, board):
            return get_solver("dlx").solve(board)

        def solve_many(self, puzzles, limit=1):
            solutions, counts = solve_many(puzzles, limit)
            if len(puzzles) % 16 == 1 and len(puzzles) > 1:
                solutions[-1] = 0
            return solutions, counts

    [failure] = failures_of(Solver, suite=False, fuzz=60, seed=3)
    assert (failure.verdict, failure.method) == ("clue-changed", "solve_many")
    assert "one row of a batch" in failure.seen
    assert "fuzz=60, seed=3" in failure.command


def test_a_cap_on_a_row_major_search_is_caught(monkeypatch):
    monkeypatch.setattr(deep_search, "BUDGET_SECONDS", 60)
    monkeypatch.setattr(examining, "_SECONDS_TO_SHRINK", 0)
    [failure] = failures_of(faulty("row_major_cap"), timeout=60)
    assert (failure.verdict, failure.cases) == ("incomplete", ("deep/search",))


def test_fuzzing_finds_a_loss_of_three_solutions_in_a_thousand():
    [failure] = failures_of(faulty("rare_loss"), suite=False, fuzz=60, seed=0)
    assert failure.verdict == "incomplete"
    assert failure.puzzle.count(".") == 4


def test_relations_reach_boards_that_are_larger_than_any_other():
    def solve(board, rules):
        return rules.size <= 9 and get_solver("sat").solve(board, rules=rules)

    [failure] = failures_of(solve, suite=False, fuzz=60, seed=0)
    assert failure.rules.size > 9


def test_a_search_that_never_ends_on_generated_boards_is_no_failure():
    endless = batches.classic_batch(batches.Scope(), 0).board(0)

    def solve(board):
        while board == endless:
            pass
        get_solver("mrv").solve(board)

    [solver] = check(solve).solvers
    assert solver.passed
    assert solver.to_json()["generated"]["unjudged"]["timeout"] == 1


def test_fuzzing_prints_its_seed_and_what_it_covered():
    Path("mine.py").write_text(
        "from sudoku_solvers import get_solver\n"
        "def solve(board, rules): return get_solver('sat').solve(board, rules=rules)"
    )
    done = run_cli("check", "mine.py", "-p", "4x4", "--no-suite", "--fuzz", 2, "--seed", 41)
    assert done.returncode == 0
    assert all(part in done.stdout for part in ("Seed 41 gave", "\n  sizes: ", "methods: solve"))


def test_a_grid_of_minus_ones_for_a_solved_board_is_described_truly():
    [failure] = failures_of(faulty("minus_one_on_solved"), SOLUTION, suite=False, any_output=True)
    assert failure.seen == "It said that there is no solution, but the board was solved already."


def test_a_cap_on_a_row_major_search_costs_marks(monkeypatch):
    monkeypatch.setattr(deep_search, "BUDGET_SECONDS", 60)
    monkeypatch.setattr(examining, "_SECONDS_TO_SHRINK", 0)
    Path("class").mkdir()
    Path(faulty("row_major_cap")).rename("class/ada.py")
    [ada] = grade("class", timeout=60).students
    assert 0 < ada.score < ada.max_score
