"""LeetCode solutions in Java, C++ and JavaScript run as they are.

Each is right, but for what it does on a few boards, so that one build serves every verdict.
"""

import os
import subprocess
from pathlib import Path

import pytest

from sudoku_harness.options import Running
from sudoku_harness.runner import record_search, resolve
from sudoku_harness.worker.loading import leetcode
from tests.runner.solvers import cases, judged, tried, verdicts, worker_for
from tests.support import EXAMPLE, SOLUTION, posix_only, program

THROWS, DIES, HANGS, WRITES_A_NUMBER, SLEEPS = (
    f"{SOLUTION[:cell]}.{SOLUTION[cell + 1 :]}" for cell in range(5)
)

JAVA = """package week.three;
public class Backtracker {
    List<Integer> calls = new ArrayList<>();
    public void solveSudoku(char[][] b) throws Exception {
        System.out.print("thinking");
        String text = String.join("", Arrays.stream(b).map(String::new).toList());
        int only = text.indexOf('.') == text.lastIndexOf('.') ? text.indexOf('.') : -1;
        if (only == 0 || !calls.isEmpty()) b[9][0] = '1';
        if (only == 1) System.exit(3);
        while (only == 2) {}
        if (only == 3) b[0][3] = 6;
        if (only == 4) Thread.sleep(50);
        calls.add(1);
        fill(b, 0);
    }
    boolean fill(char[][] b, int cell) {
        if (cell == 81) return true;
        int r = cell / 9, c = cell % 9;
        if (b[r][c] != '.') return fill(b, cell + 1);
        next:
        for (char d = '1'; d <= '9'; d++) {
            for (int i = 0; i < 9; i++)
                if (b[r][i] == d || b[i][c] == d || b[r / 3 * 3 + i / 3][c / 3 * 3 + i % 3] == d)
                    continue next;
            b[r][c] = d;
            if (fill(b, cell + 1)) return true;
            b[r][c] = '.';
        }
        return false;
    }
}
"""
CPP = """#define int long long
class Solution {
    int calls;
public:
    void solveSudoku(vector<vector<char>>& b) {
        ios::sync_with_stdio(false);
        cout << "thinking" << flush;
        string text;
        for (auto& row : b) text.append(row.begin(), row.end());
        volatile int only = text.find('.') == text.rfind('.') ? text.find('.') : -1;
        if (only == 0 || calls++) b.at(9);
        if (only == 1) exit(3);
        while (only == 2) {}
        if (only == 3) b[0][3] = 6;
        if (only == 4) this_thread::sleep_for(50ms);
        fill(b, 0);
    }
    bool fill(vector<vector<char>>& b, int cell) {
        if (cell == 81) return true;
        int r = cell / 9, c = cell % 9;
        if (b[r][c] != '.') return fill(b, cell + 1);
        for (char d = '1'; d <= '9'; d++) {
            bool fits = true;
            for (int i = 0; i < 9; i++)
                if (b[r][i] == d || b[i][c] == d || b[r / 3 * 3 + i / 3][c / 3 * 3 + i % 3] == d)
                    fits = false;
            b[r][c] = d;
            if (fits && fill(b, cell + 1)) return true;
            b[r][c] = '.';
        }
        return false;
    }
};
int main() { return 1; }
"""
JAVASCRIPT = """console.log("a demo");
const solveSudoku = function (b) {
  process.stdout.write("thinking");
  text = b.flat().join("");
  const only = text.indexOf(".") === text.lastIndexOf(".") ? text.indexOf(".") : -1;
  if (only === 0) b[9][0] = "1";
  if (only === 1) process.exit(3);
  while (only === 2) {}
  if (only === 3) b[0][3] = 6;
  for (const end = Date.now() + 51; only === 4 && Date.now() < end; );
  fill(b, 0);
};
function fill(b, cell) {
  if (cell === 81) return true;
  const r = Math.floor(cell / 9), c = cell % 9;
  if (b[r][c] !== ".") return fill(b, cell + 1);
  const box = b.slice(r - r % 3, r - r % 3 + 3).flatMap((x) => x.slice(c - c % 3, c - c % 3 + 3));
  const taken = [...b[r], ...b.map((row) => row[c]), ...box];
  for (const digit of [..."123456789"].filter((each) => !taken.includes(each))) {
    b[r][c] = digit;
    if (fill(b, cell + 1)) return true;
  }
  b[r][c] = ".";
  return false;
}
"""


