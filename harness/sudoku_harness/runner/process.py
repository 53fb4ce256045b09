"""One worker process: start it, send it requests under the limits, and leave nothing behind."""

import json
import os
import pickle
import queue
import re
import shutil
import tempfile
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import IO, TypeVar

import msgspec

from sudoku_harness.ending import Details, Ending, how_it_ended
from sudoku_harness.options import Running
from sudoku_harness.puzzles import Grids
from sudoku_harness.runner.process_tree import ProcessTree
from sudoku_harness.runner.spawning import SECONDS_TO_CLEAR_UP, Spawned, Spawner
from sudoku_harness.worker import messages
from sudoku_harness.worker.error_location import own_line
from sudoku_harness.worker.messages import Outcome, Report, Request
from sudoku_harness.worker.output import Output, shortened
from sudoku_harness.worker.shared_results import SharedResults, shared_memory

Result = TypeVar("Result")

_POLL = 0.02
_SECONDS_TO_REPORT, _SECONDS_TO_SEND_A_TRACE = 0.2, 5.0
_LONGEST_MESSAGE = 1 << 28
_FAULT_REPORT = re.compile(r"(?:Fatal Python error|Windows fatal exception): .*", re.S)


@dataclass
class Reply:
    shared: SharedResults
    """What the calls have left."""
    compile_seconds: float
    """What its first call was allowed besides the limit."""
    outcome: Outcome = field(default_factory=Outcome)
    row_details: dict[int, Details] = field(default_factory=dict)
    stray_output: str = ""
    """What was written past `sys.stdout`, as by C code or a program."""
    imports: set[str] = field(default_factory=set)
    step: str = ""
    """The step of loading that the worker last announced."""
    done: int = 0
    """The rows that were finished when it was last looked at."""
    peak_memory: int = 0
    seconds_used: float = 0.0
    seconds_waited: float = 0.0
    """For a processor, while the machine was busy with something else."""

    def result(self, kind: type[Result]) -> Result:
        return msgspec.convert(self.outcome.result, kind, str_keys=True)

    def note(self, report: Report | None) -> None:
        match report:
            case Outcome():
                self.outcome = report
            case messages.LoadStep():
                self.step = report.name
            case messages.RowDetails():
                self.row_details[report.row] = report.details
            case messages.Import():
                self.imports.add(report.name)


