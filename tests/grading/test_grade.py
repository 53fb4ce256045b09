"""From a download to the marks, and to what each student is shown."""

import csv
import json
import os
import subprocess
import sysconfig
from pathlib import Path
from types import SimpleNamespace

import pytest

from sudoku_harness import InputError, grade
from tests.checking.submissions import source
from tests.grading.test_downloads import zipped
from tests.support import EXAMPLE, INKALA, posix_only, run_cli

RIGHT, NO_SEARCH = source("masks"), source("singles singles-only")
NO_UNDO = source("tutorial no-undo")
BY_HELPER = "from helper import Solution\n\ndef solve(board):\n    Solution().go(board)\n"
WRAPPED = """
from sudoku_solvers import get_solver

def solve(board):
    text = "".join(map("".join, board))
    if {condition}:
        {action}
    get_solver("{solver}").solve(board)
"""


def solver(condition="False", action="pass", name="mrv"):
    return WRAPPED.format(condition=condition, action=action, solver=name)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    home = tmp_path_factory.mktemp("course")
    download = {
        "ada_1_11_sudoku-1.py": BY_HELPER,
        "ada_1_12_helper.py": RIGHT.replace("solveSudoku", "go"),
        "ada_1_13_test_sudoku.py": "def solve(board):\n    assert not board\n",
        "bob_LATE_2_21_hw.zip": zipped({"hw/sudoku.py": BY_HELPER, "hw/helper.py": "1 +"}),
        "cy_3_31_hw.zip": b"cut short",
        "dee_4_41_work.zip": zipped({"singles.py": NO_SEARCH}),
        "eve_6_61_work.zip": zipped({"src/my solver.py": NO_UNDO}),
        "zoë_5_51_report.pdf": "",
    }
    (home / "submissions.zip").write_bytes(zipped(download))
    done = run_cli("grade", "submissions.zip", "--json", cwd=home)
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    students = {each["student"]: each for each in result["students"]}
    return SimpleNamespace(folder=home / result["folder"], students=students, home=home)


def test_each_student_has_one_row_whatever_was_handed_in(run):
    rows = [
        (name, row["score"], row["verdict"], row["graded"]) for name, row in run.students.items()
    ]
    assert rows == [
        ("ada", 100, "ok", "sudoku.py:solve"),
        ("bob", 0, "unloadable", None),
        ("cy", 0, "not checked", None),
        ("dee", 15, "incomplete", "singles.py:solveSudoku"),
        ("eve", 0, "incomplete", "src/my solver.py:solve"),
        ("zoë", 0, "not checked", None),
    ]
    assert "hw.zip was left out" in " ".join(run.students["cy"]["notes"])
    assert "only report.pdf" in run.students["zoë"]["notes"][0]


