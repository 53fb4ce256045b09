"""Boards that tell what a solver did with them, even where it leaves no trace."""

from typing import Any


class BlankRecognised(BaseException):
    """The code has taken a blank for a blank, which is all that the trial was to show."""


def noting_writes(board: Any) -> tuple[Any, set[object]]:
    """The board with rows that tell of a changed cell, even one that is later restored."""
    written: set[object] = set()

    def note(place: object, old: object, new: object) -> None:
        if str(new) in set("123456789") - {str(old)}:
            written.add(place)

    class WatchedCells(dict[Any, Any]):
        def __setitem__(self, key: Any, value: Any) -> None:
            if key in self:
                note(key, self[key], value)
            super().__setitem__(key, value)

        def __reduce_ex__(self, _: object) -> tuple[Any, ...]:
            return dict, (dict(self),)

    class WatchedRow(list[Any]):
        def __setitem__(self, index: Any, value: Any) -> None:
            if isinstance(index, int):
                note(index, self[index], value)
            super().__setitem__(index, value)

        def __reduce_ex__(self, _: object) -> tuple[Any, ...]:
            return list, (list(self),)

    if isinstance(board, dict):
        return WatchedCells(board), written
    if not isinstance(board, list):
        return board, written
    return [*map(WatchedRow, board)] if isinstance(board[0], list) else WatchedRow(board), written


def with_telling_blanks(board: Any, blank: str | int) -> Any:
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
        if isinstance(part, dict):
            return {key: replaced(cell) for key, cell in part.items()}
        return Blank(blank) if part == blank else part

    return replaced(board)