class Process:
    def __init__(self, running: Running, spawner: Spawner) -> None:
        self._running = running
        folder = Path(tempfile.mkdtemp(prefix="sudoku-"))
        (folder / "work").mkdir()
        self._spawned = Spawned(spawner, folder)
        self._tree = ProcessTree(self._spawned.pid)
        self.close = weakref.finalize(self, _end, self._spawned, self._tree, folder)
        self._reports: queue.SimpleQueue[Report | None] = queue.SimpleQueue()
        self._stray = Output()
        self._memory = cache(partial(shared_memory, folder))
        self._readers = [
            _in_thread(_read_reports, self._spawned.stdout, self._reports),
            _in_thread(_read_stray_output, self._spawned.stderr, self._stray),
        ]

    @property
    def alive(self) -> bool:
        return self.close.alive and self._spawned.status() is None

    def kill(self) -> None:
        """Safe from any thread: whoever is asking finds the process dead."""
        self._spawned.terminate()

    def ask(
        self, request: Request, puzzles: Grids, seconds: float, compile_seconds: float
    ) -> Reply:
        """Wait for the outcome. Each call has `seconds`, and the first has `compile_seconds` more.
        Between requests, the worker is paused."""
        reply, began = Reply(self._share(puzzles), compile_seconds), self._tree.read()
        self._send(request, puzzles.shape)
        last_progress, allowed = began, seconds + compile_seconds
        next_poll = time.monotonic() + _POLL
        ending: Ending | None = None
        while ending is None:
            try:
                report = self._reports.get(timeout=_POLL)
            except queue.Empty:  # A child of its own may hold the pipe open after it.
                ending = None if self._spawned.status() is None else Ending.DIED
            else:
                reply.note(report)
                if isinstance(report, messages.LoadStep):
                    last_progress, allowed = self._tree.read(), report.seconds
                elif isinstance(report, Outcome | None):
                    ending = Ending.RETURNED if report else Ending.DIED
            if ending is None and time.monotonic() < next_poll:
                continue
            now, next_poll = self._tree.read(), time.monotonic() + _POLL
            if reply.shared.done[0] != reply.done:
                reply.done, last_progress, allowed = reply.shared.done[0], now, seconds
            if ending is not Ending.DIED:
                reply.peak_memory = max(reply.peak_memory, self._tree.memory())
            if reply.peak_memory > self._running.memory << 20:
                ending = Ending.OUT_OF_MEMORY
            elif ending is None and now.since(last_progress) > allowed + _POLL:
                ending = Ending.OUT_OF_TIME
        reply.seconds_used = now.since(began)
        reply.seconds_waited = now.now - began.now - reply.seconds_used
        if ending is Ending.RETURNED:
            self._tree.pause()
            reply.stray_output = shortened(self._stray.take())
        else:
            self._await_end(ending, isinstance(request, messages.Record))
            self._note_death(ending, reply)
        return reply

    def _share(self, puzzles: Grids) -> SharedResults:
        results = SharedResults(self._memory, *puzzles.shape)
        results.memory[:] = bytes(len(results.memory))
        results.puzzles[:] = puzzles.tobytes()
        return results

    def _send(self, request: Request, shape: tuple[int, ...]) -> None:
        self._stray.take()
        self._tree.resume()
        with suppress(OSError):  # It is dead, as the wait for its reply will show.
            self._spawned.stdin.write(pickle.dumps((request, shape)))
            self._spawned.stdin.flush()

    def _await_end(self, ending: Ending, has_trace: bool) -> None:
        """A worker that is out of time gets a moment to say where it was."""
        if ending is Ending.OUT_OF_TIME:
            self._spawned.say_time_is_up()
            signalled = self._tree.read()
            allowed = _SECONDS_TO_SEND_A_TRACE if has_trace else _SECONDS_TO_REPORT
            while self._readers[0].is_alive() and self._tree.read().since(signalled) < allowed:
                self._readers[0].join(_POLL)
        if ending is Ending.DIED:  # Its pipe closes a moment before its status is known.
            self._spawned.status(SECONDS_TO_CLEAR_UP)
        self.close()
        for reader in self._readers:
            reader.join(1)

    def _note_death(self, ending: Ending, reply: Reply) -> None:
        """Read what the ended worker left in its pipes."""
        while not self._reports.empty():
            reply.note(self._reports.get())
        details, stray = reply.outcome.details, self._stray.take()
        if fault := _FAULT_REPORT.search(stray):
            frames = re.findall(r'File "(.*)", line (\d+)', fault[0])
            details = replace(details, where=own_line((path, int(line)) for path, line in frames))
            stray = stray[: fault.start()]
        output = shortened(details.output + stray)
        details = replace(details, message=self._cause(ending), output=output)
        reply.outcome = replace(reply.outcome, ending=ending, details=details)

    def _cause(self, ending: Ending) -> str:
        if ending is Ending.OUT_OF_MEMORY:
            return f"it used more than {self._running.memory:,} MB"
        if ending is Ending.OUT_OF_TIME:
            return "it ran out of time"
        return f"it {how_it_ended(self._spawned.status() or 0)}"


def decode(line: bytes) -> Report:
    kind, content = json.loads(line)
    report: Report = msgspec.convert(content, messages.REPORTS[kind])
    return report


def _in_thread(function: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=function, args=arguments, daemon=True)
    thread.start()
    return thread


def _read_reports(pipe: IO[bytes], reports: "queue.SimpleQueue[Report | None]") -> None:
    """None says that the worker has ended."""
    with pipe:
        while line := pipe.readline(_LONGEST_MESSAGE):
            with suppress(ValueError):  # A kill can cut a line short.
                reports.put(decode(line))
    reports.put(None)


def _read_stray_output(pipe: IO[bytes], output: Output) -> None:
    with pipe:
        while data := os.read(pipe.fileno(), 1 << 16):
            output.write(data)


def _end(spawned: Spawned, tree: ProcessTree, folder: Path) -> None:
    spawned.end()
    tree.kill()
    with suppress(OSError):
        spawned.stdin.close()
    shutil.rmtree(folder, ignore_errors=True)
