"""Tables as LaTeX, to `\\input` into a paper. Users' text stays text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from sudoku_harness.render.table import Cell, Column, Table
from sudoku_harness.render.text import printable

_PREAMBLE = "% Needs \\usepackage{booktabs,graphicx}"
_LINE_WIDTH = 100
"""In characters. A wider table is split, and a part that is still too wide is shrunk."""
_ROWS_OF_A_FLOAT = 20
_FLOATS_BETWEEN_CLEARS = 16
"""LaTeX stops with an error if too many floats wait for a page."""

_SYMBOLS = {
    **{char: "\\" + char for char in "#$%&_{}"},
    # Braces keep these from being read as options of the \\ that ends the row before.
    **{char: "{" + char + "}" for char in "[]*"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': r"\texttt{\char34}",
    "\n": " ",
    "µ": r"$\mu$",
    "×": r"$\times$",
    "≥": r"$\geq$",
    "→": r"$\rightarrow$",
    "†": r"$^\dagger$",
    "–": "--",
    "“": "``",
    "”": "''",
    "…": r"\dots{}",
    "ß": r"\ss{}",
    "ø": r"\o{}",
    "ł": r"\l{}",
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", "`'^~\"rvc"))


def tables_as_latex(tables: Iterable[Table], remarks: Iterable[str] = ()) -> str:
    parts = ["\n".join([_PREAMBLE, *map(_comment, remarks)])]
    floats = (each for table in tables for each in _floats(table))
    for number, each in enumerate(floats):
        if number and number % _FLOATS_BETWEEN_CLEARS == 0:
            parts.append(r"\clearpage")
        parts.append(each)
    return "\n\n".join(parts) + "\n"


def escape(text: str) -> str:
    text = unicodedata.normalize("NFC", printable(text))
    pieces = re.split("(?<=-)(?=-)", text)  # Two hyphens would make a dash.
    return "{}".join("".join(map(_character, piece)) for piece in pieces)


def _character(char: str) -> str:
    if char in _SYMBOLS or char.isascii():
        return _SYMBOLS.get(char, char)
    parts = unicodedata.normalize("NFD", char)
    letter, marks = parts[0], parts[1:]
    if letter.isascii() and letter.isalpha() and marks in _ACCENTS:
        return f"\\{_ACCENTS[marks]}{{{letter}}}"
    # Only XeLaTeX and LuaLaTeX have \Umathchar. pdfLaTeX would stop at a character it lacks.
    return rf"\ifdefined\Umathchar {char}\else{{[U+{ord(char):04X}]}}\fi{{}}"


def _comment(text: str) -> str:
    return "% " + printable(text).replace("\n", " ")


def _floats(table: Table) -> Iterator[str]:
    for start in range(0, len(table.rows), _ROWS_OF_A_FLOAT):
        rows = slice(start, start + _ROWS_OF_A_FLOAT)
        caption = f"{table.title}, continued." if start else f"{table.title}: {table.about}."
        parts = table.split(_LINE_WIDTH, fold_at=_LINE_WIDTH // 3)
        yield "\n".join(
            [
                r"\begin{table}[htbp]",
                r"\centering\footnotesize\setlength{\tabcolsep}{4pt}",
                rf"\caption{{{escape(f'{caption} {table.legend}'.strip())}}}\medskip",
                "\n\\par\\medskip\n".join(_tabular(part.columns, rows) for part in parts),
                r"\end{table}",
            ]
        )


def _tabular(columns: Sequence[Column], rows: slice) -> str:
    header = [[escape(column.name) for column in columns]]
    if any(column.detail for column in columns):
        header.append([rf"{{\tiny {escape(column.detail)}}}" for column in columns])
    body = zip(*(map(_cell, column.cells[rows]) for column in columns))
    alignment = "".join("l" if column.is_text else "r" for column in columns)
    return "\n".join(
        [
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            *map(_line, header),
            r"\midrule",
            *map(_line, body),
            r"\bottomrule",
            r"\end{tabular}}",
        ]
    )


def _line(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"


def _cell(cell: Cell) -> str:
    return rf"\textbf{{{escape(cell.text)}}}" if cell.tone == "first" else escape(cell.text)
