"""Code loads as people wrote it."""

from pathlib import Path

import pytest

from tests.runner.solvers import ONE_BLANK, SEARCH, tried, verdicts, write
from tests.support import EXAMPLE

IN_PLACE = {
    "leetcode, with its unwritten imports": (
        """
        class Solution:
            def solveSudoku(self, board: List[List[str]]) -> None:
                self.seen = defaultdict(deque), Counter(), heapq.heapify([]), inf, lru_cache
                bt.chars(board)
        """,
        "Solution.solveSudoku, lists of characters",
    ),
    "a function among helpers": (
        """
        def print_board(bo): print(bo)
        def is_solved(bo): return all(map(all, bo))
        def find_empty(bo): return None
        def solve(bo): return bt.ints(bo)
        """,
        "solve, lists of ints",
    ),
    "a name that says nothing": (
        "def show(g): print(g)\ndef genius(g): bt.go(g, -1, range(1, 10))",
        "genius, lists of ints, -1 for a blank",
    ),
    "a parameter named like a coordinate": ("def solve(x): bt.ints(x)", "solve, lists of ints"),
    "a method whose board is named like a size": (
        "class Solver:\n def solve(self, rows): return bt.ints(rows)",
        "Solver.solve, lists of ints",
    ),
    "a callable object": (
        "class Tuned:\n def __call__(self, board): return bt.ints(board)\nsolve = Tuned()",
        "solve, lists of ints",
    ),
    "a cache, under a condition": (
        "if True:\n @lru_cache(0)\n def solve(board): return bt.ints(board)",
        "solve, lists of ints",
    ),
    "a dict from A1 to I9": (
        """
        def backtracking(board):
            rows = [[board[row + col] for col in "123456789"] for row in "ABCDEFGHI"]
            bt.ints(rows)
            board.update(zip(board, sum(rows, [])))
            return board
        """,
        "backtracking, a dict of ints, from A1 to I9",
    ),
    "a dict of candidates": (
        """
        def search(values):
            line = "".join(d if len(d) == 1 else "." for d in values.values())
            assert set(values.values()) <= {*"123456789", "123456789"}
            values.update(zip(values, bt.text(line)))
        """,
        "search, a dict of strings of candidates",
    ),
    "an array": (
        "def solve(grid):\n grid[:, 0]\n return bt.ints(grid)",
        "solve, a NumPy array",
    ),
    "an array that only a guess needs": (
        """
        import numpy as np
        def solve(grid):
            if sum(not cell for row in grid for cell in row) > 20:
                grid[0, 0]
            return bt.ints(grid)
        """,
        "solve, a NumPy array",
    ),
    "an array that only its last test needs": (
        "import numpy as np\ndef solve(grid): return bt.ints(grid) and grid[:, 0].sum() == 45",
        "solve, a NumPy array",
    ),
    "a global that only its main function makes": (
        """
        def solve(): return bt.ints(grid)
        def main():
            global grid
            grid = [[0] * 9 for _ in range(9)]
            solve()
        """,
        "solve on the global grid, lists of ints",
    ),
    "a starting cell and a size": (
        "def solve(grid, row, col, n): return (row, col, n) == (0, 0, 9) and bt.ints(grid)",
        "solve, lists of ints",
    ),
    "a board given to the constructor": (
        """
        class Sudoku:
            def __init__(self, board, row, col):
                self.board = board[:row]
            def solve(self): return bt.chars(self.board)
        """,
        "Sudoku(board).solve, lists of characters",
    ),
    "a global from the main block": (
        """
        def solve(): return bt.ints(grid)
        if __name__ == "__main__":
            grid = [[0] * 9 for _ in range(9)]
            raise SystemExit
        """,
        "solve on the global grid, lists of ints",
    ),
    "helpers that read the demo's global": (
        """
        grid = [[0] * 9 for _ in range(9)]
        def fill(): return bt.ints(grid)
        def solve(grid): return fill()
        """,
        "solve on the global grid, lists of ints",
    ),
    "logic first, and a caller that guesses": (
        """
        def solve(b): return sum(row.count(0) for row in b) < 20 and bt.ints(b)
        def solve_with_guesses(b): return solve(b) or bt.ints(b)
        """,
        "solve_with_guesses, lists of ints",
    ),
    "a decorator that hides the signature": (
        """
        def timed(f): return lambda *args, **options: f(*args, **options)
        class Solution:
            @timed
            def solveSudoku(self, board): bt.chars(board)
        """,
        "Solution.solveSudoku, lists of characters",
    ),
    "rows rebound, and the board returned": (
        """
        def solve(board):
            rows = deepcopy(board)
            bt.chars(rows)
            board[:] = rows
            return board
        """,
        "solve, lists of characters",
    ),
    "a generator that pauses for an animation": (
        "def solve(board):\n yield 0, 0\n bt.ints(board)\n yield 8, 8\n board.clear()",
        "solve, lists of ints",
    ),
    "demo code of every kind": (
        """
        print("Welcome")
        name = input("Name? ")
        puzzle = open("puzzle.txt").read()
        sys.exit(3)
        os = __import__("os")
        os._exit(4)
        while True:
            pass
        def solve(board): return bt.ints(board)
        """,
        "solve, lists of ints",
    ),
}

