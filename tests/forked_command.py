"""Run the command line in a fork of a process that has imported it: the imports are most of a small
command's time. The examples of the manual, and the tests of pipes and signals, start it afresh."""

import multiprocessing
import os
import sys
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

_PARTS = "cli", "checking.job", "comparing", "explaining", "grading", "solving"
_LIBRARIES = "jinja2", "numba", "pytest", "rich.console"


def run_forked(arguments, stdin, cwd):
    server = multiprocessing.get_context("forkserver")
    server.set_forkserver_preload([*_LIBRARIES, *(f"sudoku_harness.{part}" for part in _PARTS)])
    with TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("stdin", "stdout", "stderr")]
        for file, text in zip(files, (stdin, "", "")):
            file.write_text(text)
        command = server.Process(target=_main, args=(arguments, files, cwd, dict(os.environ)))
        command.start()
        command.join(300)
        command.kill()
        return CompletedProcess(arguments, command.exitcode, *map(Path.read_text, files[1:]))


def _main(arguments, files, cwd, environment):
    from sudoku_harness.cli import main
    from tests.later_boards import without_later_boards

    for number, file in enumerate(files):
        os.dup2(os.open(file, os.O_RDWR), number)
    sys.stdin = os.fdopen(0)
    sys.argv[1:] = arguments
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    with without_later_boards():
        main()
