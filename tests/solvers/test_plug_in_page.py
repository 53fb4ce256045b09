import subprocess
import sys
from pathlib import Path

from tests.pages import blocks_of
from tests.support import ROOT

EVERY_CALL = """
from sudoku_solvers import Solver
plug_in: Solver = Backwards()
seconds: float | None = get_solver("cpsat").inspect(empty, rules="diagonal").build_seconds
solutions, counts = get_solver("simd").solve_many([[0] * 16], limit=2)
"""


def test_what_the_page_shows_passes_mypy():
    page = (ROOT / "docs" / "plug-ins.md").read_text("utf-8")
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
