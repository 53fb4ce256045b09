"""The cost of reading each of many puzzles, here and in another checkout.

    python -m benchmarks.reading OTHER/.venv/bin/python [--count 2000]

The puzzles are made afresh on each run, and each file is read once by a new process, so no cache
has seen them.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.file_formats import classic_files, files_with_rules
from benchmarks.timing import heading, row
from sudoku_harness import generate
from sudoku_harness.render.text import duration

_READ = """
import time
from sudoku_harness import read_puzzles
read_puzzles("first")
start = time.perf_counter()
count = len(read_puzzles("many"))
print((time.perf_counter() - start) / count)
"""


def files(count: int) -> Iterator[tuple[str, bytes, bytes]]:
    """For each kind and format: its name, a file to warm up on, and a file of `count` puzzles."""
    for rules in "killer", "jigsaw":
        first, many = (files_with_rules(generate(n, rules=rules)) for n in (1, count))
        for (name, small), (_, large) in zip(first, many):
            yield f"{rules}, {name}", small, large
    for size in 9, 16:
        first, many = (classic_files(generate(n, size, blanks="50%")) for n in (1, count))
        for (name, small), (_, large) in zip(first, many):
            yield f"{size}x{size}, {name}", small, large


def seconds(python: str, folder: str) -> float:
    command = [str(Path(python).absolute()), "-c", _READ]
    return min(float(subprocess.check_output(command, cwd=folder)) for _ in range(2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("python", help="the interpreter of the other checkout")
    parser.add_argument("--count", type=int, default=2000, help="puzzles in each file")
    parser.add_argument("--only", default="", help="words in the names of the files to time")
    arguments = parser.parse_args()
    heading("read_puzzles, for each of many", "file", "other", "this", "ratio")
    with tempfile.TemporaryDirectory() as folder:
        for name, first, many in files(arguments.count):
            if arguments.only in name:
                Path(folder, "first").write_bytes(first)
                Path(folder, "many").write_bytes(many)
                other, this = seconds(arguments.python, folder), seconds(sys.executable, folder)
                row(name, duration(other), duration(this), f"{other / this:.1f}x")


if __name__ == "__main__":
    main()
