"""The environment of a worker: what programs need in order to run, and no secrets."""

import os
import re
from pathlib import Path

from sudoku_harness.options import Running

_PASSED_ON = re.compile(
    r"PATH|HOME|LANG|LC_\w+|TZ|XDG_CACHE_HOME|(DY)?LD_LIBRARY_PATH|JAVA_HOME"
    r"|PYTHON(HOME|USERBASE|NOUSERSITE|PYCACHEPREFIX)|VIRTUAL_ENV|CONDA_PREFIX"
    r"|NUMBA_(CACHE_DIR|CPU_NAME|CPU_FEATURES|ENABLE_AVX|DISABLE_JIT)"
    r"|SYSTEMROOT|COMSPEC|PATHEXT|USERPROFILE|(LOCAL)?APPDATA"
)
_THREADED = ("OMP", "OPENBLAS", "MKL", "NUMBA", "NUMEXPR", "RAYON")


def worker_environment(scratch: Path, running: Running) -> dict[str, str]:
    environment = {name: value for name, value in os.environ.items() if _PASSED_ON.fullmatch(name)}
    # Search paths must lead where they do from the user's folder. Java's is "." unless it is set.
    for name, default in (("PYTHONPATH", ""), ("CLASSPATH", ".")):
        if folders := os.environ.get(name, default):
            absolute = (str(Path(folder).absolute()) for folder in folders.split(os.pathsep))
            environment[name] = os.pathsep.join(absolute)
    return {
        **environment,
        **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch)),
        **{f"{library}_NUM_THREADS": str(running.threads) for library in _THREADED},
        "VECLIB_MAXIMUM_THREADS": str(running.threads),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "MPLBACKEND": "Agg",
        **{name: os.environ[name] for name in running.env if name in os.environ},
    }
