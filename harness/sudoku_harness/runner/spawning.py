"""Start a worker so that nothing of it can outlive the harness, and signal and kill it.

Each system has its own way. Both give the worker one end of a channel whose other end stays here.
"""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO

from sudoku_harness.options import Running

SECONDS_TO_CLEAR_UP = 10
_PASSED_ON = re.compile(
    r"PATH|HOME|LANG|LC_\w+|TZ|XDG_CACHE_HOME|(DY)?LD_LIBRARY_PATH|JAVA_HOME"
    r"|PYTHON(HOME|USERBASE|NOUSERSITE|PYCACHEPREFIX)|VIRTUAL_ENV|CONDA_PREFIX"
    r"|NUMBA_(CACHE_DIR|CPU_NAME|CPU_FEATURES|ENABLE_AVX|DISABLE_JIT)"
    r"|SYSTEMROOT|COMSPEC|PATHEXT|USERPROFILE|(LOCAL)?APPDATA"
)
_THREADED = ("OMP", "OPENBLAS", "MKL", "NUMBA", "NUMEXPR", "RAYON")
_ARGUMENTS = "-P", "-m", "sudoku_harness.worker"  # -P keeps the working folder off the import path.


def _environment(running: Running) -> dict[str, str]:
    """What programs need in order to run, and no secrets."""
    environment = {name: value for name, value in os.environ.items() if _PASSED_ON.fullmatch(name)}
    # Search paths must lead where they do from the user's folder. Java's is "." unless it is set.
    for name, default in (("PYTHONPATH", ""), ("CLASSPATH", ".")):
        if folders := os.environ.get(name, default):
            absolute = (str(Path(folder).absolute()) for folder in folders.split(os.pathsep))
            environment[name] = os.pathsep.join(absolute)
    return {
        **environment,
        **{f"{library}_NUM_THREADS": str(running.threads) for library in _THREADED},
        "VECLIB_MAXIMUM_THREADS": str(running.threads),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "MPLBACKEND": "Agg",
        **{name: os.environ[name] for name in running.env if name in os.environ},
    }


if sys.platform == "win32":
    import msvcrt

    import win32api
    import win32con
    import win32job

    WATCHDOGS = 0

    class Spawner:
        """Windows cannot fork, so there is nothing to keep from one worker to the next."""

        def __init__(self, running: Running) -> None:
            self.environment = _environment(running)

        def close(self) -> None:
            pass

    class Spawned(subprocess.Popen[bytes]):
        """The worker is in a job object, all of which Windows ends when its handle is closed."""

        stdin: IO[bytes]
        stdout: IO[bytes]
        stderr: IO[bytes]

        def __init__(self, spawner: Spawner, folder: Path) -> None:
            their_end, self._our_end = os.pipe()
            os.set_handle_inheritable(handle := msvcrt.get_osfhandle(their_end), True)
            scratch = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder / "work"))
            # A venv's python.exe only launches the real one, which could start before it was in
            # the job. So we start the real one and name the venv, as `multiprocessing` does.
            python = sys._base_executable  # type: ignore[attr-defined]
            super().__init__(
                [python, *_ARGUMENTS, str(handle), folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=folder / "work",
                env={**spawner.environment, **scratch, "__PYVENV_LAUNCHER__": sys.executable},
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
            process = win32api.OpenProcess(win32con.PROCESS_ALL_ACCESS, False, self.pid)
            win32job.AssignProcessToJobObject(self._job, process)

        def status(self, seconds: float = 0) -> int | None:
            with suppress(subprocess.TimeoutExpired):
                self.wait(seconds)
            return self.returncode

        def say_time_is_up(self) -> None:
            with suppress(OSError):
                os.write(self._our_end, b"!")

        def end(self) -> None:
            win32job.TerminateJobObject(self._job, 1)
            self.wait()
            os.close(self._our_end)

else:
    WATCHDOGS = 1

    class Spawner:
        """A watchdog, which forks one worker after another. It ends when its socket is closed."""

        def __init__(self, running: Running) -> None:
            self.environment = _environment(running)
            self._watchdog: subprocess.Popen[bytes] | None = None
            self._orders: socket.socket

        def fork(self, folder: Path, descriptors: list[int]) -> subprocess.Popen[bytes]:
            """Return the watchdog."""
            if self._watchdog is None or self._watchdog.poll() is not None:
                self.close()
                self._orders, their_end = socket.socketpair()
                with their_end:
                    self._watchdog = subprocess.Popen(
                        [sys.executable, *_ARGUMENTS],
                        stdin=their_end.fileno(),
                        stdout=subprocess.DEVNULL,
                        stderr=descriptors[2],
                        env=self.environment,
                        start_new_session=True,  # It is then deaf to Ctrl-C.
                    )
            with suppress(ConnectionError):  # It could not start, as its status will show.
                socket.send_fds(self._orders, [os.fsencode(folder)], descriptors)
                self._orders.recv(1)  # On macOS, they must stay open until they have arrived.
            return self._watchdog

        def close(self) -> None:
            watchdog, self._watchdog = self._watchdog, None
            if watchdog:
                watchdog.kill()
                watchdog.wait()
                self._orders.close()

    class Spawned:
        """A worker, with `pid` that of its watchdog."""

        def __init__(self, spawner: Spawner, folder: Path) -> None:
            self._told = b""
            self._control, their_end = socket.socketpair()
            requests, reports, stray = os.pipe(), os.pipe(), os.pipe()
            self.stdin: IO[bytes] = os.fdopen(requests[1], "wb")
            self.stdout, self.stderr = os.fdopen(reports[0], "rb"), os.fdopen(stray[0], "rb")
            theirs = [requests[0], reports[1], stray[1], their_end.detach()]
            self._watchdog = spawner.fork(folder, theirs)
            self.pid = self._watchdog.pid
            for descriptor in theirs:
                os.close(descriptor)

        def status(self, seconds: float = 0) -> int | None:
            """None if it is still running after so long. It dies with its watchdog."""
            try:
                self._control.settimeout(seconds)
                while told := self._control.recv(64):
                    self._told += told
            except (BlockingIOError, TimeoutError):
                return None
            except OSError:  # It has ended, and all has been read.
                pass
            status = re.search(rb"status (-?\d+)", self._told)
            return int(status[1]) if status else self._watchdog.wait()

        def say_time_is_up(self) -> None:
            with suppress(OSError):
                self._control.send(b"!")

        def terminate(self) -> None:
            with suppress(OSError):
                self._control.shutdown(socket.SHUT_WR)

        def end(self) -> None:
            self.terminate()
            if self.status(SECONDS_TO_CLEAR_UP) is None:
                self._watchdog.kill()
                self._watchdog.wait()
            self._control.close()
            # Only on Linux does a watchdog find orphans.
            if worker := re.search(rb"pid (\d+)", self._told):
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(int(worker[1]), signal.SIGKILL)
