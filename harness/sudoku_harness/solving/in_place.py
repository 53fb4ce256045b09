"""Solutions may take the place of their puzzles only in a file that holds nothing else."""

from collections.abc import Iterable
from pathlib import Path

from sudoku_harness.errors import InputError
from sudoku_harness.options import Reading
from sudoku_harness.puzzles import Batch, as_lines, read_batches

_BLANKS = b".0_*"
_FRAMES = b" \t\r\n,;|+-" + "\ufeff".encode()


def refuse_if_more_than_puzzles(path: Path, reading: Reading) -> None:
    """Each character of the file must be a cell that was read, or part of a frame."""
    refusal, clues, cells = f"-o {path} would write over an input", 0, 0
    for item in read_batches(path, reading):
        if not isinstance(item, Batch):
            raise InputError(f"{refusal} that was not read whole ({item}); name another file")
        clues += _count([as_lines(item.puzzles.puzzles, item.symbols)], _FRAMES + _BLANKS)
        cells += item.puzzles.puzzles.size
    with path.open("rb") as file:
        has_only_clues = _count(file, _FRAMES + _BLANKS) == clues
        file.seek(0)
        if not has_only_clues or _count(file, _FRAMES) > cells:
            raise InputError(
                f"{refusal} that is not plain puzzles, and any columns, comments or rules in it "
                "would be lost; name another file"
            )


def _count(lines: Iterable[bytes], but_for: bytes) -> int:
    return sum(len(line.translate(None, but_for)) for line in lines)
