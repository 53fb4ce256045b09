"""A real Dask scheduler and two workers, on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from sudoku_harness import InputError, check, compare
from sudoku_harness.options import Running
from sudoku_harness.runner import resolve, spread
from tests.runner.solvers import BAIT, ONE_BLANK, is_gone, wait_until, with_accident, write
from tests.support import EXAMPLE, run_cli

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.skipif(os.name != "posix", reason="a cluster is tested on POSIX alone")

# The first of these to be called ten times while the trap is set says who it is, and hangs.
TRAPPED = """
    import itertools, os, time
    calls = itertools.count()
    def solve(board):
        if next(calls) == 10:
            try:
                os.rename({trap!r}, {trap!r} + f"-{{os.getpid()}}")
                time.sleep(999)
            except FileNotFoundError:
                pass
        return bt.chars(board)
"""


class Cluster:
    def __init__(self, folder):
        self._folder, self._started = folder, []
        self.scheduler = self._start("scheduler", "--port=0", "--scheduler-file=scheduler.json")
        file = folder / "scheduler.json"
        text = wait_until(
            lambda: file.exists() and file.read_text().endswith("}") and file.read_text()
        )
        self.address = json.loads(text)["address"]

    @property
    def workers(self):
        return [process for process in self._started[1:] if process.poll() is None]

    def fill_up(self, count=2):
        while len(self.workers) < count:
            self._start("worker", self.address, "--nthreads=1", "--no-nanny", "--local-directory=.")
        with distributed.Client(self.address, set_as_default=False) as client:
            wait_until(lambda: len(client.nthreads()) == count)

    def close(self):
        for process in self._started:
            process.kill()
            process.wait()

    def _start(self, role, *options):
        local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *local, *options]
        self._started.append(subprocess.Popen(command, cwd=self._folder, stderr=subprocess.DEVNULL))
        return self._started[-1]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("dask"))
    yield cluster
    cluster.close()


@pytest.fixture
def specs():
    """Solvers whose files are gone, so that no worker can read them from this disk."""
    write(TRAPPED.format(trap=str(Path("trap").absolute())), "mine/right.py")
    write(
        "def solve(b):\n if bt.chars(b) and b[0][0] == '5': b[0][1] = '5'",
        "mine/wrong.py",
    )
    write(
        "import sys\nfor line in sys.stdin: print(bt.text(line.strip()), flush=True)",
        "mine/program.py",
    )
    specs = resolve(
        ["mine/right.py", "mine/wrong.py", f"cmd:{sys.executable} mine/program.py", "mrv"]
    )
    shutil.rmtree("mine")
    return specs


def checked(specs, **where):
    result = check(
        specs, "\n".join([EXAMPLE, *[ONE_BLANK, BAIT] * 8]), suite=False, timeout=600, **where
    )
    return {solver.name: solver.verdicts for solver in result.solvers}


def compared(specs, **where):
    result = compare(specs, "\n".join([ONE_BLANK, BAIT] * 20), rounds=1, timeout=600, **where)
    return sorted((row["solver"], row["board"], row["verdict"]) for row in result.rows())


@pytest.mark.parametrize("job", [checked, compared])
def test_the_verdicts_are_those_of_a_local_run_though_a_worker_is_killed(cluster, specs, job):
    local = job(specs)
    assert all(f"'{verdict}'" in str(local) for verdict in ("ok", "clue-changed"))
    cluster.fill_up()
    Path("trap").touch()
    with ThreadPoolExecutor(1) as thread:
        run = thread.submit(job, specs, cluster=cluster.address)
        wait_until(lambda: run.done() or not Path("trap").exists())
        assert not run.done(), run.result()
        hanging = int(next(Path().glob("trap-*")).name.removeprefix("trap-"))
        ancestors = {parent.pid for parent in psutil.Process(hanging).parents()}
        (victim,) = (worker for worker in cluster.workers if worker.pid in ancestors)
        victim.kill()
        assert run.result() == local
    wait_until(lambda: is_gone(hanging))
    (survivor,) = cluster.workers
    wait_until(lambda: not psutil.Process(survivor.pid).children())


def test_a_task_that_brings_every_machine_down_is_given_up(cluster, monkeypatch):
    monkeypatch.setattr("sudoku_harness.runner.run_loop.MOST_LOSSES", 2)
    cluster.fill_up(3)
    with pytest.raises(InputError, match="2 Dask workers in a row ended while they ran one task"):
        list(spread(lambda *_: os._exit(1), ["fatal"], Running(), cluster=cluster.address))
    wait_until(lambda: len(cluster.workers) == 1)


def test_losing_the_scheduler_gets_one_line(tmp_path):
    started = tmp_path / "started"
    solver = with_accident(f"open({str(started)!r}, 'w').close(); time.sleep(999)")
    with closing(Cluster(tmp_path)) as doomed, ThreadPoolExecutor(1) as thread:
        doomed.fill_up(1)
        options = ["--no-suite", "-p", BAIT, "--timeout=999", "--cluster", doomed.address]
        run = thread.submit(run_cli, "check", solver, *options)
        wait_until(lambda: run.done() or started.exists())
        doomed.scheduler.kill()
        assert run.result().stderr == f"error: the Dask scheduler at {doomed.address} has gone\n"


def test_an_address_where_no_scheduler_answers_is_refused(monkeypatch):
    monkeypatch.setattr("sudoku_harness.runner.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in (f"tcp://127.0.0.1:{deaf.getsockname()[1]}", "nonsense://", ""):
            with pytest.raises(InputError, match="scheduler"):
                check("mrv", EXAMPLE, suite=False, cluster=address)
