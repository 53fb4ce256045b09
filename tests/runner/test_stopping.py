"""However a command is stopped, no process and no scratch folder stays behind."""

import os
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from sudoku_harness.options import Running
from sudoku_harness.runner.spawning import Spawned, Spawner
from tests.runner.solvers import BAIT, is_gone, wait_until, with_accident
from tests.support import COMMAND, posix_only


@posix_only
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
@pytest.mark.parametrize(
    "job", [["check", "--no-suite"], ["compare", "--as-given"]], ids=lambda job: job[0]
)
def test_a_stopped_command_leaves_nothing_behind(job, stop, status):
    scratch, started = Path("tmp").absolute(), Path("started").absolute()
    scratch.mkdir()
    solver = with_accident(
        "subprocess.Popen(['sleep', '999'], start_new_session=True); "
        f"open({str(started)!r}, 'w').close(); sum(iter(int, 1))"
    )
    with subprocess.Popen(
        [*COMMAND, *job, solver, "-p", BAIT, "--timeout=999"],
        env=os.environ | {"TMPDIR": str(scratch)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        try:
            wait_until(lambda: started.exists() or command.poll() is not None)
            family = psutil.Process(command.pid).children(recursive=True)
            os.killpg(command.pid, signal.Signals[stop])  # To the whole group, as a terminal does.
            assert b"Traceback" not in command.communicate(timeout=120)[1]
        finally:
            command.kill()
    assert (command.returncode, len(family) >= 3) == (status, True)
    wait_until(lambda: all(is_gone(member.pid) for member in family))
    assert list(scratch.iterdir()) == []


@pytest.mark.skipif(os.name != "nt", reason="elsewhere, the test above covers it")
def test_ending_the_harness_by_force_ends_its_workers():
    started = Path("started").absolute()
    solver = with_accident(f"open({str(started)!r}, 'w').close(); sum(iter(int, 1))")
    arguments = ["check", "--no-suite", solver, "-p", BAIT, "--timeout=999"]
    with subprocess.Popen([*COMMAND, *arguments]) as command:
        wait_until(lambda: started.exists() or command.poll() is not None)
        workers = psutil.Process(command.pid).children(recursive=True)
        command.kill()
    assert workers
    wait_until(lambda: all(is_gone(worker.pid) for worker in workers))


@posix_only
def test_a_worker_that_is_killed_before_its_first_word_has_that_status(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    slow_start = "import os, time; os.register_at_fork(after_in_child=lambda: time.sleep(999))"
    (tmp_path / "sitecustomize.py").write_text(slow_start)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with closing(Spawner(Running())) as spawner:
        spawned = Spawned(spawner, tmp_path)
        with spawned.stdin, spawned.stdout, spawned.stderr:
            spawned.end()
        assert spawned.status() == -signal.SIGKILL


@posix_only
@pytest.mark.parametrize(
    ("place", "printed"),
    [("Finalized()", b"whole\n"), ("with suppress(BaseException): stop()", b"")],
)
def test_a_signal_stops_the_command_though_it_comes_where_exceptions_are_dropped(place, printed):
    code = f"""if True:
        import signal, time
        from contextlib import suppress
        from sudoku_harness.cli.stopping import stopping_on_signals
        def stop(): signal.raise_signal(signal.SIGTERM)
        class Finalized:
            def __del__(self): stop(); print("whole")
        with stopping_on_signals():
            {place}
            time.sleep(60)
        """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (143, printed, b"")
