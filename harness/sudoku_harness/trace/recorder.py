"""A board that behaves as the solver expects, and logs each change to a cell."""

from collections.abc import Callable
from operator import index, is_
from typing import Any, SupportsIndex, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.trace.log import Hidden, Step, Trace
from sudoku_harness.trace.position import Position
from sudoku_solvers import Box, Geometry
from sudoku_solvers.board import values_of
from sudoku_solvers.geometry import DIGITS

AnyBoard = TypeVar("AnyBoard", list[Any], NDArray[Any])


class Recorder:
    """Watches one board through one call of a solver, and keeps its first `cap` steps."""

    def __init__(self, cap: int, size: int, box: Box | None = None) -> None:
        self._cap, self._geometry = cap, Geometry.of(size, box)
        # Judging a log without undos takes all of it, however small the cap.
        self._room = max(cap, 3 * self._geometry.cells)
        self._digits: dict[object, int] = {
            spelling: value
            for value in range(1, size + 1)
            for spelling in (value, str(value), DIGITS[value - 1])
        }
        self._steps: list[Step] = []
        self._placements = self._undos = 0
        self._values: list[int] = []
        self._missed = False
        self._is_attached: Callable[[], bool] = lambda: False

    def wrap(self, board: AnyBoard) -> AnyBoard:
        """The same board, recording: a list of lists or a 2-D array, of characters or numbers."""
        self._values = [self._value(content) for row in board for content in row]
        if isinstance(board, np.ndarray):
            self._is_attached = lambda: True
            return _Array.watching(board, self)
        rows = [_Row.watching(row, number * len(row), self) for number, row in enumerate(board)]
        board[:] = rows
        self._is_attached = lambda: all(map(is_, board, rows))
        return board

    def finish(self, puzzle: str, final: str | None) -> Trace:
        """The trace so far. `final` is the board that the solver left, or None if it was stopped
        or left none that can be read."""
        steps = self._steps[: self._cap]
        return Trace(steps, self._placements, self._undos, self._why_hidden(puzzle, final))

    def write(self, cell: int, content: object) -> None:
        value, old = self._value(content), self._values[cell]
        if value == old:
            return
        self._values[cell] = value
        steps = self._steps
        if old:
            self._undos += 1
            if len(steps) < self._room:
                steps.append((cell, 0))
        if value:
            self._placements += 1
            if len(steps) < self._room:
                steps.append((cell, value))

    def write_many(self, first: int, contents: list[Any]) -> None:
        """Restoring a saved state is plain undoing; digits that come in bulk were found
        elsewhere."""
        placements = self._placements
        for cell, content in zip(range(first, len(self._values)), contents):
            self.write(cell, content)
        self._missed |= self._placements > placements

    def _value(self, content: object) -> int:
        """Whatever is not a digit of this board counts as a blank."""
        try:
            return self._digits.get(content, 0)
        except TypeError:  # Unhashable, such as a set of candidates.
            return 0

    def _why_hidden(self, puzzle: str, final: str | None) -> Hidden | None:
        clues = values_of(puzzle)
        if final is None:
            is_whole = self._is_attached()
        else:
            is_whole = self._values == [self._value(symbol) for symbol in final]
        if self._missed or not is_whole:
            return Hidden.MISSED
        if not self._steps:
            return None if all(clues) else Hidden.NO_WRITES
        # Some solvers lift each clue to test it, which says nothing of their search.
        on_blanks = [(cell, value) for cell, value in self._steps if not clues[cell]]
        if not all(value for _, value in on_blanks):
            return None
        position = Position(clues, self._geometry)
        for cell, value in on_blanks:
            if not position.is_forced(cell, value):
                return Hidden.ONLY_ANSWER
            position.place(cell, value)
        return None


class _Row(list[Any]):
    __slots__ = ("first", "recorder")
    first: int
    recorder: Recorder

    @classmethod
    def watching(cls, contents: list[Any], first: int, recorder: Recorder) -> "_Row":
        row = cls(contents)
        row.first, row.recorder = first, recorder
        return row

    def __setitem__(self, key: SupportsIndex | slice, content: Any) -> None:
        list.__setitem__(self, key, content)
        if isinstance(key, slice):
            self.recorder.write_many(self.first, self)
        else:
            self.recorder.write(self.first + index(key) % len(self), content)

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        """A copy is a plain list: what is written on it is not written on the board."""
        return list, (), None, iter(self)


class _Array(np.ndarray[Any, Any]):
    """A write may come through any view and any kind of index, so after each one the board is
    compared with how it was."""

    after_write: Callable[[], None] | None = None

    @classmethod
    def watching(cls, board: NDArray[Any], recorder: Recorder) -> NDArray[Any]:
        before = board.copy()

        def compare() -> None:
            changed = (board != before).ravel().nonzero()[0].tolist()
            before[...] = board
            if len(changed) == 1:
                recorder.write(changed[0], board.item(changed[0]))
            elif changed:
                recorder.write_many(0, board.ravel().tolist())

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
