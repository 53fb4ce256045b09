"""The results file: what opens, what is refused, and what survives a kill."""

import re
import sys

import pytest

from sudoku_harness import InputError, report
from sudoku_harness.comparing.store import FILE_NAME, open_log
from sudoku_harness.verdict import VERDICTS
from tests.comparing.synthetic import write_run
from tests.support import DATA, ROOT

TIMES = {"one": {"a": [0.001] * 4}, "two": {"a": [0.002] * 3}}


@pytest.fixture
def path(tmp_path):
    return write_run(tmp_path / "run", TIMES) / FILE_NAME


def test_the_sample_of_format_1_opens():
    comparison = report(DATA / "results-format-1.jsonl")
    assert [table.name for table in comparison.sets] == ["easy", "4x4"]
    assert {solver.name for solver in comparison.solvers} == {"naive", "sat", "simd"}
    assert comparison.complete
    assert [row["verdict"] for row in comparison.rows()] == ["ok"] * 24
    assert comparison.sets[0].standing("naive").effort["placements"] > 0
    assert {batch.solver for batch in comparison.batches} == {"simd"}


def test_the_verdict_codes_are_those_of_the_documented_format():
    text = (ROOT / "docs" / "results-format.md").read_text("utf-8")
    documented = re.findall(r"(\d+) `([a-z-]+)`", text)
    assert documented == [(str(code), verdict) for code, verdict in enumerate(VERDICTS)]


def test_a_file_cut_off_anywhere_after_its_plan_gives_its_whole_chunks(path):
    whole = path.read_bytes()
    plan, first, second, *_ = (at + 1 for at, byte in enumerate(whole) if byte == ord("\n"))
    for length in range(plan, len(whole), 37):
        path.write_bytes(whole[:length])
        comparison = report(path)
        assert comparison.boards == 4 * (length >= first) + 3 * (length >= second)
        assert not comparison.ended


def test_adding_to_a_file_drops_its_half_written_line(path):
    path.write_bytes(path.read_bytes().rpartition(b"2000000")[0])
    with open_log(path) as log:
        log.end()
    assert (report(path).boards, report(path).ended) == (4, True)


def test_a_chunk_recorded_twice_counts_once(path):
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join([*lines[:2], *lines[1:]]))
    assert len(report(path).rows()) == 7


def test_windows_line_ends_are_no_damage(path):
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert report(path).complete


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda data: data.replace(b'"format":1', b'"format":2'), "format 2 is newer.*upgrade"),
        (lambda data: data.replace(b"2000000", b"2000001", 1), "line 3 is damaged"),
        (lambda data: data[:100], "does not begin with a whole plan"),
        (lambda data: data + data, "line 6 is damaged: a run has one plan"),
        (lambda data: data + b'{"format":1,"crc32":2745614147,"chunk":{}}\n', "line 6 is no chunk"),
        (lambda data: b"", "not a results file"),
        (lambda data: b"\x89PNG\r\n\x1a\n", "not a results file"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_by_name(path, harm, message):
    path.write_bytes(harm(path.read_bytes()))
    with pytest.raises(InputError, match=f"{FILE_NAME}: .*{message}"):
        report(path)


def test_a_folder_of_runs_stands_for_its_newest(tmp_path):
    for name in ("2026-01-01-090000", "2026-01-02-080000-10", "2026-01-02-080000-9"):
        write_run(tmp_path / name, TIMES)
    assert report(tmp_path).folder.name == "2026-01-02-080000-10"


@pytest.mark.skipif(sys.platform == "win32", reason="the file is not locked on Windows")
def test_two_runs_cannot_write_one_file(path):
    with open_log(path), pytest.raises(InputError, match="still going"), open_log(path):
        pass
