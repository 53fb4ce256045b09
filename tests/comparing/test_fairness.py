"""Each part of the method, as real solvers see it. No test here depends on a time."""

import json
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
import pytest
from msgspec import convert
from msgspec.structs import replace

from sudoku_harness import InputError, compare
from sudoku_harness.comparing import resume
from sudoku_harness.comparing.measuring import (
    LEAD_IN_BELOW,
    TURN_SECONDS,
    RaceTask,
    SecondTimesTask,
    measure,
)
from sudoku_harness.comparing.schema import Chunk
from sudoku_harness.comparing.store import appending
from sudoku_harness.options import Running
from sudoku_harness.puzzles import built_in_set
from sudoku_harness.runner import CoreWorkers, resolve
from tests.comparing.solver_files import PATIENT, puzzle_file, solver
from tests.comparing.synthetic import beginning
from tests.support import SOLUTION, program

BOARDS = built_in_set("easy").select(slice(12))
TEXTS = [BOARDS.text(row) for row in range(len(BOARDS))]


@dataclass
class Call:
    solver: str
    board: str
    process: str


def calls_in(folder):
    return [Call(*line.split()[:3]) for line in (folder / "witness.log").read_text().splitlines()]


@pytest.fixture(scope="module")
def run_task(tmp_path_factory):
    """Run a task for two solvers on one core, and give its record and the calls that they saw."""
    folder = tmp_path_factory.mktemp("witnesses")
    specs = resolve([solver(folder, "witness", name) for name in ("a", "b")])
    with closing(CoreWorkers(Running(60), ())) as core:

        def run(kind, paces, wanted=True, generations=(0, 0)):
            (folder / "witness.log").write_text("")
            task = kind(
                plan=beginning("ab", [], timeout=60)[0],
                set=0,
                stage=0,
                positions=100 + np.arange(len(BOARDS)),
                boards=BOARDS,
                counts=np.ones(len(BOARDS), int),
                specs=specs,
                wanted=np.broadcast_to(wanted, (2, len(BOARDS))),
                paces=np.array(paces),
                generations={spec.name: number for spec, number in zip(specs, generations)},
            )
            return measure(core, task), calls_in(folder)

        run(RaceTask, [1, 1])  # Loading makes calls of its own.
        yield run


def test_solvers_take_turns_and_neither_always_goes_first(run_task):
    _, calls = run_task(RaceTask, [1, 1])
    leads = list(accumulate(1 if call.solver == "a" else -1 for call in calls))
    assert (len(calls), min(leads), max(leads)) == (24, -1, 1)


def test_a_quick_solver_begins_each_turn_with_an_easy_board_that_is_not_recorded(run_task):
    chunk, calls = run_task(RaceTask, [TURN_SECONDS / 4.5, LEAD_IN_BELOW])
    quick, slow = ([call.board for call in calls if call.solver == name] for name in "ab")
    easy = quick[0]
    assert easy not in TEXTS
    assert quick == [easy, *TEXTS[:4], easy, *TEXTS[4:8], easy, *TEXTS[8:]]
    assert slow == TEXTS
    assert [times.verdicts for times in chunk.solvers.values()] == [[0] * 12] * 2


def test_only_the_wanted_boards_are_timed_again(run_task):
    wanted = np.array([np.isin(range(12), [2, 7]), np.zeros(12, bool)])
    record, calls = run_task(SecondTimesTask, [1, 1], wanted)
    assert [(call.solver, call.board) for call in calls] == [("a", TEXTS[2]), ("a", TEXTS[7])]
    assert record.positions == {"a.py": [102, 107]}


def test_a_solver_gets_a_new_process_when_its_generation_rises(run_task):
    def processes(generations):
        _, calls = run_task(RaceTask, [1, 1], generations=generations)
        return {call.solver: call.process for call in calls if call.board in TEXTS}

    before, after = processes((0, 0)), processes((1, 0))
    assert (before["a"] == after["a"], before["b"] == after["b"]) == (False, True)


def test_a_solver_cannot_remember_a_board_from_an_earlier_round(tmp_path):
    puzzles = puzzle_file(tmp_path, 2)
    compare(solver(tmp_path, "witness"), puzzles, rounds=2, as_given=True, **PATIENT)
    met = [(call.board, call.process) for call in calls_in(tmp_path)]
    met = [each for each in met if each[0] in puzzles.read_text()]
    assert len(set(met)) == len(met) >= 6  # Two rounds, and the count of effort.


@pytest.mark.skipif(sys.platform != "linux", reason="only there are a worker's threads counted")
def test_a_thread_that_a_solver_leaves_does_not_run_in_its_rivals_turns(tmp_path):
    solvers = [solver(tmp_path, habit) for habit in ("leaves_a_thread", "listens")]
    compare(solvers, puzzle_file(tmp_path, 4), rounds=1, effort=0, **PATIENT)
    heard = list(map(int, (tmp_path / "heard.log").read_text().split()))
    assert len(heard) >= 4
    assert max(heard) <= 1  # A write may have been under way.
    assert (tmp_path / "beats").stat().st_size > 0


def test_a_run_does_not_go_on_with_another_version_of_a_library(tmp_path):
    path = compare("sat", puzzle_file(tmp_path, 3), budget=1e-9, effort=0, **PATIENT).path
    plan, puzzles, line, *_ = path.read_bytes().splitlines(keepends=True)
    chunk = convert(json.loads(line)["chunk"], Chunk)
    times = chunk.solvers["sat"]
    older = replace(times, profile=replace(times.profile, version="python-sat 0.1"))
    path.write_bytes(plan + puzzles)
    with appending(path) as writer:
        writer.add(replace(chunk, solvers={"sat": older}))
    written = path.read_bytes()
    with pytest.raises(InputError, match=r"sat was python-sat 0\.1 and is now python-sat"):
        resume(path, cores=1)
    assert path.read_bytes() == written


@pytest.mark.parametrize("kind", ["program", "library"])
def test_a_run_does_not_go_on_with_native_code_that_was_rebuilt(tmp_path, kind):
    def build(number):
        code = f"""
            #include <stdio.h>
            int number = {number};
            int main() {{ char line[99]; while (fgets(line, 99, stdin)) puts("{SOLUTION}"); }}
            """
        output = ["-o", "engine"] if kind == "program" else ["-shared", "-fPIC", "-o", "engine.so"]
        subprocess.run([program("gcc"), *output, "-xc", "-"], input=code, text=True, check=True)

    build(1)
    user = (
        f"cmd:{tmp_path / 'engine'}" if kind == "program" else solver(tmp_path, "loads_a_library")
    )
    begun = compare(user, puzzle_file(tmp_path, 3), rounds=1, budget=1e-9, effort=0, **PATIENT)
    build(2)
    with pytest.raises(InputError, match="old and new times cannot be mixed"):
        resume(begun.folder, cores=1)
    build(1)
    assert resume(begun.folder, budget=600, cores=1).complete
