"""What else is running changes no verdict, and a solver cannot disturb its rivals."""

import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from sudoku_harness.options import Running
from sudoku_harness.runner import Worker, physical_cores, resolve
from tests.runner.solvers import BAIT, ONE_BLANK, cases, judged, verdicts, with_accident, worker_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs fork, and Linux's /proc")

COMPUTES = "end = time.process_time() + 0.2; any(iter(lambda: time.process_time() > end, True))"


@pytest.fixture
def crowded_core():
    core = physical_cores()[-1]
    others = [
        subprocess.Popen([sys.executable, "-S", "-c", "while True: pass"], start_new_session=True)
        for _ in range(4)
    ]

    def crowd():
        for other in others:
            psutil.Process(other.pid).cpu_affinity([core])
            psutil.Process(other.pid).resume()

    for other in others:
        psutil.Process(other.pid).suspend()
    yield core, crowd
    for other in others:
        other.kill()
        other.wait()


def test_waiting_for_a_busy_processor_is_not_counted(crowded_core):
    core, crowd = crowded_core
    (spec,) = resolve(with_accident(COMPUTES))
    with Worker(spec, Running(60), (core,)) as worker:
        judged(worker, *cases(ONE_BLANK))
        crowd()
        (attempt,) = judged(worker, *cases(BAIT), seconds=0.35)
    assert attempt.verdict == "ok"
    assert attempt.seconds > 0.35, "the core was not busy, so this shows nothing"


@pytest.mark.parametrize("statement", [COMPUTES, "time.sleep(0.2)"], ids=["computing", "sleeping"])
def test_computing_and_sleeping_are_both_counted(statement):
    with worker_for(with_accident(statement)) as worker:
        assert verdicts(judged(worker, *cases(BAIT), seconds=0.1)) == ["timeout"]


def test_pages_that_forked_children_share_count_once():
    forks = (
        "table = b'x' * (100 << 20); "
        "[os.fork() or (time.sleep(0.6), os._exit(0)) for _ in range(4)]; "
        "[os.wait() for _ in range(4)]"
    )
    with worker_for(with_accident(forks), Running(60, 250)) as worker:
        assert verdicts(judged(worker, *cases(BAIT))) == ["ok"]
        assert worker.peak_memory > 100 << 20


@pytest.mark.parametrize(
    "start",
    ["__import__('threading').Thread(target=tick, daemon=True).start()", "os.fork() or tick()"],
    ids=["a thread", "a process"],
)
def test_what_a_solver_leaves_running_stands_still_until_its_next_turn(start):
    log = Path("ticks").absolute()
    log.touch()
    tick = "lambda: [(print(file=log), time.sleep(0.005)) for _ in iter(int, 1)]"
    opens = f"log = open({str(log)!r}, 'a', buffering=1)"
    waits = "any(iter(lambda: os.path.getsize(log.name) > 0, True))"
    with worker_for(with_accident(f"{opens}; tick = {tick}; {start}; {waits}")) as worker:
        assert verdicts(judged(worker, *cases(BAIT))) == ["ok"]
        before = log.stat().st_size
        time.sleep(0.3)
        assert log.stat().st_size <= before + 1
        assert verdicts(judged(worker, *cases(ONE_BLANK))) == ["ok"]
