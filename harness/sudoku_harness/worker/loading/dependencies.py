"""What a user's solver depends on besides its own source: libraries, and compiled code."""

import os
import sys
from collections.abc import Iterable
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from types import ModuleType

from sudoku_harness.worker.error_location import is_library
from sudoku_harness.worker.spec import digest_of_files

_SEARCH_PATHS = "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PATH"


def library_versions(imports: Iterable[str]) -> dict[str, str]:
    """The installed packages that provide these top-level modules."""
    outside = set(imports) - sys.stdlib_module_names
    modules = [name for name in outside if is_library(repr(_location(name)))]
    if not modules:
        return {}
    from importlib.metadata import packages_distributions, version  # Slow to import, and to ask.

    providers = packages_distributions()
    packages = {package for name in modules for package in providers.get(name, ())}
    return {package: version(package) for package in sorted(packages)}


class NativeCode:
    """Notes what ctypes opens. It cannot be switched off, so no process that is timed has one."""

    def __init__(self) -> None:
        self._opened: set[str] = set()
        self._scratch = str(Path.cwd()), os.environ["TMPDIR"]
        sys.addaudithook(self._note)

    def digest(self) -> str:
        """A fingerprint of those libraries, and of extension modules, that are no part of Python's
        installation. What the solver builds in its scratch folder follows from its source."""
        files = map(str, map(_location, [*sys.modules]))
        extensions = {file for file in files if file.endswith(tuple(EXTENSION_SUFFIXES))}
        folders = sys.prefix, sys.base_prefix, *self._scratch
        paths = (Path(file) for file in sorted(self._opened | extensions) if not is_library(file))
        paths = (path for path in paths if path.is_file())
        return digest_of_files(path for path in paths if not any(map(path.is_relative_to, folders)))

    def _note(self, event: str, arguments: tuple[object, ...]) -> None:
        if event == "ctypes.dlopen" and isinstance(name := arguments[0], str | bytes | os.PathLike):
            searched = os.pathsep.join(os.environ.get(each, "") for each in _SEARCH_PATHS)
            places = (Path(folder, os.fsdecode(name)) for folder in searched.split(os.pathsep))
            self._opened.update(str(place.absolute()) for place in places if place.is_file())


def _location(name: str) -> object:
    """A module's file, or the folders of a namespace package. No lazy module is woken."""
    module = sys.modules.get(name)
    if not issubclass(type(module), ModuleType):  # A cffi library only claims to be one.
        return None
    namespace = object.__getattribute__(module, "__dict__")
    return namespace.get("__file__") or namespace.get("__path__")
