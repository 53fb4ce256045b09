"""No command destroys a file, whatever it is told to write and wherever its output goes."""

import os
import shlex
import shutil
import signal
import subprocess
from pathlib import Path

import psutil
import pytest

from tests.runner.solvers import wait_until
from tests.support import COMMAND, DATA, EXAMPLE, SOLUTION, run_cli

posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell, links or signals")


@pytest.fixture(autouse=True)
def project(tmp_path):
    Path("p.txt").write_text(EXAMPLE + "\n")
    Path("mine.py").write_text("import helper\n\ndef solve(board):\n    board[0][2] = helper.ONE\n")
    Path("helper.py").write_text("ONE = 1\n")
    Path("run").mkdir()
    shutil.copy(DATA / "results-format-1.jsonl", "run/results.jsonl")
    shutil.copy(DATA / "results-format-1.jsonl", "older.txt")


def contents():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def shell(line, before=""):
    command = f"{before} {shlex.join(COMMAND)} {line}"
    return subprocess.run(command, shell=True, capture_output=True, text=True, timeout=300)


def into_a_closed_pipe(*arguments, stream="stdout"):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        return subprocess.run([*COMMAND, *arguments], **{stream: pipe}, timeout=300)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("explain easy -s mine.py --html mine.py", "mine.py, an input"),
        ("explain easy -s mine.py --html helper.py", "helper.py, an input"),
        ("explain p.txt --html run/../p.txt", "p.txt, an input"),
        ("validate p.txt -o p.txt", "p.txt, an input"),
        ("solve p.txt -s mine.py -o helper.py", "helper.py, an input"),
        ("report run --against older.txt --csv older.txt", "older.txt, an input"),
        ("report run --html new.txt --csv ./new.txt", "the same file"),
        ("report run --markdown - --csv -", "the same file"),
        ("report run --json --csv -", "both print"),
        ("explain easy --json --html -", "both print"),
        ("grade run --json --gradescope -", "both print"),
        ("generate -o absent/new.txt", "cannot write in"),
        ("solve p.txt -o run", "is a folder"),
        ("check mine.py --out p.txt/feedback", "p.txt is a file"),
        ("grade . --gradescope helper.py", "helper.py, an input"),
        ("grade run --out p.txt/grades", "p.txt is a file"),
        ("grade run --out run", "taken for students' work"),
        ("compare mrv --out p.txt", "p.txt is a file"),
    ],
)
def test_an_output_that_would_harm_or_fail_is_refused_before_the_work(line, cause):
    before, run = contents(), run_cli(*line.split())
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (2, "", 1)
    assert cause in run.stderr
    assert contents() == before


@posix
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("count p.txt -o soft", "p.txt, an input"),
        ("count soft -o hard", "soft, an input"),
        ("validate -o p.txt < p.txt", "standard input"),
        ("solve p.txt >> p.txt", "p.txt, an input"),
        ("solve p.txt -o /dev/stdout >> p.txt", "p.txt, an input"),
        ("check mine.py >> mine.py", "mine.py, an input"),
        ("explain easy --html p.txt >> p.txt", "the same file"),
        ("generate -o /dev/fd/7", "cannot be written"),
    ],
)
def test_links_and_redirections_are_seen_through(line, cause):
    Path("soft").symlink_to("p.txt")
    Path("hard").hardlink_to("p.txt")
    before, run = contents(), shell(line)
    assert (run.returncode, contents()) == (2, before)
    assert cause in run.stderr


def test_solutions_may_replace_their_puzzles():
    assert run_cli("solve", "p.txt", "-o", "p.txt").returncode == 0
    assert Path("p.txt").read_text() == SOLUTION + "\n"


def test_a_read_only_file_is_refused():
    Path("helper.py").chmod(0o444)
    before, run = contents(), run_cli("solve", "p.txt", "-o", "helper.py")
    assert (run.returncode, contents()) == (2, before)
    assert "read-only" in run.stderr


@posix
@pytest.mark.parametrize("target", ["/dev/stdout >>", "- >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"])
def test_a_stream_that_was_opened_for_appending_is_appended_to(target):
    Path("log").write_text("earlier\n")
    assert shell(f"solve p.txt -o {target} log").returncode == 0
    assert Path("log").read_text() == f"earlier\n{SOLUTION}\n"


