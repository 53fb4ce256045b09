"""Users' solvers with known habits. All are right on the easy boards that loading tries."""

import sys
from textwrap import dedent, indent

from tests.support import EXAMPLE

PATIENT = {"timeout": 60, "cores": 1}

HEAD = """\
import os, sys, threading, time
from pathlib import Path
from sudoku_solvers import get_solver

HERE, NAME = Path({here!r}), {name!r}
mrv = get_solver("mrv").solve


def solve(board):
    text = "".join(map("".join, board))
    real = text.count(".") > 30
"""

HABITS = {
    "witness": """
        with (HERE / "witness.log").open("a") as log:
            print(NAME, text, os.getpid(), *os.sched_getaffinity(0), file=log)
        return mrv(board)
        """,
    "wrong": """
        mrv(board)
        if real:
            row = next(row for row in range(9) if text[9 * row : 9 * row + 9].count(".") > 1)
            a, b = [col for col in range(9) if text[9 * row + col] == "."][:2]
            board[row][a], board[row][b] = board[row][b], board[row][a]
        """,
    "wrong_when_several": """
        if not real or get_solver("mrv").count(board, 2) == 1:
            return mrv(board)
        for row in board:
            row[:] = ["1" if cell == "." else cell for cell in row]
        return True
        """,
    "leaves_a_thread": """
        def beat():
            with (HERE / "beats").open("ab", buffering=0) as beats:
                while beats.write(b"x"):
                    time.sleep(0.001)

        if threading.active_count() == 1:
            threading.Thread(target=beat, daemon=True).start()
        time.sleep(0.005)
        return mrv(board)
        """,
    "listens": """
        if real:
            before = (HERE / "beats").stat().st_size
            time.sleep(0.03)
            with (HERE / "heard.log").open("a") as log:
                print((HERE / "beats").stat().st_size - before, file=log)
        return mrv(board)
        """,
    "reads_its_environment": """
        names = "OMP_NUM_THREADS", "LICENCE", "OTHER"
        (HERE / "environment").write_text(", ".join(str(os.environ.get(name)) for name in names))
        return mrv(board)
        """,
    "loads_a_library": """
        __import__("ctypes").CDLL(str(HERE / "engine.so"))
        return mrv(board)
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


def solver(folder, habit, name=None):
    path = folder / f"{name or habit}.py"
    path.write_text(
        HEAD.format(here=str(folder), name=path.stem) + indent(dedent(HABITS[habit]), "    ")
    )
    return path


TWO_ENTRIES = """
from sudoku_solvers import get_solver


def brute_force(board):
    return get_solver("naive").solve(board)


def mrv_forward_checking(board):
    raise NotImplementedError
"""

ONLY_BATCHES = """
from sudoku_solvers.sat import Sat


def solve_many(puzzles):
    boards = [[[str(v or ".") for v in row] for row in each.reshape(9, 9)] for each in puzzles]
    for board in boards:
        Sat().solve(board)
    return [[int(cell) for row in board for cell in row] for board in boards]
"""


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
