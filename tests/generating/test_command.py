import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from sudoku_harness import generate, read_puzzles
from sudoku_harness.cli.generate import generate as command
from sudoku_harness.puzzles import as_file
from tests.support import COMMAND, run_cli

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


def lines_of(*args, **options):
    return as_file(generate(*args, **options)).decode()


def in_process(arguments):
    return CliRunner().invoke(command, arguments, catch_exceptions=False)


def endless():
    line = [*COMMAND, "generate", "-n", str(10**12), "--seed", "1"]
    return subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def test_the_command_prints_what_the_function_returns(capfd):
    done = in_process("-n 3 --box 4x3 --seed 3 --difficulty hard --symmetry mirror")
    expected = lines_of(3, seed=3, difficulty="hard", symmetry="mirror", box=(4, 3))
    assert capfd.readouterr().out == expected
    assert done.exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        ("--rules diagonal", {"rules": "diagonal"}),
        ("--box 3x2", {"box": (3, 2)}),
        ("--rules killer,diagonal", {"rules": "killer,diagonal"}),
        ("--rules latin --size 35 --blanks 40%", {"rules": "latin", "size": 35, "blanks": "40%"}),
    ],
)
def test_any_line_that_it_writes_reads_back_with_its_rules_and_box(arguments, options):
    in_process(f"-n 2 --seed 9 {arguments} -o new.txt")
    Path("last.txt").write_text(Path("new.txt").read_text().splitlines()[-1])
    made, read = generate(2, seed=9, **options), read_puzzles("last.txt")
    assert (read.rules_of(0), read.text(0)) == (made.rules_of(1), made.text(1))
    assert read.solutions is None


def test_validate_needs_no_option_for_what_was_generated(capfd):
    in_process("--rules diagonal --box 3x2 -n 200 --seed 1")
    assert run_cli("validate", stdin=capfd.readouterr().out).stdout == "unique\n" * 200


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
