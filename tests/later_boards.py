from contextlib import contextmanager

import pytest

from sudoku_harness.checking import deep_search
from sudoku_harness.checking.generated import run


@contextmanager
def without_later_boards():
    """The deep and the generated boards have tests of their own. One batch is still run."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(run, "BUDGET_SECONDS", dict.fromkeys(run.BUDGET_SECONDS, 0))
        patch.setattr(deep_search, "BUDGET_SECONDS", 0)
        yield
