"""Make puzzles under any rules, or with blanks at random.

Each step takes a batch: fill grids, draw cages, then take clues away. Where a request
has no regions or no cages, their array has no columns.
"""

from functools import lru_cache
from threading import Event

import numpy as np

from sudoku_harness.generating.filling import Filler, needs_search
from sudoku_harness.generating.kernels.cages import draw_cages
from sudoku_harness.generating.kernels.compiled_rules import compile_rules
from sudoku_harness.generating.kernels.randomness import Streams, permutations
from sudoku_harness.generating.kernels.rule_search import FOUND, remove_spare_clues
from sudoku_harness.generating.kernels.tables import Indices, neighbours_of
from sudoku_harness.generating.request import GenerationRequest
from sudoku_harness.generating.symmetry import orbits_of
from sudoku_harness.puzzles import Grids, PuzzleSet
from sudoku_solvers import Marking, Rules
from sudoku_solvers.rules.records import read_regions
from sudoku_solvers.simd.general_driver import are_solvable
from sudoku_solvers.simd.lanes import ANY_BUT

SMALL_GUESSES, LARGE_GUESSES = 10_000, 3
"""For a proof outside the lanes: up to 9x9, and beyond, where a search may take very long."""
CAGE_PROOFS = 200
"""After so many proofs that they need none have failed, cages get clues."""


def batch_size(request: GenerationRequest) -> int:
    """Few enough that Ctrl-C, which waits for a batch to end, is heeded soon."""
    rules = request.rules
    if not (request.is_jigsaw or needs_search(rules)):
        return max(1, 2_000_000 // rules.geometry.cells**2)
    is_slow_to_fill = len(rules.names) > 1 or rules.allowed_pairs
    if _suits_lanes(request):
        return 8 if is_slow_to_fill else 128
    return 1 if is_slow_to_fill or rules.size > 9 else 8


def make_puzzles(
    request: GenerationRequest, filler: Filler, streams: Streams, abandoned: Event
) -> PuzzleSet:
    """A puzzle for each stream, but for those whose search finds no grid."""
    outcomes, grids, regions = filler(streams)
    streams, regions, grids = (each[outcomes == FOUND] for each in (streams, regions, grids))
    compiled = compile_rules(request.rules, request.is_killer)
    size, cells = compiled.size, grids.shape[1]

    puzzles = grids.copy()
    cages = np.empty((len(grids), cells if request.is_killer else 0), np.uint16)
    if request.is_killer:
        proofs = CAGE_PROOFS if size <= 9 and request.blanks is None else 0
        aims = np.array(request.cage_sizes, np.uint16)
        neighbours, budget = neighbours_of(size), request.cage_guesses
        draw_cages(
            compiled, neighbours, streams, regions, grids, aims, proofs, budget, cages, puzzles
        )
    orbits = orbits_of(request.symmetry, size)
    if request.blanks is not None:
        np.put_along_axis(puzzles, permutations(streams, cells)[:, : request.blanks], 0, axis=1)
    elif _suits_lanes(request):
        puzzles = _minimal_puzzles(grids, streams, orbits, request.rules, abandoned)
    else:
        budget = SMALL_GUESSES if size <= 9 else LARGE_GUESSES
        remove_spare_clues(compiled, streams, regions, cages, grids, orbits, budget, puzzles)
    rules = _rules_of_each(request, regions, cages, grids)
    return PuzzleSet(request.set_name, puzzles, request.rules.geometry, grids, rules=rules)


def _suits_lanes(request: GenerationRequest) -> bool:
    """The lanes share their rules. And only a complete proof is the same however they are tuned."""
    return request.rules.size <= 9 and not (request.is_jigsaw or request.is_killer)


def _minimal_puzzles(
    grids: Grids, streams: Streams, orbits: Indices, rules: Rules, abandoned: Event
) -> Grids:
    """Try each orbit once, in random order. It stays if a cell of it could hold another digit."""
    puzzles = grids
    for orbit_of_each in orbits[permutations(streams, len(orbits)).T]:
        rows, places = np.nonzero(orbit_of_each < rules.geometry.cells)
        cells = orbit_of_each[rows, places]
        fewer = puzzles.copy()
        fewer[rows, cells] = 0
        questions = fewer[rows]
        questions[np.arange(len(rows)), cells] = ANY_BUT + grids[rows, cells]
        needed = rows[are_solvable(questions, rules, abandoned)]
        fewer[needed] = puzzles[needed]
        puzzles = fewer
    return puzzles


def _rules_of_each(
    request: GenerationRequest, regions: Indices, cages: Indices, grids: Grids
) -> Rules | tuple[Rules, ...]:
    if not (request.is_jigsaw or request.is_killer):
        return request.rules
    geometry, names = request.rules.geometry, request.names
    found = []
    for labels, own_cages, grid in zip(regions.tolist(), cages.tolist(), grids.tolist()):
        own_regions = read_regions(labels, geometry) if request.is_jigsaw else None
        found.append(Rules(geometry, names, own_regions, _markings(own_cages, grid)))
    return tuple(found)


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
