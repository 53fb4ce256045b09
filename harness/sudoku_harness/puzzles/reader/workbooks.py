"""Turn the sheets of an xlsx workbook into tab-separated text, for the rules that read text."""

import io
import warnings
import zipfile

from sudoku_harness.errors import InputError
from sudoku_solvers.geometry import MAX_SIZE

MOST_BYTES = 128 << 20
"""Of a workbook, packed or unpacked."""
MOST_CELLS = 10_000_000


def read_sheets(name: str, content: bytes) -> dict[str, str]:
    """Each sheet's text, with a line for each of its rows."""
    import openpyxl  # Slow to import, and seldom needed.

    too_large = InputError(f"{name}: a workbook may hold {MOST_BYTES >> 20} MB; save it as CSV")
    if len(content) > MOST_BYTES:
        raise too_large
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise too_large
        with warnings.catch_warnings(action="ignore"):  # About styles, which do not matter here.
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets, cells = {}, 0
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Writers often misstate them.
                rows = []
                for row in sheet.iter_rows(values_only=True):
                    if (cells := cells + len(row)) > MOST_CELLS:
                        raise InputError(f"{name}: over {MOST_CELLS:,} cells; save it as CSV")
                    rows.append([_text(value) for value in row])
                sheets[sheet.title] = _table(rows)
    except InputError:
        raise
    except Exception as error:  # A damaged archive fails in zip, zlib, XML or openpyxl.
        raise InputError(f"{name}: a zip file, but no readable xlsx workbook ({error})") from None
    return sheets


def _text(value: object) -> str:
    if isinstance(value, int | float) and abs(value) >= 10**15:
        return f"{value:.5E}"  # A spreadsheet keeps 15 digits of a number.
    return "" if value is None else " ".join(str(value).replace('"', "'").split())


def _table(rows: list[list[str]]) -> str:
    """A sheet stores no empty cells at its edges, so a small one is made square again."""
    width = max(map(len, rows), default=0)
    if width > MAX_SIZE * MAX_SIZE * 3:
        width = 0
    elif max(width, len(rows)) <= MAX_SIZE and all(len(cell) <= 2 for row in rows for cell in row):
        width = max(width, len(rows))
        rows = rows + [[]] * (width - len(rows))
    return "".join("\t".join(row + [""] * (width - len(row))) + "\n" for row in rows)
