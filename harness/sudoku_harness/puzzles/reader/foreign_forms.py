"""Notice what other programs save and the reader does not take, lest it pass for a bad puzzle."""

import re

from sudoku_harness.puzzles.reader.items import Fault, FaultKind

_PENCIL_MARKS = "pencil marks (candidates for each cell), not a puzzle; export the clues alone"
_SOLO = "a game ID of Simon Tatham's Solo, which cannot be read; give the puzzle as a grid"

_GAME_ID = re.compile(r"(?:[2-5]x[2-5]|\d+j)[a-z]*:(?=.*[a-z])[a-z\d_,]+")
_CELL = "".join(f"[{digit}.0]" for digit in range(1, 10))
_IN_PLACE = re.compile(rf"[\s|]*(?:(?![.0]{{9}}){_CELL}[\s|]*){{9}}")
"""Nine places for each cell, as in a Sukaku: 1.3.....9."""
_LISTED = re.compile(r"[\s|:]*(?:(?=[1-9])1?2?3?4?5?6?7?8?9?(?![0-9])[\s|:]*){9}")
"""Only the candidates: 139."""


def foreign_form(number: int, line: str) -> Fault | None:
    if _GAME_ID.fullmatch(line.strip()):
        return Fault(number, _SOLO)
    if _are_pencil_marks(line):
        is_whole = len(line) >= 9**3  # Then it keeps its line in the output, as a puzzle does.
        return Fault(number, _PENCIL_MARKS, FaultKind.PUZZLE if is_whole else FaultKind.FILE)
    return None


def _are_pencil_marks(line: str) -> bool:
    """Whether the line starts with a row of them. As a puzzle, such a row would repeat a digit."""
    if row := _IN_PLACE.match(line):
        digits = re.findall("[1-9]", row[0])
        return len(set(digits)) < len(digits) < 81
    return bool(_LISTED.fullmatch(line) and re.search(r"[1-9]{3}", line))
