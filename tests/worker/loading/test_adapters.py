"""One adapter calls each student's code in the way that the assignment prescribes."""

import shutil
from pathlib import Path
from textwrap import dedent

from sudoku_harness.options import Running
from sudoku_harness.runner import resolve
from tests.runner.solvers import ONE_BLANK, tried, verdicts, write
from tests.support import EXAMPLE

OWN_CLASS = """
class Grid:
    def __init__(self, text, name): self.text = text
def run(grid, verbose): return bt.text(grid.text)
"""
CALLS_RUN = "def solve(student, board: str): return student.run(student.Grid(board, ''), False)"


def adapted(student, adapter, board=None):
    name = write(student, "class/ann/mine.py")
    Path("class/adapter.py").write_text(adapter)
    return resolve(name, Running(board=board, adapter="class/adapter.py"))[0]


def test_an_adapter_is_given_the_module_and_may_return_its_answer():
    info, attempts = tried(adapted(OWN_CLASS, CALLS_RUN), EXAMPLE, ONE_BLANK)
    assert (info.graded, verdicts(attempts)) == ("adapter.solve", ["ok", "ok"])


def test_the_adapter_that_is_shown_for_a_solver_of_files_works():
    student = """
        def legal(g, r, c): return []
        def solve(filename): print(bt.text("".join(open(filename).read().split())))
    """
    advice = tried(write(student))[0].unconfirmed
    assert "`solve(filename)`" in advice and "legal" not in advice
    adapter = dedent(advice.partition("with:\n")[2])
    assert verdicts(tried(adapted(student, adapter, "lines"))[1]) == ["ok", "ok"]


def test_an_adapter_travels_with_the_solver():
    spec = adapted(OWN_CLASS, CALLS_RUN)
    shutil.rmtree("class")
    assert verdicts(tried(spec, EXAMPLE)[1]) == ["ok"]


def test_a_crash_is_placed_in_the_students_code():
    student = OWN_CLASS.replace("bt.text(grid.text)", "1 / 0")
    _, attempts = tried(adapted(student, CALLS_RUN, "string"), EXAMPLE)
    assert verdicts(attempts) == ["crash"]
    assert attempts[0].where.startswith("mine.py:5:")


def test_an_adapter_can_run_a_script_whose_import_fails():
    script = """
        import sys
        puzzle = sys.argv[1]
        open("output.txt", "w").write(bt.text(puzzle))
    """
    adapter = """import subprocess, sys
def solve(student, board):
    subprocess.run([sys.executable, student.__file__, board], check=True)
    return open("output.txt").read()
"""
    _, attempts = tried(adapted(script, adapter, "string0"), EXAMPLE, ONE_BLANK)
    assert verdicts(attempts) == ["ok", "ok"]
    assert not [*Path().rglob("output.txt")]


def test_a_faulty_adapter_is_named_as_the_cause():
    info, _ = tried(adapted(OWN_CLASS, "import no_such_module"), EXAMPLE)
    assert info.unloadable.startswith("the adapter raised ModuleNotFoundError")
