"""Ways to write puzzles down, and a way to see what the reader makes of them."""

import tracemalloc
from math import isqrt
from pathlib import Path

from sudoku_harness.options import Reading
from sudoku_harness.puzzles import Batch
from sudoku_harness.puzzles.reader.reading import _notation
from sudoku_harness.puzzles.reader.sources import open_source
from sudoku_solvers.board import text_of

NUMERALS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def rows_of(text):
    size = isqrt(len(text))
    return [text[start : start + size] for start in range(0, len(text), size)]


def numbers_of(text):
    return [[max(NUMERALS.find(cell), 0) for cell in row] for row in rows_of(text)]


def table(text, delimiter=",", blank="0", end=""):
    rows = ([str(number or blank) for number in row] for row in numbers_of(text))
    return "".join(delimiter.join(row) + end + "\n" for row in rows)


def framed(text, row="| {} {} {} | {} {} {} | {} {} {} |", rule="+-------+-------+-------+"):
    rows = [row.format(*cells) for cells in rows_of(text)]
    return "\n".join([rule, *rows[:3], rule, *rows[3:6], rule, *rows[6:], rule]) + "\n"


def pattern(box_rows, box_cols):
    """A valid grid of any shape: each row is the first, shifted."""
    size = box_rows * box_cols
    return "".join(
        NUMERALS[(box_cols * (row % box_rows) + row // box_rows + col) % size + 1]
        for row in range(size)
        for col in range(size)
    )


def thinned(grid, step=3):
    return "".join("." if cell * cell % 7 % step == 1 else digit for cell, digit in enumerate(grid))


def saved(content, name="input"):
    path = Path(name)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def peak_memory(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def read(content, **options):
    """Each puzzle as text, or as (text, solution) if it has one, and each fault as its message."""
    found = []
    for item in open_source(saved(content), _notation(Reading(**options)), is_alone=False):
        if not isinstance(item, Batch):
            found.append(str(item))
            continue
        puzzles = item.puzzles
        for row in range(len(puzzles)):
            solved = puzzles.solutions is not None and puzzles.solutions[row].any()
            text = puzzles.text(row)
            found.append((text, text_of(puzzles.solutions[row])) if solved else text)
    return found
