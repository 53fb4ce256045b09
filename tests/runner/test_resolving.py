"""From what a user typed to specs, without running any of their code."""

import re
from pathlib import Path

import pytest

from sudoku_harness import InputError, list_sets, list_solvers
from sudoku_harness.runner import resolve
from tests.runner.solvers import write
from tests.support import run_cli


@pytest.mark.parametrize(
    ("solver", "cause"),
    [
        ("nave", "unknown solver 'nave'; did you mean naive?"),
        ("cpsat:model=best", "model is one of textbook, tuned"),
        ("absent.py", "absent.py: no such file"),
        ("absent.py:solve", "absent.py: no such file"),
        ("no/folder", "no such file or folder"),
        ("empty", "has no .py files"),
        ("Solver.java", "run any other program as 'cmd:COMMAND'"),
        ("cmd:", "needs a command"),
        ("cmd:no-such-program", "is not a program that can be run"),
        ("cmd:echo 'open", "no closing quotation"),
        (42, "not 42"),
    ],
)
def test_a_bad_solver_is_refused_with_the_cause(solver, cause):
    Path("empty").mkdir()
    Path("Solver.java").touch()
    with pytest.raises(InputError, match=re.escape(cause)):
        resolve(solver)


def test_an_unknown_board_is_refused():
    with pytest.raises(InputError, match="chars, ints, numpy"):
        resolve("mrv", board="tuples")


def test_a_folder_gives_its_solvers_but_not_their_helpers_or_environments():
    for name in ("class/ada.py", "class/bob/main.py", "class/env/lib.py", "class/.git/hook.py"):
        write("def solve(board): open('ran', 'w')\nsolve([])", name)
    Path("class/env/pyvenv.cfg").touch()
    assert [spec.name for spec in resolve("class")] == ["ada.py", "bob/main.py"]
    assert not Path("ran").exists()


def test_namesakes_and_repeats_get_names_of_their_own():
    specs = resolve([write("", "a/mine.py"), write("", "b/mine.py"), "mrv", "mrv"])
    assert [spec.name for spec in specs] == ["a/mine.py", "b/mine.py", "mrv", "mrv#2"]


def test_the_digest_changes_with_an_imported_file_and_no_other():
    before = resolve(write(""))[0].digest
    Path("unrelated.py").write_text("x = 1")
    assert resolve("mine.py")[0].digest == before
    Path("backtracking.py").write_text("x = 1")
    assert resolve("mine.py")[0].digest != before


def test_list_shows_every_solver_and_set_within_80_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    lines = [" ".join(line.split()) for line in run_cli("list").stdout.splitlines()]
    for solver in list_solvers():
        assert (
            f"{solver.name} {solver.library} {solver.version} {', '.join(solver.abilities)}"
            in lines
        )
    assert "cpsat:model=textbook|tuned" in lines
    assert any(line.startswith("simd numba") and line.endswith("count, batch") for line in lines)
    assert {each.name for each in list_sets()} <= {line.partition(" ")[0] for line in lines}
