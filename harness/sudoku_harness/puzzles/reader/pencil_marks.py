"""Notice candidates for each cell, which would otherwise pass for damaged or clashing puzzles."""

import re

PENCIL_MARKS = "pencil marks (candidates for each cell), not a puzzle; export the clues alone"

_CELL = "".join(f"[{digit}.0]" for digit in range(1, 10))
_IN_PLACE = re.compile(rf"[\s|]*(?:(?![.0]{{9}}){_CELL}[\s|]*){{9}}")
"""Nine places for each cell, as in a Sukaku: 1.3.....9."""
_LISTED = re.compile(r"[\s|:]*(?:(?=[1-9])1?2?3?4?5?6?7?8?9?(?![0-9])[\s|:]*){9}")
"""Only the candidates: 139."""


def are_pencil_marks(line: str) -> bool:
    """Whether the line starts with a row of them. As a puzzle, such a row would repeat a digit."""
    if row := _IN_PLACE.match(line):
        digits = re.findall("[1-9]", row[0])
        return len(set(digits)) < len(digits) < 81
    return bool(_LISTED.fullmatch(line) and re.search(r"[1-9]{3}", line))
