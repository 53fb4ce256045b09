"""Import a file as its author left it, demo code and all.

Top-level statements run one at a time, so that one which fails, asks for input or never ends
costs only itself. Modules beside the file are imported in the same way.
"""

import __future__

import ast
import gc
import linecache
import re
import symtable
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import decode_source, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from sudoku_harness.worker.error_location import cell_path, place, summary
from sudoku_harness.worker.loading.load_limits import LoadLimits, Overrun
from sudoku_harness.worker.loading.notebooks import NOTEBOOK_SUFFIX, code_cells
from sudoku_harness.worker.loading.top_level import Statement, TopLevel
from sudoku_harness.worker.loading.user_files import RESERVED, import_root
from sudoku_harness.worker.spec import UnloadableError

TO_PYTHON_3 = "convert it to Python 3, or run it as 'cmd:python2 FILE'"
MODULE_NAME = "__mp_main__"
"""The file's `__name__`. It is what `multiprocessing` calls a script whose main block is not to
run, so the processes that a solver spawns find its functions, whatever the file is called."""

# What LeetCode imports for a solution. Where two have a name, the first one's is meant.
_LEETCODE_MODULES = [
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
_DEMO_SECONDS, _SET_UP_SECONDS = 1.0, 60.0
"""A demo is soon cut off. Tables may take a while to build."""


class GuiError(ImportError):
    """Raised in place of importing a toolkit, so that no window opens."""


@dataclass(frozen=True)
class ImportFailure:
    """A top-level statement that did not run to its end."""

    where: str
    error: BaseException
    binds: frozenset[str] = frozenset()
    source: str = ""

    def __str__(self) -> str:
        source = self.source if len(self.source) <= 60 else f"{self.source[:57]}..."
        return f"{self.where}: `{source}` ({self.reason})"

    @property
    def reason(self) -> str:
        if isinstance(self.error, GuiError):
            return f"{self.error} would open a window"
        return str(self.error) if isinstance(self.error, Overrun) else summary(self.error)


@dataclass
class Imported:
    """One import of a file, with its siblings."""

    module: ModuleType
    defined: set[str] = field(default_factory=set)
    """The functions and classes that the file itself defines."""
    failures: list[ImportFailure] = field(default_factory=list)
    supplied: set[str] = field(default_factory=set)
    """The names that were undefined, and were given LeetCode's meaning."""
    imports: set[str] = field(default_factory=set)
    """The top-level modules that any of the code imports."""
    siblings: set[str] = field(default_factory=set)


class Importer:
    """A finder and a loader for `importlib`, whose base classes for them are slow to import."""

    def __init__(self, path: Path, load_limits: LoadLimits) -> None:
        self.path, self._load_limits, self._scratch = path, load_limits, Path.cwd()
        self._imported = Imported(ModuleType(MODULE_NAME))
        sys.dont_write_bytecode = True
        sys.meta_path.insert(0, self)
        self._root = import_root(path)
        self._folders = [str(path.parent), str(self._root)]
        sys.path += self._folders

    def fresh(self) -> Imported:
        """Import the file and its siblings anew."""
        stale = self._imported.siblings
        for name in [name for name in sys.modules if name.partition(".")[0] in stale]:
            del sys.modules[name]
        sys.argv = [str(self.path)]
        is_repeat, skipped = MODULE_NAME in sys.modules, len(self._load_limits.skip)
        self._imported = imported = Imported(self._new_module())
        if is_repeat:
            gc.collect()  # Its earlier copy may hold large tables, or a pool of processes.
        self.exec_module(imported.module)
        # A demo that was cut off may have left its search half undone.
        return imported if len(self._load_limits.skip) == skipped else self.fresh()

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
        self._imported.siblings.add(name)
        spec.loader = self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """An ordinary module will do."""

    def exec_module(self, module: ModuleType) -> None:
        path, namespace, imported = Path(str(module.__file__)), vars(module), self._imported
        is_main, is_notebook = module is imported.module, path.suffix.lower() == NOTEBOOK_SUFFIX
        top_level, cells = _parse_notebook(path, imported) if is_notebook else (_parse(path), {})
        supplied = _leetcode_names(top_level.unbound)
        namespace.update(supplied)
        imported.imports |= top_level.imports
        if is_main:
            imported.defined = top_level.defined
        flags, set_up = 0, []
        for statement in top_level.statements(namespace):
            failures = len(imported.failures)
            flags = self._run(statement, cells.get(statement.node, str(path)), namespace, flags)
            if len(imported.failures) == failures and not statement.is_demo:
                set_up.append(statement.node)
        imported.supplied |= {name for name in supplied if namespace.get(name) is supplied[name]}
        if is_notebook:
            # A process that `multiprocessing` spawns runs this file, to find the functions.
            module.__file__ = str(self._scratch.parent / "notebook.py")
            Path(module.__file__).write_text(ast.unparse(ast.Module(set_up, [])), "utf-8")

    def _new_module(self) -> ModuleType:
        """It is `__main__` too, as it would be under `python FILE` or `python -m PACKAGE.FILE`."""
        package, stem = self.path.parent.relative_to(self._root).parts, self.path.stem
        loader: Any = self
        spec = spec_from_file_location(".".join([*package, stem]), self.path, loader=loader)
        assert spec is not None
        module = sys.modules["__main__"] = sys.modules[MODULE_NAME] = module_from_spec(spec)
        module.__name__ = MODULE_NAME
        if not package:
            module.__spec__, module.__package__ = None, None
            if stem.isidentifier() and stem not in RESERVED:
                sys.modules[stem] = module  # For a sibling that imports it back.
        return module

    def _run(
        self, statement: Statement, path: str, namespace: dict[str, object], flags: int
    ) -> int:
        """Run one statement, or note why it was dropped. Return the compiler flags for the next."""
        node, limits = statement.node, self._load_limits
        seconds = _DEMO_SECONDS if statement.is_demo else _SET_UP_SECONDS
        step = f"{path}:{node.lineno}:{node.col_offset}"
        code = compile(ast.Module([node], []), path, "exec", flags, dont_inherit=True)
        try:
            with limits.step(step, seconds):
                exec(code, namespace)
            return flags | int(code.co_flags & __future__.annotations.compiler_flag)
        except Overrun:
            limits.skip.add(step)
            error: BaseException = Overrun(f"it ran for over {seconds:g} s, or ended the process")
        except BaseException as raised:
            error = raised.with_traceback(None)
        source = ast.unparse(node).partition("\n")[0]
        failure = ImportFailure(place(path, node.lineno), error, statement.binds, source)
        self._imported.failures.append(failure)
        return flags


def _parse(path: Path) -> TopLevel:
    code = path.read_bytes()
    try:
        compile(code, path, "exec", dont_inherit=True)  # Some errors are not found by parsing.
        return TopLevel(ast.parse(code), symtable.symtable(decode_source(code), str(path), "exec"))
    except SyntaxError as error:
        if not error.lineno:  # Python could not even decode it.
            raise UnloadableError(f"{path.name}: {error.msg}; save it as UTF-8 text") from None
        where = f"{path.name}:{error.lineno}"
        if re.search(r"^\s*(print\s+[^\s(=]|except .*, *\w+:)|: *print\s+[\"']", error.text or ""):
            raise UnloadableError(f"{where} is Python 2; {TO_PYTHON_3}") from None
        raise UnloadableError(f"{where}: SyntaxError: {error.msg}; mend that line") from None
    except ValueError as error:
        raise UnloadableError(f"{path.name}: {error}; save it as UTF-8 text") from None


def _parse_notebook(path: Path, imported: Imported) -> tuple[TopLevel, dict[ast.AST, str]]:
    """Also gives the cell of each statement. A cell that is not Python costs only itself."""
    try:
        cells = code_cells(path.read_bytes())
    except ValueError as error:
        raise UnloadableError(f"{path.name}: {error}") from None
    cell_of: dict[ast.AST, str] = {}
    for cell in cells:
        name, lines = cell_path(path, cell.number), cell.source.split("\n")
        linecache.cache[name] = len(cell.source), None, lines, name
        cell_of |= dict.fromkeys(ast.walk(ast.Module(cell.statements, [])), name)
        if cell.written_module:  # Its code runs as the notebook's own, so importing it is a no-op.
            sys.modules[cell.written_module] = imported.module
        if cell.error:
            where, line = place(name, cell.error.lineno), (cell.error.text or "").strip()
            defines = frozenset(re.findall(r"^(?:def|class) +(\w+)", cell.source, re.M))
            imported.failures.append(
                ImportFailure(where, SyntaxError(cell.error.msg), defines, line)
            )
    statements = [statement for cell in cells for statement in cell.statements]
    # One file could not have these where a notebook may.
    ordinary = [each for each in statements if not _must_come_first(each)]
    table = symtable.symtable(ast.unparse(ast.Module(ordinary, [])), str(path), "exec")
    return TopLevel(ast.Module(statements, []), table), cell_of


def _must_come_first(node: ast.stmt) -> bool:
    return isinstance(node, ast.Global) or getattr(node, "module", "") == "__future__"


def _leetcode_names(unbound: set[str]) -> dict[str, object]:
    wanted = {name for name in unbound if not name.startswith("_")}
    supplied: dict[str, object] = {}
    for library in map(import_module, reversed(_LEETCODE_MODULES if wanted else [])):
        public = getattr(library, "__all__", None) or dir(library)
        supplied |= {name: getattr(library, name) for name in wanted.intersection(public)}
    return supplied | {name: import_module(name) for name in wanted & set(_LEETCODE_MODULES)}
