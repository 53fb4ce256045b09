"""Tasks on local cores."""

import os

import pytest

from sudoku_harness import InputError
from sudoku_harness.options import Running
from sudoku_harness.runner import physical_cores, resolve, spread
from tests.runner.solvers import BAIT, GENEROUS, cases, judged, with_accident


def test_every_task_is_done_once_and_no_core_is_dealt_out_twice():
    done = dict(spread(lambda workers, task: (task * 2, workers), range(50), GENEROUS))
    assert {task: result for task, (result, _) in done.items()} == {n: n * 2 for n in range(50)}
    slots = {workers for _, workers in done.values()}
    assert len({workers.cores for workers in slots}) == len(slots)


def test_a_failing_job_stops_the_run():
    with pytest.raises(ZeroDivisionError):
        list(spread(lambda _, task: 1 / task, [1, 0, 2], GENEROUS))


def test_a_task_can_wait_for_those_before_it():
    finished = []

    def tasks():
        yield "first"
        while not finished:
            yield None
        yield f"after the {finished[0]}"

    for task, _ in spread(lambda *_: None, tasks(), GENEROUS):
        finished.append(task)
    assert finished == ["first", "after the first"]


def printed_under(limits, expression):
    (spec,) = resolve(with_accident(f"print({expression}, end='')"))

    def job(workers, _):
        return judged(workers.worker(spec), *cases(BAIT))[0].output

    return dict(spread(job, ["once"], limits))["once"]


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="processes cannot be pinned")
def test_a_worker_gets_a_core_for_each_thread():
    threads = len(physical_cores())
    seen = "len(os.sched_getaffinity(0)), os.environ['OMP_NUM_THREADS']"
    assert printed_under(Running(threads=threads), seen) == f"{threads} {threads}"
    with pytest.raises(InputError, match="need as many cores"):
        printed_under(Running(threads=threads + 1), seen)


def test_a_variable_is_passed_on_by_name(monkeypatch):
    monkeypatch.setenv("LICENCE", "ours")
    assert printed_under(Running(env=("LICENCE",)), "os.environ['LICENCE']") == "ours"
