"""How each built-in set is made. To write some or all of them again:

    python -m tools.sets.recipes [NAME]...

A recipe asks the solvers only for counts and for the solutions of proper puzzles, and takes its
random numbers from raw streams, so that neither a tuned solver nor a new NumPy changes a set.
"""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from threading import Event

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.files import replacing
from sudoku_harness.generating.filling import choose_filler
from sudoku_harness.generating.generator import generate
from sudoku_harness.generating.kernels.logic import EXPERT, HARD
from sudoku_harness.generating.measures import LEVELS, TRAPPED, effort, levels, search
from sudoku_harness.generating.request import GenerationRequest
from sudoku_harness.generating.variants import make_puzzles
from sudoku_harness.puzzles import Grids, PuzzleSet, as_file, as_lines, built_in, isomorphs
from sudoku_solvers import solve_many
from tools.sets.local_search import best_first_search, dissimilar, with_one_fewer, with_one_more
from tools.sets.measures import NINE, placements, probe

QUICK = 20_000
"""So many placements are no burden to `naive`."""
ADVERSE = 5_000_000
"""So many take it many seconds."""


def easy(seed: int, n: int = 100) -> Grids:
    """Minimal puzzles are slow for `naive` even when singles solve them; these are not."""
    return _filled_to(36, generate(n, 9, seed, "easy"), seed)


def hard(seed: int, steps: int = 120) -> Grids:
    """Raising the effort alone finds the weaknesses of one search: puzzles that other solvers
    find easy. So this first seeks puzzles with few candidates that a short trial refutes."""

    def resistance_to_trials(puzzles: Grids, _: float) -> NDArray[np.float64]:
        scores, rows = np.full(len(puzzles), -np.inf), levels(puzzles, NINE) > HARD
        survivors, refuted = probe(puzzles[rows])
        scores[rows] = survivors - 5 * refuted
        return scores

    def search_effort(puzzles: Grids, threshold: float) -> NDArray[np.float64]:
        scores, refuted = np.zeros(len(puzzles)), np.full(len(puzzles), np.inf)
        rows = levels(puzzles, NINE, EXPERT) > EXPERT
        refuted[rows] = probe(puzzles[rows])[1]
        rows = refuted <= 10
        # One isomorph is a noisy measure, so puzzles that look promising get more.
        for samples in 1, 6:
            scores[rows] = effort(_nines(puzzles[rows]), samples, seed) / (1 + refuted[rows] / 2)
            rows &= scores >= 0.6 * threshold
        return scores

    resistant = best_first_search(
        generate(2000, 9, seed, "expert").puzzles, resistance_to_trials, steps // 4
    )
    best = best_first_search(resistant, search_effort, steps)[: 3 * steps]
    # The search favours puzzles that were lucky in its isomorphs; fresh ones decide.
    order = np.argsort(-effort(_nines(best), 16, seed + 1), kind="stable")
    return _isomorphs_of(dissimilar(best[order], 50), seed)


def sparse(seed: int, steps: int = 600) -> Grids:
    def blanks(puzzles: Grids, _: float) -> NDArray[np.float64]:
        return np.asarray((puzzles == 0).sum(axis=1), np.float64)

    best = best_first_search(generate(10_000, 9, seed).puzzles, blanks, steps)
    return _isomorphs_of(dissimilar(best, 50), seed)


def adversarial(seed: int, n: int = 20) -> Grids:
    """Puzzles whose clues come late, with the digits renamed so that the first row is 987654321:
    a search from 1 upward, in reading order, exhausts every wrong start."""
    pool = generate(20_000, 9, seed, "easy").puzzles
    sparsest = pool[(pool > 0).sum(axis=1).argsort(kind="stable")[:60]]
    variants = _isomorphs_of(sparsest.repeat(2000, axis=0), seed).reshape(len(sparsest), -1, 81)
    earliness = (variants > 0) @ np.arange(81, 0, -1) ** 2
    puzzles = variants[np.arange(len(sparsest)), earliness.argmin(axis=1)]
    names = np.zeros((len(puzzles), 10), np.uint8)
    np.put_along_axis(names, solve_many(puzzles)[0][:, :9], np.arange(9, 0, -1), axis=1)
    puzzles = np.take_along_axis(names, puzzles, axis=1)
    adverse = (one for one in puzzles if placements(one[None], ADVERSE) == ADVERSE)
    return np.array(list(islice(adverse, n)))


def unsolvable(seed: int, n: int = 50) -> Grids:
    """Puzzles with a wrong clue added, which it takes a guess to expose."""

    def suits(boards: Grids) -> NDArray[np.bool_]:
        solutions, guesses = search(boards, NINE)
        return np.asarray((solutions == 0) & (guesses > 0))

    return _changed_experts(seed, n, with_one_more, suits)


def multiple(seed: int, n: int = 50) -> Grids:
    """Minimal puzzles less a clue, with few enough solutions for any solver to count."""
    return _changed_experts(
        seed, n, with_one_fewer, lambda boards: solve_many(boards, 101)[1] <= 100
    )


