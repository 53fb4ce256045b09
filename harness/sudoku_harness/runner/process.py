"""One worker process: start it, send it requests under the limits, and leave nothing behind."""

import mmap
import os
import pickle
import queue
import re
import shutil
import subprocess
import tempfile
import threading
import time
import weakref
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, Generic

import msgspec

from sudoku_harness.ending import Details, Ending, how_it_ended
from sudoku_harness.options import Running
from sudoku_harness.puzzles import Grids
from sudoku_harness.runner.environment import worker_environment
from sudoku_harness.runner.process_tree import ProcessTree
from sudoku_harness.runner.spawning import SECONDS_TO_CLEAR_UP, Spawned
from sudoku_harness.trace import Trace
from sudoku_harness.worker import messages
from sudoku_harness.worker.error_location import own_line
from sudoku_harness.worker.messages import Report, Request, Result
from sudoku_harness.worker.output import Output, shortened
from sudoku_harness.worker.shared_results import SharedResults, shared_memory

_POLL = 0.02
_SECONDS_TO_REPORT, _SECONDS_TO_SEND_A_TRACE = 0.2, 5.0
_LEAST_SHARED = 1 << 18
_LONGEST_MESSAGE = 1 << 28
_FAULT_REPORT = re.compile(r"(?:Fatal Python error|Windows fatal exception): .*", re.S)


@dataclass(frozen=True)
class Death:
    """Why a process is gone, and what is known of its last moments."""

    ending: Ending
    details: Details
    trace: Trace | None


@dataclass
class Reply(Generic[Result]):
    result: Result | None = None
    row_details: dict[int, Details] = field(default_factory=dict)
    shared: SharedResults = field(init=False)
    """What the calls have left, if the request came with puzzles."""
    stray_output: str = ""
    """What was written past `sys.stdout`, as by C code or a program."""
    imports: set[str] = field(default_factory=set)
    step: str = ""
    """The step of loading that the worker last announced."""
    done: int = 0
    """The rows that were finished when it was last looked at."""
    death: Death | None = None
    compile_seconds: float = 0.0
    """What its first call was allowed besides the limit."""
    seconds_used: float = 0.0
    seconds_waited: float = 0.0
    """For a processor, while the machine was busy with something else."""


