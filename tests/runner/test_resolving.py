"""From what a user typed to specs, without running any of their code."""

import gc
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from sudoku_harness import InputError, list_sets, list_solvers
from sudoku_harness.options import Running
from sudoku_harness.runner import resolve
from sudoku_harness.runner.resolving import resolve_all
from sudoku_harness.runner.source_files import with_siblings
from sudoku_solvers.program import split_command
from tests.runner.solvers import write
from tests.support import run_cli, windows_only


@pytest.mark.parametrize(
    ("solver", "cause"),
    [
        ("nave", "unknown solver 'nave'; did you mean naive?"),
        ("cpsat:model=best", "model is one of textbook, tuned"),
        ("absent.py", "absent.py: no such file"),
        ("absent.py:solve", "absent.py: no such file"),
        ("no/folder", "no such file or folder"),
        ("empty", "has no solver in a .py, .ipynb"),
        ("solver.rs", "run any other program as 'cmd:COMMAND'"),
        ("cmd:", "needs a command"),
        ("cmd:no-such-program", "is not a program that can be run"),
        ("cmd:echo 'open", "no closing quotation"),
        (42, "not 42"),
        ("mrv:label=", "its label is empty"),
        (["mrv:label=a", "dlx:label=a"], "two solvers are called 'a'"),
        (["mrv", "dlx:label=mrv"], "two solvers are called 'mrv'"),
    ],
)
def test_a_bad_solver_is_refused_with_the_cause(solver, cause):
    Path("empty").mkdir()
    Path("solver.rs").touch()
    with pytest.raises(InputError, match=re.escape(cause)):
        resolve(solver)


def test_an_unknown_board_is_refused():
    with pytest.raises(InputError, match="chars, ints, numpy"):
        resolve("mrv", Running(board="tuples"))


def test_all_in_a_folder_is_a_solver_or_is_left_out_with_the_reason():
    for name in ("class/ada.py", "class/bob/MAIN.PY", "class/env/lib.py", "class/.git/hook.py"):
        write("def solve(board): open('ran', 'w')\nsolve([])", name)
    for name in ("env/pyvenv.cfg", "cy.java", "bob/__init__.py"):
        Path("class", name).touch()
    Path("class/dee").mkdir()
    specs, left_out = resolve_all("class")
    assert [spec.name for spec in specs] == ["ada.py", "bob/MAIN.PY"]
    assert {each.name: each.reason.partition(",")[0] for each in left_out} == {
        ".git": "hidden",
        "backtracking.py": "a helper of ada.py",
        "bob/__init__.py": "a helper of its package",
        "bob/backtracking.py": "a helper of bob/MAIN.PY",
        "cy.java": "it has no solveSudoku",
        "dee": "an empty folder",
        "env": "a Python environment",
    }
    assert not Path("ran").exists()


def test_a_solver_stays_one_when_another_file_imports_it():
    write("def backtrack(board): pass", "class/ada.py")
    write("import ada", "class/bob.py")
    assert [spec.name for spec in resolve("class")] == ["ada.py", "bob.py"]


@pytest.mark.parametrize(
    ("solver", "text"),
    [
        ("mrv:label=Ours (v2)", "mrv"),
        ("cpsat:label=Ours (v2),model=tuned", "cpsat:model=tuned"),
        ("cpsat:model=tuned,label=Ours (v2)", "cpsat:model=tuned"),
        ("mine.py:solve:label=Ours (v2)", "mine.py:solve"),
        ("cmd:find a:b:label=Ours (v2)", "cmd:find a:b"),
        ({"Ours (v2)": "mine.py"}, "mine.py"),
        ({"Ours (v2)": len}, ""),
    ],
)
def test_a_label_becomes_the_name(solver, text):
    write("")
    assert [(spec.name, spec.text) for spec in resolve(solver)] == [("Ours (v2)", text)]


def test_on_windows_a_command_loses_its_quotes_and_keeps_its_backslashes():
    words = split_command(r'"C:\Program Files\a.exe" --in=".\my data" #1', windows=True)
    assert words == [r"C:\Program Files\a.exe", r"--in=.\my data", "#1"]


def test_a_program_in_the_working_folder_gets_its_absolute_path():
    Path("solver.exe").touch(0o700)
    assert resolve("cmd:./solver.exe -q")[0].target == (str(Path("solver.exe").absolute()), "-q")


@windows_only
def test_a_program_is_found_without_its_suffix():
    Path("solver.exe").touch()
    assert Path(resolve("cmd:./solver")[0].target[0]) == Path("solver.exe").absolute()


def test_namesakes_and_repeats_get_names_of_their_own():
    specs = resolve([write("", "a/mine.py"), write("", "b/mine.py"), "mrv", "mrv"])
    files = [str(Path(folder, "mine.py")) for folder in "ab"]
    assert [spec.name for spec in specs] == [*files, "mrv", "mrv#2"]


def test_the_digest_changes_with_an_imported_file_and_no_other():
    before = resolve(write(""))[0].digest
    Path("unrelated.py").write_text("x = 1")
    assert resolve("mine.py")[0].digest == before
    Path("backtracking.py").write_text("x = 1")
    assert resolve("mine.py")[0].digest != before


def test_list_shows_every_solver_and_set_within_80_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")  # In a code page, columns are parted by "|".
    listed = run_cli("list", encoding="utf-8").stdout
    lines = [" ".join(line.split()) for line in listed.splitlines()]
    for solver in list_solvers():
        assert (
            f"{solver.name} {solver.library} {solver.version} {', '.join(solver.abilities)}"
            in lines
        )
    assert "cpsat:model=textbook|tuned" in lines
    assert any(line.startswith("simd numba") and line.endswith("batch, rules") for line in lines)
    assert {each.name for each in list_sets()} <= {line.partition(" ")[0] for line in lines}


@pytest.mark.parametrize("on_path", [True, False])
def test_the_digest_covers_a_program_that_does_not_travel_with_the_spec(on_path, monkeypatch):
    program = Path("bin", "solver.exe").absolute()
    program.parent.mkdir()
    program.touch(0o700)
    monkeypatch.setenv("PATH", str(program.parent))
    command = f"cmd:'{program.name if on_path else program}'"
    (before,) = resolve(command)
    program.write_text("rebuilt")
    assert before.files == ()
    assert resolve(command)[0].digest != before.digest


def test_a_folder_includes_notebooks_and_other_languages():
    names = ["a.ipynb", "b.java", "c.cpp", "d.js"]
    Path("class").mkdir()
    for name in names:
        Path("class", name).write_text("solveSudoku")
    assert [spec.name for spec in resolve("class")] == names


def test_files_may_be_read_by_several_threads_at_once(tmp_path):
    """Before Python 3.11.8, parsing failed if a collection let another thread parse meanwhile."""
    (path := tmp_path / "mine.py").write_text("x = [1]\n" * 300)

    def read(depth):
        return read(depth - 1) if depth else with_siblings(path)

    def let_others_run(*_):
        time.sleep(1e-4)

    thresholds = gc.get_threshold()
    gc.set_threshold(100)
    gc.callbacks.append(let_others_run)
    try:
        with ThreadPoolExecutor(4) as pool:
            found = list(pool.map(read, range(12)))
    finally:
        gc.callbacks.remove(let_others_run)
        gc.set_threshold(*thresholds)
    assert found == [((str(path), path.read_bytes()),)] * 12
