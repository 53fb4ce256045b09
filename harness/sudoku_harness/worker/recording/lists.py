"""A list and a dict that behave as a solver expects, and report what is written on them."""

from operator import index
from typing import Any, SupportsIndex

from sudoku_harness.worker.recording.write_log import WriteLog


class WatchedList(list[Any]):
    """A row, or a whole flat board."""

    __slots__ = ("first", "log", "width")
    first: int
    width: int
    log: WriteLog

    @classmethod
    def of(cls, contents: list[Any], first: int, log: WriteLog) -> "WatchedList":
        watched = cls(contents)
        watched.first, watched.width, watched.log = first, len(contents), log
        return watched

    def __setitem__(self, key: SupportsIndex | slice, content: Any) -> None:
        list.__setitem__(self, key, content)
        if isinstance(key, slice) or len(self) != self.width:
            self.log.write_many(self.first, self[: self.width])
        else:
            self.log.write(self.first + index(key) % self.width, content)

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        """A copy is a plain list: what is written on it is not written on the board."""
        return list, (), None, iter(self)


class WatchedDict(dict[Any, Any]):
    """A board with a key for each cell, in reading order."""

    __slots__ = ("cell_of", "log")
    cell_of: dict[Any, int]
    log: WriteLog

    @classmethod
    def of(cls, contents: dict[Any, Any], log: WriteLog) -> "WatchedDict":
        watched = cls(contents)
        watched.cell_of = {key: cell for cell, key in enumerate(contents)}
        watched.log = log
        return watched

    def __setitem__(self, key: Any, content: Any) -> None:
        dict.__setitem__(self, key, content)
        if key in self.cell_of:
            self.log.write(self.cell_of[key], content)

    def update(self, *others: Any, **cells: Any) -> None:
        changes = dict(*others, **cells)
        if len(changes) == 1:
            self.__setitem__(*changes.popitem())
        else:
            dict.update(self, changes)
            self.log.write_many(0, [*map(self.get, self.cell_of)])

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        return dict, (dict(self),)