class Process:
    def __init__(self, running: Running) -> None:
        self._running = running
        # The name is short, as a solver may make sockets in it, whose paths have about 100 bytes.
        self._folder = Path(tempfile.mkdtemp(prefix="sudoku-"))
        scratch = self._folder / "work"
        scratch.mkdir()
        self._spawned = Spawned(self._folder, worker_environment(scratch, running))
        self._popen = self._spawned.popen
        self.tree = ProcessTree(self._popen.pid)
        self.close = weakref.finalize(self, _end, self._spawned, self.tree, self._folder)
        self._reports: queue.SimpleQueue[Report | None] = queue.SimpleQueue()
        self._stray = Output()
        self._memory: mmap.mmap | None = None
        self._place = messages.SharedPlace()
        self._readers = [
            threading.Thread(target=target, args=args, daemon=True)
            for target, args in (
                (_read_reports, (self._popen.stdout, self._reports)),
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

    def _share(self, puzzles: Grids) -> SharedResults:
        """Cleared results that hold the puzzles, for the next request."""
        size = SharedResults.size(*puzzles.shape)
        if self._memory is None or len(self._memory) < size:
            room = max(size, _LEAST_SHARED)
            self._place = messages.SharedPlace(str(self._folder / f"results-{room}"), room)
            self._memory = shared_memory(self._place.path, room)
        self._memory[:size] = bytes(size)
        self._place = replace(self._place, rows=len(puzzles))
        results = SharedResults(self._memory, *puzzles.shape)
        results.puzzles[:] = puzzles.tobytes()
        return results

    def ask(
        self,
        request: Request[Result],
        puzzles: Grids | None,
        seconds: float,
        compile_seconds: float,
    ) -> Reply[Result]:
        """Wait for the result. Each call has `seconds`, and the first has `compile_seconds` more.
        Between requests, the worker is paused."""
        self._stray.take()
        reply, began = Reply[Result](compile_seconds=compile_seconds), self.tree.read()
        if puzzles is not None:
            reply.shared = self._share(puzzles)
        self._send(request)
        last_progress, allowed = began, seconds + compile_seconds
        next_poll = time.monotonic() + _POLL
        ending: Ending | None = None
        while ending is None:
            for report in self._new_reports():
                match report:
                    case None:
                        ending = Ending.DIED
                    case messages.Done():
                        ending = Ending.RETURNED
                        reply.result = msgspec.convert(
                            report.result, request.result_type, str_keys=True
                        )
                    case messages.LoadStep():
                        reply.step, allowed = report.name, report.seconds
                        last_progress = self.tree.read()
                    case _:
                        _note(report, reply)
            if ending is None and time.monotonic() < next_poll:
                continue
            now, next_poll = self.tree.read(), time.monotonic() + _POLL
            if puzzles is not None and reply.shared.done[0] != reply.done:
                reply.done, last_progress, allowed = reply.shared.done[0], now, seconds
            if ending is not Ending.DIED and self.tree.memory() > self._running.memory << 20:
                ending = Ending.OUT_OF_MEMORY
            elif ending is None and now.since(last_progress) > allowed + _POLL:
                ending = Ending.OUT_OF_TIME
        reply.seconds_used = now.since(began)
        reply.seconds_waited = now.now - began.now - reply.seconds_used
        if ending is Ending.RETURNED:
            self.tree.pause()
            reply.stray_output = shortened(self._stray.take())
        else:
            self._await_end(ending, isinstance(request, messages.Record))
            reply.death = self._death(ending, reply)
        return reply

    def _send(self, request: Request[Result]) -> None:
        assert self._popen.stdin is not None
        self.tree.resume()
        with suppress(OSError):  # It is dead, as the wait for its reply will show.
            self._popen.stdin.write(pickle.dumps((request, self._place)))
            self._popen.stdin.flush()

    def _new_reports(self) -> list[Report | None]:
        """The next report, if one comes within a poll. None says that the worker has ended."""
        try:
            return [self._reports.get(timeout=_POLL)]
        except queue.Empty:  # A child of its own may hold the pipe open after it.
            return [] if self._popen.poll() is None else [None]

    def _await_end(self, ending: Ending, has_trace: bool) -> None:
        """A worker that is out of time gets a moment to say where it was."""
        if ending is Ending.OUT_OF_TIME:
            self._spawned.say_time_is_up()
            signalled = self.tree.read()
            allowed = _SECONDS_TO_SEND_A_TRACE if has_trace else _SECONDS_TO_REPORT
            while self._readers[0].is_alive() and self.tree.read().since(signalled) < allowed:
                self._readers[0].join(_POLL)
        if ending is Ending.DIED:  # Its pipe closes a moment before its status is known.
            with suppress(subprocess.TimeoutExpired):
                self._popen.wait(SECONDS_TO_CLEAR_UP)
        self.close()
        for reader in self._readers:
            reader.join(1)

    def _death(self, ending: Ending, reply: Reply[Result]) -> Death:
        """Read what the ended worker left in its pipes."""
        details, trace = Details(), None
        while not self._reports.empty():
            report = self._reports.get()
            if isinstance(report, messages.Interrupted):
                details, trace = report.details, report.trace
            _note(report, reply)
        stray = self._stray.take()
        if fault := _FAULT_REPORT.search(stray):
            frames = re.findall(r'File "(.*)", line (\d+)', fault[0])
            details = replace(details, where=own_line((path, int(line)) for path, line in frames))
            stray = stray[: fault.start()]
        output = shortened(details.output + stray)
        return Death(ending, replace(details, message=self._cause(ending), output=output), trace)

    def _cause(self, ending: Ending) -> str:
        if ending is Ending.OUT_OF_MEMORY:
            return f"it used more than {self._running.memory:,} MB"
        if ending is Ending.OUT_OF_TIME:
            return "it ran out of time"
        return f"it {how_it_ended(self._popen.returncode)}"


def _note(report: Report | None, reply: Reply[Result]) -> None:
    if isinstance(report, messages.RowDetails):
        reply.row_details[report.row] = report.details
    elif isinstance(report, messages.Import):
        reply.imports.add(report.name)


def _read_reports(pipe: IO[bytes], reports: "queue.SimpleQueue[Report | None]") -> None:
    with pipe:
        while line := pipe.readline(_LONGEST_MESSAGE):
            with suppress(ValueError):  # A kill can cut a line short.
                reports.put(messages.decode(line))
    reports.put(None)


def _read_stray_output(pipe: IO[bytes], output: Output) -> None:
    with pipe:
        while data := os.read(pipe.fileno(), 1 << 16):
            output.write(data)


def _end(spawned: Spawned, tree: ProcessTree, folder: Path) -> None:
    spawned.end()
    tree.kill()
    assert spawned.popen.stdin is not None
    with suppress(OSError):
        spawned.popen.stdin.close()
    shutil.rmtree(folder, ignore_errors=True)
