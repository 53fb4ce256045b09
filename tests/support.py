"""Boards with known answers, and the outside things that some tests need."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from sudoku_solvers.board import values_of
from tests.forked_command import CAN_FORK, run_forked

ROOT = Path(__file__).parent.parent
DATA = Path(__file__).parent / "data"
COMMAND = [sys.executable, "-P", "-m", "sudoku_harness"]

EXAMPLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
INKALA = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
UNSOLVABLE = "..9.2.8.......1...5..897.....1.5....2.....61..8.6..4..34.5....29.2.....6..5....9."
TRAPS = {
    line[:81]: int(line[82:])
    for line in (DATA / "traps.txt").read_text().splitlines()
    if not line.startswith("#")
}
"""Sparse boards that trap a search, each with its number of solutions up to 2."""

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs what Windows does not have")
windows_only = pytest.mark.skipif(os.name != "nt", reason="it is about Windows")


def grids(*texts):
    return np.array([list(values_of(text)) for text in texts], np.uint8)


def public_data(name):
    """A path in the folder that SUDOKU_DATA names, such as "sets/top1465.txt", or a skip."""
    path = Path(os.environ.get("SUDOKU_DATA", ROOT.parent / "shared" / "data")).resolve() / name
    if not path.exists():
        pytest.skip(f"{name} is not in the folder that SUDOKU_DATA names")
    return path


def program(name, *others):
    """The path of the first that is installed. With none, the test skips, or fails in CI."""
    for each in name, *others:
        if path := shutil.which(each):
            return path
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


def chromium_path():
    return program("chromium-headless-shell", "chromium")  # The first needs half the CPU time.


def _main_without_later_boards():
    from sudoku_harness.cli import main
    from tests.later_boards import without_later_boards

    with without_later_boards():
        main()


def run_cli(*args, stdin="", cwd=".", fresh=False, **options):
    """Only a `fresh` command starts Python anew, and has time for deep and generated boards."""
    arguments = [*map(str, args)]
    if CAN_FORK and not (fresh or options):
        return run_forked(_main_without_later_boards, arguments, stdin, cwd)
    return subprocess.run(
        [*COMMAND, *arguments],
        input=stdin,
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=300,
        **options,
    )