def test_the_gradebook_has_the_points_of_each_test(run):
    content = (run.folder / "gradebook.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    rows = {row["student"]: row for row in csv.DictReader(content.decode("utf-8-sig").splitlines())}
    parts = "forced cells", "guessing", "search", "whole suite"
    assert [rows["dee"][part] for part in parts] == ["15", "0", "0", "0"]
    assert (rows["bob"]["id"], rows["bob"]["late"], rows["ada"]["late"]) == ("2", "yes", "")


@posix_only
def test_a_page_is_one_file_whose_command_works_in_the_students_folder(run, page):
    text = (run.folder / run.students["eve"]["page"]).read_text()
    assert str(run.home) not in text
    write({"alone.html": text, "src/my solver.py": NO_UNDO})
    page.goto(Path("alone.html").absolute().as_uri())
    page.get_by_text("Replay its search").click()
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
    assert page.locator("dt").all_inner_texts()[-2:] == ["no-guessing", "no-undo"]
    boxes = [cell.bounding_box() for cell in page.locator("dd, .class td:visible").all()]
    assert max(box["x"] + box["width"] for box in boxes) <= 360
    page.get_by_role("link", name="zoë").last.click()
    assert "report.pdf" in page.inner_text("main")


def test_a_timeout_on_the_easy_example_gets_under_half_and_a_slow_search_gets_all():
    hangs = solver(f"text == {EXAMPLE!r}", "import time; time.sleep(60)")
    write({"class/hangs.py": hangs, "class/slow.py": solver(name="naive")})
    write({"hw.toml": "[[tests]]\npoints = 10\npartial = true\ntimeout = 1"})
    hanging, slow = grade("class", "hw.toml").students
    assert (hanging.verdict, slow.score) == ("timeout", 10)
    assert hanging.score == 3


def test_namesake_modules_never_mix_and_the_adapter_calls_each():
    main = "from helper import NAME\nfrom sudoku_solvers import get_solver\n"
    main += "def run(times, board):\n    NAME and get_solver(NAME).solve(board)\n"
    write({f"class/{name}/Sudoku.py": main for name in "abc"})
    write({f"class/{name}/helper.py": f"NAME = {'' if name == 'b' else 'mrv'!r}" for name in "abc"})
    write({"adapter.py": "def solve(student, board):\n    student.run(1, board)\n", "p": EXAMPLE})
    keys = 'file = "sudoku.py"\nadapter = "adapter.py"\nboard = "chars"\n'
    write({"hw.toml": keys + '[[tests]]\npuzzles = "p"'})
    students = grade("class", "hw.toml").students
    assert [each.score for each in students] == [1, 0, 1]
    assert "--adapter adapter.py" in students[1].checks["test 1"].failures[0].command


def test_starter_code_earns_nothing_and_an_old_attempt_costs_nothing():
    stub = "def backtracking(board):\n    pass\n"
    write({"class/ada/a_try.py": stub, "class/ada/final.py": solver()})
    write({"class/bob/starter.py": solver(), "class/bob/mine.py": f"import starter\n{stub}"})
    write({"class/cy/both.py": solver().replace("def solve", "def brute_force") + stub})
    write({"hw.toml": '[[tests]]\npuzzles = "p"', "p": EXAMPLE})
    students = grade("class", "hw.toml").students
    assert [(each.score, each.graded) for each in students] == [
        (1, "final.py:solve"),
        (0, "mine.py:backtracking"),
        (0, "both.py:backtracking"),
    ]
    assert "These do not count: starter.py:solve (1)." in students[1].flags[-1]


@pytest.mark.parametrize(("name", "score"), [("fill_singles", 1), ("search", 0)])
def test_a_step_of_propagation_is_not_marked_as_a_solver_that_failed(name, score):
    code = NO_SEARCH.replace("solveSudoku", name) + solver().replace("def solve", "def backtrack")
    write({"class/ada.py": code, "hw.toml": "[[tests]]"})
    assert grade("class", "hw.toml").students[0].score == score


def test_a_partial_test_goes_on_after_a_timeout():
    write({"class/a.py": solver(f"text == {INKALA!r}", "import time; time.sleep(60)")})
    write({"p": "\n".join([INKALA, EXAMPLE, EXAMPLE[::-1]])})
    write({"hw.toml": '[[tests]]\npuzzles = "p"\npoints = 2\npartial = true\ntimeout = 0.2'})
    assert grade("class", "hw.toml").students[0].score == 1.33


def test_a_limit_on_placements_tells_mrv_from_row_major_order():
    write({"class/mrv.py": source("tutorial mrv"), "class/rows.py": source("tutorial")})
    write({"hw.toml": '[[tests]]\npuzzles = "p"\nmax_placements = 500', "p": EXAMPLE})
    marks = [(each.score, each.verdict) for each in grade("class", "hw.toml").students]
    assert marks == [(1, "ok"), (0, "too-many-placements")]


@pytest.fixture
def with_a_hidden_test():
    """The solver gives the hidden puzzle away in every way that a careless one could."""
    tell = "print(text); open(LOG, 'w').write(text); raise ValueError(text)"
    code = solver(f"text == {INKALA!r}", tell) + "    print(open(LOG).read())\n"
    code += f"    if text == {EXAMPLE!r}: raise KeyError('<b>')\n"
    code += "LOG = __file__ + '.log'\nopen(LOG, 'a').close()\n"
    tests = '[[tests]]\nname = "secret"\npuzzles = "h"\nhidden = true\npoints = 6\n'
    tests += '[[tests]]\nname = "open"\npuzzles = "v"\npartial = true\npoints = 4\n'
    write({"ada/a.py": code, "hw.toml": tests})
    write({"h": INKALA, "v": f"{EXAMPLE}\n{EXAMPLE[::-1]}"})
    return grade("ada", "hw.toml", out="out", gradescope="results.json")


def test_a_hidden_puzzle_is_in_no_output_and_gradescope_gets_its_format(with_a_hidden_test):
    result = with_a_hidden_test
    for path in [Path("results.json"), *result.folder.iterdir()]:
        text = path.read_text()
        assert INKALA[:30] not in text
        assert "812753649" not in text  # The first row of its solution, as in a shrunk puzzle.
        assert "ValueError" not in text
    assert (result.folder / "ada.html").read_text().count('class="failure"') == 1
    assert not Path("ada/a.py.log").exists()

    results = json.loads(Path("results.json").read_text())
    top = "score execution_time output output_format test_output_format test_name_format "
    top += "visibility stdout_visibility extra_data tests leaderboard"
    each = "score max_score status name name_format number output output_format tags visibility"
    assert set(results) <= set(top.split())
    assert all(set(test) <= set(each.split()) for test in results["tests"])
    assert (results["score"], results["test_output_format"]) == (2, "text")
    keys = "name", "score", "max_score", "status", "visibility"
    assert [tuple(map(test.get, keys)) for test in results["tests"]] == [
        ("secret", 0, 6, "failed", "after_published"),
        ("open", 2, 4, "failed", "visible"),
    ]
    assert "KeyError: '<b>'" in results["tests"][1]["output"]


def test_gradescope_is_refused_a_whole_class():
    write({"class/ada_1_2_a.py": "", "class/bob_3_4_a.py": ""})
    with pytest.raises(InputError, match="one student's work"):
        grade("class", gradescope="results.json")


def test_the_file_that_is_broken_is_blamed_and_not_its_helper():
    broken = "from helpers import *\ndef solve(board)\n    pass\n"
    write({"class/ada/helpers.py": "def show(board):\n    print(board)\n"})
    write({"class/dee/helpers.py": "def find_empty(board):\n    return None\n"})
    write({"class/ada/sudoku.py": broken, "class/dee/sudoku.py": broken})
    write({"class/bob/sudoku.py": "from statistics import record\n", "class/bob/statistics.py": ""})
    Path("class/cy.py").write_bytes("# café\ndef solve(board): pass\n".encode("cp1252"))
    ada, bob, cy, dee = grade("class").students
    assert "sudoku.py:2: SyntaxError" in ada.reason
    assert bob.reason.endswith("hides your statistics.py; rename your file")
    assert cy.reason.endswith("save it as UTF-8 text")
    assert ada.reason in dee.notes
    assert "could not be run" in dee.flags[0]


def test_the_instructor_is_told_of_a_borrowed_solver_and_of_one_that_lacks_rules():
    write({"class/ada.py": solver(), "class/bob.py": RIGHT, "hw.toml": 'rules = "killer"'})
    ada, bob = grade("class", "hw.toml").students
    assert "get_solver" in ada.flags[-1]
    assert bob.flags == [
        "Cases of default suite were not judged: it is not told their regions or cages, for which "
        "it needs a parameter `rules`."
    ]
