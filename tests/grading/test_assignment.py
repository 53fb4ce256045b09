"""A mistake in an assignment is refused before any grading."""

from pathlib import Path

import pytest

from sudoku_harness import InputError, grade
from tests.support import EXAMPLE, UNSOLVABLE

MISTAKES = {
    'fucntion = "solve"': "unknown key 'fucntion'; did you mean function?",
    "[[tests]]\nmax_placement = 5": "did you mean max_placements?",
    "[[test]]": "did you mean tests?",
    "[tests]": "double brackets",
    '[students]\nfile = "a.py"': "'file' belongs under a student's line",
    '[[tests]]\nname = "a"\npoints = "4"': "test 1: Expected `float`, got `str` - at `points`",
    "timeout = 5": "belongs under a [[tests]] line",
    '[[tests]]\nboard = "ints"': "belongs above the first [[tests]] line",
    'board = "int"': "did you mean ints?",
    'rules = "diagonl"': "diagonal",
    'any_output = "yes"': "`any_output`",
    'function = "solve(board)"': "function is a name",
    "file = sudoku.py": "line 1",
    'adapter = "absent.py"': "absent.py",
    'adapter = "adapter.py"': "must define solve(student, board)",
    'adapter = "one.txt"': "one.txt, line 1",
    'adapter = "adapter.py"\nfunction = "solve"': "not both",
    'command = "./a.out"\nfile = "a.c"': "takes the place of",
    'command = "./a.out"\n[[tests]]\nmax_placements = 9': "cannot be counted",
    'allowed_imports = ["python-constraint"]': "as `import` spells them",
    'students.ada.fiel = "a.py"': "did you mean file?",
    'command = "./a.out"\nallowed_imports = []': "cannot be seen",
    'reference = "absent.py"': "absent.py",
    "[[tests]]\npoints = -1": "test 1: Expected `float` >= 0.0 - at `points`",
    "[[tests]]\npoints = inf": "points must be a number",
    "[[tests]]\ntimeout = 0": "the test 'test 1': the timeout",
    "[[tests]]\nmax_placements = 0": "placements",
    '[[tests]]\npuzzles = "absent.txt"': "absent.txt: no such file",
    '[[tests]]\npuzzles = "none.txt"': "none.txt/2 does not have exactly one solution",
    '[[tests]]\npuzzles = "short.txt"': "line 2",
    '[[tests]]\nname = "a"\n[[tests]]\nname = "a"': "two tests are named 'a'",
    '[[tests]]\npuzzles = "one.txt"\n[[tests]]\npuzzles = "one.txt"\nhidden = true': "would show",
}


@pytest.mark.parametrize(("text", "cause"), MISTAKES.items())
def test_it_is_refused_with_its_cause(text, cause):
    course = Path("course")
    course.mkdir()
    Path("class/ada").mkdir(parents=True)
    (course / "one.txt").write_text(f"{EXAMPLE}\n")
    (course / "none.txt").write_text(f"{EXAMPLE}\n{UNSOLVABLE}\n")
    (course / "short.txt").write_text(f"{EXAMPLE}\n{EXAMPLE[:80]}\n{EXAMPLE}\n")
    (course / "adapter.py").write_text("def solve(board): ...\n")
    (course / "hw.toml").write_text(text)
    with pytest.raises(InputError) as refusal:
        grade("class", course / "hw.toml", out="grades")
    assert cause in str(refusal.value)
    assert not Path("grades").exists()
