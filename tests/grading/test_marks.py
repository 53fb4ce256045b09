"""A student loses points only where their own code was shown to fail."""

import json
import sys
from pathlib import Path

import pytest

from sudoku_harness import InputError, check, grade
from sudoku_harness.checking.assignment.reading import read_assignment
from tests.checking.submissions import source
from tests.grading.work import (
    HIDDEN_TEST,
    ONE_TEST,
    RIGHT,
    WRONG,
    assignment,
    by_name,
    unless,
    write,
)
from tests.support import EXAMPLE, INKALA, SOLUTION, posix_only, run_cli

SLEEP = "import time; time.sleep(60)"
LIBRARY_THEN_COPY = """
from constraint import AllDifferentConstraint, Problem

def solve(board):
    problem = Problem()
    for i in range(81):
        problem.addVariable(i, [board[i // 9][i % 9]] if board[i // 9][i % 9] else range(1, 10))
    for i in range(9):
        box = [(i // 3 * 3 + k // 3) * 9 + i % 3 * 3 + k % 3 for k in range(9)]
        for unit in range(i * 9, i * 9 + 9), range(i, 81, 9), box:
            problem.addConstraint(AllDifferentConstraint(), list(unit))
    for i, digit in problem.getSolution().items():
        board[i // 9][i % 9] = digit
"""


def scores(result):
    return {each.student: each.score for each in result.students}


def test_several_solvers_must_agree_and_a_line_of_the_assignment_settles_it():
    stub = "def backtracking(board):\n    pass\n"
    write({"class/a/tester.py": RIGHT, "class/a/utils.py": "SIZE = 9\n"})
    write({"class/b/sudoku.py": WRONG, "class/b/baseline.py": RIGHT})
    write({"class/c/both.py": RIGHT.replace("solve(", "brute_force(") + stub})
    write({"class/d/sudoku.py": "def solve(board)\n", "class/d/baseline.py": RIGHT})
    result = grade("class", assignment(tests=HIDDEN_TEST), out="out")
    assert scores(result) == {"a": 1, "b": None, "c": None, "d": None}
    assert '`file = "sudoku.py"`' in by_name(result)["b"].flags[0]
    assert '`function = "backtracking"`' in by_name(result)["c"].flags[0]
    assignment('students.b.file = "sudoku.py"\nstudents.c.function = "brute_force"', HIDDEN_TEST)
    assert scores(grade(resume="out")) == {"a": 1, "b": 0, "c": 1, "d": None}


def test_a_way_of_calling_that_is_not_confirmed_gets_no_mark_until_it_is_stated():
    write({"class/ada.py": "def solve(board):\n    return board[99]\n"})
    [ada] = grade("class", assignment()).students
    assert (ada.score, ada.verdict) == (None, "unconfirmed")
    assert 'takes just a board, state `function = "solve"` and its form of board' in ada.flags[0]
    [ada] = grade("class", assignment(tests=HIDDEN_TEST), board="ints").students
    assert (ada.score, ada.verdict) == (0, "crash")


def test_to_settle_one_student_changes_nothing_for_the_others():
    write({"one.toml": '[students."Ada L"]\nfile = "final.py"'})
    before, after = (read_assignment(path, {}) for path in (None, Path("one.toml")))
    assert after.for_student("bob").digest() == before.digest()
    assert after.for_student("Ada L").digest() != before.digest()


def test_a_student_who_lacks_the_stated_function_gets_no_mark_and_stops_nobody():
    write({"class/ada.py": RIGHT, "class/bob.py": RIGHT.replace("solve(", "fill(")})
    assert scores(grade("class", assignment('function = "solve"'))) == {"ada": 1, "bob": None}


def test_the_file_that_is_broken_is_named_and_not_its_helper():
    write({"class/ada/helpers.py": "def show(board):\n    print(board)\n"})
    write({"class/ada/sudoku.py": "from helpers import *\ndef solve(board)\n    pass\n"})
    [ada] = grade("class", assignment()).students
    assert "sudoku.py:2: SyntaxError" in ada.reason


def test_a_timeout_on_the_easy_example_gets_under_half():
    write({"class/hangs.py": unless(f"text == {EXAMPLE!r}", SLEEP)})
    tests = "[[tests]]\npoints = 10\npartial = true\ntimeout = 1"
    [hanging] = grade("class", assignment(tests=tests)).students
    assert (hanging.verdict, hanging.score) == ("timeout", 3)


def test_a_partial_test_goes_on_after_a_timeout():
    write({"class/a.py": unless(f"text == {INKALA!r}", SLEEP)})
    write({"p": "\n".join([INKALA, EXAMPLE, EXAMPLE[::-1]])})
    tests = '[[tests]]\npuzzles = "p"\npoints = 2\npartial = true\ntimeout = 0.2\nhidden = true'
    assert scores(grade("class", assignment(tests=tests))) == {"a": 1.33}


def test_a_strict_test_takes_a_puzzle_with_many_solutions():
    write({"class/a.py": RIGHT, "many.txt": "." * 27 + SOLUTION[27:]})
    tests = '[[tests]]\npuzzles = "many.txt"\nstrict = true'
    assert scores(grade("class", assignment(tests=tests))) == {"a": 1}


def test_namesake_modules_never_mix_and_the_adapter_calls_each():
    main = "import helper\ndef run(times, board):\n    helper.solve(board)\n"
    write({"class/a/Sudoku.py": main, "class/a/helper.py": RIGHT})
    write({"class/b/Sudoku.py": main, "class/b/helper.py": WRONG})
    write({"adapter.py": "def solve(student, board):\n    student.run(1, board)\n"})
    keys = 'file = "sudoku.py"\nadapter = "adapter.py"\nboard = "ints"'
    a, b = grade("class", assignment(keys)).students
    assert (a.score, b.score) == (1, 0)
    assert "--adapter adapter.py" in b.checks["test 1"].failures[0].command


