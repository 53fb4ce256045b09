"""Import a file as its author left it, demo code and all.

Top-level statements run one at a time, so that one which fails, asks for input or never ends
costs only itself. Modules beside the file are imported in the same way.
"""

import __future__

import ast
import builtins
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from sudoku_harness.worker.loading.load_limits import LoadLimits, Overrun
from sudoku_harness.worker.loading.siblings import RESERVED, import_root
from sudoku_harness.worker.spec import UnloadableError

TO_PYTHON_3 = "convert it to Python 3, or run it as 'cmd:python2 FILE'"

# What LeetCode imports for a solution. Where two have a name, the first one's is meant.
_PRELUDE = [
    "collections",
    "typing",
    "functools",
    "itertools",
    "heapq",
    "bisect",
    "math",
    "copy",
    "random",
    "string",
    "operator",
    "re",
    "sys",
]
_GUI = {"tkinter", "Tkinter", "turtle", "pygame", "pyglet", "kivy", "wx", "customtkinter"}
_GUI |= {"PyQt5", "PyQt6", "PySide2", "PySide6", "PySimpleGUI", "streamlit"}
_DEMO_CALL = re.compile(r"solv|sudoku|main|demo|test|bench|run|play|print|input|sleep", re.I)
_DEMO_SECONDS, _SETUP_SECONDS = 1.0, 20.0
"""A demo is soon cut off, but tables may take a while to build."""


class GuiError(ImportError):
    """Raised in place of importing a toolkit, so that no window opens."""


@dataclass(frozen=True)
class ImportFailure:
    """A top-level statement that did not run to its end."""

    where: str
    error: BaseException
    binds: frozenset[str] = frozenset()


class Importer(MetaPathFinder, Loader):
    def __init__(self, path: Path, load_limits: LoadLimits) -> None:
        self.path, self._load_limits = path, load_limits
        self.import_failures: list[ImportFailure] = []
        self._loaded: set[str] = set()
        sys.dont_write_bytecode = True
        sys.meta_path.insert(0, self)
        self._root = import_root(path)
        self._folders = [str(path.parent), str(self._root)]
        sys.path += self._folders
        sys.argv = [str(path)]

    def fresh(self) -> ModuleType:
        """Import the file and its siblings anew, with no state from earlier calls."""
        for name in [name for name in sys.modules if name.partition(".")[0] in self._loaded]:
            del sys.modules[name]
        self.import_failures, skipped = [], len(self._load_limits.skip)
        stem = self.path.stem
        name = stem if stem.isidentifier() and stem not in RESERVED | {"__main__"} else "submission"
        if package := self.path.parent.relative_to(self._root).parts:
            # Under another name, since the package may well import this file itself.
            name = ".".join([*package, f"_{name}"])
        spec = spec_from_file_location(name, self.path, loader=self)
        assert spec is not None
        module = sys.modules[name] = module_from_spec(spec)
        self.exec_module(module)
        # A demo that was cut off may have left its search half undone.
        return module if len(self._load_limits.skip) == skipped else self.fresh()

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in _GUI:
            raise GuiError(name)
        if path is not None or name in RESERVED:
            return None
        spec = PathFinder.find_spec(name, self._folders)
        if spec is None or not (spec.origin or "").endswith(".py"):
            return None
        spec.loader = self
        return spec

    def exec_module(self, module: ModuleType) -> None:
        self._loaded.add(module.__name__.partition(".")[0])
        path, namespace = Path(str(module.__file__)), vars(module)
        tree = _parse(path)
        namespace.update(_prelude(tree))
        flags, needed = 0, _globals_needed(tree)
        for statement in _statements(tree, needed, namespace):
            where = f"{path.name}:{statement.lineno}"
            step, binds = f"{where}:{statement.col_offset}", frozenset(_names(statement, ast.Store))
            if step in self._load_limits.skip:
                self.import_failures.append(
                    ImportFailure(where, Overrun("it hangs or ends the process"), binds)
                )
                continue
            code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            is_demo = _looks_like_a_demo(statement) and not binds & needed - namespace.keys()
            try:
                with self._load_limits.step(step, _DEMO_SECONDS if is_demo else _SETUP_SECONDS):
                    exec(code, namespace)
            except Overrun:
                self._load_limits.skip.add(step)
            except BaseException as error:
                self.import_failures.append(ImportFailure(where, error, binds))


def _parse(path: Path) -> ast.Module:
    code = path.read_bytes()
    try:
        compile(code, path, "exec", dont_inherit=True)  # Some errors are not found by parsing.
        return ast.parse(code)
    except SyntaxError as error:
        where = f"{path.name}:{error.lineno}" if error.lineno else path.name
        if re.search(r"^\s*(print\s+[^\s(=]|except .*, *\w+:)|: *print\s+[\"']", error.text or ""):
            raise UnloadableError(f"{where} is Python 2; {TO_PYTHON_3}") from None
        raise UnloadableError(f"{where}: SyntaxError: {error.msg}; mend that line") from None
    except ValueError as error:
        raise UnloadableError(f"{path.name}: {error}; save it as UTF-8 text") from None


def _prelude(tree: ast.Module) -> dict[str, object]:
    wanted = _names(tree, ast.Load) - set(dir(builtins))
    supplied: dict[str, object] = {}
    for library in reversed([import_module(name) for name in _PRELUDE]):
        supplied |= {name: getattr(library, name) for name in wanted & set(dir(library))}
    return supplied | {name: import_module(name) for name in wanted & set(_PRELUDE)}


def _globals_needed(tree: ast.Module) -> set[str]:
    """The names that some function reads, but neither sets nor takes."""
    needed: set[str] = set()
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        taken = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
        needed |= _names(function, ast.Load) - _names(function, ast.Store) - taken
    return needed


def _statements(
    tree: ast.Module, needed: set[str], namespace: dict[str, object]
) -> Iterator[ast.stmt]:
    """The top level, and from a main block whatever the functions cannot do without."""
    for statement in tree.body:
        yield statement
        if isinstance(statement, ast.If) and "__name__" in _names(statement.test, ast.Load):
            for inner in statement.body:
                missing = _names(inner, ast.Store) & needed - namespace.keys()
                if isinstance(inner, ast.Import | ast.ImportFrom) or (
                    isinstance(inner, ast.Assign) and missing
                ):
                    yield inner


def _looks_like_a_demo(statement: ast.stmt) -> bool:
    calls = (ast.unparse(node.func) for node in ast.walk(statement) if isinstance(node, ast.Call))
    endless = isinstance(statement, ast.While) and isinstance(statement.test, ast.Constant)
    defines = isinstance(statement, ast.FunctionDef | ast.ClassDef)
    return not defines and (endless or any(map(_DEMO_CALL.search, calls)))


def _names(tree: ast.AST, use: type[ast.expr_context]) -> set[str]:
    nodes = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {node.id for node in nodes if isinstance(node.ctx, use)}
