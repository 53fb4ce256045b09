"""Start a worker so that nothing of it can outlive the harness, and signal and kill it.

Each system has its own way. Both give the worker one end of a pipe whose other end stays here.
"""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from sudoku_harness.options import Running

SECONDS_TO_CLEAR_UP = 10
_PASSED_ON = re.compile(
    r"PATH|HOME|LANG|LC_\w+|TZ|XDG_CACHE_HOME|(DY)?LD_LIBRARY_PATH|JAVA_HOME"
    r"|PYTHON(HOME|USERBASE|NOUSERSITE|PYCACHEPREFIX)|VIRTUAL_ENV|CONDA_PREFIX"
    r"|NUMBA_(CACHE_DIR|CPU_NAME|CPU_FEATURES|ENABLE_AVX|DISABLE_JIT)"
    r"|SYSTEMROOT|COMSPEC|PATHEXT|USERPROFILE|(LOCAL)?APPDATA"
)
_THREADED = ("OMP", "OPENBLAS", "MKL", "NUMBA", "NUMEXPR", "RAYON")


def worker_environment(scratch: Path, running: Running) -> dict[str, str]:
    """What programs need in order to run, and no secrets."""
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


def _start(
    python: str, pipe: int, folder: Path, environment: dict[str, str], **options: Any
) -> "subprocess.Popen[bytes]":
    # -P keeps the working folder off the import path.
    return subprocess.Popen(
        [python, "-P", "-m", "sudoku_harness.worker", str(pipe), folder],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=folder / "work",
        env=environment,
        **options,
    )


if sys.platform == "win32":
    import msvcrt

    import win32api
    import win32con
    import win32job

    WATCHDOGS = 0

    class Spawned:
        """The worker is in a job object, all of which Windows ends when its handle is closed."""

        def __init__(self, folder: Path, environment: dict[str, str]) -> None:
            their_end, self._our_end = os.pipe()
            os.set_handle_inheritable(handle := msvcrt.get_osfhandle(their_end), True)
            # A venv's python.exe only launches the real one, which could start before it was in
            # the job. So we start the real one and name the venv, as `multiprocessing` does.
            self.popen = _start(
                sys._base_executable,  # type: ignore[attr-defined]
                handle,
                folder,
                {**environment, "__PYVENV_LAUNCHER__": sys.executable},
                startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": [handle]}),
                creationflags=subprocess.CREATE_NEW_PROCESS_GROUP,  # It is then deaf to Ctrl-C.
            )
            os.close(their_end)
            self._job = win32job.CreateJobObject(None, "")
            kind = win32job.JobObjectExtendedLimitInformation
            settings = win32job.QueryInformationJobObject(self._job, kind)
            # With the second flag, a crash opens no dialog for someone to close.
            settings["BasicLimitInformation"]["LimitFlags"] = (
                win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
                | win32job.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            )
            win32job.SetInformationJobObject(self._job, kind, settings)
            process = win32api.OpenProcess(win32con.PROCESS_ALL_ACCESS, False, self.popen.pid)
            win32job.AssignProcessToJobObject(self._job, process)

        def say_time_is_up(self) -> None:
            with suppress(OSError):
                os.write(self._our_end, b"!")

        def end(self) -> None:
            win32job.TerminateJobObject(self._job, 1)
            self.popen.wait()
            os.close(self._our_end)

else:
    WATCHDOGS = 1

    class Spawned:
        """The process that we start is a watchdog, and the worker is its child."""

        def __init__(self, folder: Path, environment: dict[str, str]) -> None:
            their_end, self._our_end = os.pipe()
            # In a session of its own it is deaf to Ctrl-C, and can be killed as one group.
            self.popen = _start(
                sys.executable,
                their_end,
                folder,
                environment,
                pass_fds=[their_end],
                start_new_session=True,
            )
            os.close(their_end)

        def say_time_is_up(self) -> None:
            self.popen.send_signal(signal.SIGUSR1)

        def end(self) -> None:
            self.popen.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.popen.wait(SECONDS_TO_CLEAR_UP)
            # This finds nobody, unless the watchdog was itself killed.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.popen.pid, signal.SIGKILL)
            self.popen.wait()
            os.close(self._our_end)
