"""Users' solvers with known habits. All are right on the easy boards that loading tries."""

import sys
from textwrap import dedent, indent

from tests.support import EXAMPLE

HEAD = """\
import os, sys, time
from pathlib import Path
from sudoku_solvers import get_solver

HERE = Path({here!r})
mrv = get_solver("mrv").solve


def solve(board):
    text = "".join(map("".join, board))
    real = text.count(".") > 30
"""

HABITS = {
    "witness": """
        with (HERE / "witness.log").open("a") as log:
            print(text, os.getpid(), *os.sched_getaffinity(0), file=log)
        return mrv(board)
        """,
    "wrong": """
        mrv(board)
        if real:
            row = next(row for row in range(9) if text[9 * row : 9 * row + 9].count(".") > 1)
            a, b = [col for col in range(9) if text[9 * row + col] == "."][:2]
            board[row][a], board[row][b] = board[row][b], board[row][a]
        """,
    "returns": """
        copy = [row[:] for row in board]
        mrv(copy)
        return copy
        """,
    "crashes": """
        return 1 / 0 if real else mrv(board)
        """,
    "hangs": """
        return time.sleep(600) if real else mrv(board)
        """,
    "gated": """
        if real and (HERE / "gate").exists():
            with (HERE / "gate").open("a") as gate:
                gate.write("x")
            if (HERE / "gate").stat().st_size > 6:
                (HERE / "stuck.part").write_text(str(os.getpid()))
                (HERE / "stuck.part").rename(HERE / "stuck")
                time.sleep(600)
        return mrv(board)
        """,
}

PROGRAM = """\
import sys
from sudoku_solvers import get_solver

for line in {lines}:
    board = [list(line[start : start + 9]) for start in range(0, 81, 9)]
    get_solver("mrv").solve(board)
    print("".join(map("".join, board)), flush=True)
"""


def solver(folder, habit):
    path = folder / f"{habit}.py"
    path.write_text(HEAD.format(here=str(folder)) + indent(dedent(HABITS[habit]), "    "))
    return path


def command(folder, streams):
    path = folder / ("streams.py" if streams else "gulps.py")
    path.write_text(PROGRAM.format(lines="sys.stdin" if streams else "sys.stdin.readlines()"))
    return f"cmd:{sys.executable} {path}"


def puzzle_file(folder, count):
    """Example 1 with its digits shifted, so that the puzzles differ and all are quick."""
    digits = "123456789"
    shifts = (str.maketrans(digits, digits[n:] + digits[:n]) for n in range(count))
    path = folder / "mine.txt"
    path.write_text("".join(EXAMPLE.translate(shift) + "\n" for shift in shifts))
    return path
