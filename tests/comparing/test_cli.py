"""`compare` and `report` as commands."""

import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from sudoku_harness import Verdict, report
from tests.comparing.solver_files import puzzle_file, solver
from tests.comparing.synthetic import run_report, write_run
from tests.support import COMMAND, EXAMPLE, run_cli

MS = 1e-3
PATIENT = ["--timeout", "300", "--cores", "1"]


def wait_until(condition):
    deadline = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def stuck_run(tmp_path):
    """A run of 12 boards whose solver hangs on its seventh, and that solver's process id."""
    (tmp_path / "gate").touch()
    arguments = ["compare", solver(tmp_path, "gated").name, "-p", puzzle_file(tmp_path, 6)]
    command = [*COMMAND, *arguments, "--rounds", "2", *PATIENT]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_until(lambda: Path("stuck").exists() or process.poll() is not None)
            yield process, int(Path("stuck").read_text())
        finally:
            process.kill()


def test_a_killed_run_is_reported_and_resumed_with_nothing_lost_or_counted_twice(stuck_run):
    process, worker = stuck_run
    assert "still going" in run_cli("compare", "--resume", "sudoku-results").stderr
    process.kill()
    wait_until(lambda: is_gone(worker))
    Path("gate").unlink()

    shown, before = run_report("sudoku-results"), report("sudoku-results")
    written = before.path.read_bytes()
    assert len(before.rows()) == 6
    assert "The run is unfinished" in shown.stdout
    assert before.page.exists()

    source = Path("gated.py").read_text()
    Path("gated.py").write_text(source + "# Edited.\n")
    assert "gated.py has changed" in run_cli("compare", "--resume", "sudoku-results").stderr
    Path("gated.py").write_text(source)

    assert run_cli("compare", "--resume", "sudoku-results").returncode == 0
    rows = report("sudoku-results").rows()
    assert before.path.read_bytes().startswith(written)
    assert sorted((row["puzzle"], row["round"], row["verdict"]) for row in rows) == [
        (puzzle, number, "ok") for puzzle in range(1, 7) for number in (1, 2)
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_ctrl_c_stops_a_run_and_says_how_to_carry_on(stuck_run):
    process, worker = stuck_run
    process.send_signal(signal.SIGINT)
    said = process.communicate(timeout=120)[1]
    assert process.returncode == 130
    assert is_gone(worker)
    assert f"compare --resume {report('sudoku-results').folder}" in said
    assert "Traceback" not in said


def test_json_is_all_of_standard_output_and_a_wrong_solver_fails_the_command(tmp_path):
    arguments = ["mrv", solver(tmp_path, "wrong"), "-p", "-", "--out", "runs", "--json"]
    result = run_cli("compare", *arguments, *PATIENT, stdin=EXAMPLE)
    (table,) = json.loads(result.stdout)["sets"]
    assert [(row["solver"], row["rank"]) for row in table["ranking"]] == [
        ("mrv", 1),
        ("wrong.py", None),
    ]
    assert result.returncode == 1
    assert f"Report: {report('runs').page}" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["compare", "nosuch"], "nosuch"),
        (["compare", "mrv", "-p", "missing.txt"], "missing.txt"),
        (["compare", "--resume", "run", "--seed", "3"], "--resume keeps"),
        (["report", "nowhere"], "nowhere: no such file"),
        (["report", "run", "--tolerance", "-5"], "tolerance"),
        (["report", "run", "--csv", "run/results.jsonl"], "results file"),
        (["report", "run", "--csv", "no/such.csv"], "no/such.csv"),
    ],
)
def test_bad_usage_gets_one_line(tmp_path, arguments, cause):
    write_run(tmp_path / "run", {"one": {"a": [MS]}})
    result = run_cli(*arguments)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in line


@pytest.mark.parametrize(
    ("now", "status", "said"),
    [
        (MS, 0, "Nothing became wrong"),
        (0.5 * MS, 0, "Faster: a on one (2.00× faster)."),
        (2 * MS, 1, "Slower: a on one (2.00× slower)."),
        (Verdict.WRONG, 1, "Wrong: a on one."),
    ],
)
def test_the_exit_status_against_an_older_run_can_gate_ci(tmp_path, now, status, said):
    write_run(tmp_path / "runs" / "1", {"one": {"a": [MS] * 9}})
    write_run(tmp_path / "runs" / "2", {"one": {"a": [now] * 9}})
    result = run_report("runs", "--against", "runs")
    assert result.exit_code == status
    assert said in result.stdout


def test_a_gate_that_a_new_solver_fails_says_why(tmp_path):
    write_run(tmp_path / "old", {"one": {"a": [MS] * 9}})
    write_run(tmp_path / "new", {"one": {"a": [MS] * 9, "b": [Verdict.WRONG] * 9}})
    result = run_report("new", "--against", "old")
    assert result.exit_code == 1
    assert "b is not ranked: it gave a wrong answer" in result.stdout


def test_a_results_file_out_of_its_folder_has_nothing_written_beside_it(tmp_path):
    run = write_run(tmp_path / "run", {"one": {"a": [MS]}})
    (run / "results.jsonl").rename(run / "baseline.jsonl")
    assert run_report("run/baseline.jsonl").exit_code == 0
    assert [path.name for path in run.iterdir()] == ["baseline.jsonl"]
