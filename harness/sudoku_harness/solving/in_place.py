"""Solutions may take the place of their puzzles only in a file that holds nothing else."""

from pathlib import Path

from sudoku_harness.errors import InputError
from sudoku_harness.options import Reading
from sudoku_harness.puzzles import Batch, as_lines, read_batches

_BLANKS_AND_FRAMES = b".0_-*" + b" \t\r\n,;|+" + "\ufeff".encode()


def refuse_if_more_than_puzzles(path: Path, reading: Reading) -> None:
    """Each character of the file must be a clue that was read, a blank, or part of a frame."""
    refusal, clues = f"-o {path} would write over an input", 0
    for item in read_batches(path, reading):
        if not isinstance(item, Batch):
            raise InputError(f"{refusal} that was not read whole ({item}); name another file")
        clues += _characters_in(as_lines(item.puzzles.puzzles, item.symbols))
    with path.open("rb") as file:
        if sum(map(_characters_in, file)) != clues:
            raise InputError(
                f"{refusal} that is not plain puzzles, and any columns, comments or rules in it "
                "would be lost; name another file"
            )


def _characters_in(text: bytes) -> int:
    return len(text.translate(None, _BLANKS_AND_FRAMES))
