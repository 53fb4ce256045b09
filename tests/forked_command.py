"""Run the command line in a fork of a process that has imported it: the imports are most of a small
command's time. The README, the tutorial, and the tests of pipes and signals start it afresh."""

import multiprocessing
import os
import sys
from pathlib import Path
from subprocess import CompletedProcess, TimeoutExpired
from tempfile import TemporaryDirectory

CAN_FORK = sys.platform == "linux"

_PARTS = "cli", "checking.job", "comparing", "explaining", "grading", "solving"
_LIBRARIES = "doctest", "jinja2", "numba", "pytest", "rich.console"
multiprocessing.set_forkserver_preload([*_LIBRARIES, *(f"sudoku_harness.{x}" for x in _PARTS)])


def run_forked(main, arguments, stdin="", cwd=".", env=os.environ, merged=False, timeout=300):
    """Like `subprocess.run`. With `merged`, standard error goes to standard output."""
    # A fork has the imports already, and needs no server of its own.
    context = multiprocessing.get_context(
        "fork" if multiprocessing.parent_process() else "forkserver"
    )
    with TemporaryDirectory() as folder:
        given, out, err = (Path(folder, name) for name in ("stdin", "stdout", "stderr"))
        for file, text in (given, stdin), (out, ""), (err, ""):
            file.write_text(text)
        files = given, out, out if merged else err
        child = context.Process(target=_start, args=(main, arguments, files, cwd, dict(env)))
        child.start()
        child.join(timeout)
        if child.is_alive():
            child.kill()
            raise TimeoutExpired(arguments, timeout)
        return CompletedProcess(arguments, child.exitcode, out.read_text(), err.read_text())


def _start(main, arguments, files, cwd, environment):
    for number, file in enumerate(files):
        os.dup2(os.open(file, os.O_RDWR | os.O_APPEND), number)
    sys.stdin = os.fdopen(0, closefd=False)
    sys.argv[1:] = arguments
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    main()
