"""The places in a user's code that might solve a board, the likeliest first."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial
from types import CodeType
from typing import Any, Literal

from sudoku_solvers import Geometry

_POSITION = re.compile(r"[rcijkxy]|(start_?)?(row|col|column)(_?(idx|index))?|pos|idx|index|cell")
_SIZE = re.compile(r"n|size", re.I)
_BOARD = re.compile(r"board|grid|puzzle|sudoku|matrix|field", re.I)
_FILE = re.compile(r"file|path|fname|argv", re.I)


class Naming(IntEnum):
    """How plainly a name says that this is the solver."""

    EXACT = 0
    CLEAR = 1
    LIKELY = 2
    VAGUE = 3
    NONE = 4

    @staticmethod
    def of(name: str) -> "Naming":
        patterns = (
            r"solvesudoku|sudokusolver?",
            r"solver?|sudoku|solve(board|grid|puzzle)",
            r"(?!is|check|print|test|un|show).*solv(?!ed|able).*",
            r".*(backtrack|search|dfs|sudoku|fill|brute|solution).*",
            r".*",
        )
        word = name.rpartition(".")[2].replace("_", "").lower()
        return Naming(next(i for i, pattern in enumerate(patterns) if re.fullmatch(pattern, word)))


@dataclass(frozen=True)
class Entry:
    name: str
    function: Any
    owner: Any = None
    """The class or instance whose method this is."""
    receives: Literal["argument", "constructor", "global"] = "argument"
    variable: str = ""
    """The global that holds the board."""
    extras: tuple[str, ...] = ()
    """Further parameters: where to start, or the board's size."""
    reach: frozenset[object] = frozenset()
    """The names and constants in its code, and in the code that it calls."""

    @property
    def naming(self) -> Naming:
        return Naming.of(self.name)

    @property
    def plain(self) -> bool:
        return self.receives == "argument" and not self.extras

    @property
    def label(self) -> str:
        if self.receives == "constructor":
            return self.name.replace(".", "(board).")
        return f"{self.name} on the global {self.variable}" if self.variable else self.name

    def calls(self, other: "Entry") -> bool:
        return other.name != self.name and other.name.rpartition(".")[2] in self.reach

    def instance(self) -> Any:
        """The object that serves every call, if there is one."""
        if self.receives == "constructor":
            return None
        return self.owner() if inspect.isclass(self.owner) else self.owner

    def bind(self, instance: Any, geometry: Geometry) -> Callable[[Any], Any]:
        """A function of the board alone. For most solvers it is their own, with nothing added."""
        method = self.name.rpartition(".")[2]
        extras = [geometry.size if _SIZE.fullmatch(name) else 0 for name in self.extras]
        function = self.function if instance is None else getattr(instance, method)
        if inspect.isgeneratorfunction(function):
            function = partial(_first, function)

        def construct(board: Any) -> Any:
            made = self.owner(board)
            result = function(made, *extras)
            return False if result is False else Holder(result, made)

        def assign(board: Any) -> Any:
            namespace = inspect.unwrap(self.function).__globals__
            namespace[self.variable] = board
            result = function(*extras)
            return result if namespace[self.variable] is board else namespace[self.variable]

        if self.receives != "argument":
            return construct if self.receives == "constructor" else assign
        return (lambda board: function(board, *extras)) if extras else function


@dataclass(frozen=True)
class Holder:
    """What a method returned, with the object that may have kept the answer."""

    result: object
    made: object

    def __repr__(self) -> str:
        return repr(self.result)


def find_entries(things: dict[str, Any], helpers: Iterable[Any] = ()) -> list[Entry]:
    """Every function or method among `things` that could be handed a board."""
    found = [entry for name, thing in things.items() for entry in _members(name, thing)]
    others = [entry for thing in helpers for entry in _members(thing.__name__, thing)]
    words: dict[object, set[object]] = {}
    for entry in found + others:
        words.setdefault(entry.name.rpartition(".")[2], set()).update(_words(entry.function))
    reached = (replace(entry, reach=_reach(_words(entry.function), words)) for entry in found)
    entries = [shaped for entry in reached if (shaped := _shaped(entry))]

    def rank(entry: Entry) -> tuple[bool, Naming, bool, int]:
        callers = sum(other.calls(entry) for other in entries if other.naming == entry.naming)
        helper = not entry.plain and any(e.plain and e.calls(entry) for e in entries)
        return helper or entry.naming > Naming.LIKELY, entry.naming, not entry.plain, callers

    return sorted(entries, key=rank)


