import numpy as np
import pytest

from sudoku_harness import InputError, generate, read_puzzles
from sudoku_harness.generating import LEVELS, effort, rate
from sudoku_harness.generating.measures import levels, search
from sudoku_harness.puzzles import PuzzleSet, isomorphs
from sudoku_solvers import Geometry
from tests.generating import definitions
from tests.support import EXAMPLE, INKALA, SOLUTION, UNSOLVABLE, grids, public_data

NINE = Geometry.of(9)


def nines(*texts):
    return PuzzleSet("", grids(*texts), NINE)


@pytest.mark.parametrize(("size", "level"), [(6, "medium"), (6, "hard"), *zip([9] * 4, LEVELS)])
def test_the_levels_are_those_of_their_definition(size, level):
    made = generate(6, size, 1, level)
    assert [definitions.level(puzzle, made.geometry) for puzzle in made] == [level] * 6


@pytest.mark.parametrize("size", [6, 9, 12])
def test_isomorphs_share_a_level(size):
    made = generate(2000 if size <= 9 else 30, size, 2, None if size <= 9 else "hard")
    assert rate(isomorphs(made, 1)) == rate(made)


def test_only_a_puzzle_with_one_solution_has_a_level():
    puzzles = nines(SOLUTION, EXAMPLE, INKALA, UNSOLVABLE, "." * 81, "55" + SOLUTION[2:])
    assert rate(puzzles) == ["easy", "easy", "expert", None, None, None]


def test_singles_solve_every_4x4_puzzle():
    """Up to the names of the digits, there are 12 grids; each has 65,536 sets of clues."""
    made = generate(10_000, 4, 1)
    twelve = np.unique(made.solutions, axis=0)[:12]
    assert (twelve[:, :4] == [1, 2, 3, 4]).all()
    kept = (np.arange(2**16)[:, None] >> np.arange(16) & 1).astype(np.uint8)
    boards = (twelve[:, None] * kept).reshape(-1, 16)
    stalled = boards[levels(boards, made.geometry, ceiling=0) > 0]
    assert set(search(stalled, made.geometry)[0]) == {2}


def test_the_levels_follow_the_ratings_of_sudoku_exchange():
    ours, theirs = [], []
    for name in "easy", "medium", "hard", "diabolical":
        path = public_data(f"sets/exchange_{name}.txt")
        ours += map(LEVELS.index, rate(read_puzzles(path)))
        theirs += [float(line.split()[2]) for line in path.read_text().splitlines()]
    assert definitions.rank_correlation(ours, theirs) > 0.9


def test_the_reference_search_counts_as_the_public_list_does():
    records = [line.split(":") for line in public_data("sets/counted.txt").read_text().split()]
    solutions, _ = search(grids(*(record[0] for record in records)), NINE)
    assert solutions.tolist() == [min(int(record[1]), 2) for record in records]


def test_effort_is_nothing_up_to_medium_and_something_beyond():
    assert not effort(generate(20, seed=3, difficulty="medium"), 2).any()
    assert (effort(generate(20, seed=3, difficulty="hard"), 2) >= 1).all()
    with pytest.raises(InputError, match="samples"):
        effort(nines(EXAMPLE), 0)


def test_the_effort_of_a_trap_is_infinite():
    assert effort(read_puzzles("traps").select(slice(1))).tolist() == [np.inf]


def test_a_cap_stops_a_search():
    assert search(grids(INKALA), NINE, 5)[1].tolist() == [5]