@pytest.mark.parametrize(
    ("name", "tool", "source", "entry", "error", "where"),
    [
        ("37 mine.java", "javac", JAVA, "Backtracker.solveSudoku", "ArrayIndexOutOf", ":8: if"),
        ("mine.cpp", "g++", CPP, "Solution::solveSudoku", "std::out_of_range", ""),
        ("mine.js", "node", JAVASCRIPT, "solveSudoku", "TypeError", ":6: if"),
    ],
    ids=["java", "cpp", "javascript"],
)
def test_each_way_of_ending_gets_its_verdict(name, tool, source, entry, error, where):
    program(tool)
    Path(name).write_text(source)
    with worker_for(name, Running(timeout=60)) as worker:
        boards = cases(EXAMPLE, THROWS, DIES, WRITES_A_NUMBER, SLEEPS, EXAMPLE)
        attempts = list(judged(worker, *boards))
        (hung,) = judged(worker, *cases(HANGS), seconds=0.3)
        _, trace = record_search(worker, cases(EXAMPLE)[0], 10)
        assert worker.info.graded == entry
        assert tool in worker.info.version
    assert verdicts(attempts) == ["ok", "crash", "crash", "malformed", "ok", "ok"]
    _, threw, died, malformed, slept, _ = attempts
    assert threw.message.startswith(error)
    assert threw.where.startswith(name + where) if where else not threw.where
    assert threw.output == "thinking"
    assert died.message == "it exited with status 3"
    assert malformed.message.startswith("r1c4 holds")
    assert slept.seconds >= 0.05
    assert str(hung.verdict) == "timeout"
    assert not trace.visible


def test_the_time_is_that_of_the_drivers_clock():
    program("node")
    Path("mine.js").write_text(f"let t = 0n; process.hrtime.bigint = () => t += 7n;\n{JAVASCRIPT}")
    with worker_for("mine.js") as worker:
        assert worker.solve(cases(EXAMPLE)[0]).nanoseconds.tolist() == [7]


@pytest.mark.parametrize(
    ("name", "tool", "source", "cause"),
    [
        (
            "a.java",
            "javac",
            "class Solution {\n int solveSudoku = y;\n}",
            "a.java:2: error: cannot find",
        ),
        (
            "a.js",
            "node",
            "\nvar solveSudoku = (b) => { ) }",
            "SyntaxError: Unexpected token ')'; a.js:2",
        ),
        ("a.js", "node", "function solve(board) {}", "'cmd:node a.js'"),
    ],
)
def test_a_solution_that_cannot_start_is_unloadable(name, tool, source, cause):
    program(tool)
    Path(name).write_text(source)
    info, attempts = tried(name, EXAMPLE)
    assert verdicts(attempts) == ["unloadable"]
    assert cause in info.unloadable


def test_a_solution_runs_where_its_file_is_not():
    program("node")
    Path("mine.js").write_text(JAVASCRIPT)
    (spec,) = resolve("mine.js")
    Path("mine.js").unlink()
    assert verdicts(tried(spec, EXAMPLE)[1]) == ["ok"]


def test_a_missing_compiler_is_named(monkeypatch):
    Path("mine.cpp").write_text(CPP)
    monkeypatch.setenv("PATH", "")
    assert "C++ needs g++ or clang++" in tried("mine.cpp", EXAMPLE)[0].unloadable


@posix_only
def test_the_workers_of_a_run_share_one_build(monkeypatch):
    """The compiler on PATH is the real one, behind a script that counts its uses."""
    log, counter = Path("log").absolute(), Path("bin/javac")
    counter.parent.mkdir()
    counter.write_text(f'#!/bin/sh\necho "$1" >> {log}\nexec {program("javac")} "$@"\n')
    counter.chmod(0o700)
    monkeypatch.setenv("PATH", f"{counter.parent.absolute()}:{os.environ['PATH']}")
    Path("mine.java").write_text(JAVA)
    for _ in range(2):
        assert verdicts(tried("mine.java", EXAMPLE)[1]) == ["ok"]
    assert len([line for line in log.read_text().splitlines() if line != "--version"]) == 1


def test_a_compiler_without_gccs_header_of_everything_gets_ours():
    include = Path(leetcode.__file__).with_name("include")
    source = "#include <bits/stdc++.h>\nvoid f(std::vector<int> v) { assert(v.size()); }"
    command = [program("g++"), "-std=c++20", "-fsyntax-only", "-H", f"-I{include}", "-xc++", "-"]
    done = subprocess.run(command, input=source, text=True, capture_output=True)
    assert (done.returncode, str(include) in done.stderr) == (0, True)
