"""Racing counts, and the growth of batches."""

import shlex

import numpy as np
import pytest

from sudoku_harness import InputError, Verdict, compare, report
from sudoku_harness.comparing import planning, resume
from sudoku_harness.comparing.measuring import BatchTask
from sudoku_harness.comparing.page import command_to_reproduce
from sudoku_harness.ending import Details, Ending, Returned
from sudoku_harness.judging.observations import Observations
from sudoku_harness.judging.references import Counts
from sudoku_harness.puzzles import read_puzzles
from sudoku_harness.runner import SolverInfo, SolverSpec
from sudoku_solvers import STOPPED
from tests.comparing.solver_files import PATIENT
from tests.comparing.synthetic import beginning, planned_set, write_run
from tests.support import run_cli

# An empty 4x4 board has 288 solutions, and a quarter of them begin with 1.
COUNTS = {"1" + "." * 15: 72, "123434122143432.": 1, "12....3...4.....": 0}

OFF_BY_ONE = """
from sudoku_solvers import get_solver

class Solver:
    def solve(self, board):
        return get_solver("dlx").solve(board)

    def count(self, board, limit):
        found = get_solver("dlx").count(board, limit)
        return found - (found == 72)
"""


def counted(comparison, solver):
    rows = [row for row in comparison.rows() if row["solver"] == solver]
    return {row["solutions"]: row["verdict"] for row in rows}


def test_every_count_is_judged_exactly_and_a_solver_that_cannot_count_is_left_out(tmp_path):
    (tmp_path / "near.py").write_text(OFF_BY_ONE)
    (tmp_path / "p.txt").write_text("\n".join(COUNTS))
    solvers = ["dlx", "near.py", "min-conflicts"]
    begun = compare(solvers, "p.txt", task="count", limit=100, rounds=1, budget=1e-9, **PATIENT)
    result = resume(begun.folder, budget=600, cores=1)
    assert counted(result, "dlx") == dict.fromkeys(COUNTS.values(), "ok")
    assert counted(result, "near.py") == {72: "wrong", 1: "ok", 0: "ok"}
    (table,), (fault,) = result.sets, result.solvers[1].faults
    assert ([each.solver for each in table.ranked], result.passed) == (["dlx"], False)
    assert fault.message == "it counted 71, but the puzzle has 72"
    assert "count" in table.left_out["min-conflicts"]
    assert "counting up to 100 solutions" in result.to_markdown()
    assert result.solvers[1].called.startswith("count, beside Solver.solve")
    assert {line[:12] for line in result.path.read_text().splitlines()} == {'{"format":3,'}

    command = command_to_reproduce(result.plan, result.plan.solvers[1], fault)
    again = run_cli(*shlex.split(command)[1:])
    assert (again.returncode, "71" in again.stdout + again.stderr) == (1, True)


def test_proving_uniqueness_counts_to_two(tmp_path):
    (tmp_path / "p.txt").write_text("\n".join(COUNTS))
    result = compare("dlx", "p.txt", task="unique", rounds=1, **PATIENT)
    assert counted(result, "dlx") == {2: "ok", 1: "ok", 0: "ok"}
    with pytest.raises(InputError, match="different tasks"):
        report(result.folder, write_run(tmp_path / "old", {"p.txt": {"dlx": [1]}}))


def test_a_puzzle_whose_count_is_unknown_is_left_out(monkeypatch):
    def only_one(_, puzzles, limit):
        return Counts(np.array([STOPPED, 3, STOPPED]), limit)

    monkeypatch.setattr(planning.ReferenceSolver, "exact_counts", only_one)
    how = {"task": "count", "limit": 9}
    (planned,), (note,) = planning.plan_sets([read_puzzles(list(COUNTS))], how)
    assert (planned.counts.tolist(), "2 puzzles left out" in note) == ([3], True)


def test_a_batch_that_no_solver_could_take_is_owned_up_to(tmp_path):
    run = write_run(tmp_path / "run", {"one": {"a": [1]}}, batch=50)
    assert "No batch was timed" in report(run).to_markdown()


class Batcher:
    """Stands for a worker whose calls take a chosen time."""

    spec, info, peak_memory = SolverSpec("a", "a", "file"), SolverInfo(), 0

    def __init__(self, seconds):
        self.seconds, self.met = seconds, []

    def end_process(self):
        self.met = []

    def solve_batch(self, boards, allowed):
        rows = set(map(bytes, boards))
        assert not any(rows & earlier for earlier in self.met), "it may remember these boards"
        self.met.append(rows)
        seen = Observations.not_run(boards)
        if self.seconds(len(boards)) > allowed:
            seen.mark(slice(None), Ending.OUT_OF_TIME, Details())
            return seen
        seen.endings[:], seen.returned[:] = Ending.RETURNED, Returned.TRUE
        seen.answers[:] = boards.solutions
        seen.nanoseconds[:] = 1e9 * self.seconds(len(boards)) / len(boards)
        return seen


@pytest.mark.parametrize(
    ("seconds", "batch", "size"),
    [
        (lambda boards: 0.06 + 1e-6 * boards, None, 2000),
        (lambda boards: 0.06 + 1e-3 * boards, None, 1024),
        (lambda boards: 0.02 * boards, None, 16),
        (lambda boards: 0.02 * boards, 2000, 2000),
        (lambda boards: 0.06 if boards < 100 else 1.0, None, 64),
        (lambda boards: 0.06 if boards < 100 else 99, 2000, 64),
    ],
)
def test_a_batch_grows_until_that_stops_paying_or_to_the_size_asked_for(seconds, batch, size):
    boards, worker = planned_set("a", 2000).source, Batcher(seconds)
    task = BatchTask(
        plan=beginning("a", [], batch=batch)[0],
        set=0,
        stage=0,
        positions=np.arange(2000),
        boards=boards,
        counts=np.ones(2000, int),
        specs=[worker.spec],
        wanted=np.ones((1, 2000), bool),
        paces=np.ones(1),
        generations={},
    )
    record = task.run({"a": worker})
    assert (
        record.solvers["a"].verdicts
        == [Verdict.OK.code] * size
        == [0] * len(record.boards.to_set())
    )
