"""Each rung of the ladder searches as its textbook says, on the board, where it can be seen."""

import pytest

from sudoku_solvers import UnsupportedError, get_solver
from sudoku_solvers.board import board_of, board_text
from sudoku_solvers.generate_and_test import most_blanks
from sudoku_solvers.propagation import Propagation
from tests.solvers.subjects import (
    allowed,
    blanked,
    each_spec,
    full_grid,
    is_solution,
    trace_of,
    with_digit,
    with_every_option,
)
from tests.support import EXAMPLE, INKALA, SOLUTION, public_data

BOX = (3, 3)
NEEDS_GUESSES = "..9748...7.........2.1.9.....7...24..64.1.59..98...3.....8.3.2.........6...2759.."
BY_SINGLES = ".......4..9.536........9.....6....8...52.3..9..3.9...1.1......5.....549.6.8..2..3"


def moves(spec, puzzle):
    """Each placement, with the board before it."""
    for cell, value in trace_of(spec, puzzle).steps:
        if value:
            yield puzzle, cell, str(value)
        puzzle = with_digit(puzzle, cell, str(value) if value else ".")


def candidates(grid):
    return {cell: allowed(grid, cell, BOX) for cell in range(81) if grid[cell] == "."}


def peers(cell):
    r, c = divmod(cell, 9)
    box = {9 * (r - r % 3 + i // 3) + c - c % 3 + i % 3 for i in range(9)}
    return (box | {*range(9 * r, 9 * r + 9)} | {*range(c, 81, 9)}) - {cell}


@pytest.mark.parametrize(
    ("spec", "puzzle", "placements", "undos"),
    [
        ("naive", EXAMPLE, 4208, 4157),
        ("bitmask", EXAMPLE, 4208, 4157),
        ("mrv", EXAMPLE, 51, 0),
        ("bitmask", INKALA, 49558, 49498),
        ("mrv", INKALA, 10101, 10041),
    ],
)
def test_gives_the_reference_figures(spec, puzzle, placements, undos):
    trace = trace_of(spec, puzzle)
    assert (trace.placements, trace.undos, trace.visible) == (placements, undos, True)


def test_naive_begins_as_in_the_reference():
    steps = trace_of("naive", EXAMPLE).steps
    assert steps[:7] == [(2, 1), (3, 2), (5, 4), (6, 8), (7, 9), (7, 0), (6, 0)]
    assert [value for cell, value in steps if cell == 2 and value] == [1, 2, 4]


@pytest.mark.parametrize(
    ("spec", "twin"),
    [
        ("bitmask", "naive"),
        ("propagation:variable=static,inference=none", "naive"),
        ("propagation:variable=mrv,inference=none", "mrv"),
        ("propagation:variable=mrv,inference=forward-checking", "mrv"),
    ],
)
def test_takes_the_same_steps_as_its_twin(spec, twin):
    for puzzle in EXAMPLE, NEEDS_GUESSES:
        assert trace_of(spec, puzzle).steps == trace_of(twin, puzzle).steps


@each_spec(["naive", "bitmask", "mrv", "dlx", *with_every_option("propagation")])
def test_the_search_is_on_the_board_and_undoes_the_newest_placement_first(spec):
    trace, stack = trace_of(spec, with_digit(NEEDS_GUESSES, 0, "3")), []
    assert trace.visible and trace.undos
    for cell, value in trace.steps:
        if value:
            stack.append(cell)
        else:
            assert stack.pop() == cell


@each_spec(["mrv", "dlx", "propagation"])
def test_never_places_a_digit_that_a_peer_holds(spec):
    for _, (grid, cell, digit) in zip(range(1000), moves(spec, INKALA)):
        assert digit in allowed(grid, cell, BOX)


def test_degree_breaks_ties_among_the_blanks_with_fewest_candidates():
    for _, (grid, cell, _) in zip(range(100), moves("propagation:inference=none", INKALA)):
        left = candidates(grid)
        ranks = {blank: (len(left[blank]), -len(peers(blank) & set(left))) for blank in left}
        assert cell == min(ranks, key=ranks.get)


def test_the_least_constraining_digit_is_the_one_that_fewest_peers_want():
    spec, seen = "propagation:value=least-constraining,inference=none", set()
    for _, (grid, cell, digit) in zip(range(100), moves(spec, INKALA)):
        left = candidates(grid)
        wanted = {d: sum(d in left.get(peer, ()) for peer in peers(cell)) for d in left[cell]}
        assert grid in seen or digit == min(wanted, key=wanted.get)
        seen.add(grid)


def test_forward_checking_never_builds_on_a_board_where_a_blank_has_no_candidate():
    spec = "propagation:variable=static,inference=forward-checking"
    assert all(all(candidates(grid).values()) for grid, _, _ in moves(spec, EXAMPLE))


def test_each_inference_shrinks_the_search_of_the_one_before():
    inferences = ["none", "forward-checking", "arc-consistency", "hidden-singles"]
    specs = [f"propagation:variable=static,inference={each}" for each in inferences]
    undos = [trace_of(spec, INKALA).undos for spec in specs]
    assert undos == sorted(set(undos), reverse=True)


@each_spec(["propagation:variable=static", "dlx"])
def test_hidden_singles_need_no_guess(spec):
    assert trace_of("propagation:inference=arc-consistency", BY_SINGLES).undos > 0
    assert trace_of(spec, BY_SINGLES).undos == 0


def test_an_option_that_does_not_exist_is_refused_when_the_solver_is_made():
    with pytest.raises(ValueError, match=r"variable is one of .*'mrv'.*, not 'MRV'"):
        Propagation(variable="MRV")


def test_generate_and_test_tries_every_grid_up_to_the_solution():
    trace = trace_of("generate-and-test", "..." + SOLUTION[3:])
    grids = sum(cell == 2 and value > 0 for cell, value in trace.steps)
    assert grids == (5 - 1) * 81 + (3 - 1) * 9 + 4


@pytest.mark.parametrize(("box", "blanks"), [((2, 2), 8), ((3, 3), 5), ((4, 4), 4), ((5, 5), 3)])
def test_generate_and_test_declines_beyond_the_blanks_that_it_declares(box, blanks):
    solver, grid = get_solver("generate-and-test"), full_grid(box)
    assert most_blanks(box[0] * box[1]) == blanks
    assert solver.solve(board_of("." * blanks + grid[blanks:]))
    board = board_of(puzzle := blanked(grid, blanks + 1))
    with pytest.raises(UnsupportedError, match=f"at most {blanks} blanks"):
        solver.solve(board)
    assert board_text(board) == puzzle


@each_spec(["propagation", "dlx", "python-constraint:model=tuned", "cpsat:model=tuned"])
def test_solves_the_public_17_clue_puzzles(spec):
    lines = public_data("sets/17_clue.txt").read_text().splitlines()
    for puzzle in lines[4::2000]:
        assert get_solver(spec).solve(board := board_of(puzzle))
        assert is_solution(board_text(board), puzzle, BOX)
