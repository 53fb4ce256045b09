"""Every feature, by command and from Python, on one puzzle and on many, at 9x9 and 16x16.

    python -m benchmarks.width [features readers]

The puzzles are made afresh on each run, so nothing can have been tuned to them.
"""

import json
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import chdir
from functools import partial
from pathlib import Path

from openpyxl import Workbook

import sudoku_harness as harness
from benchmarks.timing import heading, race, row
from sudoku_harness.puzzles import PuzzleSet, as_lines, isomorphs
from sudoku_harness.render.terminal import draw_grid
from sudoku_harness.render.text import duration
from sudoku_solvers.board import text_of
from tests.support import COMMAND

SOLVER = "propagation"
MANY = {9: 200_000, 16: 400}
"""A large input. Features that run a plain-Python solver, or make puzzles, take a share of it."""
READ = {9: 20_000, 16: 5000}


def made(size: int, count: int) -> PuzzleSet:
    seeds = harness.generate(min(count, 100), size=size)
    return isomorphs(seeds.select([i % len(seeds) for i in range(count)]), secrets.randbits(32))


def command(*arguments: object) -> None:
    subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, check=True)


def jobs(size: int, many: bool) -> Iterator[tuple[str, int, list[object], Callable[[], object]]]:
    """Each feature's name, number of puzzles, command-line arguments and Python call."""
    count = MANY[size] if many else 1
    share = max(count // (100 if size == 9 else 10), 1)
    puzzles = made(size, count).puzzles
    Path("all.txt").write_bytes(as_lines(puzzles))
    Path("some.txt").write_bytes(as_lines(puzzles[:share]))
    for name in "solve", "count", "validate":
        yield name, count, ["all.txt"], partial(getattr(harness, name), "all.txt")
    yield "generate", share, ["-n", share, "--size", size], lambda: harness.generate(share, size)
    check = partial(harness.check, SOLVER, "some.txt")
    yield "check", share, [SOLVER, "-p", "some.txt"], check
    compare = partial(harness.compare, [SOLVER, "simd"], "some.txt", rounds=1)
    yield "compare", share, [SOLVER, "simd", "-p", "some.txt", "--rounds", 1], compare
    yield "report", share, ["sudoku-results"], partial(harness.report, "sudoku-results")
    if not many:  # A long search is timed by `benchmarks.replay`.
        arguments = ["some.txt", "-s", SOLVER, "--html", "replay.html"]
        yield "explain", 1, arguments, lambda: harness.explain("some.txt", SOLVER).to_html()


def features() -> None:
    heading("Whole commands, and calls in a warm process", "", "size", "puzzles", "command", "call")
    for size in 9, 16:
        for many in False, True:
            for name, count, arguments, call in jobs(size, many):
                times = race({"command": partial(command, name, *arguments), "call": call}, 2)
                row(name, f"{size}x{size}", f"{count:,}", *map(duration, times.values()))


def formats(puzzles: PuzzleSet) -> Iterator[tuple[str, str | Workbook]]:
    texts, size = [text_of(puzzle) for puzzle in puzzles], puzzles.geometry.size
    pairs = list(zip(texts, map(text_of, puzzles.solutions)))
    numbers = puzzles.puzzles.tolist()
    yield "lines", "\n".join(texts)
    yield (
        "lines with ids",
        "\n".join(f"{i} {text} # rated {i % 97}" for i, text in enumerate(texts)),
    )
    yield "CSV with solutions", "\n".join(["puzzle,solution", *map(",".join, pairs)])
    yield "CSV, a cell a field", "\n".join(",".join(map(str, cells)) for cells in numbers)
    yield "framed grids", "\n\n".join(draw_grid(text, puzzles.geometry).plain for text in texts)
    yield "JSON Lines", "\n".join(json.dumps({"puzzle": a, "solution": b}) for a, b in pairs)
    yield "JSON, nested", json.dumps(puzzles.puzzles.reshape(-1, size, size).tolist())
    yield "XML", "\n".join(["<sudoku>", *(f'<game data="{text}"/>' for text in texts), "</sudoku>"])
    workbook = Workbook()
    for pair in [("puzzle", "solution"), *pairs]:
        workbook.active.append(pair)
    yield "xlsx", workbook


def readers() -> None:
    heading("read_puzzles", "", "size", "one puzzle", "each of many")
    for size, count in READ.items():
        puzzles, path = made(size, count), Path("puzzles")
        parts = [puzzles.select(slice(1)), puzzles]
        for forms in zip(*map(formats, parts)):
            times = []
            for part, (_, content) in zip(parts, forms):
                if isinstance(content, str):
                    path.write_text(content + "\n", "utf-8")
                else:
                    content.save(path)
                assert (harness.read_puzzles(path).puzzles == part.puzzles).all()
                times.append(race({"": partial(harness.read_puzzles, path)}, 2)[""] / len(part))
            row(forms[0][0], f"{size}x{size}", *map(duration, times))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for part in features, readers:
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part()
