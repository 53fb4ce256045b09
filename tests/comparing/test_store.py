"""The results file: what opens, what is refused, and what survives a kill."""

import json
import re

import numpy as np
import pytest
from msgspec import Struct, convert
from msgspec.structs import astuple

from sudoku_harness import InputError, report
from sudoku_harness.comparing import resume
from sudoku_harness.comparing.board_store import BoardStore
from sudoku_harness.comparing.schema import KINDS, End, encode
from sudoku_harness.comparing.store import FILE_NAME, appending
from sudoku_harness.verdict import VERDICTS
from tests.comparing.synthetic import planned_set, run_report, write_run
from tests.support import DATA, ROOT

FORMAT_1 = DATA / "results-format-1.jsonl"
FORMAT_2 = DATA / "results-format-2.jsonl"
DOCUMENTED = (ROOT / "docs" / "reference" / "results-format.md").read_text("utf-8")
TIMES = {"one": {"a": [0.001] * 4}, "two": {"a": [0.002] * 3}}


@pytest.fixture
def path(tmp_path):
    return write_run(tmp_path / "run", TIMES) / FILE_NAME


def test_the_sample_of_format_1_opens():
    comparison = report(FORMAT_1)
    assert [table.name for table in comparison.sets] == ["easy", "4x4"]
    assert {solver.name for solver in comparison.solvers} == {"naive", "sat", "simd"}
    assert comparison.complete
    assert [row["verdict"] for row in comparison.rows()] == ["ok"] * 24
    assert comparison.sets[0].standing("naive").effort["placements"] > 0
    assert {batch.solver for batch in comparison.batches} == {"simd"}


def test_every_board_and_time_of_format_1_is_kept():
    lines = [json.loads(line) for line in FORMAT_1.read_bytes().splitlines()]
    chunks = [line["chunk"] for line in lines if not line.get("chunk", {"batch": True})["batch"]]
    written = [
        (name, chunk["boards"], outcome["nanoseconds"][0] / 1e9)
        for chunk in chunks
        for name, outcome in chunk["outcomes"].items()
    ]
    rows = report(FORMAT_1).rows()
    assert sorted((row["solver"], row["board"], row["seconds"]) for row in rows) == sorted(written)


def test_an_unfinished_run_of_format_1_says_why_it_cannot_go_on_and_is_left_as_it_is(tmp_path):
    cut_off = FORMAT_1.read_bytes()[:5000]
    (tmp_path / FILE_NAME).write_bytes(cut_off)
    with pytest.raises(InputError, match="an earlier version made this run"):
        resume(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == cut_off
    shown = run_report(tmp_path)
    assert "unfinished" in shown.stdout
    assert "--resume" not in shown.stderr


def test_the_sample_of_format_2_opens():
    comparison = report(FORMAT_2)
    easy, killer = comparison.sets
    assert (easy.header.rules, killer.header.rules) == ("classic", "killer")
    assert [(each.solved, each.right_cells) for each in easy.ranking] == [(3, 1)] * 3
    assert list(killer.left_out) == ["mrv"]
    assert killer.boards_at(np.array([0])).rules_of(0).markings[0].total == 6
    assert killer.standing("sat").build_seconds > 0
    assert (comparison.timed_again, len(comparison.batches), comparison.complete) == (3, 2, True)


def test_every_key_of_format_2_is_still_read_and_is_documented():
    """A field that is renamed in the schema would be a key that is lost from users' files."""

    def keys(value):
        if isinstance(value, Struct):
            return {*value.__struct_fields__}.union(*map(keys, astuple(value)))
        parts = value.values() if isinstance(value, dict) else value
        return set().union(*map(keys, parts)) if isinstance(value, dict | list) else set()

    def is_kept(written, read):
        if isinstance(written, dict):
            return all(key in read and is_kept(written[key], read[key]) for key in written)
        return all(map(is_kept, written, read)) if isinstance(written, list) else written == read

    lines = [[*json.loads(line).items()][2] for line in FORMAT_2.read_bytes().splitlines()]
    assert {kind for kind, _ in lines} == set(KINDS)
    for kind, written in lines:
        record = convert(written, KINDS[kind])
        assert is_kept(written, json.loads(encode(record)))
        assert keys(record) <= set(re.findall(r"`(\w+)`", DOCUMENTED))


def test_a_name_that_is_not_unicode_survives(tmp_path):
    run = write_run(tmp_path / "run", {"caf\udce9.txt": {"caf\udce9.py": [0.001]}})
    assert report(run).sets[0].ranking[0].solver == "caf\udce9.py"


def test_the_verdict_codes_are_those_of_the_documented_format():
    documented = re.findall(r"(\d+) `([a-z-]+)`", DOCUMENTED)
    assert documented == [(str(code), verdict) for code, verdict in enumerate(VERDICTS)]


def test_a_file_cut_off_anywhere_after_its_puzzles_gives_its_whole_chunks(path):
    whole = path.read_bytes()
    _, _, puzzles, first, second, *_ = (match.end() for match in re.finditer(b"\n", whole))
    for length in range(puzzles, len(whole), 37):
        path.write_bytes(whole[:length])
        comparison = report(path)
        assert comparison.boards == 4 * (length >= first) + 3 * (length >= second)
        assert not comparison.ended


def test_adding_to_a_file_drops_its_half_written_line(path):
    path.write_bytes(path.read_bytes().rpartition(b"2000000")[0])
    with appending(path) as writer:
        writer.add(End())
    assert (report(path).boards, report(path).ended) == (4, True)


def test_a_chunk_recorded_twice_counts_once(path):
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join([*lines[:4], *lines[3:]]))
    assert len(report(path).rows()) == 7


def test_windows_line_ends_are_no_damage(path):
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert report(path).complete


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda data: data.replace(b'"format":2', b'"format":4'), "format 4 is newer.*upgrade"),
        (lambda data: data.replace(b"2000000", b"2000001", 1), "line 5 is damaged; delete"),
        (lambda data: data.replace(b"[1,2,3]", b"[1,2,4]", 1), "line 3 is damaged$"),
        (lambda data: data[: data.index(b"[1,2,3]")], "whole plan and its puzzles"),
        (lambda data: data[:100], "does not begin with a whole plan"),
        (lambda data: data + data, "line 8 is damaged: a run has one plan"),
        (lambda data: data + b'{"format":2,"crc32":2745614147,"chunk":{}}\n', "line 8 is no chunk"),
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


def test_two_runs_cannot_write_one_file(path):
    with appending(path), pytest.raises(InputError, match="still going"), appending(path):
        pass


def test_many_boards_come_back_from_the_disk_in_any_order_even_if_blocks_overlap():
    puzzles, store = planned_set("a", 20_000).source, BoardStore()
    for start, stop in ((8000, 20_000), (0, 8000), (5, 9000)):
        store.add(start, puzzles.select(slice(start, stop)))
    numbers = np.array([19_999, 3, 8000, 3, 7999, 9000])
    assert (store.read(numbers).puzzles == puzzles[numbers]).all()
