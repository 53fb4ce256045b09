"""The plug-in, in a user's own pytest run."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.checking.submissions import faulty, source


def run_pytest(tests, *options):
    Path("test_mine.py").write_text(tests)
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *options]
    # pytest-benchmark switches itself off in what it takes for a worker of pytest-xdist.
    own = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    return subprocess.run(command, env=own, capture_output=True, text=True, timeout=300).stdout


def test_three_lines_give_a_test_for_each_case_with_the_explanation():
    Path("mine.py").write_text(source("masks mrv solved-board"))
    shown = run_pytest(
        "from mine import Solution\n"
        "from sudoku_harness.pytest_plugin import contract_tests\n"
        "test_contract = contract_tests(Solution)\n"
    )
    assert "1 failed, 131 passed" in shown
    assert "FAILED test_mine.py::test_contract[examples/2-solved]" in shown
    assert "mine.py:14: r, c = min(" in shown
    assert "Likely cause: It solves every board with one blank" in shown


def test_fuzzing_fails_the_test_of_the_method_that_it_finds_a_fault_in():
    shown = run_pytest(
        "from sudoku_harness.pytest_plugin import contract_tests\n"
        f"test_contract = contract_tests({faulty('wrong_count')!r}, suite=False, fuzz=60)\n"
    )
    assert "2 failed, 1 passed" in shown
    assert "FAILED test_mine.py::test_contract[count/exact]" in shown


def test_what_a_solver_does_not_support_is_skipped():
    shown = run_pytest(
        "from sudoku_harness.pytest_plugin import contract_tests\n"
        "puzzles = ['.' * 16, '.234341221434321']\n"
        "test_contract = contract_tests('generate-and-test', puzzles=puzzles, suite=False)\n"
    )
    assert "2 passed, 1 skipped" in shown


def test_the_benchmark_times_each_round_and_fails_a_wrong_solver():
    Path("right.py").write_text(source("masks mrv"))
    Path("wrong.py").write_text(source("masks box-index"))
    shown = run_pytest(
        "def test_right(sudoku_benchmark): sudoku_benchmark('right.py', 'easy', rounds=3)\n"
        "def test_wrong(sudoku_benchmark): sudoku_benchmark('wrong.py', 'easy', board='chars')\n",
        "--benchmark-json=times.json",
    )
    assert "1 failed, 1 passed" in shown
    assert "r//3 + c//3" in shown
    [right] = json.loads(Path("times.json").read_text())["benchmarks"]
    assert (right["name"], right["stats"]["rounds"]) == ("test_right", 3)
    assert right["stats"]["min"] > 0


def test_the_benchmark_uses_the_solvers_clock_whatever_the_order_of_the_arguments():
    """The solver's clock counts its calls from 0, and stands still between them."""
    body = (
        "    sudoku_benchmark('mrv', '4x4', rounds=1)\n"
        "    clock = benchmark.stats.options['timer']\n"
        "    assert benchmark.stats.stats.total == clock() > 0\n"
    )
    shown = run_pytest(
        f"def test_first(sudoku_benchmark, benchmark):\n{body}"
        f"def test_last(benchmark, sudoku_benchmark):\n{body}"
    )
    assert "2 passed" in shown


def test_an_unrelated_run_imports_nothing_heavy():
    shown = run_pytest(
        "import sys\n"
        "def test_light():\n"
        "    assert 'sudoku_harness.pytest_plugin' in sys.modules\n"
        "    assert not {'numpy', 'numba', 'rich', 'sudoku_solvers'} & set(sys.modules)\n"
    )
    assert "1 passed" in shown
