"""The forms that courses ask for: notebooks, data files, dicts, and -1 for no solution."""

import json
from pathlib import Path
from textwrap import dedent

import pytest

from sudoku_harness import check
from sudoku_harness.judging.references import references
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.runner import record_search, resolve
from sudoku_solvers import Geometry
from tests.runner.solvers import (
    NO_SOLUTION,
    ONE_BLANK,
    SEARCH,
    cases,
    judged,
    tried,
    verdicts,
    worker_for,
    write,
)
from tests.support import EXAMPLE, grids


def notebook(*sources):
    cells = [{"cell_type": "markdown", "source": "# Sudoku"}]
    cells += [{"cell_type": "code", "source": dedent(s).splitlines(True)} for s in sources]
    Path("backtracking.py").write_text(SEARCH)
    Path("mine.ipynb").write_text(json.dumps({"cells": cells, "nbformat": 4}))
    return "mine.ipynb"


def test_a_notebook_runs_without_its_magics_and_shell_lines():
    name = notebook(
        "%matplotlib inline\n!touch ran\nfiles = !ls\nlen?\nimport backtracking as bt",
        "%%bash\necho not Python",
        "%%time\nONE = (10\n  % 9)\nif ONE:\n    %time TWO = 2",
        "this cell is prose",
        "from __future__ import annotations\ndef solve(board: Later): return bt.ints(board) * TWO",
    )
    info, attempts = tried(name)
    assert verdicts(attempts) == ["ok", "ok"]
    assert [each.partition(":")[0] for each in info.dropped] == ["mine.ipynb, cell 5, line 1"]
    assert [Path(path).name for path, _ in resolve(name)[0].files] == [name, "backtracking.py"]


@pytest.mark.parametrize(
    "cells",
    [
        ["%%writefile sudoku.py\ndef solve(b): return bt.ints(b)", "from sudoku import solve"],
        ["\n  def solve(b):\n      return bt.ints(b)\n# Its indent is that of the first line."],
        [
            "import multiprocessing\ndef work(b): return bt.ints(b) and b\ninput()",
            "def solve(b):\n with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
            "  b[:] = pool.apply(work, [b])",
        ],
    ],
    ids=["writefile", "indented", "pool"],
)
def test_a_notebook_that_runs_in_jupyter_passes(cells):
    name = notebook("import backtracking as bt", *cells)
    assert verdicts(tried(name, ONE_BLANK, board="ints")[1]) == ["ok"]


def test_a_crash_in_a_notebook_is_given_by_cell_and_line():
    name = notebook("def solve(board):\n    helper(board)", "%time\ndef helper(b):\n    b[9]")
    (attempt,) = tried(name, EXAMPLE, board="ints")[1]
    assert attempt.where == "mine.ipynb, cell 3, line 3: b[9]"


def test_a_syntax_error_in_the_solvers_cell_makes_it_unloadable():
    info, _ = tried(notebook("x = 1", "def solve(board):\n    if board\n        pass"))
    assert info.unloadable.startswith("mine.ipynb, cell 3, line 2: SyntaxError")


def test_a_file_that_is_no_notebook_is_unloadable():
    Path("mine.ipynb").write_text("<html>")
    assert "not a notebook" in tried("mine.ipynb")[0].unloadable


def test_data_files_are_read_from_the_solvers_folder_and_never_harmed():
    source = """
        DIGITS = [int(open(f"data/digit{n}.txt").read()) for n in range(9)]
        def solve(board):
            open("notes.txt", "a").write("more")
            open("new.txt", "w").write(open("notes.txt").read())
            return bt.go(board, 0, DIGITS)
    """
    name = write(source, "ann/mine.py")
    Path("ann/data").mkdir()
    for n in range(9):
        Path(f"ann/data/digit{n}.txt").write_text(str(n + 1))
    Path("ann/notes.txt").write_text("mine")
    assert verdicts(tried(name)[1]) == ["ok", "ok"]
    assert Path("ann/notes.txt").read_text() == "mine"
    assert not [*Path().rglob("new.txt")]


