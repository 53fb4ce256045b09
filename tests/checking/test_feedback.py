"""A folder of submissions: the summary, the gradebook and the pages."""

import csv
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.checking.submissions import source
from tests.support import run_cli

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
    assert "Zoë.java: not a .py file" in run.done.stdout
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
    assert (ada["passed"], ada["ok"], ada["failed"]) == ("yes", "133", "0")
    assert (ada["graded"], bob["graded"]) == ("Solution.solveSudoku", "solve")
    assert (bob["passed"], bob["likely_cause"]) == ("no", "unit-check")
    assert int(bob["ok"]) + int(bob["failed"]) == 132


def test_a_failure_page_marks_the_clash_and_links_to_the_replay(run, page):
    page.goto((run.folder / "index.html").as_uri())
    page.get_by_role("link", name="bob.py").click()
    marked = page.locator(".marked")
    assert [cell.get_attribute("title") for cell in marked.all()] == ["r2c2", "r8c2"]
    assert marked.all_inner_texts() == ["7", "7"]
    assert "ada" not in page.content()
    page.get_by_role("link", name="Replay").click()
    page.wait_for_url("**/bob.replay-1.html")
    assert "79 clues" in page.inner_text("body")
    assert "of 2" in page.inner_text("body")


def test_names_errors_and_output_stay_text_in_the_pages(run, page):
    page.goto((run.folder / "index.html").as_uri())
    page.get_by_role("link", name=ODD_NAME).click()
    assert page.inner_text("h1") == ODD_NAME
    assert page.locator("img, b").count() == 0
    assert page.text_content("details pre").strip() == MARKUP.replace("\x1b", r"\x1b")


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