ELSEWHERE = {
    "a new board": ("def solve(b):\n b = deepcopy(b)\n bt.ints(b)\n return b", "a new board"),
    "a string": ("def solve(line): return bt.text(line)", "a string"),
    "lines of text": (
        """
        def solve(text):
            return bt.text("".join(cell for line in text.split("\\n") for cell in line.split(" ")))
        """,
        "a string",
    ),
    "a dict": (
        """
        def solve(line):
            return dict(zip((r + c for r in "ABCDEFGHI" for c in "123456789"), bt.text(line)))
        """,
        "a dict",
    ),
    "a generator": ("def solve(b):\n b = deepcopy(b)\n bt.ints(b)\n yield b", "a new board"),
    "an object's attribute": (
        """
        class Sudoku:
            def __init__(self, width=3, board=None):
                self.cells = deepcopy(board) if width == 3 else None
            def solve(self): return bt.ints(self.cells)
        """,
        "part of its object",
    ),
    "a framed printout, then a question": (
        """
        def solve(board):
            board = deepcopy(board)
            bt.ints(board)
            print("Solved in 12 steps:")
            for number, row in enumerate(board, 1):
                print(f"{number}: | {row[:3]} | {row[3:6]} | {row[6:]} |")
            input("More?")
        """,
        "printed the solution",
    ),
}

FAULTY = {
    "does nothing": ("class Solution:\n def solveSudoku(self, board): pass", "incomplete"),
    "ends the process unless the board is nearly full": (
        "def solve(b): bt.ints(b) if sum(b, []).count(0) < 2 else __import__('os')._exit(0)",
        "crash",
    ),
    "undoes its solution": (
        """
        def solve(b):
            blanks = [(r, c) for r, c in product(range(9), range(9)) if b[r][c] == -1]
            bt.go(b, -1, range(1, 10))
            for r, c in blanks: b[r][c] = -1
        """,
        "incomplete",
    ),
    "raises once the board is full": ("def solve(b): row, col = bt.ints(b) and None", "crash"),
    "looks in the first box, wherever the blank is": (
        """
        def solve(b):
            for r, c in product(range(9), range(9)):
                box = [cell for row in b[:3] for cell in row[:3]]
                b[r][c] = b[r][c] or min({*range(1, 10)} - {*b[r], *box}, default=0)
        """,
        "incomplete",
    ),
    "leaves the last blank": (
        """
        def solve(b):
            r, c = max((r, c) for r, c in product(range(9), range(9)) if b[r][c] == 0)
            bt.ints(full := deepcopy(b))
            full[r][c] = 0
            b[:] = full
        """,
        "incomplete",
    ),
    "raises at once": ("def solve(board): raise ValueError", "crash"),
    "writes ints among characters": (
        'def solve(board): bt.go(board, ".", range(1, 10))',
        "malformed",
    ),
    "returns a wrong string": ("def solve(line: str): return line.replace('.', '1')", "wrong"),
    "is a stub that its own test hides": (
        "def solve(board): pass\ndef test(board): return solve(board) or bt.ints(board)",
        "incomplete",
    ),
    "has a right solver beside it": (
        """
        def solve(board):
            for row in board:
                row[:] = [cell or 1 for cell in row]
        def reference_solver(board): return bt.ints(board)
        """,
        "wrong",
    ),
}

