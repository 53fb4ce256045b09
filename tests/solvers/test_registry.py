import os
import subprocess
import sys
from pathlib import Path

import pytest

from sudoku_solvers import UnknownSolverError, get_solver, solver_names
from sudoku_solvers.propagation import Propagation


def python(code):
    environment = os.environ | {"PYTHONPATH": str(Path.cwd())}
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, env=environment, timeout=300
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_the_built_in_names():
    assert set(solver_names(built_in=True)) >= {
        *("generate-and-test", "naive", "bitmask", "mrv", "propagation", "dlx"),
        *("python-constraint", "cpsat", "sat", "simd"),
    }


def test_options_follow_a_colon():
    expected = Propagation(variable="static", inference="none")
    assert get_solver("propagation:variable=static, inference = None") == expected
    assert get_solver("propagation:") == Propagation()


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        ("naiv", "unknown solver 'naiv'; did you mean naive?"),
        ("", "unknown solver ''; choose from bitmask, cpmpy"),
        ("mrv:fast=true", "mrv has no option 'fast'; it has none"),
        ("cpsat:tuned", "cpsat: unknown option 'tuned'"),
        ("cpsat:model=best", "cpsat: model is one of textbook, tuned, not 'best'"),
        ("cpsat:model", "cpsat: model is one of textbook, tuned, not ''"),
    ],
)
def test_says_what_is_wrong_with_a_spec(spec, complaint):
    with pytest.raises(UnknownSolverError) as caught:
        get_solver(spec)
    assert str(caught.value).startswith(complaint)


def test_no_library_is_imported_until_something_is_solved():
    assert (
        python("""
import sys
from sudoku_solvers import get_solver
from sudoku_solvers.listing import built_in_specs, list_solvers
list_solvers()
for spec in built_in_specs(variants=True):
    get_solver(spec)
print({"numpy", "numba", "ortools", "constraint", "pysat"} & set(sys.modules))
""")
        == "set()"
    )


@pytest.fixture
def plug_in():
    Path("walker.py").write_text("""
class Walker:
    def __init__(self, steps: int = 1, noise=0.5, seed: int | None = None, restart=False, tag=""):
        self.options = steps, noise, seed, restart, tag
""")
    (info := Path("walker-1.0.dist-info")).mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: walker\nVersion: 1.0\n")
    entries = "[sudoku_solvers]\nwalker = walker:Walker\nmrv = walker:Walker\n"
    (info / "entry_points.txt").write_text(entries)


def test_a_plug_in_is_found_and_its_options_take_their_types(plug_in):
    assert python("""
from sudoku_solvers import UnknownSolverError, get_solver, solver_names
print(set(solver_names()) - set(solver_names(built_in=True)))
print(get_solver("walker:steps=3,noise=0.25,seed=7,restart=true,tag=1").options)
try:
    get_solver("walker:steps=many")
except UnknownSolverError as error:
    print(error)
""").splitlines() == [
        "{'walker'}",
        "(3, 0.25, 7, True, '1')",
        "walker: steps takes a whole number, not 'many'",
    ]


def test_a_plug_in_cannot_take_the_name_of_a_built_in_solver(plug_in):
    assert (
        python("""
import sys
sys.path.append(sys.path.pop(1))  # After the built-in solvers, where the last name would win.
sys.path.remove("")
from sudoku_solvers import get_solver
print(type(get_solver("mrv")).__name__)
""")
        == "Mrv"
    )
