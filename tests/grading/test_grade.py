"""From a download to the marks, and to what each student is shown."""

import csv
import json
import os
import subprocess
import sysconfig
from pathlib import Path
from types import SimpleNamespace

import pytest

from sudoku_harness import grade
from sudoku_harness.checking.suite import deep_boards
from tests.checking.submissions import source
from tests.grading.test_downloads import zipped
from tests.grading.work import HIDDEN, ONE_TEST, RIGHT, assignment, unless, write
from tests.support import EXAMPLE, posix_only, run_cli

NO_UNDO = source("tutorial no-undo")
BY_HELPER = """
from helper import Solution

def solve(board):
    grid = [[str(digit or ".") for digit in row] for row in board]
    Solution().fill(grid)
    return grid
"""
QUICK = source("masks").replace("solveSudoku", "fill")
DEEP = {case.puzzle for case in deep_boards()}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    home = tmp_path_factory.mktemp("course")
    download = {
        "ada_1_11_sudoku.py": BY_HELPER,
        "ada_1_12_helper-1.py": QUICK,
        "ada_1_13_test_sudoku.py": "def solve(board):\n    assert not board\n",
        "bob_LATE_2_21_hw.zip": zipped({"hw/sudoku.py": BY_HELPER, "hw/helper.py": "1 +"}),
        "cy_3_31_hw.zip": b"cut short",
        "dee_4_41_work.zip": zipped({"singles.py": source("singles singles-only")}),
        "eve_6_61_work.zip": zipped({"src/my solver.py": NO_UNDO}),
        "fay_7_71_capped.py": unless(f"text in {DEEP}"),
        "zoë_5_51_report.pdf": "",
    }
    (home / "submissions.zip").write_bytes(zipped(download))
    done = run_cli("grade", "submissions.zip", "--json", cwd=home, fresh=True)
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    assert result["layout"] == "canvas"
    students = {each["student"]: each for each in result["students"]}
    return SimpleNamespace(folder=home / result["folder"], students=students, home=home)


def test_each_student_has_one_row_and_a_score_only_if_their_code_ran(run):
    rows = [
        (name, row["score"], row["verdict"], row["graded"]) for name, row in run.students.items()
    ]
    assert rows == [
        ("ada", 100, "ok", "sudoku.py:solve"),
        ("bob", None, "unloadable", None),
        ("cy", None, "not checked", None),
        ("dee", 15, "incomplete", "singles.py:solveSudoku"),
        ("eve", 0, "incomplete", "src/my solver.py:solve"),
        ("fay", 85, "incomplete", "capped.py:solve"),
        ("zoë", None, "not checked", None),
    ]
    assert "hw.zip was left out" in run.students["cy"]["notes"][0]
    assert "only report.pdf" in run.students["zoë"]["notes"][0]


