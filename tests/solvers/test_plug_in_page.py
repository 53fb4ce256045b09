import subprocess
import sys
from pathlib import Path
from typing import get_args

from sudoku_solvers import EngineSolver, solver_names
from sudoku_solvers.registry import _EngineName, find_entry_point
from tests.pages import blocks_of
from tests.support import ROOT

EVERY_CALL = """
from sudoku_solvers import Solver
plug_in: Solver = Backwards()
seconds: float | None = get_solver("cpsat").inspect(empty, rules="diagonal").build_seconds
solutions, counts = get_solver("simd").solve_many([[0] * 16], limit=2)
get_solver("naive").inspect(empty)  # type: ignore[attr-defined]
get_solver("sat").solve_many(empty)  # type: ignore[attr-defined]
"""


def test_the_names_that_are_typed_as_engines_are_the_engines():
    classes = {name: find_entry_point(name).load() for name in solver_names(built_in=True)}
    engines = {name for name, solver in classes.items() if issubclass(solver, EngineSolver)}
    assert engines == set(get_args(_EngineName))


def test_what_the_page_shows_passes_mypy():
    page = (ROOT / "docs" / "guides" / "plug-ins.md").read_text("utf-8")
    plug_in, use = (block.text for block in blocks_of(page) if block.language == "python")
    Path("backwards.py").write_text(plug_in)
    Path("use.py").write_text(use + EVERY_CALL)
    Path("mypy.ini").write_text(f"""[mypy]
strict = True
mypy_path = {ROOT / "solvers"}
follow_imports = silent
# Nothing that the page shows has a type of these libraries, and reading them is slow.
no_site_packages = True
""")
    command = [sys.executable, "-m", "mypy", "--config-file", "mypy.ini", "backwards.py", "use.py"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
