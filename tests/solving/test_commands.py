"""solve, count and validate, as commands."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from sudoku_harness import InputError, count, solve, validate
from sudoku_harness.options import Reading
from sudoku_harness.solving import Question, stream_answers
from sudoku_harness.solving.in_place import refuse_if_more_than_puzzles
from sudoku_harness.solving.views import show
from tests.puzzles.forms import framed, saved
from tests.support import COMMAND, EXAMPLE, SOLUTION, TRAPS, UNSOLVABLE, run_cli

SEVERAL = "4.2..21...4..4.."
MIXED = [EXAMPLE, EXAMPLE[1:], UNSOLVABLE, "55" + EXAMPLE[2:], SOLUTION, "11" + "." * 79, SEVERAL]
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


def start(*args):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *args], encoding="utf-8", **pipes)


@pytest.mark.parametrize("job", [solve, count, validate])
def test_the_command_prints_what_the_function_returns(job):
    path = saved("\n".join(MIXED))
    result = run_cli(job.__name__, path)
    assert (result.stdout, result.returncode) == (f"{job(path)}\n", 1)
    assert len(result.stdout.splitlines()) == len(MIXED)
    assert "input, line 2: 80 cells" in result.stderr
    assert "invalid: 2 of 7 puzzles; the first is number 4 (input, line 4)" in result.stderr


def test_standard_input_and_typed_puzzles_are_read_in_order():
    dashes = "-" + EXAMPLE[1:].replace(".", "-")
    result = run_cli("solve", dashes, "-", "--" + SOLUTION[2:], stdin=framed(EXAMPLE))
    assert (result.stdout.split(), result.stderr, result.returncode) == ([SOLUTION] * 3, "", 0)


def test_solve_mentions_several_solutions_and_succeeds():
    result = run_cli("solve", stdin=SEVERAL)
    assert result.stderr == "standard input, line 1: more than one solution\n"
    assert result.returncode == 0


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([EXAMPLE, "missing.txt"], "no such file"),
        ([EXAMPLE, "--tiemout", "5"], "--tiemout"),
        ([EXAMPLE, "-s", "nave"], "naive"),
        ([EXAMPLE, "-o", "missing/out.txt"], str(Path("missing/out.txt"))),
        ([], "standard input: no puzzle found"),
    ],
)
def test_bad_usage_gets_its_cause_and_no_output(args, cause):
    result = run_cli("solve", *args)
    assert (result.stdout, result.returncode) == ("", 2)
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_a_wrong_count_fails_though_every_puzzle_is_solved():
    result = run_cli("solve", stdin=f"3\n{EXAMPLE}\n{EXAMPLE}")
    assert (result.stdout.split(), result.returncode) == ([SOLUTION] * 2, 1)
    assert "line 1: 3 is neither the number of puzzles (2)" in result.stderr


def test_the_output_may_replace_an_input_of_plain_puzzles():
    path = saved(f"\ufeff{EXAMPLE.replace('.', '0')}\r\n{framed(EXAMPLE)}")
    assert run_cli("solve", path, "-o", path).stdout == ""
    assert path.read_text() == f"{SOLUTION}\n" * 2


@pytest.mark.parametrize(
    "content",
    [
        f"{EXAMPLE}\n{EXAMPLE[1:]}",
        f"7,{EXAMPLE}",
        f"{EXAMPLE},0.0",
        f"{EXAMPLE},{SOLUTION}",
        f"# From the paper\n{EXAMPLE}",
        f'{{"puzzle": "{EXAMPLE}", "rules": ["diagonal"]}}',
        "j<<<<<<<<" * 9,
    ],
)
def test_an_input_that_holds_more_than_puzzles_may_not_be_replaced(content):
    with pytest.raises(InputError, match="name another file"):
        refuse_if_more_than_puzzles(saved(content), Reading())


@pytest.mark.parametrize(("content", "status"), [(UNSOLVABLE, 1), (f"{EXAMPLE} by me", 2)])
def test_an_input_is_kept_if_any_of_it_would_be_lost(content, status):
    path = saved(f"{EXAMPLE}\n{content}")
    assert run_cli("solve", path, "-o", path.resolve()).returncode == status
    assert (path.read_text(), list(Path().iterdir())) == (f"{EXAMPLE}\n{content}", [path])


def test_an_output_file_is_kept_if_nothing_can_be_read():
    path = saved("precious")
    assert run_cli("solve", "-o", path, stdin="4.30021E+78").returncode == 2
    assert (path.read_text(), list(Path().iterdir())) == ("precious", [path])


@posix
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_output_file_is_kept_if_the_run_is_stopped(stop):
    path = saved("precious")
    with start("solve", "-o", path) as process:
        print(EXAMPLE, EXAMPLE[1:], sep="\n", file=process.stdin, flush=True)
        assert "80 cells" in process.stderr.readline()
        process.send_signal(stop)
        assert process.wait() == 128 + stop
    assert (path.read_text(), list(Path().iterdir())) == ("precious", [path])


def test_each_answer_comes_before_the_input_ends_and_a_closed_pipe_ends_quietly():
    with start("count") as process:
        for puzzle, line in [(EXAMPLE, "1"), (framed(UNSOLVABLE)[:-1], "0"), (SEVERAL, "2")]:
            print(puzzle, file=process.stdin, flush=True)
            assert process.stdout.readline() == f"{line}\n"
        process.stdout.close()
        print(EXAMPLE, file=process.stdin, flush=True)
        assert process.stderr.read() == ""


def test_typed_puzzles_load_no_heavy_library_even_if_they_are_traps():
    command = [
        sys.executable,
        "-X",
        "importtime",
        *COMMAND[1:],
        "solve",
        EXAMPLE,
        *(trap for trap, count in TRAPS.items() if count < 2),
    ]
    result = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert result.stdout.split()[:3] == [SOLUTION, "unsolvable", "unsolvable"]
    imported = {line.split()[-1] for line in result.stderr.splitlines()}
    assert imported & {"numpy", "numba", "ortools", "openpyxl"} == {"numpy"}


def test_a_flood_of_faults_is_summed_up_but_each_keeps_its_line(capsys):
    with Path("out").open("wb") as file:
        show(stream_answers(Question.SOLVE, f"{EXAMPLE[1:]}\n" * 300 + EXAMPLE), file)
    assert len(Path("out").read_text().splitlines()) == 301
    assert capsys.readouterr().err.splitlines()[100:] == ["unreadable: 300 of 301 puzzles"]


@pytest.mark.parametrize(
    ("question", "heading", "first_row"),
    [
        (Question.SOLVE, "unique", "│ 5 3 4 │ 6 7 8 │ 9 1 2 │"),
        (Question.COUNT, "1 solution", "│ 5 3 . │ . 7 . │ . . . │"),
    ],
)
def test_a_terminal_gets_grids(question, heading, first_row, capsys):
    assert show(stream_answers(question, EXAMPLE), None)
    drawn = capsys.readouterr().out
    assert drawn.splitlines()[0].endswith(heading)
    assert drawn.splitlines()[2] == first_row
    assert str(solve(drawn)) == SOLUTION


def test_text_from_a_file_cannot_control_the_terminal():
    path = saved(f"{EXAMPLE}\n\x1b{EXAMPLE[1:]}")
    result = run_cli("validate", path)
    assert "r1c1" in result.stdout
    assert "\x1b" not in result.stdout + result.stderr
