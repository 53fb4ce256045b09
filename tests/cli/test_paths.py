"""Commands in a folder whose names have accents and spaces, with their output redirected."""

import json
import re
import subprocess
from pathlib import Path
from zipfile import ZipFile

import pytest

from sudoku_harness.comparing.store import appending
from sudoku_harness.render.shell import shell_word
from tests.runner.solvers import ONE_BLANK, SEARCH, write
from tests.support import COMMAND, run_cli, windows_only

PUZZLES = "mes grilles é.txt"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No command may leave anything in the temporary folder."""
    (temporary := tmp_path / "tempé raire").mkdir()
    for name in "TMPDIR", "TEMP", "TMP":
        monkeypatch.setenv(name, str(temporary))
    (folder := tmp_path / "Zoë's work").mkdir()
    monkeypatch.chdir(folder)
    Path(PUZZLES).write_text(ONE_BLANK)
    write("def solve(board): return bt.ints(board)", "ma classe/José.py")
    write("def solve(board): board[0][0] = board[0][1]", "ma classe/Zoë & Léa.py")
    yield
    assert list(temporary.iterdir()) == []


def pasted(text, heading):
    """Run the command that follows the heading, in the system's shell."""
    arguments = re.search(f"{heading} +sudoku-harness (.*)", text)[1]
    line = " ".join([*map(shell_word, COMMAND), arguments])
    return subprocess.run(line, shell=True, capture_output=True, text=True, timeout=300)


def test_the_command_that_reproduces_a_failure_can_be_pasted():
    first = run_cli("check", "ma classe/Zoë & Léa.py", "--no-suite", "-p", PUZZLES)
    again = pasted(first.stdout, "Reproduce:")
    assert (first.returncode, again.returncode, again.stderr) == (1, 1, "")
    assert "Zoë & Léa.py" in again.stdout


def test_the_gradebook_tells_excel_its_encoding():
    run_cli("check", "ma classe", "--no-suite", "-p", PUZZLES, "--out", "les résultats")
    [gradebook] = Path("les résultats").glob("*/gradebook.csv")
    assert re.match("\ufeff.*\nJosé.py,.*\nZoë & Léa.py,", gradebook.read_text("utf-8"))


def test_a_zip_with_a_notebook_is_graded():
    cell = {"cell_type": "code", "source": [f"# Zoë → 数独\n{SEARCH}\nsolve = chars"]}
    notebook = json.dumps({"nbformat": 4, "cells": [cell]}, ensure_ascii=False)
    with ZipFile("la classe é.zip", "w") as archive:
        archive.writestr("Zoë Léger/mon cahier é.ipynb", notebook)
        archive.writestr("José/notes.txt", "")
    assignment = f'[[tests]]\nname = "début"\npuzzles = "{PUZZLES}"\npoints = 100'
    Path("devoir é.toml").write_text(assignment, "utf-8")
    run = run_cli("grade", "la classe é.zip", "--assignment", "devoir é.toml", "--out", "notes é")
    assert re.search("Zoë Léger.*100/100", run.stdout), run.stdout + run.stderr
    [gradebook] = Path("notes é").glob("*/gradebook.csv")
    assert re.match("\ufeff.*Zoë Léger", gradebook.read_text("utf-8"), re.S)


def test_a_comparison_is_locked_while_it_runs_and_can_then_be_resumed():
    options = ["-p", PUZZLES, "--rounds", 1, "--out", "mes mesures é"]
    assert run_cli("compare", "ma classe/José.py", *options).returncode == 0
    [results] = Path("mes mesures é").glob("*/results.jsonl")
    with appending(results):
        assert "still going" in run_cli("compare", "--resume", results).stderr
        assert "José.py" in run_cli("report", results).stdout
    assert run_cli("compare", "--resume", results).returncode == 0
    assert not list(results.parent.glob(".*.lock"))


def test_explain_writes_its_page_and_its_json():
    run = run_cli("explain", PUZZLES, "-s", "ma classe/José.py", "--html", "vue é.html", "--json")
    assert "José.py" in str(json.loads(run.stdout))
    assert "José.py" in Path("vue é.html").read_text("utf-8")


@windows_only
def test_an_output_that_another_program_has_open_is_refused_before_the_work():
    with Path("réponses.txt").open("w"):
        run = run_cli("solve", PUZZLES, "-o", "réponses.txt")
    assert run.returncode == 2
    assert "réponses.txt: another program has this file open" in run.stderr
