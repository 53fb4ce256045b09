"""See that nothing outlives a worker, however the worker or its parent ends.

The process that the parent starts stays behind as a watchdog, and forks a worker each time that it
is asked to, so a restart pays for no imports. It runs none of the solver's code, so it can still
act when the worker is stuck in C or has crashed.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

_LARGEST_FILE = 1 << 30
_PR_SET_CHILD_SUBREAPER = 36
_LONGEST_PATH = 4096
_LONGEST_TMPDIR = 70
"""`multiprocessing` makes sockets below it, and the path of a socket has about 100 bytes."""

if sys.platform == "win32":

    def become_worker() -> str:
        """Windows needs no watchdog: the parent has put the worker in a job object."""
        return sys.argv[2]

    def on_time_up(report: Callable[[FrameType | None], None]) -> None:
        """With no signals, a thread waits for a byte on a pipe, whose handle is an argument."""
        import msvcrt
        import time
        from _thread import interrupt_main

        pipe, main = msvcrt.open_osfhandle(int(sys.argv[1]), os.O_RDONLY), threading.get_ident()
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
    import ctypes
    import resource
    import socket

    def become_worker() -> str:
        """Return in each worker, with its scratch folder, and never in the watchdog.

        The parent sends each folder to standard input, with the worker's three streams, and a
        socket. On that go the worker's process id, unless it is killed first, and its exit status.
        """
        for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_FSIZE, _LARGEST_FILE)):
            with suppress(ValueError):  # It is lower already.
                resource.setrlimit(limit, (most, most))
        if sys.platform == "linux":  # Orphans then become our children, even daemons.
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        os.dup2(1, 2)  # It was the first worker's, in case Python could not start.
        orders, folder = socket.socket(fileno=os.dup(0)), ""
        while order := _next_order(orders):
            folder, streams, parent = order
            link = _set_tmpdir(folder)
            if not (worker := os.fork()):
                os.setpgid(0, 0)
                with parent, orders, suppress(OSError):
                    parent.send(b"pid %d\n" % os.getpid())
                for number, stream in enumerate(streams):
                    os.dup2(stream, number)
                    os.close(stream)
                os.chdir(f"{folder}/work")
                return folder
            for stream in streams:  # The parent learns of the worker's end when they close.
                os.close(stream)
            with parent:
                _watch(worker, parent, link)
        if os.path.lexists(folder):  # The parent is gone, and could not clear up.
            import shutil

            shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)

    def on_time_up(report: Callable[[FrameType | None], None]) -> None:
        signal.signal(signal.SIGUSR1, lambda _, frame: report(frame))

    def _next_order(orders: socket.socket) -> tuple[str, list[int], socket.socket] | None:
        with suppress(ConnectionError):
            folder, descriptors, _, _ = socket.recv_fds(orders, _LONGEST_PATH, 4)
            if folder:
                with suppress(ConnectionError):
                    orders.send(b"!")
                return os.fsdecode(folder), descriptors[:3], socket.socket(fileno=descriptors[3])
        return None

    def _set_tmpdir(folder: str) -> str:
        """If its path is too long, reach it through a link, and return that."""
        tmpdir, link = f"{folder}/work", ""
        if len(os.fsencode(tmpdir)) > _LONGEST_TMPDIR:
            with suppress(OSError):
                os.symlink(tmpdir, short := f"/tmp/{folder.rpartition('/')[2]}")  # noqa: PTH211
                link = short
        os.environ.update(dict.fromkeys(("TMPDIR", "TEMP", "TMP"), link or tmpdir))
        return link

    def _watch(worker: int, parent: socket.socket, link: str) -> None:
        """The parent sends a byte when time is up, and ends its side to have the worker killed."""
        has_ended = threading.Event()

        def obey_parent() -> None:
            with suppress(OSError):
                while parent.recv(1) and not has_ended.is_set():
                    os.kill(worker, signal.SIGUSR1)
            with suppress(ProcessLookupError):
                if not has_ended.is_set():
                    os.kill(worker, signal.SIGKILL)

        listener = threading.Thread(target=obey_parent)
        listener.start()
        while (ended := os.wait())[0] != worker:
            pass
        has_ended.set()
        with suppress(ChildProcessError):
            while True:
                if not os.waitpid(-1, os.WNOHANG)[0]:
                    _kill_descendants()
        with suppress(OSError):
            os.unlink(link)  # noqa: PTH108
        with suppress(OSError):
            parent.send(b"status %d\n" % os.waitstatus_to_exitcode(ended[1]))
            parent.shutdown(socket.SHUT_RDWR)
        listener.join()


def _kill_descendants() -> None:
    import psutil

    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            process.kill()
