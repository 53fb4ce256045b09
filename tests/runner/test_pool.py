"""Units of work on local cores."""

import pytest

from sudoku_harness.runner import spread
from tests.runner.solvers import GENEROUS


def test_every_unit_is_done_once_and_no_two_benches_share_a_core():
    done = dict(spread(lambda bench, unit: (unit * 2, bench), range(50), GENEROUS))
    assert {unit: result for unit, (result, _) in done.items()} == {n: n * 2 for n in range(50)}
    benches = {bench for _, bench in done.values()}
    assert len({bench.core for bench in benches}) == len(benches)


def test_a_failing_job_stops_the_run():
    with pytest.raises(ZeroDivisionError):
        list(spread(lambda _, unit: 1 / unit, [1, 0, 2], GENEROUS))
