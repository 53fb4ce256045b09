"""The places in a user's code that might solve a board, the likeliest first.

A file's globals may be of any kind, and may object to being looked at. So they are told apart by
their types alone, and only functions and classes are looked into.
"""

import inspect
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from types import CodeType, FunctionType, MethodType
from typing import Any

from sudoku_harness.worker.loading.entry import BATCH, Entry
from sudoku_harness.worker.loading.naming import Naming
from sudoku_harness.worker.loading.options import options_for
from sudoku_harness.worker.loading.signatures import (
    BOARD_NAME,
    Arguments,
    Role,
    arguments_for,
    limit_of_one,
    parameters,
)
from sudoku_harness.worker.loading.source import MODULE_NAME, Imported
from sudoku_harness.worker.loading.top_level import reached


def file_entries(imported: Imported, chosen: str, settings: str) -> list[Entry]:
    """Those that the file defines, or else those called `chosen`, wherever they are from."""
    namespace, (own, helpers) = vars(imported.module), _own_and_helpers(imported)
    if not chosen:
        return [entry for entry in find_entries(own, settings, helpers) if _is_own(entry)]
    head = chosen.partition(".")[0]
    things = {head: namespace[head]} if head in namespace else own | helpers
    entries = find_entries(things, settings, own | helpers)
    return [entry for entry in entries if chosen in (entry.name, *entry.name.split("."))]


def own_functions(imported: Imported) -> list[Entry]:
    """The functions and methods that the file defines, whatever they take."""
    return [entry for entry in _functions(*_own_and_helpers(imported)) if _is_own(entry)]


def find_entries(
    things: dict[str, Any], settings: str = "", helpers: dict[str, Any] | None = None
) -> list[Entry]:
    """Every function or method among `things` that could be handed a board."""
    found = _functions(things, helpers or {})
    entries = [way for entry in found for way in _ways_to_call(entry, settings)]
    if any(entry.naming <= Naming.CLEAR and entry.method != BATCH for entry in entries):
        entries = [entry for entry in entries if entry.method != BATCH]

    def rank(entry: Entry) -> tuple[bool, Naming, bool, int]:
        callers = [other for other in entries if other.calls(entry)]
        is_helper = not entry.plain and any(caller.plain for caller in callers)
        is_unlikely = is_helper or entry.naming > Naming.LIKELY
        callers_as_likely = sum(caller.naming == entry.naming for caller in callers)
        return is_unlikely, entry.naming, not entry.plain, callers_as_likely

    return sorted(entries, key=rank)


def _own_and_helpers(imported: Imported) -> tuple[dict[str, Any], dict[str, Any]]:
    """The globals that the file defines, and those that come from the files beside it."""
    own, helpers = {}, {}
    for name, thing in [*vars(imported.module).items()]:
        if _is_defined_here(name, imported):
            own[name] = thing
        elif _is_code(thing) and _home(thing).partition(".")[0] in imported.siblings:
            helpers[name] = thing
    return own, helpers


def _functions(things: dict[str, Any], helpers: dict[str, Any]) -> list[Entry]:
    """Each with its reach, which may go through the helpers."""
    words: dict[object, set[object]] = {}
    for name, thing in (things | helpers).items():
        for entry in _members(name, thing):
            words.setdefault(entry.method, set()).update(_words(entry.function))
    found = (entry for name, thing in things.items() for entry in _members(name, thing))
    return [replace(entry, reach=reached(_words(entry.function), words)) for entry in found]


def _home(thing: Any) -> str:
    """The module that defines it."""
    return str(getattr(thing.func if type(thing) is partial else thing, "__module__", ""))


def _is_code(thing: Any) -> bool:
    return issubclass(type(thing), type | FunctionType | MethodType | partial)


def _is_defined_here(name: str, imported: Imported) -> bool:
    thing = vars(imported.module)[name]
    if name in imported.defined:  # Perhaps wrapped by another module's decorator, or replaced.
        if not _is_code(thing) or _home(thing) == MODULE_NAME:
            return True
        return getattr(sys.modules.get(_home(thing)), name, None) is not thing
    is_wrapper = Naming.of(name) <= Naming.CLEAR and callable(thing)  # As in `solve = njit(f)`.
    return (_is_code(thing) or is_wrapper) and _home(thing) == MODULE_NAME


