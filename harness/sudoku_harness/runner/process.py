"""One worker process: start it, ask it things under the limits, and leave nothing of it behind."""

import json
import mmap
import os
import pickle
import queue
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

import psutil

from sudoku_harness.errors import InputError
from sudoku_harness.puzzles import Grids
from sudoku_harness.runner.environment import worker_environment
from sudoku_harness.verdict import Verdict
from sudoku_harness.worker.error_location import own_line
from sudoku_harness.worker.loading.load_limits import GENEROUS
from sudoku_harness.worker.output import Output, shortened
from sudoku_harness.worker.shared_results import SharedResults, shared_memory

Message = dict[str, Any]

_KEEPERS = 0 if sys.platform == "win32" else 1
"""Where there is a keeper, it is the process that we start, and the worker is its child."""
_POLL = 0.02
_CENSUS = 0.25
"""Seconds between searches for the worker's descendants, which take far longer than a poll."""
_SECONDS_TO_CLEAR_UP = 10
_LONGEST_MESSAGE = 1 << 28
_FAULT_REPORT = re.compile(r"(?:Fatal Python error|Windows fatal exception): .*", re.S)


@dataclass(frozen=True)
class Limits:
    seconds: float = 10.0
    """For each puzzle."""
    memory_mb: int = 2048
    """Resident memory of the worker and all that it starts."""

    def __post_init__(self) -> None:
        if not 0 < self.seconds < float("inf"):
            raise InputError(f"the time limit must be above 0 seconds, not {self.seconds}")
        if self.memory_mb <= 0:
            raise InputError(f"the memory limit must be above 0 MB, not {self.memory_mb}")


@dataclass
class Reply:
    result: Any = None
    notes: list[Message] = field(default_factory=list)
    """What the worker said of single rows."""
    step: str = ""
    """The step of loading that it last announced."""
    done: int = 0
    """The rows that were finished when it was last looked at."""
    accident: Verdict | None = None
    """Why the process is gone, if it is."""
    last: Message = field(default_factory=dict)
    """What is known of the accident."""


