"""The built package works away from the checkout."""

import json
import os
import subprocess
import sys

from tests.support import ROOT


def test_a_wheel_works_in_a_folder_that_has_its_own_solvers_and_harness(tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--no-index", "--target", "site", ROOT], check=True)
    for name in "solvers", "harness":
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").write_text("raise ImportError('not ours')")

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        return subprocess.check_output([sys.executable, *arguments], env=environment, text=True)

    assert str(tmp_path) in python("-c", "import sudoku_harness; print(sudoku_harness.__file__)")
    ranked = python("-m", "sudoku_harness", "compare", "mrv", "bitmask", "-p", "4x4", "--json")
    assert len(json.loads(ranked)["sets"][0]["ranking"]) == 2

    for package in ROOT / "solvers" / "sudoku_solvers", ROOT / "harness" / "sudoku_harness":
        for source in package.rglob("*"):
            if "__pycache__" not in source.parts:
                assert (tmp_path / "site" / source.relative_to(package.parent)).exists()
