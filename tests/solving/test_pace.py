import numpy as np

from sudoku_harness.puzzles import stream_puzzles
from sudoku_harness.solving.pace import Pace


def test_batches_grow_while_puzzles_are_quick_and_shrink_when_they_are_slow():
    [batch] = stream_puzzles(np.zeros((1500, 16), np.uint8))
    parts = []
    pace = Pace(clock=lambda: 10 * max(len(parts) - 2, 0))  # Each part after the second takes 10 s.
    for part in pace.split(batch):
        parts.append(part.lines)
    assert [len(part) for part in parts] == [64, 256, 1024, 64, 64, 28]
    assert np.concatenate(parts).tolist() == list(range(1, 1501))
