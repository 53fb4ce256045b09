"""Users' solvers as source text, and the quickest way to a verdict on one."""

import time
from pathlib import Path
from textwrap import dedent

import numpy as np
import psutil

from sudoku_harness.judging.contract import Contract
from sudoku_harness.judging.judge import judge
from sudoku_harness.judging.references import References
from sudoku_harness.options import Running
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.runner import Worker, resolve
from sudoku_solvers import Geometry
from tests.support import EXAMPLE, SOLUTION, grids

GENEROUS = Running(timeout=60)
ONE_BLANK = "." + SOLUTION[1:]
NO_SOLUTION = "531" + EXAMPLE[3:]
BAIT = SOLUTION[:-1] + "."
"""The one board on which a solver made by `with_accident` misbehaves."""

SEARCH = """
def fits(rows, r, c, digit):
    return not any(
        digit in (rows[r][i], rows[i][c], rows[r // 3 * 3 + i // 3][c // 3 * 3 + i % 3])
        for i in range(9)
    )

def go(rows, blank, digits):
    for r in range(9):
        for c in range(9):
            if rows[r][c] == blank:
                for digit in digits:
                    if fits(rows, r, c, digit):
                        rows[r][c] = digit
                        if go(rows, blank, digits):
                            return True
                        rows[r][c] = blank
                return False
    return True

def chars(rows):
    return go(rows, ".", "123456789")

def ints(rows):
    return go(rows, 0, range(1, 10))

def text(line):
    rows = [list(line.replace("0", ".")[at : at + 9]) for at in range(0, 81, 9)]
    return "".join(map("".join, rows)) if chars(rows) else False
"""
PRELUDE = "import backtracking as bt\n"


def write(source, name="mine.py"):
    """Save a solver that may use SEARCH as `bt`, beside it."""
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_name("backtracking.py").write_text(SEARCH)
    path.write_text(PRELUDE + dedent(source))
    return name


def with_accident(statement, name="mine.py"):
    """A right solver, except that on BAIT it first runs `statement`, which is on line 5."""
    return write(
        f"""\
        import ctypes, os, signal, subprocess, sys, time
        def solve(board):
            if "".join(map("".join, board)) == {BAIT!r}:
                {statement}
            return bt.chars(board)
        """,
        name,
    )


def cases(*puzzles):
    """Puzzles whose one solution is SOLUTION, with their references."""
    known = References(grids(*[SOLUTION] * len(puzzles)), np.ones(len(puzzles), np.int64))
    return PuzzleSet("cases", grids(*puzzles), Geometry.of(9)), known


def worker_for(solver, limits=GENEROUS, board=None):
    (spec,) = resolve(solver, Running(board=board))
    return Worker(spec, limits)


def judged(worker, puzzles, known, strict=False, any_output=False, **limits):
    return Contract(strict, any_output).apply(judge(worker.solve(puzzles, **limits), known))


def tried(solver, *puzzles, limits=GENEROUS, board=None, **options):
    """What loading the solver showed, and its attempts."""
    with worker_for(solver, limits, board) as worker:
        attempts = judged(worker, *cases(*puzzles or (EXAMPLE, ONE_BLANK)), **options)
        return worker.info, list(attempts)


def verdicts(attempts):
    return [str(attempt.verdict) for attempt in attempts]


def wait_until(condition):
    give_up = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return value


def is_gone(pid):
    """A zombie counts: in a container, nobody may be there to reap it."""
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
