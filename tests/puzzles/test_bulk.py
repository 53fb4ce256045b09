"""Long inputs: what is read at once must be what the rules would read, a line at a time."""

import json
import tracemalloc
from contextlib import contextmanager

import numpy as np
import pytest

from sudoku_harness import read_puzzles
from sudoku_harness.puzzles import Batch, stream_puzzles
from sudoku_harness.puzzles.reader import streams
from sudoku_harness.puzzles.reader.text import TextReader
from tests.puzzles.forms import framed, numbers_of, read, rows_of, saved, table
from tests.support import EXAMPLE, INKALA, SOLUTION

LAYOUTS = {
    "lines": lambda n, p: f"{p}\n",
    "dashes": lambda n, p: p.replace(".", "-") + "\n",
    "rated": lambda n, p: f"{n * n:x} {p}  {n}.1\n",
    "commented": lambda n, p: f"# {'é' * (n % 3)}\n{p}\t# {n}\n\n",
    "csv": lambda n, p: f"{p},{SOLUTION}\r\n",
    "csv, solution first": lambda n, p: f" {SOLUTION};{n % 11};{p}\n",
    "cells": lambda n, p: ",".join(p.replace(".", "0")) + "\n",
    "json lines": lambda n, p: json.dumps({"puzzle": numbers_of(p)}) + "\n",
    "euler": lambda n, p: f"Grid {n:05}\n" + "\n".join(rows_of(p)) + "\n",
    "framed": lambda n, p: framed(p) + "\n",
    "tables": lambda n, p: table(p) + "\n",
}
each_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)


def written(layout, count):
    return "".join(layout(n, (EXAMPLE, INKALA, EXAMPLE[::-1])[n % 3]) for n in range(count))


def with_slips(text, count, random):
    for place in random.integers(len(text), size=count):
        slip = "".join(random.choice(list("0.5x #,é/\n"), random.integers(3)))
        text = text[:place] + slip + text[place + 1 :]
    return text


@contextmanager
def rules_alone():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TextReader, "_more_like", lambda *arguments: ([], arguments[-1]))
        yield


def line_numbers():
    return [n for item in stream_puzzles("input") if isinstance(item, Batch) for n in item.lines]


@each_layout
def test_reading_at_once_changes_nothing(layout, monkeypatch):
    random = np.random.default_rng(0)
    for slips in range(8):
        text = with_slips(written(layout, 60), slips, random)
        with rules_alone():
            expected = read(text), line_numbers()
        with monkeypatch.context() as patch:
            patch.setattr(streams, "_BLOCK", int(random.integers(100, 2 * len(text))))
            patch.setattr(streams, "_GATHER_SECONDS", 0)
            assert (read(text), line_numbers()) == expected


@pytest.mark.parametrize("layout", [*LAYOUTS.values(), lambda n, p: table(p)])
def test_like_puzzles_cost_no_python_for_each(layout, monkeypatch):
    calls, by_the_rules = [], TextReader._line
    monkeypatch.setattr(TextReader, "_line", lambda *a: calls.append(1) or by_the_rules(*a))
    text = written(layout, 33) * 300
    assert len(read_puzzles(saved(text))) == 9900
    assert len(calls) < text.count("\n") / 15


@pytest.mark.parametrize("name", ["lines", "csv", "euler"])
def test_memory_does_not_grow_with_the_input(name, monkeypatch):
    monkeypatch.setattr(streams, "_BLOCK", 1 << 15)

    def peak(thousands):
        path = saved(written(LAYOUTS[name], 1000) * thousands)
        tracemalloc.start()
        try:
            assert sum(len(batch.puzzles) for batch in stream_puzzles(path)) == 1000 * thousands
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(30) < 1.2 * peak(3)