def test_a_limit_on_placements_is_kept_only_by_the_students_own_search():
    write({"class/mrv.py": RIGHT, "class/rows.py": source("tutorial")})
    write({"class/library.py": LIBRARY_THEN_COPY})
    tests = f"{ONE_TEST}max_placements = 500\nhidden = true"
    result = grade("class", assignment(tests=tests), out="out")
    assert scores(result) == {"library": None, "mrv": 1, "rows": 0}
    assert "It imports constraint" in by_name(result)["library"].flags[-1]
    assert "constraint" not in (result.folder / "library.html").read_text("utf-8")
    assert "placements. The limit is 500" in (result.folder / "rows.html").read_text("utf-8")
    assert result.commonest_mistakes() == []


def test_this_projects_solvers_earn_nothing_however_they_are_reached():
    uses = {
        "by_class": "from sudoku_solvers.mrv import Mrv; Mrv()",
        "by_name": "import sudoku_solvers as s; getattr(s, 'get_' + 'solver')('mrv')",
    }
    write(
        {
            f"class/{name}.py": f"def solve(board):\n    {use}.solve(board)"
            for name, use in uses.items()
        }
    )
    tries_it = f"from sudoku_harness import check\ncheck(solve, {EXAMPLE!r}, suite=False)\n"
    write({"class/honest.py": f"from sudoku_solvers import Rules\n{RIGHT}{tries_it}"})
    assert scores(grade("class", assignment())) == {"by_class": 0, "by_name": 0, "honest": 1}


def test_allowed_imports_hold_what_really_gets_imported():
    write({"class/late/main.py": unless("True", "__import__('constr' + 'aint')")})
    never = unless("False", "import constraint")
    write({"class/lawful/main.py": f"import json, numpy.linalg\n{never}"})
    main = "import pathlib, sys\nsys.path.append(str(pathlib.Path(__file__).parents[1] / 'lib'))\n"
    main += "import helper\ndef solve(board):\n    helper.solve(board)\n"
    write({"class/own/src/main.py": main, "class/own/lib/helper.py": RIGHT})
    write({"class/via/src/main.py": main, "class/via/lib/helper.py": f"import click\n{RIGHT}"})
    result = grade(
        "class", assignment('allowed_imports = ["numpy"]\nfile = "main.py"', HIDDEN_TEST)
    )
    assert scores(result) == {"late": 0, "lawful": 1, "own": 1, "via": 0}
    assert "It imports click," in by_name(result)["via"].reason
    assert "It imports constraint" in by_name(result)["late"].reason


def test_identical_work_is_flagged_to_the_instructor_alone():
    write({"class/ada.py": RIGHT, "class/bob.py": RIGHT.replace("\n", "\n\n")})
    result = grade("class", assignment(), out="out")
    assert result.students[0].flags == ["Its code is identical to that of bob."]
    assert "identical" in (result.folder / "index.html").read_text("utf-8")
    assert "bob" not in (result.folder / "ada.html").read_text("utf-8")


def test_a_solver_that_cannot_be_told_the_cages_is_not_judged():
    write({"class/bob.py": RIGHT})
    [bob] = grade("class", assignment('rules = "killer"', "[[tests]]")).students
    assert bob.score is None
    assert "no parameter `rules`" in bob.flags[0]


def test_the_reference_must_earn_full_marks_before_anyone_is_graded():
    write({"class/ada.py": RIGHT, "key.py": WRONG})
    with pytest.raises(InputError, match=r"key\.py does not earn full marks.*test 1: 1 incomplete"):
        grade("class", assignment('reference = "key.py"', HIDDEN_TEST), out="out")
    assert not Path("out").exists()
    write({"key.py": RIGHT})
    assert grade("class", "hw.toml").passed


@posix_only
def test_a_command_runs_in_each_students_folder():
    driver = (
        "import sys, mine\nfor line in sys.stdin:\n"
        "    cells = [int(c) for c in line.strip().replace('.', '0')]\n"
        "    board = [cells[i:i + 9] for i in range(0, 81, 9)]\n"
        "    mine.solve(board)\n    print(*sum(board, []), sep='', flush=True)\n"
    )
    write({"class/a/hw/driver.py": driver, "class/a/hw/mine.py": RIGHT, "class/c/other.py": ""})
    write({"class/b/driver.py": driver, "class/b/mine.py": WRONG})
    result = grade("class", assignment(f'command = "{sys.executable} driver.py"', HIDDEN_TEST))
    assert scores(result) == {"a": 1, "b": 0, "c": None}


def test_a_student_checks_the_visible_tests_without_the_instructors_files():
    tests = f'{ONE_TEST}points = 4\n[[tests]]\npuzzles = "absent.txt"\nhidden = true'
    assignment('reference = "absent.py"', tests)
    write({"right.py": RIGHT, "wrong.py": unless(f"text == {EXAMPLE!r}", "raise KeyError('why')")})
    result = check("right.py", assignment="hw.toml")
    assert result.passed
    assert json.loads(json.dumps(result.to_json()))["tests"] == [
        {"name": "test 1", "score": 4, "max_score": 4}
    ]
    done = run_cli("check", "wrong.py", "--assignment", "hw.toml")
    assert done.returncode == 1
    assert "KeyError: 'why'" in done.stdout
    assert "Failed: 0/4 in the visible tests" in done.stdout
