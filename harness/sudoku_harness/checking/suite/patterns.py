"""Named puzzles that are cut from one 9x9 solution in the same way under any rules."""

from collections.abc import Iterable

from sudoku_solvers import BLANK, Geometry

_UNITS = Geometry.of(9).units


def patterns(puzzle: str, solution: str) -> dict[str, dict[str, str]]:
    def without(cells: Iterable[int]) -> str:
        blanks = set(cells)
        return "".join(BLANK if cell in blanks else digit for cell, digit in enumerate(solution))

    return {
        "examples": {"1": puzzle, "2-solved": solution, "3-one-blank": without([0])},
        "edges": {
            "last-cell": without([80]),
            "centre": without([40]),
            "corners": without([0, 8, 72, 80]),
            "last-row": without(_UNITS[8]),
            "last-column": without(_UNITS[17]),
            "top-right-box": without(_UNITS[20]),
            "no-1": solution.replace("1", BLANK),
            "no-9": solution.replace("9", BLANK),
            "example-1-again": puzzle,
        },
        "several": {
            "two-digits-missing": solution.replace("1", BLANK).replace("2", BLANK),
            "first-band-empty": without(range(27)),
            "one-row-given": without(range(9, 81)),
            "empty": without(range(81)),
        },
    }
