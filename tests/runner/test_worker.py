"""What a worker does for a solver that behaves."""

import os
import pickle
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from sudoku_harness import InputError, read_puzzles
from sudoku_harness.judging.judge import judge, judge_malformed
from sudoku_harness.judging.references import references
from sudoku_harness.options import Running
from sudoku_harness.runner import Worker, physical_cores, resolve, separate_entries
from sudoku_solvers.board import text_of
from tests.runner.solvers import (
    BAIT,
    GENEROUS,
    ONE_BLANK,
    cases,
    is_gone,
    judged,
    tried,
    verdicts,
    with_accident,
    worker_for,
    write,
)
from tests.support import EXAMPLE, SOLUTION, UNSOLVABLE, grids, posix_only

COUNTS_ITS_CALLS = """
    import os
    calls = 0
    def solve(board):
        global calls
        calls += 1
        print(os.getpid(), calls)
        return bt.chars(board)
"""


@pytest.fixture(scope="module")
def mrv():
    with worker_for("mrv") as worker:
        yield worker


def test_one_warm_process_serves_every_call_until_it_is_restarted():
    with worker_for(write(COUNTS_ITS_CALLS)) as worker:
        calls = [judged(worker, *cases(ONE_BLANK))[0].output.split() for _ in range(2)]
        worker.restart()
        calls.append(judged(worker, *cases(ONE_BLANK))[0].output.split())
    (first, second, fresh), counts = zip(*calls)
    assert first == second != fresh
    assert counts == ("4", "5", "1")


def test_loading_and_first_calls_are_reported_apart_from_the_calls():
    source = """
        import time
        from functools import cache
        time.sleep(0.1)
        tables = cache(lambda: time.sleep(0.1))
        def solve(board):
            tables()
            start = time.perf_counter()
            time.sleep(0.01)
            print(time.perf_counter() - start)
            return bt.chars(board)
    """
    info, (attempt,) = tried(write(source), ONE_BLANK)
    assert min(info.startup_seconds, info.warmup_seconds) >= 0.1
    assert attempt.seconds >= float(attempt.output) >= 0.01


def test_thousands_of_attempts_come_back_in_order(mrv):
    puzzles = [SOLUTION, ONE_BLANK, BAIT] * 3000
    known = cases(*puzzles)
    known[1].solutions[8765] = 1
    attempts = judged(mrv, *known)
    assert np.flatnonzero(attempts.verdicts).tolist() == [8765]
    assert attempts.seen.nanoseconds.all() and not attempts.seen.details


@posix_only
def test_the_worker_is_never_sent_an_answer():
    search = "print([{!r} in open(f'../{{f}}', 'rb').read() for f in os.listdir('..') if '-' in f])"
    puzzles, known = cases(BAIT)
    puzzles = replace(puzzles, solutions=grids(SOLUTION))
    with worker_for(with_accident(search.format(grids(SOLUTION).tobytes()))) as worker:
        assert judged(worker, puzzles, known)[0].output == "[False]\n"


def test_nothing_from_the_worker_is_unpickled(monkeypatch):
    for name in ("load", "loads", "Unpickler"):
        monkeypatch.delattr(pickle, name)
    assert (
        verdicts(tried(write("def solve(line): return bt.text(line)"), any_output=True)[1])
        == ["ok"] * 2
    )


def test_another_size_is_unsupported_unless_the_solver_takes_it(mrv):
    puzzles = read_puzzles("6x6").select(slice(2))
    known = references(puzzles)
    assert verdicts(judged(mrv, puzzles, known)) == ["ok"] * 2
    with worker_for(write("def solve(board): return bt.chars(board)")) as worker:
        assert verdicts(judged(worker, puzzles, known)) == ["unsupported"] * 2
        assert verdicts(judged(worker, *cases(EXAMPLE))) == ["ok"]


def test_a_solver_can_be_asked_for_counts(mrv):
    puzzles, _ = cases(EXAMPLE, UNSOLVABLE, "." * 81)
    assert mrv.count(puzzles, limit=5).counts.tolist() == [1, 0, 5]


def test_a_batch_is_judged_like_single_calls(mrv):
    source = """
        from sudoku_solvers.board import text_of, values_of
        class Batch:
            def solve(self, board): return bt.chars(board)
            def solve_many(self, puzzles, limit):
                rows = [list(values_of(bt.text(text_of(puzzle)))) for puzzle in puzzles]
                rows[-1][-1] = 1
                return rows, [1] * len(rows)
    """
    puzzles, known = cases(EXAMPLE, BAIT)
    with worker_for(write(source)) as worker:
        assert verdicts(judge(worker.solve_batch(puzzles), known)) == ["ok", "wrong"]
    assert verdicts(judge(mrv.solve_batch(puzzles), known)) == ["unsupported"] * 2


