"""How long a class takes to grade: python -m benchmarks.grading [STUDENTS]

A tenth of the class hangs, three tenths have a bug, and the rest are right. It is handed in as a
Canvas download. The fingerprint of the marks must be the same on a busy machine.
"""

import os
import sys
import tempfile
from hashlib import sha256
from itertools import cycle
from pathlib import Path
from time import perf_counter
from zipfile import ZipFile

from benchmarks.timing import heading, row
from sudoku_harness import grade
from tests.checking.submissions import source

RIGHT = ["tutorial", "leetcode", "masks", "sets", "singles", "iterative", "snapshots", "trail"]
BUGGY = [
    "tutorial no-undo",
    "singles singles-only",
    "tutorial skips-a-position",
    "masks bit-left-set",
]
ALWAYS_HANGS = "def solve(board):\n    while board:\n        pass\n"
NEVER_GUESSES = """
def solve(board):
    while blanks := [(r, c) for r in range(9) for c in range(9) if board[r][c] == 0]:
        for r, c in blanks:
            box = [board[r - r % 3 + i // 3][c - c % 3 + i % 3] for i in range(9)]
            digits = set(range(1, 10)) - {*board[r], *(row[c] for row in board), *box}
            if len(digits) == 1:
                board[r][c] = digits.pop()
"""
HANGING = [ALWAYS_HANGS, NEVER_GUESSES]


def write_class(path: Path, students: int) -> None:
    right, buggy = cycle(map(source, RIGHT)), cycle(map(source, BUGGY))
    kinds = [("hanging", cycle(HANGING)), *[("buggy", buggy)] * 3, *[("right", right)] * 6]
    with ZipFile(path, "w") as download:
        for number, (kind, codes) in zip(range(students), cycle(kinds)):
            download.writestr(f"{kind}{number:03}_{number}_{number}_sudoku.py", next(codes))


def main() -> None:
    students = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as folder:
        write_class(download := Path(folder, "submissions.zip"), students)
        start, cpu_start = perf_counter(), sum(os.times()[:4])
        grades = grade(download, out=Path(folder, "grades")).students
        seconds, cpu_seconds = perf_counter() - start, sum(os.times()[:4]) - cpu_start
    for each in grades:
        assert each.passed == each.student.startswith("right"), each
    marks = sha256(repr([each.score for each in grades]).encode()).hexdigest()[:8]
    heading("Grading a class", "students", "seconds", "CPU seconds", "marks")
    row(str(students), f"{seconds:.0f}", f"{cpu_seconds:.0f}", marks)


if __name__ == "__main__":
    main()
