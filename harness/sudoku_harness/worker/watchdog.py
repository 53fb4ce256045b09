"""See that nothing outlives a worker, however the worker or its parent ends.

The process that the parent starts forks the worker, and stays behind as its watchdog. It runs none
of the solver's code, so it can still act when the worker is stuck in C or has crashed.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from select import select
from types import FrameType
from typing import NoReturn

_LARGEST_FILE = 1 << 30
_PR_SET_CHILD_SUBREAPER = 36
_LONGEST_TMPDIR = 70
"""`multiprocessing` makes sockets below it, and the path of a socket has about 100 bytes."""

if sys.platform == "win32":

    def become_worker(parent: int, folder: str) -> None:
        """Windows needs no watchdog: the parent has put the worker in a job object."""

    def on_time_up(parent: int, report: Callable[[FrameType | None], None]) -> None:
        """With no signals, a thread waits for a byte on the pipe, whose handle is `parent`."""
        import msvcrt
        import time
        from _thread import interrupt_main

        pipe, main = msvcrt.open_osfhandle(parent, os.O_RDONLY), threading.get_ident()
        reporting = threading.Lock()

        def report_once(frame: FrameType | None) -> None:
            with reporting:  # Whoever comes second waits here until the process ends.
                report(frame)

        def wait() -> None:
            os.read(pipe, 1)
            interrupt_main(signal.SIGTERM)  # The solver then stands still while its state is read.
            time.sleep(0.05)
            report_once(sys._current_frames().get(main))  # It may be asleep, and not notice.

        signal.signal(signal.SIGTERM, lambda _, frame: report_once(frame))
        threading.Thread(target=wait, daemon=True).start()

else:
    _HEEDED = {signal.SIGTERM, signal.SIGUSR1}

    def become_worker(parent: int, folder: str) -> None:
        """Return in the worker alone. `parent` is a pipe, which closes when the parent ends."""
        import resource

        for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_FSIZE, _LARGEST_FILE)):
            with suppress(ValueError):  # It is lower already.
                resource.setrlimit(limit, (most, most))
        if sys.platform == "linux":  # Orphans then become our children, even daemons.
            import ctypes

            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        signal.pthread_sigmask(signal.SIG_BLOCK, _HEEDED)
        link = _shorten_tmpdir(folder)
        if worker := os.fork():
            _watch(worker, parent, folder, link)
        os.close(parent)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _HEEDED)

    def on_time_up(parent: int, report: Callable[[FrameType | None], None]) -> None:
        signal.signal(signal.SIGUSR1, lambda _, frame: report(frame))

    def _shorten_tmpdir(folder: str) -> str | None:
        """If its path is too long, reach it through a link, and return that."""
        if len(os.fsencode(os.environ["TMPDIR"])) > _LONGEST_TMPDIR:
            link = f"/tmp/{folder.rpartition('/')[2]}"
            with suppress(OSError):
                os.symlink(os.environ["TMPDIR"], link)  # noqa: PTH211
                os.environ.update(dict.fromkeys(("TMPDIR", "TEMP", "TMP"), link))
                return link
        return None

    def _watch(worker: int, parent: int, folder: str, link: str | None) -> NoReturn:
        def send(number: int) -> None:
            with suppress(ProcessLookupError):
                os.kill(worker, number)

        def wait_for_parent() -> None:
            os.read(0, 1)
            send(signal.SIGKILL)

        os.dup2(parent, 0)  # `select` takes only low numbers.
        os.close(1)  # The parent learns of the worker's end when this pipe closes.
        threading.Thread(target=wait_for_parent, daemon=True).start()
        signal.signal(signal.SIGTERM, lambda *_: send(signal.SIGKILL))
        signal.signal(signal.SIGUSR1, lambda number, _: send(number))
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _HEEDED)
        while (ended := os.wait())[0] != worker:
            pass
        signal.pthread_sigmask(signal.SIG_BLOCK, _HEEDED)
        with suppress(ChildProcessError):
            while True:
                if not os.waitpid(-1, os.WNOHANG)[0]:
                    _kill_descendants()
        if link:
            with suppress(OSError):
                os.unlink(link)  # noqa: PTH108
        if select([0], [], [], 0)[0]:  # The parent is gone, and cannot clear up.
            import shutil

            shutil.rmtree(folder, ignore_errors=True)
        _end_likewise(os.waitstatus_to_exitcode(ended[1]))

    def _end_likewise(status: int) -> NoReturn:
        """The parent takes our exit status for the worker's."""
        if status < 0:
            with suppress(OSError):  # SIGKILL can have no handler.
                signal.signal(-status, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [-status])
            signal.raise_signal(-status)
        os._exit(status)


def _kill_descendants() -> None:
    import psutil

    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            process.kill()
