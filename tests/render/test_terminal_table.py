from io import StringIO

import pytest
from rich.cells import cell_len
from rich.console import Console

from sudoku_harness.render.table import Cell, Column, Table
from sudoku_harness.render.terminal_table import print_table

NAMES = ["propagation:variable=static,inference=none", "数独\x1b[31m"]
TABLE = Table(
    [
        Column("solver", [*map(Cell, NAMES)], is_text=True, is_key=True),
        *(Column(f"set {n}", [Cell(f"{n},234,567"), Cell("8")]) for n in range(1, 5)),
        Column("note", [Cell("a sentence of several words"), Cell("")], is_text=True, wraps=True),
    ]
)


def printed(width, **options):
    console = Console(file=StringIO(), width=width)
    print_table(TABLE, console, **options)
    return console.file.getvalue()


@pytest.mark.parametrize("width", [30, 45, 60, 80, 200])
def test_a_table_fits_any_width_and_no_figure_or_word_is_cut(width):
    text = printed(width)
    assert max(map(cell_len, text.splitlines())) <= width
    assert {"1,234,567", "4,234,567", "sentence", "several"} <= set(text.split())
    assert "\x1b" not in text


def test_in_a_log_each_row_is_one_line():
    _, _, first, _ = printed(30, may_fold=False).splitlines()
    assert first.startswith(NAMES[0])
    assert first.endswith("4,234,567  a sentence of several words")
