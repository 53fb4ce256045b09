"""Programs in any language, through `cmd:`."""

import os
import shlex
import shutil
import sys
import venv
from pathlib import Path

import pytest

from sudoku_harness.judging.references import references
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.runner import in_folder
from sudoku_solvers import Geometry
from tests.runner.solvers import (
    BAIT,
    GENEROUS,
    NO_SOLUTION,
    ONE_BLANK,
    cases,
    judged,
    tried,
    verdicts,
    worker_for,
    write,
)
from tests.support import EXAMPLE, SOLUTION, UNSOLVABLE, grids, posix_only, program, windows_only

PUZZLES = EXAMPLE, ONE_BLANK, SOLUTION


def script(source):
    return f"cmd:{shlex.quote(sys.executable)} " + write(f"import sys\n{source}")


def test_qqwing_keeps_the_strict_contract():
    puzzles = PuzzleSet("", grids(EXAMPLE, UNSOLVABLE, *PUZZLES), Geometry.of(9))
    with worker_for(f"cmd:{program('qqwing')} --solve --one-line") as worker:
        attempts = judged(worker, puzzles, references(puzzles), strict=True)
    assert verdicts(attempts) == ["ok"] * 5


def test_qqwing_passes_with_framed_grids_and_statistics():
    _, attempts = tried(f"cmd:{program('qqwing')} --solve --puzzle --readable --stats", *PUZZLES)
    assert verdicts(attempts) == ["ok"] * 3


@windows_only
@pytest.mark.parametrize("name", ["./solver.exe", r".\solver.exe", "solver", "wrapper"])
def test_a_windows_program_is_found_as_its_shell_would_find_it(name, monkeypatch):
    venv.create("tools")  # Its python.exe is a small program that needs only pyvenv.cfg.
    shutil.copy("tools/Scripts/python.exe", "solver.exe")
    shutil.copy("tools/pyvenv.cfg", ".")
    Path("tools/wrapper.bat").write_text(f'@"{sys.executable}" %*')
    monkeypatch.setenv("PATH", str(Path("tools").absolute()), prepend=os.pathsep)
    write("import sys\nfor p in sys.stdin: print(bt.text(p.strip()), flush=True)", "a b/mine.py")
    assert verdicts(tried(rf'cmd:{name} "a b\mine.py"')[1]) == ["ok", "ok"]


@windows_only
def test_a_crash_on_windows_is_named():
    _, (attempt,) = tried(script("import os; os._exit(0xC00000FD - 2**32)"), ONE_BLANK)
    assert "killed for a stack overflow" in attempt.message


def test_a_program_that_answers_at_the_end_is_timed_by_groups():
    info, attempts = tried(script("for p in sys.stdin.read().split(): print(bt.text(p))"), *PUZZLES)
    assert verdicts(attempts) == ["ok"] * 3
    assert info.abilities.answers_at_end and "start-up included" in info.timing
    assert len({attempt.seconds for attempt in attempts}) == 1


def test_a_program_that_wants_zeros_gets_them():
    source = "for p in sys.stdin: print(bt.text(str(int(p)).zfill(81)), flush=True)"
    info, attempts = tried(script(source))
    assert verdicts(attempts) == ["ok", "ok"]
    assert "0 for a blank" in info.found


def test_a_board_with_one_blank_confirms_how_a_faulty_program_takes_its_puzzle():
    info, attempts = tried(
        script("for p in sys.stdin: print(p.strip().replace('0', '7'))"), EXAMPLE
    )
    assert (info.plan.board, info.plan.basis, verdicts(attempts)) == (
        "string0",
        "confirmed",
        ["wrong"],
    )


def test_a_program_that_solves_nothing_is_judged_only_if_its_board_is_stated():
    solver = script("print('No solution')")
    info, attempts = tried(solver, ONE_BLANK)
    assert ("--board" in info.unconfirmed, verdicts(attempts)) == (True, ["unconfirmed"])
    assert verdicts(tried(solver, ONE_BLANK, board="grid")[1]) == ["incomplete"]


@pytest.mark.parametrize("board", ["grid", None])
def test_a_program_may_read_rows_of_numbers(board):
    source = """
rows = [[int(word) for word in input().split(" ")] for _ in range(9)]
bt.ints(rows)
for row in rows: print(*row)
"""
    puzzles = PuzzleSet("", grids(EXAMPLE, NO_SOLUTION), Geometry.of(9))
    with worker_for(script(source), board=board) as worker:
        assert verdicts(judged(worker, puzzles, references(puzzles), strict=True)) == ["ok", "ok"]
        assert (worker.info.plan.board, worker.info.plan.via) == ("grid", "input")


@posix_only
def test_a_command_runs_in_a_copy_of_its_folder():
    write("open('log', 'w'), print(bt.text(input()))", "ann/src/mine.py")
    Path("ann/run").write_text(f"#!/bin/sh\nexec {shlex.quote(sys.executable)} src/mine.py")
    Path("ann/run").chmod(0o755)
    assert verdicts(tried(in_folder("cmd:./run", Path("ann"), GENEROUS), EXAMPLE)[1]) == ["ok"]
    assert not Path("ann/log").exists()


@pytest.mark.parametrize("flush", [True, False], ids=["streaming", "buffering"])
@pytest.mark.parametrize(
    ("answer", "verdict"),
    [("sys.exit(3)", "crash"), ("p.replace('.', '1')", "wrong"), ("'No solution'", "incomplete")],
)
def test_a_program_is_blamed_for_the_one_puzzle_that_it_failed(answer, verdict, flush):
    line = f"print({answer} if p == {BAIT!r} else bt.text(p), flush={flush})"
    _, attempts = tried(
        script(f"for p in map(str.strip, sys.stdin): {line}"), EXAMPLE, BAIT, EXAMPLE
    )
    assert verdicts(attempts) == ["ok", verdict, "ok"]


def test_a_program_that_hangs_times_out_and_is_started_again():
    line = f"print(time.sleep(999) if p == {BAIT!r} else bt.text(p), flush=True)"
    with worker_for(script(f"import time\nfor p in map(str.strip, sys.stdin): {line}")) as worker:
        assert verdicts(judged(worker, *cases(BAIT), seconds=0.2)) == ["timeout"]
        assert verdicts(judged(worker, *cases(EXAMPLE))) == ["ok"]


@pytest.mark.parametrize("mode", ["w", "a"])
def test_a_script_may_take_its_puzzle_as_an_argument_and_write_a_file(mode):
    Path("output.txt").write_text(SOLUTION)
    source = f"""
if len(sys.argv) == 1:
    sys.exit(print('A demo:', {SOLUTION!r}, sep='\\n'))
puzzle = sys.argv[1]
answer = "1" * 81 if puzzle == {BAIT.replace(".", "0")!r} else bt.text(str(int(puzzle)).zfill(81))
print("Done.")
open("output.txt", {mode!r}).write(answer + " BTS\\n")
"""
    info, attempts = tried(script(source), EXAMPLE, BAIT, ONE_BLANK)
    assert info.found == "a program, the puzzle as its argument with 0 for a blank"
    assert verdicts(attempts) == ["ok", "clue-changed", "ok"]
    assert Path("output.txt").read_text() == SOLUTION