UNLOADABLE = {
    "print statement": ("def solve(board):\n print 'hi'", "mine.py:3 is Python 2; convert"),
    "xrange": ("def solve(board): xrange(9)", "mine.py:2 is Python 2 (xrange); convert"),
    "syntax": ("def solve(board:", "mine.py:2: SyntaxError"),
    "gui": ("import tkinter\ntkinter.Tk().mainloop()", "mine.py:2 needs a GUI (tkinter); move"),
    "missing library": (
        "import not_installed\ndef solve(board): not_installed.go(board)",
        "No module named 'not_installed'; install it",
    ),
    "no entry point": ("def area(w, h): return w * h", "no entry point"),
    "a printer, whose -1 is no digit": ("def imprimir(sudoku): print(sudoku)", "no entry point"),
    "a script": ("print(bt.text(input()))", "run it as 'cmd:python FILE'"),
    "a program in C++": ("int main() {}", "run it as 'cmd:./solver'"),
}

UNCONFIRMED = {
    "a blank that no form has": ("def solve(b): return bt.go(b, '_', '123456789')", "--board"),
    "its own board type": ("def solve(board): board.cells()", "no attribute 'cells' at mine.py:2"),
    "its own board type, needed only at the end": (
        "def solve(board): bt.ints(board), board.show()",
        "--adapter",
    ),
    "shows the puzzle, whose -1 is no 1": (
        "def solve(b): print(text := ''.join(map(str, sum(b, [])))); return text",
        "--board",
    ),
    "always ends the process": ("def solve(b): __import__('os')._exit(0)", "ended the process"),
    "has no self": ("class Solution:\n def solveSudoku(board): pass", "solveSudoku(board)"),
    "other rules": (
        """
        def solve(line):
            assert len({*bt.text(line)[::10]}) == 9
            return bt.text(line)
        """,
        "--rules diagonal",
    ),
    "a step of a solver that takes more": (
        """
        def imply(g): return sum(g, []).count(0) < 15 and bt.ints(g)
        def solve(puzzle, solution): return imply(puzzle) or bt.ints(puzzle)
        """,
        "may be only a step of `solve(puzzle, solution)`",
    ),
    "a step that solves nothing, of a solver that takes a file": (
        "def backtrack(grid): return backtrack(grid.next)\ndef solve(path): backtrack(open(path))",
        'return student.solve("puzzle.txt")',
    ),
    "candidates that must be narrowed first": (
        """
        def search(values):
            guessed = {cell: digits[0] for cell, digits in values.items()}
            return values if guessed == values else search(guessed)
        """,
        "--board",
    ),
}


def each_of(table, names):
    return pytest.mark.parametrize(names, table.values(), ids=table)


@each_of(IN_PLACE, "source, found")
def test_a_right_solver_passes_whatever_its_style(source, found):
    info, attempts = tried(write(source))
    assert (info.found, verdicts(attempts)) == (found, ["ok", "ok"])


@each_of(ELSEWHERE, "source, how")
def test_an_answer_that_comes_back_another_way_is_not_in_place(source, how):
    _, attempts = tried(write(source))
    assert verdicts(attempts) == ["not-in-place"] * 2
    assert attempts[0].message.endswith(how)


