"""A list that behaves as a solver expects, and reports what is written on it."""

from operator import index
from typing import Any, Protocol, SupportsIndex


class Listener(Protocol):
    def write(self, cell: int, content: object) -> None: ...

    def write_many(self, first: int, contents: list[Any]) -> None: ...


class WatchedList(list[Any]):
    """A row, or a whole flat board."""

    __slots__ = ("first", "listener", "width")
    first: int
    width: int
    listener: Listener

    @classmethod
    def of(cls, contents: list[Any], first: int, listener: Listener) -> "WatchedList":
        watched = cls(contents)
        watched.first, watched.width, watched.listener = first, len(contents), listener
        return watched

    def __setitem__(self, key: SupportsIndex | slice, content: Any) -> None:
        list.__setitem__(self, key, content)
        if isinstance(key, slice) or len(self) != self.width:
            self.listener.write_many(self.first, self[: self.width])
        else:
            self.listener.write(self.first + index(key) % self.width, content)

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        """A copy is a plain list: what is written on it is not written on the board."""
        return list, (), None, iter(self)
