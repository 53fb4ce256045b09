"""A large file is read by a thread, and nothing else about it changes."""

import gzip
import threading
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from sudoku_harness import InputError
from sudoku_harness.puzzles import Batch, stream_puzzles
from sudoku_harness.puzzles.reader import streams
from tests.support import EXAMPLE

LINES = f"{EXAMPLE}\n".encode() * 5000


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(streams, "_BLOCK", len(LINES))


def readers():
    return [thread for thread in threading.enumerate() if thread.name == "read-ahead"]


def test_puzzles_and_faults_keep_their_order():
    Path("many.txt").write_bytes(LINES * 3 + EXAMPLE[1:].encode() + b"\n" + LINES * 3)
    items = list(stream_puzzles("many.txt"))
    lines = [item.lines if isinstance(item, Batch) else [-item.line] for item in items]
    assert np.concatenate(lines).tolist() == [*range(1, 15_001), -15_001, *range(15_002, 30_002)]


def test_an_error_comes_after_the_puzzles_before_it():
    Path("cut.gz").write_bytes(gzip.compress(LINES * 6)[:-20])
    items = stream_puzzles("cut.gz")
    assert [len(item.puzzles) for item in islice(items, 3)] == [5000] * 3
    with pytest.raises(InputError, match="cannot be unpacked"):
        list(items)


def test_the_thread_ends_when_the_rest_is_not_wanted():
    Path("many.txt").write_bytes(LINES * 12)
    before, items = readers(), stream_puzzles("many.txt")
    next(items), next(items)
    [reader] = set(readers()).difference(before)
    items.close()
    reader.join(60)
    assert not reader.is_alive()
