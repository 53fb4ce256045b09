"""Read a file's top level: what its functions need from it, and what is only a demo."""

import ast
import builtins
import symtable
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from sudoku_harness.worker.loading.naming import Naming

Word = TypeVar("Word")

_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_COMPREHENSIONS = {"listcomp", "setcomp", "dictcomp", "genexpr"}
_MAIN_TESTS = "__name__ == '__main__'", "'__main__' == __name__"


@dataclass(frozen=True)
class Statement:
    node: ast.stmt
    binds: frozenset[str]
    reach: frozenset[str]
    """The names in it, and in the file's functions that it may call."""
    is_demo: bool
    """It calls the solver, asks for input or loops for ever, and defines nothing that is needed."""


class TopLevel:
    def __init__(self, tree: ast.Module, table: symtable.SymbolTable) -> None:
        self._tree = tree
        symbols = [*_global_symbols(table)]
        self._bound = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
        self.unbound = {s.get_name() for s in symbols} - self._bound - set(dir(builtins))
        """The names that it reads, but never defines."""
        scopes = [each for each in table.get_children() if each.get_name() not in _COMPREHENSIONS]
        self._needed = {s.get_name() for each in scopes for s in _global_symbols(each)}
        self._names_in: dict[str, set[str]] = {}
        definitions = [node for node in ast.walk(tree) if isinstance(node, _DEFINITIONS)]
        for node in definitions:
            self._names_in.setdefault(node.name, set()).update(_names_used(node))
        self.defined = {s.get_name() for s in table.get_symbols() if s.is_namespace()}
        """The functions and classes of its top level."""
        self.imports = set(imported_names(tree))
        self._solvers = _best_named(n for n in definitions if isinstance(n, ast.FunctionDef))

    def statements(self, namespace: Container[str]) -> Iterator[Statement]:
        """What to run, in order. Of a main block, that is only what sets up the globals that are
        still missing from `namespace` when the block is reached."""
        for number, node in enumerate(self._tree.body):
            if number and isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                continue  # Run alone, a bare string would replace the docstring.
            yield self._statement(node, namespace)
            block = [self._statement(inner, namespace) for inner in _main_block(node)]
            yield from self._set_up(block, namespace)

    def _set_up(self, block: list[Statement], namespace: Container[str]) -> list[Statement]:
        missing, kept = self._missing(namespace), [each for each in block if not each.is_demo]
        while kept and missing.isdisjoint(kept[-1].binds | kept[-1].reach):
            kept.pop()
        return kept

    def _missing(self, namespace: Container[str]) -> set[str]:
        wanted = self._needed & self._bound - set(dir(builtins))
        return {name for name in wanted if name not in namespace}

    def _statement(self, node: ast.stmt, namespace: Container[str]) -> Statement:
        if isinstance(node, _DEFINITIONS):
            return Statement(node, frozenset({node.name}), frozenset(), is_demo=False)
        binds, reach = frozenset(_names_bound(node)), reached(_names_used(node), self._names_in)
        shows_off = _is_endless(node) or not reach.isdisjoint({"input", *self._solvers})
        is_demo = shows_off and binds.isdisjoint(self._missing(namespace))
        return Statement(node, binds, reach, is_demo)


def reached(start: set[Word], words_in: Mapping[Word, set[Word]]) -> frozenset[Word]:
    """The words, those in the functions that they name, and so on."""
    while (wider := start.union(*(words_in.get(word, ()) for word in start))) != start:
        start = wider
    return frozenset(start)


def imported_names(tree: ast.AST) -> Iterator[str]:
    """The top-level modules that the code imports; "." for a relative import."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            yield "." if node.level else str(node.module).partition(".")[0]
        elif isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)


def _global_symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from (symbol for symbol in table.get_symbols() if symbol.is_global())
    for child in table.get_children():
        yield from _global_symbols(child)


def _best_named(functions: Iterable[ast.FunctionDef]) -> set[str]:
    """The functions that are likeliest to be the solver. Set-up seldom takes an argument."""
    namings = {}
    for node in functions:
        worst = Naming.VAGUE if node.args.args else Naming.CLEAR
        if Naming.of(node.name) <= worst:
            namings[node.name] = Naming.of(node.name)
    return {name for name, naming in namings.items() if naming == min(namings.values())}


def _main_block(node: ast.stmt) -> list[ast.stmt]:
    if isinstance(node, ast.If) and ast.unparse(node.test).startswith(_MAIN_TESTS):
        return node.body
    return []


def _is_endless(node: ast.stmt) -> bool:
    forever = isinstance(node, ast.While) and isinstance(node.test, ast.Constant)
    return forever and not any(isinstance(inner, ast.Break) for inner in ast.walk(node))


def _names_used(tree: ast.AST) -> set[str]:
    """Of a class, only those in its constructor: naming it calls no other method."""
    if isinstance(tree, ast.ClassDef):
        constructors = (node for node in tree.body if getattr(node, "name", "") == "__init__")
        return {name for node in constructors for name in _names_used(node)}
    nodes = [*ast.walk(tree)]
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    return names | {node.attr for node in nodes if isinstance(node, ast.Attribute)}


def _names_bound(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, _DEFINITIONS):
            yield node.name
