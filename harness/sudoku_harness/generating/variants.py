"""Make puzzles under any rules, or with blanks at random.

Each step takes a batch: fill grids, draw cages, then take clues away. Where a request
has no regions or no cages, their array has no columns.
"""

from functools import lru_cache

import numpy as np

from sudoku_harness.generating.filling import Filler, needs_search
from sudoku_harness.generating.kernels import rule_search
from sudoku_harness.generating.kernels.cages import draw_cages
from sudoku_harness.generating.kernels.compiled_rules import compile_rules
from sudoku_harness.generating.kernels.randomness import Streams, permutations
from sudoku_harness.generating.kernels.rule_search import FOUND
from sudoku_harness.generating.kernels.tables import Indices, neighbours_of
from sudoku_harness.generating.request import GenerationRequest
from sudoku_harness.generating.symmetry import orbits_of
from sudoku_harness.puzzles import Grids, PuzzleSet
from sudoku_solvers import Marking, Rules

SMALL_GUESSES, LARGE_GUESSES = 10_000, 3
"""For the proof that a clue can go: up to 9x9, and beyond, where a search may take very long."""
CAGE_PROOFS = 200
"""After so many proofs that they need none have failed, cages get clues."""


def batch_size(request: GenerationRequest) -> int:
    """Few enough that Ctrl-C, which waits for a batch to end, is heeded soon."""
    rules = request.rules
    if request.is_jigsaw or needs_search(rules):
        return 8 if rules.size <= 9 and len(rules.names) <= 1 and not rules.allowed_pairs else 1
    return max(1, 2_000_000 // rules.geometry.cells**2)


def make_puzzles(request: GenerationRequest, filler: Filler, streams: Streams) -> PuzzleSet:
    """A puzzle for each stream, but for those whose search finds no grid."""
    compiled, cells = compile_rules(request.rules, request.is_killer), request.rules.geometry.cells
    outcomes, grids, regions = filler(streams)
    streams, regions, grids = (each[outcomes == FOUND] for each in (streams, regions, grids))

    is_small, puzzles = compiled.size <= 9, grids.copy()
    cages = np.empty((len(grids), cells if request.is_killer else 0), np.uint16)
    if request.is_killer:
        proofs = CAGE_PROOFS if is_small and request.blanks is None else 0
        sizes = np.array(request.cage_sizes, np.uint16)
        neighbours, budget = neighbours_of(compiled.size), request.cage_guesses
        draw_cages(
            compiled, neighbours, streams, regions, grids, sizes, proofs, budget, cages, puzzles
        )
    if request.blanks is None:
        orbits = orbits_of(request.symmetry, compiled.size)
        budget = SMALL_GUESSES if is_small else LARGE_GUESSES
        rule_search.remove_spare_clues(
            compiled, streams, regions, cages, grids, orbits, budget, puzzles
        )
    else:
        np.put_along_axis(puzzles, permutations(streams, cells)[:, : request.blanks], 0, axis=1)
    rules = _rules_of_each(request, regions, cages, grids)
    return PuzzleSet(request.set_name, puzzles, request.rules.geometry, grids, rules=rules)


def _rules_of_each(
    request: GenerationRequest, regions: Indices, cages: Indices, grids: Grids
) -> Rules | tuple[Rules, ...]:
    if not (request.is_jigsaw or request.is_killer):
        return request.rules
    geometry, names = request.rules.geometry, request.names
    return tuple(
        Rules(geometry, names, _in_order(labels) or None, _markings(own_cages, grid))
        for labels, own_cages, grid in zip(regions.tolist(), cages.tolist(), grids.tolist())
    )


def _in_order(labels: list[int]) -> tuple[int, ...]:
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
    return tuple(numbers[label] for label in labels)


def _markings(cages: list[int], grid: list[int]) -> tuple[Marking, ...]:
    members: dict[int, list[int]] = {}
    totals = [0] * len(cages)
    for cell, cage in enumerate(cages):
        members.setdefault(cage, []).append(cell)
        totals[cage] += grid[cell]
    return tuple(_cage(tuple(cells), totals[cage]) for cage, cells in members.items())


@lru_cache(1 << 15)
def _cage(cells: tuple[int, ...], total: int) -> Marking:
    """Small cages recur, so a large set need hold each only once."""
    return Marking("cage", cells, total)
