"""CSV that a spreadsheet shows as it was written."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from sudoku_harness.render.text import printable

# What a spreadsheet would run as a formula, or round as a number too long to hold.
_NOT_TEXT = re.compile(r"\s*[=+\-@]|[\d.]{16,}$")


def csv_text(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """Pass numbers as numbers: a string that would not stay text gets a leading apostrophe.

    Text beyond ASCII starts with a byte-order mark, without which Excel would not read it as UTF-8.
    """

    def guard(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = value if value.isprintable() else printable(value)
        return "'" + text if _NOT_TEXT.match(text) else text

    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(map(guard, header))
    writer.writerows(map(guard, row) for row in rows)
    text = buffer.getvalue()
    return text if text.isascii() else "\N{BYTE ORDER MARK}" + text
