import gc
import os
from contextlib import nullcontext
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import settings

from sudoku_harness.runner import keeping_spawners
from tests.later_boards import without_later_boards
from tests.support import ROOT, chromium_path

# As the command line does, and for the same reasons.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(200_000)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

QUICK = (
    "tests/comparing/test_stats.py",
    "tests/comparing/test_store.py",
    "tests/comparing/test_summary.py",
    "tests/checking/test_shrinking.py",
    "tests/checking/test_suite.py",
    "tests/exporting",
    "tests/grading/test_downloads.py",
    "tests/grading/test_roster.py",
    "tests/judging",
    "tests/puzzles",
    "tests/render",
    "tests/replay/test_search.py",
    "tests/runner/test_resolving.py",
    "tests/runner/test_worker.py",
    "tests/solvers/test_agreement.py",
    "tests/solvers/test_rules.py",
    "tests/solvers/test_under_rules.py",
    "tests/solving",
    "tests/test_same_everywhere.py",
    "tests/trace",
    "tests/worker/loading/test_entry_points.py",
)
"""Some of every layer, for `make test-quick`."""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    quick = {ROOT / path for path in QUICK}
    for item in items:
        if item.path in quick or item.path.parent in quick:
            item.add_marker("quick")
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def no_time_for_later_boards():
    with without_later_boards():
        yield


@pytest.fixture(scope="module", autouse=True)
def shared_watchdogs(request):
    """As within one command. The runner's own tests see each watchdog start and end."""
    with nullcontext() if request.path.parent.name == "runner" else keeping_spawners():
        yield


@pytest.fixture(autouse=True)
def tmp_path(tmp_path_factory, monkeypatch):
    """Also the working folder, to which commands write. pytest's own fixture lists all the earlier
    folders to number a new one, which is slow for thousands."""
    folder = Path(mkdtemp(dir=tmp_path_factory.getbasetemp()))
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = chromium_path()
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """An offline page. A console error or a request for anything but a file fails the test."""
    context = browser.new_context(offline=True)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on(
        "request", lambda request: request.url.startswith("http") and faults.append(request.url)
    )
    yield page
    context.close()
    assert faults == []
