"""A folder of submissions: the summary, the gradebook and the pages."""

import csv
import linecache
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from sudoku_harness import check
from sudoku_harness.checking.cases import Case
from sudoku_harness.checking.examining import _Reproduction, _watched
from sudoku_harness.checking.feedback import page_names
from sudoku_harness.checking.solver_session import SolverSession
from sudoku_harness.judging.contract import Contract
from sudoku_harness.options import Running
from sudoku_harness.runner import Worker, resolve
from sudoku_solvers import Rules
from tests.checking.submissions import source
from tests.support import EXAMPLE, SOLUTION, run_cli

MARKUP = "\x1b[2J[bold]<img src=x onerror=alert(1)>"
ODD_NAME = "=1+1 [red]<b>#?.py"
FILES = {
    "ada.py": source("masks"),
    "bob.py": source("tutorial skips-a-position"),
    "index.py": "print 'hello'",
    ODD_NAME: source("sets").replace(
        "        r, c = todo.pop()",
        f"        if len(todo) > 20: print({MARKUP!r}); raise ValueError({MARKUP!r})\n"
        "        r, c = todo.pop()",
    ),
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    home = tmp_path_factory.mktemp("history")
    (home / "class").mkdir()
    for name, text in FILES.items():
        (home / "class" / name).write_text(text)
    (home / "class" / "Zoë.java").touch()
    done = run_cli("check", "class", "--timeout", 60, cwd=home)
    [folder] = (home / "sudoku-feedback").iterdir()
    with (folder / "gradebook.csv").open(encoding="utf-8-sig") as file:
        grades = {row["submission"]: row for row in csv.DictReader(file)}
    return SimpleNamespace(done=done, home=home, folder=folder, grades=grades)


def test_the_terminal_gets_a_row_for_each_submission_and_the_way_to_the_pages(run):
    assert run.done.returncode == 1
    assert all(name in run.done.stdout for name in FILES)
    assert "Zoë.java: it has no solveSudoku" in run.done.stdout
    assert "1 of 4 passed" in run.done.stdout
    assert str(Path("sudoku-feedback", run.folder.name, "index.html")) in run.done.stderr


def test_the_gradebook_has_each_verdict_and_no_formula(run):
    assert {name: row["verdict"] for name, row in run.grades.items()} == {
        "ada.py": "ok",
        "bob.py": "wrong",
        "index.py": "unloadable",
        f"'{ODD_NAME}": "crash",
        "Zoë.java": "not checked",
    }
    ada, bob = run.grades["ada.py"], run.grades["bob.py"]
    assert (ada["passed"], ada["ok"], ada["failed"]) == ("yes", "134", "0")
    assert (ada["graded"], bob["graded"]) == ("Solution.solveSudoku", "solve")
    assert (bob["passed"], bob["likely_cause"]) == ("no", "unit-check")
    assert int(bob["ok"]) + int(bob["failed"]) == 132


def test_a_failure_page_marks_the_clash_and_holds_its_replay(run, page):
    page.goto((run.folder / "index.html").as_uri())
    page.get_by_role("link", name="bob.py").last.click()
    marked = page.locator(".marked")
    assert [cell.get_attribute("title") for cell in marked.all()] == ["r2c2", "r8c2"]
    assert marked.all_inner_texts() == ["7", "7"]
    assert "ada" not in page.content()
    assert page.inner_text(".command").startswith("sudoku-harness check bob.py --no-suite")
    page.goto(Path(shutil.copy(run.folder / "bob.html", "alone.html")).absolute().as_uri())
    page.get_by_text("Replay its search").click()
    replay = page.frame_locator("iframe").locator("body").inner_text()
    assert "79 clues" in replay
    assert "of 2" in replay


def test_the_index_fits_a_phone(run, page):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto((run.folder / "index.html").as_uri())
    edges = [cell.bounding_box() for cell in page.locator(".class td:visible").all()]
    assert max(box["x"] + box["width"] for box in edges) <= 360


def shown_in_a_notebook(page, code, puzzle):
    """A kernel compiles a cell under the name of a file that it never writes."""
    name, names = str(Path("kernel/123.py").absolute()), {"__name__": "__main__"}
    linecache.cache[name] = len(code), None, code.splitlines(keepends=True), name
    exec(compile(code, name, "exec"), names)
    page.set_content(check(names["solve"], puzzle, suite=False, board="chars")._repr_html_())
    return page.frame_locator("iframe").locator("main").inner_text()


def test_in_a_notebook_a_crash_shows_its_line_and_no_empty_replay(page):
    shown = shown_in_a_notebook(page, "def solve(board):\n    return board[99]\n", EXAMPLE)
    assert "123.py:2: return board[99]" in shown
    assert "Replay" not in shown


def test_an_answer_that_was_returned_is_not_said_to_be_left(page):
    code = f"def solve(board):\n    return board and {SOLUTION!r}\n"
    shown = shown_in_a_notebook(page, code, EXAMPLE)
    assert "What it returned" in shown
    assert "What it left" not in shown


def test_names_errors_and_output_stay_text_in_the_pages(run, page):
    page.goto((run.folder / "index.html").as_uri())
    page.get_by_role("link", name=ODD_NAME).last.click()
    assert page.inner_text("h1") == ODD_NAME
    assert page.locator("img, b").count() == 0
    assert page.text_content(".output pre").strip() == MARKUP.replace("\x1b", r"\x1b")


def test_a_submission_called_index_does_not_take_the_place_of_the_index(run, page):
    page.goto((run.folder / run.grades["index.py"]["page"]).as_uri())
    assert "Python 2" in page.inner_text("main")


def test_names_errors_and_output_stay_text_in_the_terminal(run):
    shown = run_cli("check", f"class/{ODD_NAME}", cwd=run.home).stdout
    assert "\x1b" not in shown
    assert ODD_NAME in shown
    assert r"ValueError: \x1b[2J[bold]<img" in shown
    assert "It printed:\n  \\x1b[2J[bold]" in shown


def test_the_terminal_marks_the_clash_without_colour(run):
    shown = run_cli("check", "class/bob.py", cwd=run.home).stdout
    assert shown.count("7*") == 2
    assert len(list((run.home / "sudoku-feedback").iterdir())) == 1


def test_a_solver_that_fails_differently_each_time_is_shown_in_the_run_that_was_recorded():
    Path("mine.py").write_text(
        "import random\n\n"
        "def solve(board):\n"
        "    for row in board:\n"
        "        for c in range(9):\n"
        "            if row[c] == '.':\n"
        "                row[c] = random.choice('123456789')\n"
    )
    with Worker(resolve("mine.py", Running(board="chars"))[0], Running()) as worker:
        session = SolverSession(worker, Contract(), 60)
        first = session.run(Case(EXAMPLE, SOLUTION, Rules.of(9)))
        watched = _watched(session, _Reproduction(first, ()))
    assert watched.trace.visible
    assert all(watched.answer[cell] == str(digit) for cell, digit in watched.trace.steps)


def test_no_page_is_named_like_a_device_of_windows():
    assert page_names(["Con.py", "aux", "conan"]) == ["Con-2.html", "aux-2.html", "conan.html"]


def test_a_name_keeps_its_vowel_signs():
    assert page_names(["प्रिया शर्मा"]) == ["प्रिया-शर्मा.html"]