def test_the_gradebook_has_the_points_of_each_test(run):
    content = (run.folder / "gradebook.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    rows = {row["student"]: row for row in csv.DictReader(content.decode("utf-8-sig").splitlines())}
    parts = "forced cells", "guessing", "search", "whole suite"
    assert [rows["dee"][part] for part in parts] == ["15", "0", "0", "0"]
    assert (rows["bob"]["id"], rows["bob"]["late"], rows["bob"]["score"]) == ("2", "yes", "")


@posix_only
def test_a_page_is_one_file_whose_command_works_in_the_students_folder(run, page):
    text = (run.folder / run.students["eve"]["page"]).read_text()
    assert str(run.home) not in text
    write({"alone.html": text, "src/my solver.py": NO_UNDO})
    page.goto(Path("alone.html").absolute().as_uri())
    page.get_by_text("Replay its search").click()
    page.wait_for_function("document.activeElement.tagName == 'IFRAME'")  # For the arrow keys.
    assert "placements" in page.frame_locator("iframe").locator("body").inner_text()
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    again = subprocess.run(
        page.locator(".command").first.inner_text(),
        shell=True,
        env=os.environ | {"PATH": path},
        capture_output=True,
    )
    assert b"Failed: 1 incomplete" in again.stdout


def test_the_summary_names_the_commonest_mistakes_and_fits_a_phone(run, page):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto((run.folder / "index.html").as_uri())
    assert {"no-guessing", "no-undo"} <= set(page.locator("dt").all_inner_texts())
    boxes = [cell.bounding_box() for cell in page.locator("dd, .class td:visible").all()]
    assert max(box["x"] + box["width"] for box in boxes) <= 360
    page.get_by_role("link", name="zoë").last.click()
    assert "report.pdf" in page.inner_text("main")


def test_pages_name_the_rules_and_a_test_may_be_called_score():
    write({"class/ada/report.pdf": ""})
    tests = '[[tests]]\nname = "score"'
    folder = grade("class", assignment('rules = "diagonal"', tests), out="out").folder
    assert all("Rules: diagonal" in path.read_text("utf-8") for path in folder.glob("*.html"))
    header = (folder / "gradebook.csv").read_text().splitlines()[0].split(",")
    assert (header.count("score"), header.count("score (test)")) == (1, 1)


def test_no_page_shows_a_hidden_puzzle_that_a_solver_kept_from_an_earlier_run():
    """Each solver tells what any has logged, in a spelling that no filter would look for."""
    log = Path("log").absolute()
    keep = f"\nopen({str(log)!r}, 'a').close()\nSEEN = open({str(log)!r}).read()\n"
    logs = f"open({str(log)!r}, 'w').write(text)"
    ways = {
        "logs": unless(f"text == {HIDDEN!r}", logs),
        "prints": unless(f"text == {EXAMPLE!r}", "print(SEEN[::-1]); return False"),
        "raises": unless(f"text == {EXAMPLE!r}", "raise KeyError(SEEN[::-1])"),
        "returns": unless(f"text == {EXAMPLE!r}", "return SEEN[::-1]"),
        "in_a_cell": unless(f"text == {EXAMPLE!r}", "board[0][2] = SEEN[::-1]; return"),
        "on_the_board": unless(
            f"text == {EXAMPLE!r} and SEEN",
            "board[:] = [[int(c != '.' and c) for c in SEEN[i:i + 9]] for i in range(0, 81, 9)]"
            "; return True",
        ),
    }
    write({f"class/{name}.py": code + keep for name, code in ways.items()})
    write({"class/at_import.py": f"{keep}raise ValueError(SEEN[::-1])\n{RIGHT}", "log": HIDDEN})
    tests = f'{ONE_TEST}[[tests]]\npuzzles = "hidden.txt"\nhidden = true'
    result = grade("class", assignment('board = "ints"', tests), out="out")
    for path in filter(Path.is_file, result.folder.rglob("*")):
        text = path.read_text("utf-8")
        assert HIDDEN[:12] not in text
        assert HIDDEN[::-1][:12] not in text
    failures = [each for one in result.students for each in one.checks["test 1"].failures]
    assert len(failures) == 5
    assert not any(each.answer.startswith(HIDDEN[:12]) or each.trace.steps for each in failures)
    shown = (result.folder / "raises.html").read_text("utf-8")
    assert "It raised KeyError. At raises.py:21: raise KeyError(SEEN[::-1])" in shown


def test_gradescope_takes_the_folder_for_one_students_and_gets_its_format():
    write({"ada/a.py": unless(f"text == {EXAMPLE!r}", "1 / 0")})
    write({"ada/Screenshot_2027_01_02.png": ""})
    tests = '[[tests]]\nname = "secret"\npuzzles = "hidden.txt"\nhidden = true\npoints = 6\n'
    tests += '[[tests]]\nname = "open"\npuzzles = "two.txt"\npartial = true\npoints = 4\n'
    write({"two.txt": f"{EXAMPLE}\n{EXAMPLE[::-1]}"})
    grade("ada", assignment(tests=tests), gradescope="results.json")
    results = json.loads(Path("results.json").read_text())
    top = "score execution_time output output_format test_output_format test_name_format "
    top += "visibility stdout_visibility extra_data tests leaderboard"
    each = "score max_score status name name_format number output output_format tags visibility"
    assert set(results) <= set(top.split())
    assert all(set(test) <= set(each.split()) for test in results["tests"])
    assert (results["score"], results["test_output_format"]) == (8, "text")
    keys = "name", "score", "max_score", "status", "visibility"
    assert [tuple(map(test.get, keys)) for test in results["tests"]] == [
        ("secret", 6, 6, "passed", "after_published"),
        ("open", 2, 4, "failed", "visible"),
    ]
    assert "ZeroDivisionError" in results["tests"][1]["output"]


def test_gradescope_is_told_when_its_number_is_no_mark():
    write({"ada/report.pdf": ""})
    grade("ada", gradescope="results.json")
    results = json.loads(Path("results.json").read_text())
    assert (results["score"], results["extra_data"]["judged"]) == (0, False)
    assert results["output"].startswith("This score is not a mark")
    assert [test.get("score") for test in results["tests"]] == [None] * 4
