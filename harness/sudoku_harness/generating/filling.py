"""Full grids under any rules, and the regions of jigsaws."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.errors import InputError
from sudoku_harness.generating.kernels.compiled_rules import compile_rules
from sudoku_harness.generating.kernels.grids import fill_grids
from sudoku_harness.generating.kernels.latin import fill_squares
from sudoku_harness.generating.kernels.randomness import Streams
from sudoku_harness.generating.kernels.regions import exchange_cells
from sudoku_harness.generating.kernels.rule_search import FOUND, NONE, UNDECIDED, find_grids
from sudoku_harness.generating.kernels.tables import Indices, neighbours_of, tables_of
from sudoku_harness.generating.request import GenerationRequest
from sudoku_harness.puzzles import Grids
from sudoku_solvers import BoardError, Rules

SEARCH_WORK = 40_000_000
"""The guesses that the search for a grid may make, times the board's cells: some seconds' worth."""
LAYOUTS = 100
"""One layout of regions gets one part in so many of that work, since others can be tried."""


class Filled(NamedTuple):
    """Each field has a row for each stream."""

    outcomes: NDArray[np.uint8]
    """The rest of a row means something only where this is FOUND."""
    grids: Grids
    regions: Indices
    """With no columns, but for a jigsaw."""


Filler = Callable[[Streams], Filled]


def choose_filler(request: GenerationRequest) -> Filler:
    """The best method that works in a trial, which does not depend on the seed."""
    rules, size = request.rules, request.rules.size
    names = ", ".join([*request.names, "jigsaw"] if request.is_jigsaw else request.names)
    outcome = _trial(partial(_fill, rules), 1) if needs_search(rules) else FOUND
    if outcome == NONE:
        raise InputError(f"no {size}x{size} grid obeys the rules {names}")
    if outcome == FOUND:
        if not request.is_jigsaw:
            return partial(_fill, rules)
        for filler, tries in _jigsaw_fillers(request):
            if _trial(filler, tries) == FOUND:
                return filler
    raise InputError(
        f"the search for a {size}x{size} grid under the rules {names} reached its limit, and there "
        "may be none; try fewer rules, or another size"
    )


def needs_search(rules: Rules) -> bool:
    return rules.names not in ((), ("latin",))


def _trial(filler: Filler, tries: int) -> int:
    for stream in np.arange(tries, dtype=np.uint64)[:, None]:
        outcome = int(filler(stream).outcomes[0])
        if outcome == FOUND:
            break
    return outcome


def _jigsaw_fillers(request: GenerationRequest) -> list[tuple[Filler, int]]:
    regions_first = partial(_regions_then_grid, request.rules)
    with suppress(BoardError):  # The size has no boxes.
        grid_first = partial(_grid_then_regions, Rules.of(request.rules.size, request.names))
        return [(regions_first, LAYOUTS // 10), (grid_first, 2), (regions_first, LAYOUTS)]
    return [(regions_first, LAYOUTS)]


def _fill(rules: Rules, streams: Streams) -> Filled:
    geometry, no_regions = rules.geometry, np.empty((len(streams), 0), np.uint16)
    grids = np.empty((len(streams), geometry.cells), np.uint8)
    outcomes = np.full(len(streams), FOUND, np.uint8)
    if needs_search(rules):
        budget = SEARCH_WORK // geometry.cells
        outcomes = find_grids(compile_rules(rules), streams, no_regions, budget, grids)
    elif geometry.has_boxes:
        fill_grids(streams, tables_of(geometry), grids)
    else:
        fill_squares(streams, geometry.size, grids)
    return Filled(outcomes, grids, no_regions)


def _regions_then_grid(rules: Rules, streams: Streams) -> Filled:
    """Regions of any shape. On a large board, or under strict rules, few of them have a grid."""
    cells = rules.geometry.cells
    grids = np.zeros((len(streams), cells), np.uint8)
    regions = _repeated([row for row, _, _ in rules.geometry.positions], len(streams))
    exchange_cells(neighbours_of(rules.size), streams, grids, regions)
    budget = SEARCH_WORK // cells // LAYOUTS
    outcomes = find_grids(compile_rules(rules), streams, regions, budget, grids)
    return Filled(outcomes, grids, regions)


def _grid_then_regions(rules: Rules, streams: Streams) -> Filled:
    """Bend the boxes of an ordinary grid, as far as its digits allow."""
    outcomes, grids, _ = _fill(rules, streams)
    grids[outcomes != FOUND] = 0
    boxes = _repeated([box for _, _, box in rules.geometry.positions], len(streams))
    regions = boxes.copy()
    exchange_cells(neighbours_of(rules.size), streams, grids, regions)
    outcomes[(regions == boxes).all(axis=1)] = UNDECIDED
    return Filled(outcomes, grids, regions)


def _repeated(labels: list[int], times: int) -> Indices:
    return np.tile(np.array(labels, np.uint16), (times, 1))