def _is_own(entry: Entry) -> bool:
    """An inherited method is the file's only if the file's class has a hand in what it does."""
    if not inspect.isclass(entry.owner):
        return True
    mine = [kind for kind in entry.owner.__mro__ if kind.__module__ == MODULE_NAME]
    names = {name for kind in mine for name in vars(kind)}
    inherited = {name for kind in entry.owner.__mro__ if kind not in mine for name in vars(kind)}
    overrides = {name for name in names & inherited if not name.startswith("__")}
    return bool(overrides or names & {entry.method, "__init__", *entry.reach})


def _members(name: str, thing: Any) -> Iterator[Entry]:
    is_object = any(hasattr(type(thing), method) for method in ("solve", BATCH))
    if not inspect.isclass(thing) and callable(thing) and not is_object:
        yield Entry(name, thing)
        return
    kind = thing if inspect.isclass(thing) else type(thing)
    for method, function in inspect.getmembers(kind, inspect.isroutine):
        if not method.startswith("__") and not inspect.isabstract(kind):
            yield Entry(f"{name}.{method}", function, thing)


def _ways_to_call(entry: Entry, settings: str) -> Iterator[Entry]:
    """The entry with each way in which it could be given the board."""
    wanted, options = _parameters_of_call(entry), options_for(entry.function, settings)
    if entry.method == BATCH:
        options |= limit_of_one(entry.function)
    if (arguments := arguments_for(wanted, options)) is None:
        return
    names = (each.name for each, role in zip(wanted, arguments.positional) if role is Role.BOARD)
    ways = [replace(entry, arguments=arguments, board_parameter=next(names, ""))]
    is_named = entry.naming <= (Naming.VAGUE if entry.owner is None else Naming.CLEAR)
    if is_named and not arguments.has_board and len(arguments.positional) == 1:
        direct = Arguments(keywords=arguments.keywords)  # As in `def solve(x)` or `solve(rows)`.
        ways.append(replace(entry, arguments=direct, board_parameter=wanted[0].name))
    for way in ways:
        if inspect.isclass(way.owner):
            yield from _with_constructor(way, settings)
        elif way.arguments.has_board:
            yield way
    # Even if it takes the board, its helpers may look at the global that the demo passed.
    if entry.owner is None and is_named and (variable := _board_variable(ways[0])):
        yield replace(ways[0], variable=variable)


def _parameters_of_call(entry: Entry) -> list[inspect.Parameter]:
    """Without the `self` of a method."""
    wanted = parameters(entry.function)
    if entry.owner is None or not wanted or wanted[0].kind is wanted[0].VAR_POSITIONAL:
        return wanted
    static = inspect.getattr_static(entry.owner, entry.method)
    return wanted if isinstance(static, staticmethod | classmethod) else wanted[1:]


def _with_constructor(entry: Entry, settings: str) -> Iterator[Entry]:
    direct, options = entry.arguments.has_board, options_for(entry.owner, settings)
    to_build = arguments_for(parameters(entry.owner), options, Role.SIZE, offer_board=not direct)
    if to_build is None or not (direct or to_build.has_board):
        return
    if not to_build.positional or entry.naming <= Naming.VAGUE:
        yield replace(entry, to_build=to_build)


def _board_variable(entry: Entry) -> str:
    namespace = entry.namespace
    boards = {
        name: value
        for name, value in namespace.items()
        if name in entry.reach and (type(value) is list or _is_table(value))
    }
    named = [name for name in boards if BOARD_NAME.search(name)]
    if entry.arguments.has_board:
        return next(iter(named), "")
    sized = [name for name, value in boards.items() if len(value) in (9, 81)]
    # The file may make it only when it runs as a script.
    words = (word for word in entry.reach if isinstance(word, str) and word not in namespace)
    missing = sorted(filter(BOARD_NAME.fullmatch, words))
    return next(iter(named + sized + missing), "")


def _is_table(value: Any) -> bool:
    return type(value).__module__ == "numpy" and getattr(value, "ndim", 0) == 2


def _words(thing: Any) -> set[object]:
    if type(thing) is partial:
        return _words(thing.func) | {getattr(thing.func, "__name__", "")}
    code = (
        thing if isinstance(thing, CodeType) else getattr(inspect.unwrap(thing), "__code__", None)
    )
    if code is None:
        return set()
    inner = (_words(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return {*code.co_names, *code.co_consts}.union(*inner)
