"""Another package registers a solver, and pip really installs it."""

import json
import subprocess
import sys
from zipfile import ZipFile

from tests.runner.solvers import SEARCH
from tests.support import EXAMPLE, run_cli

INFO = "acme_sudoku-1.2.dist-info"
WHEEL = {
    "acme_sudoku.py": f"{SEARCH}\nclass Acme:\n    def solve(self, board): return chars(board)\n",
    "acme_broken.py": "raise RuntimeError('no licence')",
    f"{INFO}/METADATA": "Metadata-Version: 2.1\nName: acme-sudoku\nVersion: 1.2\nSummary: Ours\n",
    f"{INFO}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    f"{INFO}/entry_points.txt": "[sudoku_solvers]\nacme = acme_sudoku:Acme\nbad = acme_broken:X\n",
    f"{INFO}/RECORD": "",
}


def test_an_installed_plug_in_is_listed_and_checked_but_imported_only_in_its_worker(monkeypatch):
    with ZipFile(wheel := "acme_sudoku-1.2-py3-none-any.whl", "w") as archive:
        for name, content in WHEEL.items():
            archive.writestr(name, content)
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet"]
    subprocess.run([*pip, "install", "--no-index", "--target", "site", wheel], check=True)
    monkeypatch.setenv("PYTHONPATH", "site")

    listed = " ".join(run_cli("list", fresh=True).stdout.replace("|", " ").split())
    assert "acme acme-sudoku 1.2 solve" in listed
    run = run_cli("check", "acme", "bad", "--no-suite", "-p", EXAMPLE, "--json", fresh=True)
    acme, bad = json.loads(run.stdout)["solvers"]
    assert acme["passed"]
    assert bad["failures"][0]["verdict"] == "unloadable"
    assert "no licence" in bad["failures"][0]["diagnosis"]
