"""Fill Numba's cache before the tests start, or each of their processes compiles the same code."""

from multiprocessing import Pool

from sudoku_harness import generate
from sudoku_harness.puzzles import built_in_set
from sudoku_solvers import get_solver, solve_many


def for_solving():
    for name in "easy", "16x16", "killer":
        solve_many(built_in_set(name).select([0]))
    solve_many([[0] * 25**2])
    get_solver("simd").solve(built_in_set("easy").board(0))
    generate(1, 4, rules="latin")


def for_generating():
    generate(1, 6, rules="killer")
    generate(1, 6, rules="jigsaw")
    generate(1, difficulty="easy")


if __name__ == "__main__":
    with Pool(2) as pool:
        for started in [pool.apply_async(for_solving), pool.apply_async(for_generating)]:
            started.get()
