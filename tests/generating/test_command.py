import signal
import subprocess
import sys
from pathlib import Path

import pytest

from sudoku_harness import generate
from sudoku_harness.puzzles import as_lines
from tests.support import COMMAND, run_cli

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


def lines_of(*args, **options):
    return as_lines(generate(*args, **options).puzzles).decode()


def endless():
    command = [*COMMAND, "generate", "-n", str(10**12), "--seed", "1"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def test_the_command_prints_what_the_function_returns():
    options = ["--box", "4x3", "--seed", 3, "--difficulty", "hard", "--symmetry", "mirror"]
    done = run_cli("generate", "-n", 3, *options)
    assert done.stdout == lines_of(3, seed=3, difficulty="hard", symmetry="mirror", box=(4, 3))
    assert done.returncode == 0


def test_a_file_gets_the_puzzles_and_standard_error_the_seed():
    done = run_cli("generate", "-n", 2, "-o", "new.txt")
    assert done.stdout == ""
    assert Path("new.txt").read_text() == lines_of(2, seed=int(done.stderr.split()[1]))


def test_a_refusal_is_one_line_and_spares_the_file():
    Path("old.txt").write_text("precious")
    done = run_cli("generate", "--size", 4, "--difficulty", "hard", "-o", "old.txt")
    assert done.stderr == "error: a 4x4 board is too small for hard puzzles; it offers easy\n"
    assert (done.returncode, Path("old.txt").read_text()) == (2, "precious")


@posix
def test_a_closed_pipe_ends_the_run_quietly():
    first = lines_of(1, seed=1)
    with endless() as process:
        assert process.stdout.readline().decode() == first
        process.stdout.close()
        assert process.stderr.read() == b""


@posix
def test_ctrl_c_ends_the_run_quietly():
    with endless() as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate(timeout=300)[1]
        assert process.returncode == 130
