"""A file that runs in plain Python behaves the same here, and what is dropped is told."""

import multiprocessing
import subprocess
import tempfile
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import pytest

from sudoku_harness.ending import Returned
from sudoku_harness.runner import Worker, resolve
from tests.runner.solvers import GENEROUS, ONE_BLANK, cases, judged, tried, verdicts, write
from tests.support import posix_only, program

RIGHT = {
    "data beside it": """
        from pathlib import Path
        DIGITS = (Path(__file__).parent / "digits.txt").read_text()
        def solve(board): return bt.go(board, ".", DIGITS)
        """,
    "a global of its main block that LeetCode also names": """
        def solve(board): return bt.go(board, ".", digits)
        if __name__ == "__main__":
            size = 9
            digits = []
            for digit in range(size):
                digits.append(str(digit + 1))
            solve(None)
        """,
    "a library that only claims to be a module": """
        import sys, types
        class Lib:
            __slots__ = ()
            __class__ = types.ModuleType
        sys.modules["engine.lib"] = Lib()
        def solve(board): return bt.ints(board)
        """,
    "slow set-up that only a full search needs": """
        import time
        TABLES = {}
        def build_sudoku_tables():
            time.sleep(1.2)
            TABLES["ready"] = True
        build_sudoku_tables()
        def solve(board):
            return (TABLES or sum(row.count(0) for row in board) < 40) and bt.ints(board)
        """,
    "globals that object to being looked at": """
        class Sparse:
            ndim = 2
            def __len__(self): raise TypeError("length is ambiguous")
        class Proxy:
            def __call__(self): pass
            def __getattribute__(self, name): raise RuntimeError("outside of a request")
        grid, request = Sparse(), Proxy()
        def solve(board): return grid.ndim and bt.ints(board)
        """,
    "set-up that can be done only once": """
        import multiprocessing
        multiprocessing.set_start_method("spawn")
        def solve(board): return bt.ints(board)
        """,
}

POOL = """
    import multiprocessing
    POOLS = []
    def work(board):
        bt.chars(board)
        return board
    def solve(board):
        if not POOLS:
            POOLS.append(multiprocessing.get_context({method!r}).Pool(1))
        board[:] = POOLS[0].apply(work, [board])
    """

# The call at the top level has a second, and is dropped with a note if it takes more.
SLOW_IMPORT = """
    def solve(board):
        import slow
        return bt.ints(board)
    solve([[1] * 9] * 9)
    """


@pytest.mark.parametrize("source", RIGHT.values(), ids=RIGHT)
def test_right_code_passes_with_nothing_dropped_or_supplied(source):
    Path("digits.txt").write_text("123456789")
    info, attempts = tried(write(source))
    assert (verdicts(attempts), info.notes) == (["ok", "ok"], [])


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_pool_of_processes_finds_the_functions_of_a_file_with_any_name(method):
    _, attempts = tried(write(POOL.format(method=method), "pool-solver v1.2.py"), ONE_BLANK)
    assert verdicts(attempts) == ["ok"]


@posix_only
def test_a_manager_can_make_its_socket_under_a_long_temporary_folder(monkeypatch, tmp_path):
    source = """
        import multiprocessing, os
        def solve(board):
            with multiprocessing.Manager():
                print(end=os.environ["TMPDIR"])
                return bt.ints(board)
    """
    (folder := tmp_path / ("t" * 100)).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    with Worker(resolve(write(source))[0], GENEROUS) as worker:
        seen = worker.solve(cases(ONE_BLANK)[0])
        link = Path(seen.details[0].output)
        assert (seen.returned[0], link.resolve().is_relative_to(folder)) == (Returned.TRUE, True)
    assert not link.is_symlink()


def test_a_worker_imports_nothing_slow_that_its_solver_does_not_need():
    slow = "msgspec", "numpy", "importlib.metadata", "sudoku_harness.trace", "shutil", "hashlib"
    source = f"def solve(board): print(*sys.modules.keys() & {slow}); return bt.ints(board)"
    with Worker(resolve(write(source))[0], GENEROUS) as worker:
        assert worker.solve(cases(ONE_BLANK)[0]).details[0].output == "\n"


def test_what_the_users_own_files_import_is_reported_however_they_do_it():
    source = """
        import importlib, sudoku_solvers
        from json import loads
        def solve(board):
            __import__("csv"), importlib.import_module("click")
            return sudoku_solvers.get_solver("mrv").solve(board)
    """
    (spec,) = resolve(write(source))
    with Worker(replace(spec, own_folder=str(Path.cwd())), GENEROUS) as worker:
        assert verdicts(judged(worker, *cases(ONE_BLANK))) == ["ok"]
    ours = {name for name in worker.imports if name.startswith("sudoku_solvers.")}
    assert worker.imports - ours == {"importlib", "sudoku_solvers", "json.loads", "csv", "click"}
    assert "sudoku_solvers.mrv" in ours


def test_each_dropped_statement_and_supplied_name_is_told():
    info, _ = tried(
        write(
            """\
            def solve(board: List): return bt.ints(board) if board else solve_for_ever()
            def solve_for_ever():
                while True: pass
            name = input("Name? ")
            solve([])
            """
        )
    )
    assert info.notes == [
        "Dropped at import: mine.py:5: `name = input('Name? ')` "
        "(EOFError: it read standard input, where there is nothing to read)",
        "Dropped at import: mine.py:6: `solve([])` (it ran for over 1 s, or ended the process)",
        "Undefined, and supplied as on LeetCode: List.",
    ]


def test_an_import_costs_a_step_of_loading_none_of_its_time():
    write("import time; time.sleep(1.5)", "slow.py")
    info, _ = tried(write(SLOW_IMPORT), ONE_BLANK, board="ints")
    assert info.notes == []


def test_the_libraries_that_a_file_imports_are_part_of_its_version():
    info, _ = tried(write("import click, json\ndef solve(board): return bt.ints(board)"))
    assert info.libraries == {"click": version("click")}
    assert f"click {version('click')}" in info.version


def test_a_rebuilt_native_library_changes_the_version():
    write(
        """
        import ctypes, os
        def solve(board):
            ctypes.CDLL(os.path.join(os.path.dirname(__file__), "engine.so"))
            return bt.ints(board)
        """
    )

    def version_with(number):
        command = [program("gcc"), "-shared", "-o", "engine.so", "-xc", "-"]
        subprocess.run(command, input=f"int n = {number};", text=True, check=True)
        return tried("mine.py", ONE_BLANK)[0].version

    assert version_with(1) == version_with(1) != version_with(2)
