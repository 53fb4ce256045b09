"""Turn the sheets of an xlsx workbook into tab-separated text, to be read as any table is."""

import re
import warnings
from collections.abc import Iterable, Sequence
from typing import IO
from zipfile import ZipFile

from sudoku_harness.errors import InputError
from sudoku_solvers.geometry import MAX_SIZE

MOST_BYTES = 128 << 20
"""Of a workbook, unpacked."""
MOST_CELLS = 10_000_000
"""Of a sheet: its rows times its columns."""
_MOST_ROWS = 1 << 20
"""As in Excel."""
_MOST_TAGS_IN_ROW = 500_000
_WIDEST_TABLE = 3 * MAX_SIZE * MAX_SIZE
_ROW_OR_STRING = re.compile(rb"<(?:\w{1,20}:)?(?:row|si)\b")


def read_sheets(name: str, archive: ZipFile, file: IO[bytes]) -> dict[str, str]:
    """Each sheet's text, with a line for each of its rows. `archive` is `file`, opened."""
    import openpyxl  # Slow to import, and seldom needed.

    try:
        _check_size(archive)
        with warnings.catch_warnings(action="ignore"):  # About styles, which do not matter here.
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            sheets, room = {}, MOST_BYTES
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Writers often misstate them.
                sheets[sheet.title] = _table(sheet.iter_rows(values_only=True), room)
                room -= len(sheets[sheet.title])
    except Exception as error:  # A damaged archive fails in zip, zlib, XML or openpyxl.
        raise InputError(f"{name}: no readable xlsx workbook ({error}); save it as CSV") from None
    return sheets


def _check_size(archive: ZipFile) -> None:
    """openpyxl holds a whole row as objects, at a hundred times its bytes, before we see any."""
    if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
        raise ValueError(f"it has over {MOST_BYTES >> 20} MB, unpacked")
    for content in map(archive.read, archive.infolist()):
        last = 0
        for count, tag in enumerate(_ROW_OR_STRING.finditer(content + b"<row>")):
            if content.count(b"<", last, tag.start()) > _MOST_TAGS_IN_ROW:
                raise ValueError("it has a row far wider than a sheet can be")
            if count > 3 * _MOST_ROWS:
                raise ValueError(f"it has over {_MOST_ROWS:,} rows")
            last = tag.start()


def _table(rows: Iterable[Sequence[object]], room: int) -> str:
    """A sheet stores no empty cells at its edges, so its rows are made equally wide again."""
    lines: list[str] = []
    width, is_grid = 0, True
    for row in rows:
        cells = [_text(value) for value in row]
        lines.append("\t".join(cells))
        width, room = max(width, len(cells)), room - len(lines[-1])
        is_grid = is_grid and all(len(cell) <= 2 for cell in cells)
        if width * len(lines) > MOST_CELLS or len(lines) > _MOST_ROWS:
            raise ValueError(f"it has a sheet of over {MOST_CELLS:,} cells or {_MOST_ROWS:,} rows")
        if room < 0:
            raise ValueError(f"it has over {MOST_BYTES >> 20} MB of text")
    if width > _WIDEST_TABLE:  # Only a stray cell stands so far to the right.
        width = 0
    elif is_grid and max(width, len(lines)) <= MAX_SIZE:
        width = max(width, len(lines))
        lines += [""] * (width - len(lines))
    return "".join(line + "\t" * (width - 1 - line.count("\t")) + "\n" for line in lines)


def _text(value: object) -> str:
    if isinstance(value, int | float) and abs(value) >= 10**15:
        return f"{value:.5E}"  # A spreadsheet keeps 15 digits of a number.
    return "" if value is None else " ".join(str(value).replace('"', "'").split())