def traps(seed: int, n: int = 20) -> Grids:
    """Eight clues confine four digits to four cells of a box; seven more fall at random. A clue
    or a guess that takes one of those cells leaves no solution, and singles do not show it."""
    planted = np.zeros((9, 9), np.uint8)
    planted[0, [3, 4, 6, 7]] = planted[[3, 4, 6, 7], 0] = 1, 2, 3, 4
    source, found = np.random.PCG64(seed), np.empty((0, 81), np.uint8)
    while len(found) < n:
        boards = np.tile(planted.ravel(), (200, 1))
        for draws in source.random_raw((7, len(boards))):
            boards[np.arange(len(boards)), draws % 81] = draws // 81 % 9 + 1
        boards = _isomorphs_of(boards, source.random_raw())
        solutions, guesses = search(boards, NINE, TRAPPED)
        found = np.vstack([found, boards[(solutions == 0) & (guesses == TRAPPED)]])
    return found[:n]


def large(seed: int, n: int = 5) -> Grids:
    """So many 16x16 puzzles of each level, after twice as many with clues to spare."""
    graded = [generate(n, 16, seed + step, level).puzzles for step, level in enumerate(LEVELS, 1)]
    return np.concatenate([_filled_to(130, generate(2 * n, 16, seed, "easy"), seed), *graded])


def killer(seed: int, n: int = 30) -> PuzzleSet:
    """The cages of `generate` are so small that propagation alone solves most. These are larger."""
    request = replace(
        GenerationRequest.of(seed=seed, rules="killer"), cage_sizes=(2, 3, 4, 4), cage_guesses=300
    )
    streams = np.random.PCG64(seed).random_raw(n + 10)
    made = make_puzzles(request, choose_filler(request), streams, Event())
    return made.select(np.flatnonzero(~made.puzzles.any(axis=1))[:n])


RECIPES: dict[str, Callable[..., Grids | PuzzleSet]] = {
    "easy": partial(easy, seed=101),
    "medium": partial(generate, n=100, seed=102, difficulty="medium"),
    "hard": partial(hard, seed=1),
    "sparse": partial(sparse, seed=104),
    "adversarial": partial(adversarial, seed=105),
    "unsolvable": partial(unsolvable, seed=106),
    "multiple": partial(multiple, seed=107),
    "traps": partial(traps, seed=108),
    "4x4": partial(generate, n=100, size=4, seed=109),
    "6x6": partial(generate, n=100, size=6, seed=110),
    "16x16": partial(large, seed=111),
    "diagonal": partial(generate, n=50, seed=112, rules="diagonal"),
    "jigsaw": partial(generate, n=50, seed=113, rules="jigsaw"),
    "killer": partial(killer, seed=114),
    "latin": partial(generate, n=30, size=15, seed=115, rules="latin"),
}


def _changed_experts(
    seed: int, n: int, vary: Callable[[Grids], Grids], suits: Callable[[Grids], NDArray[np.bool_]]
) -> Grids:
    """One suitable change to each of n expert puzzles, such that `naive` finishes quickly."""
    pool = generate(10 * n, 9, seed, "expert").puzzles
    chosen: list[Grids] = []
    for puzzle in pool[placements(pool, QUICK) < QUICK]:
        boards = vary(puzzle[None])
        boards = boards[suits(boards)]
        chosen.extend(boards[placements(boards, QUICK) < QUICK][:1])
    return np.array(chosen[:n])


def _filled_to(clues: int, puzzles: PuzzleSet, seed: int) -> Grids:
    """Give back clues at random, until each puzzle has this many."""
    assert puzzles.solutions is not None
    keys = np.random.PCG64(seed).random_raw(puzzles.puzzles.shape) * (puzzles.puzzles == 0)
    ranks = keys.argsort(kind="stable").argsort()
    return np.where(ranks < clues, puzzles.solutions, puzzles.puzzles)


def _isomorphs_of(puzzles: Grids, seed: int) -> Grids:
    """Similar puzzles should not share a cell order, or one search order would suit them all."""
    return isomorphs(_nines(puzzles), seed).puzzles


def _nines(puzzles: Grids) -> PuzzleSet:
    return PuzzleSet("", puzzles, NINE)


def main(names: list[str]) -> None:
    if unknown := set(names) - set(RECIPES):
        sys.exit(f"no recipe for {', '.join(sorted(unknown))}; there are {', '.join(RECIPES)}")
    for name in names or RECIPES:
        made = RECIPES[name]()
        if isinstance(made, PuzzleSet) and not made.is_classic:
            suffix, content = "jsonl", as_file(made)
        else:
            suffix, content = "txt", as_lines(np.asarray(made))
        path = Path(built_in.__file__).with_name("sets") / f"{name}.{suffix}"
        with replacing(path) as file:
            file.write(content)
        print(path)


if __name__ == "__main__":
    main(sys.argv[1:])
