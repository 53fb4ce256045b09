"""The commands and code of every page work, and its links lead somewhere."""

import os
import re
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote, urlsplit

import pytest

from tests import pages
from tests.forked_command import CAN_FORK, run_forked
from tests.support import ROOT, program

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize(
    "path", PAGES, ids=lambda path: path.relative_to(ROOT).as_posix()
)


def follow(path, folder):
    program("bash")
    if "```javascript title=" in path.read_text("utf-8"):
        program("node")
    search_path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    env = os.environ | {"PATH": search_path, "COLUMNS": "100", "PYTHONUTF8": "1"}
    if CAN_FORK and path.name not in ("README.md", "tutorial.md"):
        return run_forked(pages.main, [str(path)], cwd=folder, env=env, timeout=900)
    return subprocess.run(
        [sys.executable, pages.__file__, path],
        cwd=folder,
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=900,
    )


@pytest.fixture(scope="module")
def runs(request, tmp_path_factory):
    """Start the selected pages side by side. A worker of pytest-xdist cannot know which of them
    will be its own, so the tests need `--dist loadfile` to run each page only once."""
    selected = [
        item.callspec.params["path"]
        for item in request.session.items
        if getattr(item, "function", None) is test_commands_and_code_work
    ]
    pool = ThreadPoolExecutor(min(4, os.cpu_count()))
    yield {path: pool.submit(follow, path, tmp_path_factory.mktemp("page")) for path in selected}
    pool.shutdown(cancel_futures=True)


@each_page
def test_commands_and_code_work(path, runs):
    done = runs[path].result()
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]


def prose_of(path):
    return pages.FENCE.sub("", path.read_text("utf-8"))


def links_of(path):
    """The file and the anchor of each link that stays inside the project."""
    prose = re.sub(r"`[^`]*`", "", prose_of(path))
    for target in map(urlsplit, re.findall(r'(?:\]\(|src="|href=")([^)"\s]+)', prose)):
        if not target.scheme:
            file = path.parent / unquote(target.path) if target.path else path
            yield file.resolve(), target.fragment


def anchors_of(path):
    """The anchor that GitHub gives each heading."""
    headings = re.findall(r"^#+ (.+)", prose_of(path), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_resolve(path):
    for file, anchor in links_of(path):
        assert file.exists(), f"{file} is missing"
        assert not anchor or anchor in anchors_of(file), f"{file} has no heading #{anchor}"


@pytest.mark.parametrize(
    ("block", "complaint"),
    [
        ("console\n$ false | cat", "exited with 1"),
        ("console\n$ true  # exits 1", "exited with 0"),
        ("console checked\n$ echo one two\ntwo\none", "did not print 'one'"),
        ("python\n1 / 0", "line 2, in <module>"),
        ("pycon\n>>> 1 + 1\n3", "another result"),
    ],
)
def test_a_page_that_is_wrong_fails(block, complaint, tmp_path):
    (tmp_path / "page.md").write_text(f"```{block}\n```\n")
    done = follow(tmp_path / "page.md", tmp_path)
    assert done.returncode == 1
    assert complaint in done.stderr
