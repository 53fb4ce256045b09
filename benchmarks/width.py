"""Every feature, by command and from Python, on one puzzle and on many, at every size and rule.

    python -m benchmarks.width [PART]... [--scale 1]

features  each command, on classic 9x9 and 16x16 puzzles
kinds     `generate`, reading and `solve`, at each size and under each rule
rules     the commands that run a solver, under three rules
readers   each format of file
grade     a class of students

The puzzles are made afresh on each run, so nothing can have been tuned to them.
"""

import argparse
import secrets
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import chdir
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import sudoku_harness as harness
from benchmarks.file_formats import classic_files, files_with_rules
from benchmarks.timing import heading, race, row
from sudoku_harness.puzzles import PuzzleSet, as_lines, as_records, isomorphs
from sudoku_harness.render.text import duration
from sudoku_solvers import solve_many
from tests.support import COMMAND

SOLVER = "propagation"
STUDENT = """
def solve(board):
    for r in range(9):
        for c in range(9):
            if board[r][c] == ".":
                box = [board[r - r % 3 + i // 3][c - c % 3 + i % 3] for i in range(9)]
                for digit in set("123456789").difference(board[r], box, [x[c] for x in board]):
                    board[r][c] = digit
                    if solve(board):
                        return True
                board[r][c] = "."
                return False
    return True
"""
ASSIGNMENT = '[[tests]]\npuzzles = "some.txt"\n'


@dataclass(frozen=True)
class Kind:
    size: int
    rules: str | None
    generated: int
    solved: int
    """Where it is more than were generated, the rest are isomorphs of those, or copies."""

    def __str__(self) -> str:
        return f"{self.size}x{self.size} {self.rules or 'classic'}"

    @property
    def option(self) -> str | None:
        """The rules that a file of these puzzles does not state itself."""
        return None if self.rules in ("jigsaw", "killer") else self.rules

    def generate(self, count: int) -> PuzzleSet:
        return harness.generate(count, self.size, rules=self.rules)

    def puzzles(self, count: int) -> PuzzleSet:
        return repeated(self.generate(min(count, self.generated)), count)


NINE, SIXTEEN = Kind(9, None, 2000, 200_000), Kind(16, None, 40, 2000)
DIAGONAL, JIGSAW = Kind(9, "diagonal", 100, 20_000), Kind(9, "jigsaw", 100, 2000)
KILLER = Kind(9, "killer", 500, 2000)
KINDS = [
    *(Kind(4, None, 2000, 200_000), Kind(6, None, 2000, 200_000), NINE),
    *(Kind(12, None, 100, 5000), SIXTEEN, Kind(25, None, 4, 100)),
    *(DIAGONAL, JIGSAW, KILLER, Kind(9, "windoku", 100, 20_000)),
    *(Kind(9, "anti-king", 100, 20_000), Kind(9, "anti-knight", 20, 5000)),
    *(Kind(9, "non-consecutive", 4, 40), Kind(9, "latin", 100, 5000), Kind(20, "latin", 4, 100)),
]

Job = tuple[str, int, list[object], Callable[[], object]]
"""A command's name, its number of puzzles, its arguments, and the same as a Python call."""


def scaled(count: int, scale: float) -> int:
    return max(1, round(count * scale))


def repeated(seeds: PuzzleSet, count: int) -> PuzzleSet:
    copies = seeds.select([i % len(seeds) for i in range(count)])
    return isomorphs(copies, secrets.randbits(32))


def save(name: str, puzzles: PuzzleSet) -> None:
    """As `generate` would."""
    has_own = puzzles.rules_of(0).has_own
    bare = replace(puzzles, solutions=None)
    Path(name).write_bytes(as_records(bare) if has_own else as_lines(bare.puzzles))


def command(*arguments: object) -> None:
    subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, check=True)


def bulk_jobs(kind: Kind, count: int) -> Iterator[Job]:
    save("all.txt", kind.puzzles(count))
    for name in "solve", "count", "validate":
        yield (
            name,
            count,
            ["all.txt"],
            partial(getattr(harness, name), "all.txt", rules=kind.option),
        )


def solver_jobs(kind: Kind, count: int) -> Iterator[Job]:
    """Those that run a solver in plain Python."""
    save("some.txt", kind.puzzles(count))
    check = partial(harness.check, SOLVER, "some.txt", rules=kind.option)
    yield "check", count, [SOLVER, "-p", "some.txt"], check
    compare = partial(harness.compare, [SOLVER, "simd"], "some.txt", rounds=1, rules=kind.option)
    yield "compare", count, [SOLVER, "simd", "-p", "some.txt", "--rounds", 1], compare

    def explain() -> object:  # A long search is timed by `benchmarks.replay`.
        return harness.explain("some.txt", SOLVER, rules=kind.option).to_html()

    yield "explain", 1, ["some.txt", "-s", SOLVER, "--html", "replay.html"], explain


