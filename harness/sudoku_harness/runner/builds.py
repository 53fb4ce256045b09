"""Where workers keep what they compile, so that no solver is built twice."""

import atexit
import shutil
import tempfile
import threading
from functools import cache

_LOCK = threading.Lock()


def builds_folder() -> str:
    """One for all the workers of this process. It is removed when the process ends."""
    with _LOCK:
        return _new_folder()


@cache
def _new_folder() -> str:
    folder = tempfile.mkdtemp(prefix="sudoku-harness-builds-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
