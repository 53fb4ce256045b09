"""A puzzle as an exact-cover problem: the model behind `dlx`, `sat` and the tuned `cpsat`."""

from sudoku_solvers.geometry import Geometry


def exact_cover(
    values: bytes, geometry: Geometry, first: int = 0
) -> tuple[list[tuple[int, int]], list[list[int]]]:
    """The options and the items that the clues leave open.

    An option is a blank and one of its candidates; options are numbered from `first`. An item is
    a blank, or a digit that a unit lacks. It is given as the numbers of its options, of which
    exactly one must be chosen, and is empty if the clues allow none.
    """
    digits = set(range(1, geometry.size + 1))
    lacking = [digits.difference(map(values.__getitem__, unit)) for unit in geometry.units]
    places: list[dict[int, list[int]]] = [{digit: [] for digit in unit} for unit in lacking]
    options, items, number = [], [], first
    for cell, (row, col, box) in enumerate(geometry.units_of):
        if not values[cell]:
            start = number
            for digit in sorted(lacking[row] & lacking[col] & lacking[box]):
                options.append((cell, digit))
                places[row][digit].append(number)
                places[col][digit].append(number)
                places[box][digit].append(number)
                number += 1
            items.append(list(range(start, number)))
    return options, items + [item for unit in places for item in unit.values()]
