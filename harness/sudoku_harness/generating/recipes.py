"""How each built-in set is made. To rebuild some or all of them:

python -m sudoku_harness.generating.recipes [NAME]...
"""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.files import replacing
from sudoku_harness.generating.breeding import climb, unrelated, with_one_fewer, with_one_more
from sudoku_harness.generating.generator import generate
from sudoku_harness.generating.measures import LEVELS, effort, placements, search
from sudoku_harness.puzzles import Grids, PuzzleSet, as_lines, built_in, isomorphs
from sudoku_solvers import Geometry, solve_many

NINE = Geometry.of(9)


def easy(seed: int) -> Grids:
    """Minimal puzzles are slow for `naive` even when singles solve them; these are not."""
    return _filled_to(36, generate(100, 9, seed, "easy"), seed)


def medium(seed: int) -> Grids:
    return generate(100, 9, seed, "medium").puzzles


def hard(seed: int, generations: int = 250) -> Grids:
    def score(puzzles: Grids, bar: float) -> NDArray[np.float64]:
        """One isomorph is a noisy measure, so puzzles that look promising get more."""
        scores, rows = np.zeros(len(puzzles)), np.arange(len(puzzles))
        for samples, margin in (1, 0.7), (3, 0.9), (8, 1.0):
            scores[rows] = effort(PuzzleSet("", puzzles[rows], NINE), samples, seed + samples)
            rows = rows[scores[rows] >= margin * bar]
        return scores

    best = climb(generate(200, 9, seed, "expert").puzzles, score, generations)[:400]
    # The climb favours puzzles that were lucky in its isomorphs; fresh ones decide.
    order = np.argsort(-effort(PuzzleSet("", best, NINE), 16, seed), kind="stable")
    return _disguised(unrelated(best[order], 50, distance=4), seed)


def sparse(seed: int, generations: int = 800) -> Grids:
    def score(puzzles: Grids, _: float) -> NDArray[np.float64]:
        return np.asarray((puzzles == 0).sum(axis=1), np.float64)

    best = climb(generate(50_000, 9, seed).puzzles, score, generations)
    return _disguised(unrelated(best, 50, distance=4), seed)


def _filled_to(clues: int, puzzles: PuzzleSet, seed: int) -> Grids:
    """Give back clues at random, until each puzzle has this many."""
    assert puzzles.solutions is not None
    keys = np.random.PCG64(seed).random_raw(puzzles.puzzles.shape) * (puzzles.puzzles == 0)
    ranks = keys.argsort(kind="stable").argsort()
    return np.where(ranks < clues, puzzles.solutions, puzzles.puzzles)


def _disguised(puzzles: Grids, seed: int) -> Grids:
    """Relatives should not share a cell order, or one search order would suit them all."""
    return isomorphs(PuzzleSet("", puzzles, NINE), seed).puzzles
