"""Symmetries of the pattern of clues. An orbit is a set of cells that stay or go together."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.uint16]

SYMMETRIES: dict[str, Callable[[Cells], list[Cells]]] = {
    "none": lambda board: [board],
    "rotate180": lambda board: [board, np.rot90(board, 2)],
    "rotate90": lambda board: [np.rot90(board, turns) for turns in range(4)],
    "mirror": lambda board: [board, np.fliplr(board)],
    "flip": lambda board: [board, np.flipud(board)],
    "diagonal": lambda board: [board, board.T],
}
"""The images of a board under each symmetry. The first five have the names that qqwing uses."""


@cache
def orbits_of(symmetry: str, size: int) -> Cells:
    """A row for each orbit, in ascending order. Short ones are padded with the number of cells."""
    images = SYMMETRIES[symmetry](np.arange(size**2, dtype=np.uint16).reshape(size, size))
    orbits = {tuple(sorted(set(cells))) for cells in zip(*(image.flat for image in images))}
    padding = (size**2,) * len(images)
    return np.array([(orbit + padding)[: len(images)] for orbit in sorted(orbits)], np.uint16)