class Process:
    def __init__(self, limits: Limits) -> None:
        self.peak_memory, self._limits = 0, limits
        self._folder = Path(tempfile.mkdtemp(prefix="sudoku-harness-"))
        (scratch := self._folder / "work").mkdir()
        lifeline, held = os.pipe()
        # -P keeps the working folder off the import path. In a session of its own, the worker
        # is deaf to the terminal's Ctrl-C, and all that it starts can be killed as one group.
        parent = lifeline if _KEEPERS else os.getpid()
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-m", "sudoku_harness.worker", str(parent), self._folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=scratch,
            env=worker_environment(scratch),
            start_new_session=True,
            pass_fds=[lifeline] if _KEEPERS else [],
        )
        os.close(lifeline)
        self._family = [psutil.Process(self._popen.pid)]
        self.close = weakref.finalize(self, _end, self._popen, self._family, held, self._folder)
        self._messages: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        self._stray = Output()
        self._memory: mmap.mmap | None = None
        self._ledger_path = ""
        self._next_census = time.monotonic()
        self._readers = [
            threading.Thread(target=target, args=args, daemon=True)
            for target, args in (
                (_read_messages, (self._popen.stdout, self._messages)),
                (_read_stray_output, (self._popen.stderr, self._stray)),
            )
        ]
        for reader in self._readers:
            reader.start()

    @property
    def alive(self) -> bool:
        return self.close.alive and self._popen.poll() is None

    def kill(self) -> None:
        """Safe from any thread: whoever is asking finds the process dead."""
        self._popen.terminate()

    def ledger(self, puzzles: Grids) -> SharedResults:
        """A cleared ledger that holds the puzzles."""
        size = SharedResults.size(*puzzles.shape)
        if self._memory is None or len(self._memory) < size:
            path = self._folder / f"ledger-{size}"
            path.write_bytes(bytes(max(size, 1 << 18)))
            self._memory, self._ledger_path = shared_memory(str(path)), str(path)
        self._memory[:size] = bytes(size)
        ledger = SharedResults(self._memory, *puzzles.shape)
        ledger.puzzles[:] = puzzles.tobytes()
        return ledger

    def ask(
        self,
        operation: str,
        arguments: Message,
        *,
        first: float = GENEROUS,
        each: float = GENEROUS,
        progress: Callable[[], int] = lambda: 0,
        grace: float = 0.2,
    ) -> Reply:
        """Wait for the result, while `progress` moves within `first` seconds, then within `each`.

        A worker that is out of time gets `grace` seconds for its last words.
        """
        self._stray.take()
        self._tell(operation, arguments)
        reply, now = Reply(), time.monotonic()
        deadline, next_poll = now + first, now + _POLL
        while not reply.accident:
            message = self._next_message(_POLL)
            now = time.monotonic()
            if message is None:
                return self._report_death(reply, Verdict.CRASH, progress())
            if "result" in message:
                reply.result, reply.done = message["result"], progress()
                if self._is_too_big(census=operation in ("load", "warm_up")):
                    self._report_death(reply, Verdict.MEMORY, reply.done)
                break
            if "allow" in message:
                reply.step, deadline = message["step"], now + message["allow"]
            elif message:
                reply.notes.append(message)
            if now < next_poll:
                continue
            next_poll = now + _POLL
            if (done := progress()) != reply.done:
                reply.done, deadline = done, now + each
            if self._is_too_big(census=now > self._next_census):
                self._report_death(reply, Verdict.MEMORY, done)
            elif now > deadline + _POLL:
                self._stop_gently(grace)
                self._report_death(reply, Verdict.TIMEOUT, done)
        return reply

    def _tell(self, operation: str, arguments: Message) -> None:
        assert self._popen.stdin is not None
        with suppress(OSError):  # It is dead, as the wait for its reply will show.
            self._popen.stdin.write(pickle.dumps((operation, arguments, self._ledger_path)))
            self._popen.stdin.flush()

    def _next_message(self, seconds: float) -> Message | None:
        """Empty if none came in time; None if the worker has ended."""
        try:
            return self._messages.get(timeout=seconds)
        except queue.Empty:  # A child of its own may hold the pipe open after it.
            return {} if self._popen.poll() is None else None

    def _is_too_big(self, census: bool) -> bool:
        total = 0
        if census:
            self._next_census = time.monotonic() + _CENSUS
            _take_census(self._family)
        for member in self._family[_KEEPERS:]:
            with suppress(psutil.Error):
                total += member.memory_info().rss
        self.peak_memory = max(self.peak_memory, total)
        return total > self._limits.memory_mb << 20

    def _stop_gently(self, grace: float) -> None:
        if sys.platform != "win32":
            self._popen.send_signal(signal.SIGUSR1)
            self._readers[0].join(grace)

    def _report_death(self, reply: Reply, accident: Verdict, done: int) -> Reply:
        if accident is Verdict.CRASH:  # Its pipe closes a moment before its status is known.
            with suppress(subprocess.TimeoutExpired):
                self._popen.wait(_SECONDS_TO_CLEAR_UP)
        self.close()
        for reader in self._readers:
            reader.join(1)
        while not self._messages.empty():
            if message := self._messages.get():
                reply.last |= message.get("last", {})
                reply.notes += [message] if "row" in message else []
        stray = self._stray.take()
        if report := _FAULT_REPORT.search(stray):
            frames = re.findall(r'File "(.*)", line (\d+)', report[0])
            reply.last["where"] = own_line((path, int(line)) for path, line in frames)
            stray = stray[: report.start()]
        reply.last["output"] = shortened(reply.last.get("output", "") + stray)
        reply.last["message"] = self._cause(accident)
        reply.accident, reply.done = accident, done
        return reply

    def _cause(self, accident: Verdict) -> str:
        status = self._popen.returncode
        if accident is Verdict.MEMORY:
            return f"it used more than {self._limits.memory_mb:,} MB"
        if accident is Verdict.TIMEOUT:
            return "it ran out of time"
        if status >= 0:
            return f"it ended the process, with status {status}"
        name = next((known.name for known in signal.Signals if known == -status), "a signal")
        return f"it was killed by {name} ({signal.strsignal(-status)})"

    def stray_output(self) -> str:
        """What was written past `sys.stdout` since the last request, as by C code or a program."""
        return shortened(self._stray.take())


def _read_messages(pipe: IO[bytes], messages: "queue.SimpleQueue[Message | None]") -> None:
    with pipe:
        while line := pipe.readline(_LONGEST_MESSAGE):
            with suppress(ValueError):  # A kill can cut a line short.
                messages.put(json.loads(line))
    messages.put(None)


def _read_stray_output(pipe: IO[bytes], output: Output) -> None:
    with pipe:
        while data := os.read(pipe.fileno(), 1 << 16):
            output.write(data)


def _take_census(family: list[psutil.Process]) -> None:
    """Those who have left the worker's tree or group stay on the list while they run."""
    with suppress(psutil.Error):
        known = {member for member in family[1:] if member.is_running()}
        family[1:] = known | set(family[0].children(recursive=True))


def _end(
    popen: "subprocess.Popen[bytes]", family: list[psutil.Process], lifeline: int, folder: Path
) -> None:
    if _KEEPERS:
        popen.terminate()
        with suppress(subprocess.TimeoutExpired):
            popen.wait(_SECONDS_TO_CLEAR_UP)
    # This finds nobody, unless there was no keeper or it was itself killed.
    if popen.poll() is None:
        _take_census(family)
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(popen.pid, signal.SIGKILL)
    for member in family:
        with suppress(psutil.Error):
            member.kill()
    popen.wait()
    os.close(lifeline)
    assert popen.stdin is not None
    with suppress(OSError):
        popen.stdin.close()
    shutil.rmtree(folder, ignore_errors=True)
