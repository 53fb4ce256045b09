"""Whatever a solver does, it costs one attempt, and the run goes on."""

import sys
from pathlib import Path

import pytest

from sudoku_harness.judging.judge import judge
from sudoku_harness.options import Running
from tests.runner.solvers import (
    BAIT,
    cases,
    is_gone,
    judged,
    tried,
    verdicts,
    with_accident,
    worker_for,
    write,
)
from tests.support import EXAMPLE, posix_only, windows_only

FATAL = {
    "exception": ("board[9]", "crash", "IndexError: list index out of range"),
    "recursion": ("solve(board)", "crash", "RecursionError"),
    "sys.exit": ("sys.exit(0)", "crash", "it called exit(0)"),
    "KeyboardInterrupt": ("raise KeyboardInterrupt", "crash", "KeyboardInterrupt"),
    "input": ("input()", "crash", "it read standard input"),
    "segfault": ("ctypes.string_at(0)", "crash", "SIGSEGV"),
    "one vast allocation": ("bytearray(1 << 60)", "memory", "MemoryError"),
}
SUDDEN = {
    "os._exit": ("os._exit(7)", "crash", "with status 7"),
    "killed": ("os.kill(os.getpid(), signal.SIGKILL)", "crash", "SIGKILL"),
    "its whole group killed": ("os.killpg(0, signal.SIGKILL)", "crash", "SIGKILL"),
    "its watchdog killed": (
        "os.kill(os.getppid(), signal.SIGKILL); sum(iter(int, 1))",
        "crash",
        "SIGKILL",
    ),
    "runaway memory": (
        "x = [b'x' * (1 << 20) for _ in range(300)]; time.sleep(99)",
        "memory",
        "200 MB",
    ),
    "a child's memory": (
        "os.fork() or (b'x' * (200 << 20), time.sleep(99)); os.wait()",
        "memory",
        "200 MB",
    ),
}
HARMLESS = {
    "a flood of prints": "for _ in range(2000): print('x' * 10_000)",
    "a flood past Python": "for _ in range(2000): os.write(1, b'\\xff' * 10_000)",
    "closed streams": "sys.stdout.close(); os.close(1); sys.stdin.close()",
    "reading to the end of input": "sys.stdin.read()",
    "a fork that returns twice": "os.fork() and os.wait()",
}


def where_possible(name, statement, value):
    needs_posix = any(word in statement for word in ("fork", "signal.", "ctypes"))
    return pytest.param(value, id=name, marks=[posix_only] * needs_posix)


@pytest.mark.parametrize(
    "name", [where_possible(name, row[0], name) for name, row in (FATAL | SUDDEN).items()]
)
def test_an_accident_costs_one_attempt(name):
    statement, verdict, message = (FATAL | SUDDEN)[name]
    _, attempts = tried(with_accident(statement), EXAMPLE, BAIT, EXAMPLE, limits=Running(60, 200))
    assert verdicts(attempts) == ["ok", verdict, "ok"]
    assert message in attempts[1].message
    if name in FATAL:
        assert attempts[1].where.startswith("mine.py:")


@pytest.mark.parametrize(
    "statement", [where_possible(name, code, code) for name, code in HARMLESS.items()]
)
def test_noise_is_no_failure_and_is_cut_short(statement):
    _, attempts = tried(with_accident(statement), BAIT, EXAMPLE)
    assert verdicts(attempts) == ["ok", "ok"]
    assert len(attempts[0].output) < 3000


@pytest.mark.parametrize(
    "statement",
    [
        "while True: pass",
        "sum(__import__('itertools').repeat(0))",
        pytest.param("os.kill(os.getpid(), signal.SIGSTOP)", marks=posix_only),
    ],
    ids=["in Python", "in C", "stopped"],
)
def test_an_endless_call_is_a_timeout(statement):
    with worker_for(with_accident(statement)) as worker:
        (attempt,) = judged(worker, *cases(BAIT), seconds=0.2)
        assert (attempt.verdict, attempt.seconds) == ("timeout", 0.2)
        assert verdicts(judged(worker, *cases(EXAMPLE))) == ["ok"]


@windows_only
def test_an_access_violation_is_named():
    """ctypes would turn its own into an exception there."""
    _, (attempt,) = tried(with_accident("__import__('faulthandler')._read_null()"), BAIT)
    assert (attempt.verdict, attempt.message) == ("crash", "it was killed for an access violation")
    assert attempt.where.startswith("mine.py:5")


def test_the_worker_is_in_the_same_python_environment():
    assert tried(with_accident("print(sys.prefix, end='')"), BAIT)[1][0].output == sys.prefix


def test_a_timeout_says_where_the_solver_was():
    with worker_for(with_accident(loop := "while board: board[0][0] = '5'")) as worker:
        puzzle, known = cases(BAIT)
        (attempt,) = judge(worker.record(puzzle, cap=10, seconds=1)[0], known)
    assert (attempt.verdict, attempt.where) == ("timeout", f"mine.py:5: {loop}")


def test_a_leak_cannot_pass_the_limit_by_small_steps():
    solver = with_accident("vars(solve).setdefault('kept', []).append(b'x' * (2 << 20))")
    with worker_for(solver, Running(60, 64)) as worker:
        for _ in range(60):
            judged(worker, *cases(BAIT))
        assert worker.peak_memory < 70 << 20


def test_after_a_few_timeouts_the_rest_are_skipped():
    with worker_for(with_accident("time.sleep(999)")) as worker:
        attempts = judged(worker, *cases(*[BAIT] * 4), seconds=0.1, max_overruns=2)
    assert verdicts(attempts) == ["timeout", "timeout", "skipped", "skipped"]


@pytest.mark.parametrize("then", ["pass", "os._exit(1)"])
def test_no_child_outlives_the_worker_even_in_a_session_of_its_own(then):
    sleeper = [sys.executable, "-c", "import time; time.sleep(999)"]
    start = f"subprocess.Popen({sleeper}, start_new_session=True).pid"
    tried(
        with_accident(f"open({str(Path('pid').absolute())!r}, 'w').write(str({start})); {then}"),
        BAIT,
    )
    assert is_gone(int(Path("pid").read_text()))


def test_files_go_to_a_scratch_folder_that_is_removed():
    solver = with_accident("open('answer.txt', 'w').close(); print(os.getcwd(), end='')")
    _, (attempt,) = tried(solver, BAIT)
    assert attempt.output.endswith("work") and not Path(attempt.output).parent.exists()
    assert sorted(map(str, Path().iterdir())) == ["backtracking.py", "mine.py"]


def test_the_environment_has_a_fixed_hash_seed_and_no_secrets(monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "hunter2")
    monkeypatch.setenv("PYTHONHASHSEED", "random")
    shown = "print('hunter2' in str(os.environ), sys.flags.hash_randomization)"
    assert tried(with_accident(shown), BAIT)[1][0].output == "False 0\n"


def test_a_solver_that_hangs_on_every_board_still_loads():
    solver = write("def solve(board):\n while True:\n  try: sum(iter(int, 1))\n  except: pass")
    assert verdicts(tried(solver, EXAMPLE, limits=Running(0.1))[1]) == ["timeout"]
