"""The default solvers with every choice of options, and boards made without their help."""

from itertools import islice, product
from random import Random
from typing import Literal, get_args, get_origin

import pytest

from sudoku_harness.runner import built_in_specs
from sudoku_harness.worker.recording.recorder import Recorder
from sudoku_solvers import Rules, get_solver, solver_names
from sudoku_solvers.board import board_of
from sudoku_solvers.generate_and_test import most_blanks
from sudoku_solvers.registry import solver_options
from tests.support import program

DIGITS = "123456789ABCDEFGHIJKLMNOP"


def with_every_option(name):
    options = solver_options(type(get_solver(name)))
    choices = {key: get_args(kind) for key, kind in options.items() if get_origin(kind) is Literal}
    settings = [[f"{key}={value}" for value in values] for key, values in choices.items()]
    return [f"{name}:{','.join(chosen)}".rstrip(":") for chosen in product(*settings)]


NAMES = built_in_specs(variants=False)
SPECS = [spec for name in NAMES for spec in with_every_option(name)]
HEADLINE = built_in_specs(variants=True)
"""What a comparison runs by default."""
EVERY_SOLVER = sorted({*HEADLINE, *solver_names(built_in=True)})


def require(spec):
    """The solver; or a skip, if it needs what is not installed."""
    if spec.startswith("cpmpy"):
        pytest.importorskip("cpmpy")
    if name := {"dimacs": "cadical", "minizinc": "minizinc"}.get(spec):
        program(name)
    return get_solver(spec)


def takes_on(spec, puzzle):
    """Only one solver may decline a board, and only beyond the limit that it declares."""
    return spec != "generate-and-test" or puzzle.count(".") <= most_blanks(len(board_of(puzzle)))


def each_spec(specs=SPECS, able_to=None):
    chosen = [spec for spec in specs if able_to is None or takes_on(spec, able_to)]
    return pytest.mark.parametrize("spec", chosen)


def trace_of(spec, puzzle):
    board = board_of(puzzle)
    recorder = Recorder(10**6, Rules.of(len(board)))
    get_solver(spec).solve(recorder.wrap(board))
    return recorder.finish(puzzle, "".join(map("".join, board)))


def full_grid(box):
    """Each row is the one above it, shifted by a box's width; each band shifts by one more."""
    height, width = box
    size = height * width
    return "".join(
        DIGITS[(width * (r % height) + r // height + c) % size]
        for r in range(size)
        for c in range(size)
    )


def blanked(grid, count, seed=0):
    blanks = set(Random(seed).sample(range(len(grid)), count))
    return "".join("." if cell in blanks else digit for cell, digit in enumerate(grid))


def with_digit(puzzle, cell, digit):
    return puzzle[:cell] + digit + puzzle[cell + 1 :]


def allowed(puzzle, cell, box):
    """The digits that no other cell of this one's row, column or box holds."""
    (height, width), size = box, box[0] * box[1]
    r, c = divmod(cell, size)
    top, left = r - r % height, c - c % width
    seen = [(r, i) for i in range(size)] + [(i, c) for i in range(size)]
    seen += product(range(top, top + height), range(left, left + width))
    taken = {puzzle[i * size + j] for i, j in seen if (i, j) != (r, c)}
    return [digit for digit in DIGITS[:size] if digit not in taken]


def solutions(puzzle, box, limit):
    """The rules, applied as plainly as can be."""

    def completions(grid):
        if (cell := grid.find(".")) < 0:
            yield grid
            return
        for digit in allowed(grid, cell, box):
            yield from completions(with_digit(grid, cell, digit))

    return list(islice(completions(puzzle), limit))


def is_solution(grid, puzzle, box):
    return len(grid) == len(puzzle) and all(
        clue in (".", digit) and digit in allowed(grid, cell, box)
        for cell, (clue, digit) in enumerate(zip(puzzle, grid))
    )