def test_report_leaves_the_users_own_files_beside_the_results():
    for name in "standings.md", "standings.csv", "report.html":
        Path("run", name).write_text("my own")
    before, run = contents(), run_cli("report", "run/results.jsonl")
    assert before.items() <= contents().items()
    assert f"Report: {Path('run/report-2.html')}" in run.stderr
    assert Path("run/standings-2.md").exists()


@posix
@pytest.mark.parametrize(("nohup", "stops"), [([], True), (["nohup"], False)])
def test_a_hangup_leaves_no_half_written_file(nohup, stops):
    before = contents()
    command = [*nohup, *COMMAND, "solve", "-o", "helper.py"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        print(EXAMPLE, EXAMPLE[:80], EXAMPLE, sep="\n", file=process.stdin, flush=True)
        assert "line 2" in process.stderr.readline()
        assert list(Path().glob(".*.part"))
        wait_until(lambda: psutil.Process(process.pid).cpu_percent(0.1) == 0)  # For more input.
        process.send_signal(signal.SIGHUP)
        process.communicate(timeout=300)
    assert contents().keys() == before.keys()
    assert (process.returncode == 129, contents() == before) == (stops, stops)


@pytest.mark.parametrize(
    ("line", "stream", "written"),
    [
        ("check mine.py --no-suite -p p.txt --out out", "stdout", "out/*/gradebook.csv"),
        ("report run --html - --csv out.csv", "stdout", "out.csv"),
        ("report run", "stdout", "run/report.html"),
        ("generate --size 4 -o out.txt", "stderr", "out.txt"),
    ],
)
def test_a_closed_pipe_does_not_cost_the_files(line, stream, written):
    into_a_closed_pipe(*line.split(), stream=stream)
    assert list(Path().glob(written))


@posix
def test_a_terminal_that_has_gone_does_not_cost_the_file():
    master, terminal = os.openpty()
    command = [*COMMAND, "solve", "-o", "out.txt"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=terminal, text=True) as process:
        os.close(terminal)
        print(EXAMPLE, EXAMPLE[:80], EXAMPLE, sep="\n", file=process.stdin, flush=True)
        assert os.read(master, 1)
        os.close(master)
        process.communicate(f"{EXAMPLE[:79]}\n{EXAMPLE}\n", timeout=300)
    assert Path("out.txt").read_text().count(SOLUTION) == 3


@posix
def test_a_write_that_fails_names_its_file_and_leaves_the_old_one():
    before, run = contents(), shell("solve p.txt -o helper.py", before="ulimit -f 0;")
    assert (run.returncode, run.stderr) == (2, "error: helper.py: File too large\n")
    assert contents() == before


@posix
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_standard_output_is_named():
    run = shell("list > /dev/full")
    assert (run.returncode, run.stderr) == (2, "error: standard output: No space left on device\n")


def test_redirected_output_survives_an_encoding_that_lacks_its_characters():
    Path("mine.py").rename("数独.py")
    command = [*COMMAND, "check", "数独.py", "--board", "chars", "--no-suite", "-p", "p.txt"]
    run = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, timeout=300
    )
    assert (run.returncode, run.stderr) == (1, b"")
    assert b"+-------+-------+-------+" in run.stdout
    assert rb"\u6570\u72ec.py" in run.stdout


@posix
def test_a_comparison_that_runs_out_of_room_names_the_file_and_how_to_go_on():
    run = shell("compare mrv -p 4x4 --rounds 1 --out runs", before="ulimit -f 600;")
    [folder] = Path("runs").iterdir()
    assert run.returncode == 2
    assert f"error: {folder}/report.html: File too large" in run.stderr
    assert f"compare --resume {folder}" in run.stderr


@posix
@pytest.mark.parametrize(
    "command",
    ["check mine.py", "compare mine.py", "explain p.txt -s mine.py", "solve p.txt -s mine.py"],
)
def test_no_command_prints_into_its_adapter(command):
    code = "def solve(student, board):\n    return student.solve(board)\n"
    Path("adapter.py").write_text(code)
    run = shell(f"{command} --adapter adapter.py >> adapter.py")
    assert (run.returncode, Path("adapter.py").read_text()) == (2, code)
    assert "adapter.py" in run.stderr
