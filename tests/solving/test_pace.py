import numpy as np

from sudoku_harness.puzzles import stream_puzzles
from sudoku_harness.solving import pace


def test_batches_grow_while_puzzles_are_quick_and_shrink_when_they_are_slow(monkeypatch):
    [batch] = stream_puzzles(np.zeros((1500, 16), np.uint8))
    parts = []
    # Each part after the second takes 10 s.
    monkeypatch.setattr(pace, "monotonic", lambda: 10 * max(len(parts) - 2, 0))
    for part in pace.paced([batch], is_classic_quick=True):
        parts.append(part.lines)
    assert [len(part) for part in parts] == [64, 256, 1024, 64, 64, 28]
    assert np.concatenate(parts).tolist() == list(range(1, 1501))
