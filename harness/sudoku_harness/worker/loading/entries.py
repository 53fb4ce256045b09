"""The places in a user's code that might solve a board, the likeliest first."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial
from types import CodeType
from typing import Any

from sudoku_harness.worker.answers import grid_of
from sudoku_harness.worker.loading.signatures import (
    BOARD_NAME,
    Arguments,
    Role,
    arguments_for,
    filled,
    has_board,
    parameters,
)
from sudoku_solvers import Geometry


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
    arguments: Arguments = (Role.BOARD,)
    to_build: Arguments | None = None
    """What its class is given, if each call needs a new object."""
    variable: str = ""
    """The global in which its code expects the board."""
    reach: frozenset[object] = frozenset()
    """The names and constants in its code, and in the code that it calls."""

    @property
    def naming(self) -> Naming:
        return Naming.of(self.name)

    @property
    def plain(self) -> bool:
        """Whether it takes the board, and needs nothing else."""
        needs_more = len(self.arguments) > 1 or self.to_build is not None or self.variable
        return has_board(self.arguments) and not needs_more

    @property
    def method(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def label(self) -> str:
        """How it is called, which also tells it from the file's other entries."""
        name = self.name.replace(".", "(board).") if has_board(self.to_build) else self.name
        return f"{name} on the global {self.variable}" if self.variable else name

    def calls(self, other: "Entry") -> bool:
        return other.name != self.name and other.method in self.reach

    def instance(self) -> Any:
        """The object that serves every call, if there is one."""
        if self.to_build is not None:
            return None
        return self.owner() if inspect.isclass(self.owner) else self.owner

    def bind(self, instance: Any, geometry: Geometry) -> Callable[[Any], Any]:
        """A function of the board alone. For most solvers it is their own, with nothing added."""
        function = self.function if instance is None else getattr(instance, self.method)
        lazy = inspect.isgeneratorfunction(function)

        def call(function: Any, board: Any) -> Any:
            result = function(*filled(self.arguments, board, geometry.size))
            return _first_full(result, board, geometry) if lazy else result

        def construct(board: Any) -> Any:
            made = self.owner(*filled(self.to_build or (), board, geometry.size))
            result = call(getattr(made, self.method), board)
            return False if result is False else Holder(result, made)

        def assign(board: Any) -> Any:
            namespace = _globals(function)
            namespace[self.variable] = board
            result = call(function, board)
            return result if namespace[self.variable] is board else namespace[self.variable]

        if self.to_build is not None:
            return construct
        if self.variable:
            return assign
        return function if self.plain and not lazy else partial(call, function)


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
        words.setdefault(entry.method, set()).update(_words(entry.function))
    reached = (replace(entry, reach=_reach(_words(entry.function), words)) for entry in found)
    entries = [way for entry in reached for way in _ways_to_call(entry)]

    def rank(entry: Entry) -> tuple[bool, Naming, bool, int]:
        callers = sum(other.calls(entry) for other in entries if other.naming == entry.naming)
        helper = not entry.plain and any(e.plain and e.calls(entry) for e in entries)
        return helper or entry.naming > Naming.LIKELY, entry.naming, not entry.plain, callers

    return sorted(entries, key=rank)


def annotation(entry: Entry) -> str:
    """The annotations of the entry's parameters, as lower-case text."""
    notes = (each.annotation for each in parameters(entry.function)[: 2 if entry.owner else 1])
    return " ".join(str(note) for note in notes if note is not inspect.Parameter.empty).lower()


def _members(name: str, thing: Any) -> Iterator[Entry]:
    if not inspect.isclass(thing) and callable(thing) and not hasattr(thing, "solve"):
        yield Entry(name, thing)
        return
    kind = thing if inspect.isclass(thing) else type(thing)
    for method, function in inspect.getmembers(kind, inspect.isroutine):
        if not method.startswith("__") and not inspect.isabstract(kind):
            yield Entry(f"{name}.{method}", function, thing)


def _ways_to_call(entry: Entry) -> Iterator[Entry]:
    """The entry with each way in which it could be given the board."""
    wanted = parameters(entry.function)
    if entry.owner is not None and wanted and wanted[0].kind is not wanted[0].VAR_POSITIONAL:
        static = inspect.getattr_static(entry.owner, entry.method)
        forgot_self = (
            len(wanted) == 1 and entry.naming is Naming.EXACT and wanted[0].name == "board"
        )
        if not (isinstance(static, staticmethod | classmethod) or forgot_self):
            wanted = wanted[1:]
    if (arguments := arguments_for(wanted)) is None:
        return
    entry, direct = replace(entry, arguments=arguments), has_board(arguments)
    if inspect.isclass(entry.owner):
        to_build = arguments_for(parameters(entry.owner), Role.SIZE, offer_board=not direct)
        if direct and to_build == ():
            yield entry
        elif to_build and (direct or has_board(to_build)) and entry.naming <= Naming.VAGUE:
            yield replace(entry, to_build=to_build)
        return
    if direct:
        yield entry
    if entry.owner is None and entry.naming <= Naming.VAGUE:
        # Even if it takes the board, its helpers may look at the global that the demo passed.
        if variable := _board_variable(entry):
            yield replace(entry, variable=variable)
        if not direct and len(arguments) == 1:  # As in `def solve(x)`.
            yield replace(entry, arguments=(Role.BOARD,))


def _first_full(items: Iterator[Any], board: Any, geometry: Geometry) -> Any:
    """A generator may yield each solution, or pause after each step for an animation."""

    def is_full(thing: Any) -> bool:
        return 0 not in (grid_of(thing, geometry) or [0])

    for item in items:
        if is_full(item):
            return item
        if is_full(board):
            break
    return is_full(board)


def _globals(function: Any) -> dict[str, Any]:
    return getattr(inspect.unwrap(function), "__globals__", {})


def _board_variable(entry: Entry) -> str:
    namespace = _globals(entry.function)
    names = [
        name
        for name, value in namespace.items()
        if name in entry.reach and (isinstance(value, list) or getattr(value, "ndim", 0) == 2)
    ]
    named = [name for name in names if BOARD_NAME.search(name)]
    sized = [name for name in names if len(namespace[name]) in (9, 81)]
    return next(iter(named if has_board(entry.arguments) else named or sized), "")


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