def time_jobs(kind: Kind, jobs: Iterator[Job]) -> None:
    options = ["--rules", kind.option] if kind.option else []
    for name, count, arguments, call in jobs:
        times = race({"command": partial(command, name, *arguments, *options), "call": call}, 2)
        row(name, kind, f"{count:,}", *map(duration, times.values()))


def features(scale: float) -> None:
    def jobs(kind: Kind, many: int, some: int) -> Iterator[Job]:
        yield from bulk_jobs(kind, many)
        yield "generate", some, ["-n", some, "--size", kind.size], partial(kind.generate, some)
        yield from solver_jobs(kind, some)
        yield "report", some, ["sudoku-results"], partial(harness.report, "sudoku-results")

    heading("Whole commands, and calls in a warm process", "", "kind", "puzzles", "command", "call")
    for kind in NINE, SIXTEEN:
        time_jobs(kind, jobs(kind, 1, 1))
        time_jobs(kind, jobs(kind, scaled(kind.solved, scale), scaled(kind.generated, scale)))


def rules(scale: float) -> None:
    heading("The same under rules", "", "kind", "puzzles", "command", "call")
    for kind in DIAGONAL, JIGSAW, KILLER:
        time_jobs(kind, bulk_jobs(kind, 1))
        time_jobs(kind, bulk_jobs(kind, scaled(kind.solved, scale)))
        time_jobs(kind, solver_jobs(kind, scaled(20, scale)))


def kinds(scale: float) -> None:
    steps = "generate", "read_puzzles", "solve_many", "solve"
    heading("Each of many puzzles, in a warm process", "kind", "puzzles", *steps)
    for kind in KINDS:
        made, count = scaled(kind.generated, scale), scaled(kind.solved, scale)
        puzzles = repeated(kind.generate(made), count)
        save("all.txt", puzzles)
        generating = race({"": partial(kind.generate, made)}, 1)[""] / made
        runners = {
            "read": partial(harness.read_puzzles, "all.txt", rules=kind.option),
            "search": partial(solve_many, puzzles, 2),
            "all": partial(harness.solve, "all.txt", rules=kind.option),
        }
        each = [seconds / count for seconds in race(runners, 2).values()]
        row(kind, f"{count:,}", *map(duration, [generating, *each]))


def readers(scale: float) -> None:
    heading("read_puzzles", "", "kind", "one puzzle", "each of many", "each cell")
    for kind, count in (NINE, 20_000), (SIXTEEN, 4000), (JIGSAW, 2000), (KILLER, 2000):
        puzzles, path = kind.puzzles(scaled(count, scale)), Path("puzzles")
        parts = [puzzles.select(slice(1)), puzzles]
        for forms in zip(*map(files_with_rules if kind.rules else classic_files, parts)):
            times = []
            for part, (_, content) in zip(parts, forms):
                path.write_bytes(content)
                found = harness.read_puzzles(path)
                assert (found.puzzles == part.puzzles).all() and found.rules == part.rules
                times.append(race({"": partial(harness.read_puzzles, path)}, 2)[""] / len(part))
            row(forms[0][0], kind, *map(duration, times), f"{times[1] / kind.size**2 * 1e9:.1f} ns")


def grade(scale: float) -> None:
    heading("grade, on 10 puzzles", "students", "command", "each student")
    puzzles = harness.generate(100, blanks=30)
    save("some.txt", puzzles.select(solve_many(puzzles, 2)[1] == 1).select(slice(10)))
    Path("assignment.toml").write_text(ASSIGNMENT)
    for students in 1, scaled(40, scale):
        Path("class").mkdir(exist_ok=True)
        for student in range(students):
            Path(f"class/student{student}.py").write_text(f"# Student {student}\n{STUDENT}")
        seconds = race({"": partial(command, "grade", "class", "--assignment=assignment.toml")}, 2)
        row(students, duration(seconds[""]), duration(seconds[""] / students))


def main() -> None:
    parts = {part.__name__: part for part in (features, kinds, rules, readers, grade)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; by default, all")
    parser.add_argument("--scale", type=float, default=1, help="a factor on the large inputs")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name in arguments.parts or parts:
            parts[name](arguments.scale)


if __name__ == "__main__":
    main()
