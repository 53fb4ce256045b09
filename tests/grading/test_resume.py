"""An interrupted run loses nothing."""

import signal
import subprocess
import time
from pathlib import Path

import pytest

from sudoku_harness import InputError, grade
from tests.grading.work import HIDDEN_TEST, RIGHT, WRONG, assignment, unless, write
from tests.support import COMMAND, posix_only


def hand_in(name, code):
    """The solver leaves a file behind whenever it is run."""
    write({f"class/{name}.py": f"open({str(Path(f'{name}.ran').absolute())!r}, 'w')\n{code}"})


def who_ran():
    paths = sorted(Path().glob("*.ran"))
    for path in paths:
        path.unlink()
    return [path.stem for path in paths]


@posix_only
def test_a_killed_run_is_finished_and_only_what_changed_is_graded_again():
    hand_in("ada", RIGHT)
    hand_in("bob", unless("True", "import time; time.sleep(60)"))
    assignment(tests=f"{HIDDEN_TEST}timeout = 60")
    with subprocess.Popen([*COMMAND, "grade", "class", "--assignment", "hw.toml"]) as process:
        while process.poll() is None and not [*Path().glob("sudoku-grades/*/.resume/*.grade")]:
            time.sleep(0.05)
        process.send_signal(signal.SIGKILL)
    who_ran()
    hand_in("bob", WRONG)
    write({"hw.toml": "# No test has changed.\n" + Path("hw.toml").read_text()})
    result = grade(resume="sudoku-grades")
    assert ([each.score for each in result.students], who_ran()) == ([1, 0], ["bob"])
    assert [*result.folder.rglob("*.py")] == []

    assert grade(resume=result.folder).to_json() == result.to_json()
    assert who_ran() == []

    Path("class/bob.py").unlink()
    write({"example.txt": Path("hidden.txt").read_text()})
    grade(resume=result.folder)
    assert who_ran() == ["ada"]
    assert sorted(path.name for path in result.folder.glob("*.html")) == ["ada.html", "index.html"]


def test_an_empty_score_is_tried_again():
    library = Path("libraries").absolute()
    code = f"import sys\nsys.path.append({str(library)!r})\nfrom new_library import search\n"
    write({"class/Ada L.py": f"{code}def solve(board):\n    search(board)\n"})
    result = grade("class", assignment('function = "solve"\nboard = "ints"'), out="out")
    assert result.students[0].score is None
    assert "`--resume`" in result.students[0].flags[0]
    assert '`[students."Ada L"]`' in result.advice
    write({"libraries/new_library.py": RIGHT.replace("solve(", "search(")})
    assert grade(resume="out").passed


def test_a_folder_that_no_run_made_is_refused():
    with pytest.raises(InputError, match="one run of grade"):
        grade(resume=".")