def takes(function: Any, parameter: str) -> bool:
    return any(each.name == parameter for each in _parameters(function))


def annotation(entry: Entry) -> str:
    """The annotations of the entry's parameters, as lower-case text."""
    notes = (each.annotation for each in _parameters(entry.function)[: 2 if entry.owner else 1])
    return " ".join(str(note) for note in notes if note is not inspect.Parameter.empty).lower()


def _members(name: str, thing: Any) -> Iterator[Entry]:
    if not inspect.isclass(thing) and callable(thing) and not hasattr(thing, "solve"):
        yield Entry(name, thing)
        return
    kind = thing if inspect.isclass(thing) else type(thing)
    for method, function in inspect.getmembers(kind, inspect.isroutine):
        if not method.startswith("__") and not inspect.isabstract(kind):
            yield Entry(f"{name}.{method}", function, thing)


def _shaped(entry: Entry) -> Entry | None:
    """The entry with the way that it takes the board, or None if it has no way."""
    required = _required(entry.function)
    if entry.owner is not None:
        static = inspect.getattr_static(entry.owner, entry.name.rpartition(".")[2])
        required = required[0 if isinstance(static, staticmethod | classmethod) else 1 :]
    to_build = _required(entry.owner) if inspect.isclass(entry.owner) else []
    if any(_FILE.search(name) for name in required + to_build):
        return None
    if not required and _BOARD.search(" ".join(p.name for p in _parameters(entry.function))):
        required = ["board"]
    if required and not _POSITION.fullmatch(required[0]) and not to_build:
        entry = replace(entry, extras=tuple(required[1:]))
    elif entry.naming > Naming.VAGUE:
        return None
    elif inspect.isclass(entry.owner) and _parameters(entry.owner) and len(to_build) <= 1:
        entry = replace(entry, receives="constructor", extras=tuple(required))
    elif entry.owner is None and (variable := _board_variable(entry)):
        entry = replace(entry, receives="global", variable=variable, extras=tuple(required))
    else:
        return None
    known = all(_POSITION.fullmatch(name) or _SIZE.fullmatch(name) for name in entry.extras)
    return entry if known else None


def _board_variable(entry: Entry) -> str:
    namespace = getattr(inspect.unwrap(entry.function), "__globals__", {})
    names = [
        name
        for name, value in namespace.items()
        if name in entry.reach and (isinstance(value, list) or hasattr(value, "flat"))
    ]
    named = [name for name in names if _BOARD.search(name)]
    return next(iter(named or [name for name in names if len(namespace[name]) in (9, 81)]), "")


def _parameters(function: Any) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):  # Compiled functions may not tell.
        return [inspect.Parameter("board", inspect.Parameter.POSITIONAL_ONLY)]


def _required(function: Any) -> list[str]:
    return [
        each.name
        for each in _parameters(function)
        if each.default is each.empty and each.kind is not each.VAR_KEYWORD
    ]


def _words(thing: Any) -> set[object]:
    code = (
        thing if isinstance(thing, CodeType) else getattr(inspect.unwrap(thing), "__code__", None)
    )
    if code is None:
        return set()
    inner = (_words(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return {*code.co_names, *code.co_consts}.union(*inner)


def _reach(start: set[object], words: dict[object, set[object]]) -> frozenset[object]:
    while (wider := start.union(*(words.get(word, ()) for word in start))) != start:
        start = wider
    return frozenset(start)


def _first(solutions: Callable[..., Iterator[Any]], *arguments: Any) -> Any:
    return next(solutions(*arguments), False)