def test_a_trace_gives_the_reference_figures(mrv):
    seen, trace = mrv.record(cases(EXAMPLE)[0], cap=100)
    assert (text_of(seen.answers[0]), trace.placements, trace.undos) == (SOLUTION, 51, 0)


def test_a_malformed_board_must_be_refused_and_left_alone(mrv):
    board = [["."] * 9] * 9
    assert judge_malformed(mrv.offer_malformed(board)).verdict == "ok"
    with worker_for(write("def solve(b): return b[0] is b[1] or bt.chars(b)")) as worker:
        assert (
            judge_malformed(worker.offer_malformed(board)).message
            == "it accepted a malformed board"
        )


def test_peak_memory_includes_the_solvers_own():
    with worker_for(with_accident("solve.kept = b'x' * (100 << 20)")) as worker:
        judged(worker, *cases(ONE_BLANK))
        before = worker.peak_memory
        judged(worker, *cases(BAIT))
        assert 95 << 20 < worker.peak_memory - before < 110 << 20


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="processes cannot be pinned")
def test_a_worker_stays_on_its_core():
    core, (spec,) = physical_cores()[-1], resolve(with_accident("print(os.sched_getaffinity(0))"))
    with Worker(spec, GENEROUS, (core,)) as worker:
        assert judged(worker, *cases(BAIT))[0].output == f"{{{core}}}\n"


def test_editing_the_file_during_a_run_changes_nothing():
    with worker_for(write("def solve(board): return bt.chars(board)")) as worker:
        Path("backtracking.py").write_text("def chars(board): return False")
        assert verdicts(judged(worker, *cases(EXAMPLE))) == ["ok"]


@pytest.mark.parametrize("limits", [(0, 1), (float("nan"), 1), (float("inf"), 1), (1, 0)])
def test_senseless_limits_are_refused(limits):
    with pytest.raises(InputError, match="must be a number above 0"):
        Running(*limits)


def test_a_file_is_tried_once_and_a_process_that_has_made_no_call_counts_as_fresh(tmp_path):
    log = tmp_path / "imports"
    source = f"""
        import os
        with open({str(log)!r}, "a") as file:
            print(os.getpid(), file=file)
        def solve(board):
            return bt.chars(board)
    """
    (spec,) = separate_entries(resolve(write(source)), GENEROUS)
    with Worker(spec, GENEROUS) as worker:
        worker.restart()
        assert verdicts(judged(worker, *cases(ONE_BLANK))) == ["ok"]
    assert len(set(log.read_text().split())) == 2


def test_threads_may_decode_their_first_reports_at_the_same_moment():
    code = """if True:
        import sys, threading
        from sudoku_harness.ending import Details
        from sudoku_harness.runner.process import decode
        from sudoku_harness.worker import messages

        line, start = messages.encode(messages.RowDetails(1, Details())), threading.Barrier(4)
        sys.setswitchinterval(1e-6)
        for _ in range(4):
            threading.Thread(target=lambda: [start.wait(), decode(line)]).start()
    """
    for _ in range(3):
        done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")


def test_a_strict_solver_is_warmed_up_under_a_marking_if_the_puzzle_has_one():
    class Strict:
        keeps_strict_contract, first = True, None

        def solve(self, board, rules):
            self.first = self.first or rules
            print(end=f"{self.first.markings[0].cells}")

    cage = {"kind": "cage", "cells": ["r1c1"], "total": 2}
    killer = read_puzzles({"puzzle": "..343412..434321", "constraints": [cage]})
    with worker_for(Strict) as worker:
        assert worker.solve(killer).details[0].output == "(0, 1, 2, 3)"


def test_an_installed_solver_takes_its_options_from_the_target_as_each_seeded_round_needs():
    (spec,) = resolve("min-conflicts:seed=1")
    target = tuple(word.replace("seed=1", "seed=one") for word in spec.target)
    refusal = pytest.raises(InputError, match="seed takes a")
    with Worker(replace(spec, target=target), GENEROUS) as worker, refusal:
        worker.discover()


@posix_only
def test_a_restart_is_forked_from_the_same_watchdog_and_a_renewal_is_not():
    solver = with_accident("print(os.getppid(), os.getpid(), os.listdir()); os.mkdir('left')")
    said = []
    with worker_for(solver) as worker:
        for change in lambda: worker.renew(0), worker.restart, lambda: worker.renew(1):
            change()
            said.append(worker.solve(cases(BAIT)[0]).details[0].output.split(maxsplit=2))
    watchdogs, workers, files = zip(*said)
    assert watchdogs[0] == watchdogs[1] != watchdogs[2]
    assert len(set(workers)) == 3
    assert not any("left" in listed for listed in files)
    assert all(is_gone(int(pid)) for pid in watchdogs + workers)