@pytest.mark.parametrize("refusal", ["return np.full((9, 9), -1.0)", "grid.fill(-1)"])
def test_a_board_of_minus_one_says_that_there_is_no_solution(refusal):
    source = (
        f"import numpy as np\ndef solve(grid):\n if grid[0, 2] == 0 or not bt.ints(grid): {refusal}"
    )
    puzzles = PuzzleSet("", grids(NO_SOLUTION, EXAMPLE), Geometry.of(9))
    with worker_for(write(source), board="numpy") as worker:
        attempts = judged(worker, puzzles, references(puzzles), strict=True)
    assert verdicts(attempts) == ["ok", "incomplete"]


def test_filling_the_board_with_minus_one_is_no_step_of_the_search():
    source = "def solve(grid):\n grid[0, 2] = 1\n grid[:] = -1"
    with worker_for(write(source), board="numpy") as worker:
        _, trace = record_search(worker, cases(EXAMPLE)[0], 10)
    assert trace.steps == [(2, 1)]


def test_a_script_with_no_entry_point_is_pointed_to_cmd():
    info, _ = tried(write("import sys\nprint(bt.text(sys.argv[1]))"))
    assert "run it as 'cmd:python FILE'" in info.unloadable


@pytest.mark.parametrize(
    "solver",
    [
        "def crack(grid): return bt.ints(grid)",
        "def search(values): return bt.text(''.join(d[1:] and '.' or d for d in values.values()))",
    ],
)
def test_a_step_of_propagation_is_not_taken_for_a_second_solver(solver):
    helper = "def naked_twins(values): values.update({k: v[0] for k, v in values.items()})"
    info, _ = tried(write(f"{solver}\n{helper}"))
    assert (info.entry_points, solver.startswith(f"def {info.graded}(")) == ((), True)


def test_a_few_writes_before_a_search_on_a_copy_are_not_taken_for_the_search():
    source = """
        def solve(board):
            board[4][4] = 5
            copy = [row[:] for row in board]
            return bt.ints(copy) and copy
    """
    with worker_for(write(source), board="ints") as worker:
        _, trace = record_search(worker, cases(EXAMPLE)[0], 10)
    assert (str(trace.source), trace.placements > 51) == ("calls", True)


def test_a_search_on_a_dict_is_recorded():
    source = """
        KEYS = [row + col for row in "ABCDEFGHI" for col in "123456789"]
        def backtracking(board):
            rows = [[board[key] for key in KEYS[at : at + 9]] for at in range(0, 81, 9)]
            for cell, key in enumerate(KEYS):
                if board[key] == 0:
                    for digit in range(1, 10):
                        if bt.fits(rows, *divmod(cell, 9), digit):
                            board[key] = digit
                            if backtracking(board):
                                return board
                            board[key] = 0
                    return None
            return board
    """
    with worker_for(write(source)) as worker:
        _, trace = record_search(worker, cases(EXAMPLE)[0], 10)
    assert (trace.visible, str(trace.source), trace.placements) == (True, "board", 4208)


def test_a_string_solver_with_the_diagonals_built_in_passes_under_that_rule():
    source = """
        fits = bt.fits
        def on_diagonals_too(rows, r, c, digit):
            down = r == c and digit in [rows[i][i] for i in range(9)]
            up = r + c == 8 and digit in [rows[i][8 - i] for i in range(9)]
            return fits(rows, r, c, digit) and not (down or up)
        bt.fits = on_diagonals_too
        def solve(grid):
            answer = bt.text(grid)
            return answer and dict(zip((r + c for r in "ABCDEFGHI" for c in "123456789"), answer))
    """
    solution = "267945381853716249491823576576438192384192657129657438642379815935281764718564923"
    puzzle = "." * 20 + solution[20:]
    assert check(write(source), [puzzle], rules="diagonal", suite=False, any_output=True).passed
    (failure,) = check("mine.py", [puzzle], rules="diagonal", suite=False).solvers[0].failures
    assert "A string cannot be filled in place" in str(failure.mistake)


def test_a_missing_undo_is_named_although_the_board_is_then_wiped():
    source = SEARCH.replace("rows[r][c] = blank", "pass")
    source += "def solve(grid):\n if not ints(grid): grid[:] = -1"
    (failure, *_) = check(write(source), [EXAMPLE], board="numpy", suite=False).solvers[0].failures
    assert "no-undo" in repr(failure.mistake)
