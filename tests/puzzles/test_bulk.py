"""Long inputs: what is read at once must be what would be read a line at a time."""

import json
from contextlib import contextmanager

import numpy as np
import pytest

from sudoku_harness import read_puzzles
from sudoku_harness.puzzles import Batch, stream_puzzles
from sudoku_harness.puzzles.reader import documents, literals, streams
from sudoku_harness.puzzles.reader.bulk_lines import BulkReader
from sudoku_harness.puzzles.reader.text import TextReader
from tests.puzzles.forms import (
    framed,
    numbers_of,
    pattern,
    peak_memory,
    read,
    rows_of,
    saved,
    table,
    thinned,
)
from tests.support import EXAMPLE, INKALA, SOLUTION

REGIONS = [
    "".join(label * 9 for label in "123456789"),
    "".join(f"{a * 3}{b * 3}{c * 3}" * 3 for a, b, c in ("ABC", "DEF", "GHI")),
]
LAYOUTS = {
    "lines": lambda n, p: f"{p}\n",
    "dashes": lambda n, p: p.replace(".", "-") + "\n",
    "rated": lambda n, p: f"{n * n:x} {p}  {n}.1\n",
    "commented": lambda n, p: f"# {'é' * (n % 3)}\n{p}\t# {n}\n\n",
    "csv": lambda n, p: f"{p},{SOLUTION}\r\n",
    "csv, solution first": lambda n, p: f" {SOLUTION};{n % 11};{p}\n",
    "cells": lambda n, p: ",".join(p.replace(".", "0")) + "\n",
    "json lines": lambda n, p: json.dumps({"puzzle": numbers_of(p)}) + "\n",
    "records": lambda n, p: (
        json.dumps({"id": f"{7 ** (n % 5)}", "puzzle": p, "by": "ab" * (n % 3 + 1)}) + "\n"
    ),
    "sources": lambda n, p: f"{'top' * (n % 4 + 1)},{p},{SOLUTION},{n * n}\n",
    "some comments": lambda n, p: p + " hard" * (n % 3) + "\n",
    "some empty lines": lambda n, p: p + "\n" * (n * n % 7 % 3) + "\n% new" * (n % 5 == 1) + "\n",
    "4x4": lambda n, p: f"{n * n},{thinned(pattern(2, 2), n % 2 + 2)},{pattern(2, 2)}\n",
    "16x16": lambda n, p: thinned(pattern(4, 4), n % 2 + 2) + "\n",
    "16x16 from 0": lambda n, p: thinned(pattern(4, 4), n % 2 + 2).replace("G", "0").lower() + "\n",
    "25x25 grids": lambda n, p: "\n".join(rows_of(thinned(pattern(5, 5), n % 2 + 2))) + "\n\n",
    "euler": lambda n, p: f"Grid {n:05}\n" + "\n".join(rows_of(p)) + "\n",
    "framed": lambda n, p: framed(p) + "\n",
    "tables": lambda n, p: table(p) + "\n",
    "16x16 cells": lambda n, p: cells(thinned(pattern(4, 4), n % 2 + 2), "0"),
    "12x12 cells": lambda n, p: cells(thinned(pattern(3, 4), n % 2 + 2) + pattern(3, 4), "-1"),
    "empty cells": lambda n, p: cells(p, "").replace(",", ";"),
    "jigsaw lines": lambda n, p: f"{p} {REGIONS[n % 2]} {SOLUTION}\n",
    "jigsaw records": lambda n, p: json.dumps({"puzzle": p, "regions": REGIONS[n % 2]}) + "\n",
    "rules": lambda n, p: json.dumps({"puzzle": p, "box": [3, 3], "rules": ["diagonal"]}) + "\n",
}
OF_NO_PATTERN = {"commented", "csv, solution first", "records", "some empty lines"}
each_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)


def cells(text, blank):
    return ",".join(blank if cell == "." else str(int(cell, 36)) for cell in text) + "\n"


def written(layout, count):
    return "".join(layout(n, (EXAMPLE, INKALA, EXAMPLE[::-1])[n % 3]) for n in range(count))


def with_slips(text, count, random):
    for place in random.integers(len(text), size=count):
        slip = "".join(random.choice(list("0.5x #,é/\n"), random.integers(3)))
        text = text[:place] + slip + text[place + 1 :]
    return text


@contextmanager
def without_bulk():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BulkReader, "more_like", lambda self, model, start, end, *_: ([], end))
        yield


def lines_and_rules():
    batches = [item for item in stream_puzzles("input") if isinstance(item, Batch)]
    return [(n, one.puzzles.rules_of(row)) for one in batches for row, n in enumerate(one.lines)]


@each_layout
def test_reading_at_once_changes_nothing(layout, monkeypatch):
    random = np.random.default_rng(0)
    for slips in range(1, 12, 3):
        text = with_slips(written(layout, 60), slips, random)
        with without_bulk():
            expected = read(text), lines_and_rules()
        with monkeypatch.context() as patch:
            patch.setattr(streams, "_BLOCK", int(random.integers(len(text) // 2, 2 * len(text))))
            assert (read(text), lines_and_rules()) == expected


@pytest.mark.parametrize("name", [*sorted(LAYOUTS.keys() - OF_NO_PATTERN), "tables with no gap"])
def test_like_puzzles_cost_no_python_for_each(name, monkeypatch):
    layout = LAYOUTS.get(name, lambda n, p: table(p))
    calls, read_line = [], TextReader._line
    monkeypatch.setattr(TextReader, "_line", lambda *a: calls.append(1) or read_line(*a))
    text = written(layout, 33) * 300
    assert len(read_puzzles(saved(text))) == 9900
    assert len(calls) < text.count("\n") / 15


def test_a_damaged_solution_does_not_make_the_next_ones_free_text():
    found = read(f"{EXAMPLE},{SOLUTION[:40]} {SOLUTION[41:]}\n" + f"{EXAMPLE},{SOLUTION}\n" * 40)
    assert found[1:] == [(EXAMPLE, SOLUTION)] * 40


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    "item",
    [lambda n, p: p, lambda n, p: numbers_of(p), lambda n, p: {"id": n % 10, "puzzle": p}],
)
def test_a_long_json_list_is_read_in_bulk(item, indent, monkeypatch):
    calls, read_value = [], documents.read_value
    monkeypatch.setattr(documents, "read_value", lambda *a: calls.append(1) or read_value(*a))
    monkeypatch.setattr(literals, "_LONG", 2000)
    puzzles = [EXAMPLE, INKALA] * 250
    items = [item(n, puzzle) for n, puzzle in enumerate(puzzles)]
    found = read(json.dumps({"puzzles": [*items, None, *items]}, indent=indent))
    assert found == [*puzzles, "input, line 1: item 501: no puzzle", *puzzles]
    assert len(calls) < 50


@pytest.mark.parametrize("name", ["lines", "csv", "euler"])
def test_memory_does_not_grow_with_the_input(name, monkeypatch):
    monkeypatch.setattr(streams, "_BLOCK", 1 << 15)

    def peak(thousands):
        path = saved(written(LAYOUTS[name], 1000) * thousands)
        return peak_memory(lambda: sum(len(batch.puzzles) for batch in stream_puzzles(path)))

    assert peak(30) < 1.2 * peak(3)
