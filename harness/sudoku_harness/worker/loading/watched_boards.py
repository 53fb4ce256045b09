"""Boards that tell what a solver did with them, even where it leaves no trace."""

from typing import Any


class BlankRecognised(BaseException):
    """The code has taken a blank for a blank, which is all that the trial was to show."""


def noting_writes(board: Any) -> tuple[Any, set[int]]:
    """The board with rows that tell of a changed cell, even one that is later restored."""
    written: set[int] = set()

    class WatchedRow(list[Any]):
        def __setitem__(self, index: Any, value: Any) -> None:
            if isinstance(index, int) and str(value) in set("123456789") - {str(self[index])}:
                written.add(index)
            super().__setitem__(index, value)

        def __reduce_ex__(self, _: object) -> tuple[Any, ...]:
            return list, (list(self),)

    if not isinstance(board, list):
        return board, written
    return [*map(WatchedRow, board)] if isinstance(board[0], list) else WatchedRow(board), written


def with_telling_blanks(board: list[Any], blank: str | int) -> list[Any]:
    """The board with blanks that raise BlankRecognised when they are found equal to `blank`."""
    kind: Any = type(blank)

    class Blank(kind):  # type: ignore[misc]
        __hash__ = kind.__hash__

        def __eq__(self, other: object) -> bool:
            if type(other) is kind and other == blank:
                raise BlankRecognised
            return type(other) is Blank

        def __ne__(self, other: object) -> bool:
            return not self == other

        def __bool__(self) -> bool:
            return bool(self != kind())

    def replaced(part: Any) -> Any:
        if isinstance(part, list):
            return [*map(replaced, part)]
        return Blank(blank) if part == blank else part

    return [*map(replaced, board)]
