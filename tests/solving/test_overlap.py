"""Searches that run beside the reading and the writing."""

import threading
from functools import partial

import pytest

from sudoku_harness import InputError
from sudoku_harness.solving import overlap
from sudoku_harness.solving.overlap import overlapped


class Clock(threading.local):
    now = 0.0


CLOCK = Clock()


@pytest.fixture(autouse=True)
def fake_clock(monkeypatch):
    monkeypatch.setattr(overlap, "perf_counter", lambda: CLOCK.now)


def search(number, seconds, threads):
    CLOCK.now += seconds
    return number, threads, threading.current_thread() is threading.main_thread()


def searches(durations, error=None):
    for number, seconds in enumerate(durations):
        CLOCK.now += 1
        yield partial(search, number, seconds)
    if error:
        raise error


def test_quick_searches_get_a_second_thread_and_slow_ones_every_core():
    durations = [0.1, 0.1, 0.1, 9, 0.1, 0.1, 0.1, 0.1]
    numbers, threads, in_main = zip(*overlapped(searches(durations), cores=4))
    assert numbers == tuple(range(8))
    assert threads == (4, 1, 1, 1, 1, 4, 1, 1)
    assert in_main == tuple(count == 4 for count in threads)


def test_one_core_gets_no_second_thread():
    assert list(overlapped(searches([0.1] * 2), cores=1)) == [(0, 1, True), (1, 1, True)]


def test_what_was_read_before_a_fault_is_answered():
    answered = []
    with pytest.raises(InputError, match="too long"):
        for number, _, _ in overlapped(searches([0.1] * 3, InputError("too long")), cores=2):
            answered.append(number)
    assert answered == [0, 1, 2]
