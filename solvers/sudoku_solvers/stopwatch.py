"""Time a library's building of a model apart from its search, for `Insight`."""

from collections.abc import Callable
from time import perf_counter
from typing import TypeVar

Result = TypeVar("Result")


def timed(function: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    """The function's result, and the seconds that it took."""
    start = perf_counter()
    result = function(*arguments)
    return result, perf_counter() - start
