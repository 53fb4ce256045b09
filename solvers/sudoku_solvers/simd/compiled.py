"""How functions are compiled: once, with a word to the user, and cached on disk."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

from numba import extending, njit
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGES: dict[object, str] = {}
"""Of each function that Python calls."""
_ANNOUNCED: set[str] = set()
_EVERY_TIME = "every time, until NUMBA_CACHE_DIR names a folder that can be written"


def jit(function: Function, **options: bool) -> Function:
    """Compile a function that Python calls. It releases the GIL.

    Numba caches beside the source or, where that is read-only, in the user's cache folder. It
    notices changes to the function's own file only, and names the cache after the function, so a
    digest of the whole folder goes into that name. Where neither can be written, there is no cache.
    """
    folder = Path(function.__code__.co_filename).parent
    sources = b"".join(path.read_bytes() for path in sorted(folder.glob("*.py")))
    function.__qualname__ += f"_{crc32(sources):08x}"
    options = {"nogil": True, **options}
    try:
        dispatcher = njit(cache=True, **options)(function)
    except RuntimeError:  # "cannot cache function: no locator available"
        dispatcher = njit(**options)(function)
    _PACKAGES[dispatcher] = function.__module__.rpartition(".")[0] or function.__module__
    return cast(Function, dispatcher)


def lean_jit(function: Function) -> Function:
    """`jit` for a function that does not allocate, and is then cheaper to call."""
    return jit(function, _nrt=False)


def jit_holding_gil(function: Function) -> Function:
    """`lean_jit` for a function that touches Python's objects."""
    return jit(function, _nrt=False, nogil=False)


def inline(function: Function) -> Function:
    """Compile a function into each compiled caller. It must not allocate."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, njit(forceinline=True, _nrt=False, **options)(function))


def chosen_by_type(choose: Callable[[Any], Any]) -> Callable[..., Any]:
    """A function for compiled code, which stands for `choose(the type of its first argument)`."""

    def function() -> None:
        """Numba knows the choice by this name."""

    options = {"forceinline": True, "_nrt": False, "no_cfunc_wrapper": True}
    extending.overload(function, jit_options=options, strict=False)(
        lambda first, *_: choose(first).py_func
    )
    return function


class _Announcer(event.Listener):  # type: ignore[misc]
    """Numba sends this event only when the cache has nothing to offer."""

    def on_start(self, compilation: Any) -> None:
        name = _PACKAGES.get(dispatcher := compilation.data["dispatcher"])
        if name and name not in _ANNOUNCED:
            _ANNOUNCED.add(name)
            when = "once for each part" if dispatcher.stats.cache_path else _EVERY_TIME
            print(f"Compiling part of {name}; this happens {when}.", file=sys.stderr)

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
