"""How functions are compiled: once, with a word to the user, and cached on disk."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

from numba import njit
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

_ENTRY_POINTS: dict[object, str] = {}


def jit(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL.

    Numba caches beside the source or, where that is read-only, in the user's cache folder. It
    notices changes to the function's own file only, and names the cache after the function, so a
    digest of the whole folder goes into that name.
    """
    folder = Path(function.__code__.co_filename).parent
    sources = b"".join(path.read_bytes() for path in sorted(folder.glob("*.py")))
    function.__qualname__ += f"_{crc32(sources):08x}"
    dispatcher = njit(cache=True, nogil=True)(function)
    _ENTRY_POINTS[dispatcher] = f"{function.__module__}.{function.__name__}"
    return cast(Function, dispatcher)


def inline(function: Function) -> Function:
    """Compile a function into each compiled caller. It must not allocate."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, njit(forceinline=True, _nrt=False, **options)(function))


class _Announcer(event.Listener):  # type: ignore[misc]
    """Numba sends this event only when the cache has nothing to offer."""

    def on_start(self, compilation: Any) -> None:
        if name := _ENTRY_POINTS.pop(compilation.data["dispatcher"], None):
            print(f"Compiling {name} for this processor; this happens once.", file=sys.stderr)

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
