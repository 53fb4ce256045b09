"""A NumPy board that behaves as a solver expects, and reports what is written on it."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.worker.recording.write_log import WriteLog


class WatchedArray(np.ndarray[Any, Any]):
    """A write may come through any view and any kind of index, so after each one the board is
    compared with how it was."""

    after_write: Callable[[], None] | None = None

    @classmethod
    def of(cls, board: NDArray[Any], log: WriteLog) -> NDArray[Any]:
        before = board.copy()

        def compare() -> None:
            changed = (board != before).ravel().nonzero()[0].tolist()
            before[...] = board
            if len(changed) == 1:
                log.write(changed[0], board.item(changed[0]))
            elif changed:
                log.write_many(0, board.ravel().tolist())

        view = board.view(cls)
        view.after_write = compare
        return cast(NDArray[Any], view)

    def __array_finalize__(self, source: object) -> None:
        if self.base is not None:
            self.after_write = getattr(source, "after_write", None)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """Sums and comparisons give what they give for a plain array."""
        return array[()] if return_scalar else array

    def __setitem__(self, key: Any, content: Any) -> None:
        super().__setitem__(key, content)
        if self.after_write:
            self.after_write()