def test_any_output_accepts_a_returned_answer():
    _, attempts = tried(write(ELSEWHERE["a dict"][0]), any_output=True)
    assert verdicts(attempts) == ["ok", "ok"]


@each_of(FAULTY, "source, verdict")
def test_a_faulty_solver_loads_and_is_judged(source, verdict):
    _, attempts = tried(write(source), EXAMPLE, any_output=True)
    assert verdicts(attempts) == [verdict]


@each_of(UNLOADABLE, "source, cause")
def test_what_cannot_run_is_unloadable_with_the_cause(source, cause):
    info, attempts = tried(write(source, "mine.cpp" if "main()" in source else "mine.py"))
    assert cause in info.unloadable
    assert verdicts(attempts) == ["unloadable"] * 2


@each_of(UNCONFIRMED, "source, advice")
def test_code_that_solves_no_board_is_not_blamed(source, advice):
    info, attempts = tried(write(source))
    assert (info.plan.basis, verdicts(attempts)) == ("unconfirmed", ["unconfirmed"] * 2)
    assert advice in info.unconfirmed


def test_a_beginner_is_shown_the_error_and_the_option_that_has_it_judged():
    info, _ = tried(write("def solve(board): return board[0].count(0) and helpr(board)"))
    assert info.unconfirmed.splitlines() == [
        "Could not confirm how to call `solve(board)`: it solved no easy board.",
        "  Given lists of ints (--board ints), it raised NameError: name 'helpr' is not defined "
        "at mine.py:2.",
        "  Given lists of characters (--board chars), it gave no solution.",
        "If it has a bug, add the --board that it takes, and it will be judged.",
        "If it is right, it may need other rules, as in --rules diagonal, or an --adapter.",
    ]


def test_a_stated_form_of_board_has_it_judged():
    info, attempts = tried(write("def solve(board): board.lenght"), EXAMPLE, board="chars")
    assert (info.plan.basis, verdicts(attempts)) == ("stated", ["crash"])


def test_the_user_can_choose_the_entry_point_and_the_board():
    write("def solve(board): pass\ndef other(b): bt.chars(b)\ndef third(b): bt.chars(b)")
    info, attempts = tried("mine.py:third")
    assert (info.found, verdicts(attempts)) == ("third, lists of characters", ["ok", "ok"])
    info, attempts = tried("mine.py:third", ONE_BLANK, board="ints")
    assert (info.found, verdicts(attempts)) == ("third, lists of ints", ["incomplete"])
    assert "it has no absent" in tried("mine.py:absent")[0].unloadable


def test_a_module_of_a_package_imports_its_package():
    Path("library/engine").mkdir(parents=True)
    Path("library/__init__.py").write_text("from .engine.front import solve")
    Path("library/engine/__init__.py").touch()
    Path("library/engine/search.py").write_text(SEARCH)
    Path("library/engine/front.py").write_text(
        "import library.engine.search\n"
        "from . import search\n"
        "def solve(board): return search is library.engine.search and search.ints(board)"
    )
    assert verdicts(tried("library/engine/front.py")[1]) == ["ok", "ok"]


def test_a_file_named_like_a_standard_module_hides_nothing():
    name = write("import copy\ndef solve(board): return copy.copy(bt.chars(board))", "copy.py")
    assert verdicts(tried(name)[1]) == ["ok", "ok"]


def test_a_crash_in_live_code_shows_its_line():
    def solve(board):
        return board[9]

    (attempt,) = tried(solve, ONE_BLANK, board="ints")[1]
    assert attempt.where == f"test_styles.py:{solve.__code__.co_firstlineno + 1}: return board[9]"


def test_a_live_function_class_or_object_is_sent_to_the_worker():
    exec(SEARCH, namespace := {})
    chars, ints = namespace["chars"], namespace["ints"]

    class Solution:
        def solveSudoku(self, board):  # noqa: N802
            chars(board)

    for solver in (lambda board: ints(board), Solution, Solution()):
        assert verdicts(tried(solver)[1]) == ["ok", "ok"]
