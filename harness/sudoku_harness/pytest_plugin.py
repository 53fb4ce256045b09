"""Run the contract suite, and benchmarks, from pytest.

Every pytest run imports this module, so it imports the harness only when a test asks for it.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from sudoku_harness.checking.testing import Stopwatch

_STOPWATCH: pytest.StashKey[Stopwatch] = pytest.StashKey()


def contract_tests(solver: object, **options: Any) -> Callable[[str], None]:
    """A test for each case: `test_contract = contract_tests(Solution)`.

    The solver and options are as for `check`, which runs once, when the first test does. With
    `fuzz=SECONDS`, what fuzzing finds fails the test of the method that it was found in.
    """
    from sudoku_harness.checking.testing import ContractCases

    contract = ContractCases(solver, **options)

    @pytest.mark.parametrize("case", contract.cases)
    def test_contract(case: str) -> None:
        fails, explanation = contract.outcome(case)
        if fails:
            pytest.fail(explanation, pytrace=False)
        if explanation:
            pytest.skip(explanation)

    return test_contract


def pytest_runtest_setup(item: pytest.Item) -> None:
    """pytest-benchmark takes its timer from a marker when its own fixture is set up. So the marker
    is added before any fixture, whatever their order among the test's arguments."""
    if "sudoku_benchmark" in getattr(item, "fixturenames", ()):
        from sudoku_harness.checking.testing import Stopwatch

        stopwatch = item.stash[_STOPWATCH] = Stopwatch()
        marker = item.get_closest_marker("benchmark")
        settings = {**(marker.kwargs if marker else {}), "timer": stopwatch.read}
        item.add_marker(pytest.mark.benchmark(**settings), append=False)


@pytest.fixture
def sudoku_benchmark(request: pytest.FixtureRequest, benchmark: Any) -> Callable[..., None]:
    """`sudoku_benchmark(solver, puzzles="easy", rounds=5)` times a solver with pytest-benchmark.

    A round solves each puzzle once, on a fresh board, and counts the solver's calls alone.
    Every answer is checked.
    """
    if not (stopwatch := request.node.stash.get(_STOPWATCH, None)):
        pytest.fail("name sudoku_benchmark as an argument of the test or of a fixture", False)

    def run(solver: object, puzzles: Any = "easy", rounds: int = 5, **options: Any) -> None:
        repeat = partial(benchmark.pedantic, rounds=rounds)
        if explanation := stopwatch.time(repeat, solver, puzzles, **options):
            pytest.fail(explanation, pytrace=False)

    return run
