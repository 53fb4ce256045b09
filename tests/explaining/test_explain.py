"""`explain` from Python and from the command line, with real workers."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from rich.console import Console

from sudoku_harness import InputError, Verdict, explain
from sudoku_harness.explaining import terminal
from sudoku_solvers.board import board_of
from sudoku_solvers.propagation import Propagation
from tests.explaining import copiers, students
from tests.explaining.recording import board_after
from tests.explaining.slow_rules import SlowRules
from tests.support import EXAMPLE, INKALA, SOLUTION, run_cli

HABITS = Path(__file__).with_name("habits.py")
LIBRARIES = ["cpsat", "sat"]
ON_THE_BOARD = ["naive", "bitmask", "mrv", "propagation", "dlx"]


def student(name):
    return f"{students.__file__}:{name}"


def habit(name):
    return f"{HABITS}:{name}"


def text(explanation, most=60, width=None):
    console = Console(width=width, force_terminal=width is not None)
    with pytest.MonkeyPatch.context() as patch, console.capture() as captured:
        patch.setattr(terminal, "out", console)
        patch.setattr("sudoku_harness.render.terminal.out", console)
        terminal.print_explanation(explanation, most)
    return re.sub(r"\x1b\[[\d;]*m", "", captured.get())


@pytest.fixture(scope="module")
def built_in():
    return explain(EXAMPLE, [*ON_THE_BOARD, *LIBRARIES, "generate-and-test"], timeout=120)


def test_built_in_searches_replay_to_the_solution(built_in):
    runs = built_in.traces[: len(ON_THE_BOARD)]
    assert [run.solver for run in runs] == ON_THE_BOARD
    assert [(run.placements, run.undos) for run in runs] == [(4208, 4157)] * 2 + [(51, 0)] * 3
    assert {board_after(EXAMPLE, run.steps) for run in runs} == {SOLUTION}


@pytest.mark.parametrize("name", LIBRARIES)
def test_a_library_shows_its_model_and_no_count(built_in, name):
    run = next(run for run in built_in.traces if run.solver == name)
    assert (run.placements, run.undos, run.steps, run.answer) == (None, None, [], SOLUTION)
    assert run.caveats() == ["search not visible: it searches in its own model"]
    assert list(run.model())[:3] == ["variables", "domains", "constraints"]
    assert run.insight.counters
    assert run.insight.constraints in text(built_in)


def test_a_solver_that_declines_has_not_failed(built_in):
    run = built_in.traces[-1]
    assert (run.verdict, run.failed, run.caveats()) == (Verdict.UNSUPPORTED, False, [])


def test_a_solver_that_could_not_be_confirmed_is_not_blamed_and_does_not_pass():
    Path("odd.py").write_text("def solve(board):\n    return board.cells\n")
    explanation = explain(EXAMPLE, "odd.py", timeout=120)
    (run,) = explanation.traces
    assert (run.verdict, run.failed, run.cause) == (Verdict.UNCONFIRMED, False, "")
    assert (run.placements, run.caveats(), explanation.passed) == (None, [], False)


def test_the_table_fits_a_narrow_terminal_and_loses_nothing(built_in):
    narrow = text(built_in, width=60)
    assert max(map(len, narrow.splitlines())) <= 60
    assert re.findall(r"\w+", narrow) == re.findall(r"\w+", text(built_in))


def test_an_abridged_table_accounts_for_every_step(built_in):
    table = text(built_in).partition("\nnaive\n")[2].partition("\n\n")[0]
    shown = re.findall(r"^ *[\d,]+  r\dc\d", table, re.MULTILINE)
    gaps = " ".join(line for line in table.splitlines() if "not shown" in line)
    assert len(shown) <= 60
    assert len(shown) + sum(int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", gaps)) == 8365


def test_the_board_convention_does_not_change_the_trace(built_in):
    names = ["on_ints", "on_an_array", "on_a_flat_list", "Solution"]
    for run in explain(EXAMPLE, [habit(name) for name in names], timeout=120).traces:
        assert (run.solver, run.outcome) == (run.solver, "solved")
        assert run.steps == built_in.traces[0].steps


def test_a_function_from_this_process_is_explained():
    def last_blank(board):
        for row in board:
            if "." in row:
                row[row.index(".")] = (set("123456789") - set(row)).pop()

    (run,) = explain("." + SOLUTION[1:], last_blank, timeout=120).traces
    assert run.steps == [(0, 5)]


def test_a_failing_solver_is_explained_as_far_as_it_got():
    solvers = [habit("crashes"), student("never_erases"), student("ignores_boxes")]
    explanation = explain(EXAMPLE, solvers, timeout=120)
    crash, stale, greedy = explanation.traces
    assert [run.failed for run in explanation.traces] == [True] * 3
    assert crash.outcome.startswith("crash: ValueError")
    assert "habits.py:" in crash.outcome
    assert board_after(EXAMPLE, crash.trace.steps)[:9] == "53127489."
    assert stale.outcome.startswith(f"incomplete: its answer has {stale.answer.count('.')} blanks")
    assert greedy.graded == "ignores_boxes, lists of characters"
    assert greedy.caveats()[0].endswith(f"rule, the first at step {greedy.first_error.step}")
    assert f"first error, at step {greedy.first_error.step}: r1" in text(explanation)
    assert "never erased" in stale.cause
    assert f"likely cause: {stale.cause}" in text(explanation)
    assert "\\x1b[31m" in text(explanation)


def test_a_search_on_copies_is_followed_and_its_lost_answer_is_pointed_at():
    puzzle = EXAMPLE[:54] + SOLUTION[54:]
    solvers = ["naive", f"{copiers.__file__}:rebinds_the_name", student("returns_a_copy")]
    naive, rebinds, returns = explain(puzzle, solvers, board="chars", timeout=120).traces
    assert rebinds.steps == returns.steps == naive.steps
    assert rebinds.first_error.reason.startswith("it has found the solution, but")
    assert "rebinds the name" in rebinds.cause
    assert (rebinds.to_json()["seen"], returns.failed) == ("calls", False)
    assert returns.message.endswith("which `check` accepts only with --any-output")


def test_a_library_that_times_out_shows_its_model_and_none_of_our_source():
    # A row adds up to 45, which no search of its cells one by one finds out in time.
    cages = [{"kind": "sum", "cells": [f"r9c{c}" for c in range(1, 10)], "total": 44}]
    (run,) = explain(
        {"puzzle": "." * 81, "constraints": cages}, "python-constraint", timeout=0.3
    ).traces
    assert run.verdict is Verdict.TIMEOUT
    assert "variables" in run.model()
    assert ".py" not in run.message


def test_propagation_says_which_of_its_steps_are_guesses_under_any_rule():
    (run,) = explain("killer", "propagation", timeout=120).traces
    guesses = []
    board = board_of(run.problem.puzzle)
    next(Propagation().search(board, run.problem.rules, lambda: guesses.append(1)))
    assert run.counts()["guessed"] == len(guesses) < 10
    assert not any("without placing" in move.reason for move in run.search.moves)


def test_the_table_of_clause_learning_keeps_its_backjumps():
    assert "backjump to level" in text(explain(INKALA, "sat:engine=cadical195", timeout=120))


def test_a_local_search_counts_its_conflicts():
    puzzle = EXAMPLE[:27] + SOLUTION[27:]
    (run,) = explain(puzzle, "min-conflicts", timeout=120).traces
    for step in (puzzle.count("."), len(run.steps) // 2, len(run.steps)):
        board, peers = board_after(puzzle, run.steps[:step]), SlowRules((3, 3)).peers
        twins = sum(board[a] == board[b] != "." for a in range(81) for b in peers(a))
        assert run.search.conflicts[step - 1] == twins // 2
    assert max(run.search.conflicts) > run.search.conflicts[-1] == 0


def test_an_endless_search_is_cut_and_says_so():
    (run,) = explain(EXAMPLE, habit("loops"), timeout=0.3, cap=100).traces
    assert (run.verdict, len(run.steps)) == (Verdict.TIMEOUT, 100)
    assert run.caveats() == [
        f"only the first 100 of {run.placements + run.undos:,} steps were recorded"
    ]
    assert run.search.moves[-2].reason == "already tried here"


def test_giving_up_is_right_only_without_a_solution():
    puzzle = "532" + EXAMPLE[3:54] + SOLUTION[54:]
    runs = explain(puzzle, ["dlx", student("returns_a_copy")], timeout=120).traces
    assert [(run.verdict, run.failed) for run in runs] == [("ok", False), ("unsupported", False)]
    assert runs[0].outcome == "found no solution"
    assert all(run.placements == run.undos for run in runs)
    assert runs[1].placements > 0
    (run,) = explain(EXAMPLE, habit("gives_up"), board="chars", timeout=120).traces
    assert (run.outcome, run.failed) == ("incomplete: it found no solution, but there is one", True)


@pytest.mark.parametrize(
    ("puzzle", "box", "placements", "outcome"),
    [
        (SOLUTION, None, 0, "solved"),
        ("." * 16, None, 16, "solved"),
        ("123." + "...4" + "." * 8, None, 0, "found no solution"),
        ("123456345612561234214365436521" + "." * 6, (3, 2), 6, "solved"),
    ],
)
def test_a_built_in_that_never_backtracks_is_still_visible(puzzle, box, placements, outcome):
    (run,) = explain(puzzle, "mrv", box, timeout=120).traces
    assert (run.placements, run.undos, run.outcome) == (placements, 0, outcome)
    assert run.search.findings


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"puzzle": "55" + EXAMPLE[2:]}, "r1c1"),
        ({"puzzle": EXAMPLE, "solvers": []}, "solver"),
        ({"puzzle": EXAMPLE, "cap": 0}, "cap"),
    ],
)
def test_bad_input_is_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        explain(**arguments)


def test_the_command_prints_the_dry_run_and_writes_the_page():
    done = run_cli("explain", EXAMPLE, "--timeout", 120, "--html", "replay.html")
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    start = lines.index("step cell candidates action reason")
    assert lines[start + 6 : start + 10] == [
        "5 r1c8 9 forced 9 the only candidate",
        "r1c9 none dead end row 1 has 1 2 3 4 5 7 8 9; column 9 has 6",
        "6 r1c8 undo 9 dead end",
        "7 r1c7 undo 8 r1c8 has no candidate left to try",
    ]
    assert "4,208 placements, 4,157 undos" in lines
    assert (done.returncode, done.stderr) == (0, "replay: replay.html\n")
    assert "<title>Replay: naive</title>" in Path("replay.html").read_text("utf-8")


def test_json_has_the_steps_and_a_failure_sets_the_exit_status():
    solvers = ["-s", "bitmask", "-s", student("ignores_boxes"), "--timeout", 120]
    done = run_cli("explain", "-", "--json", *solvers, stdin=f"{EXAMPLE}\n{SOLUTION}\n")
    bitmask, greedy = json.loads(done.stdout)["traces"]
    assert (bitmask["solver"], bitmask["placements"], bitmask["undos"]) == ("bitmask", 4208, 4157)
    assert bitmask["steps"][4:6] == [{"cell": "r1c8", "value": "9"}, {"cell": "r1c8", "value": "."}]
    assert "breaks a rule" in greedy["first_error"]["reason"]
    assert (done.returncode, done.stderr) == (1, "explaining the first of 2 puzzles\n")


def test_the_rules_reach_the_solver_the_table_and_the_json():
    explanation = explain("1..." + "." * 12, student("obeys_rules"), rules="diagonal", timeout=120)
    assert explanation.traces[0].result == "solved"
    assert "the diagonal from r1c1 already has" in text(explanation, 500)
    assert explanation.to_json()["rules"] == ["diagonal"]


def test_a_puzzle_keeps_its_own_rules_and_a_plain_solver_is_not_blamed():
    cages = [{"kind": "cage", "cells": ["r1c1", "r1c2"], "total": 7}]
    solvers = [student("obeys_rules"), student("textbook")]
    explanation = explain({"puzzle": "." * 16, "constraints": cages}, solvers, timeout=120)
    assert [run.result for run in explanation.traces] == ["solved", "unsupported"]
    assert "with 1 at r1c1, the cage at r1c1 cannot add up to 7" in text(explanation)
    assert explanation.to_json()["constraints"] == cages


def test_the_users_own_symbols_are_shown():
    explanation = explain("ABCD" + "." * 12, "mrv", alphabet="A-D", timeout=120)
    assert "│ A B │ C D │" in text(explanation)
    assert "r2c1 C D guess C" in " ".join(text(explanation).split())
    assert '"symbols":".ABCD"' in explanation.to_html()


def test_recording_a_list_does_not_load_numpy():
    code = (
        "from sudoku_harness.worker.recording.recorder import Recorder, Rules; import sys; "
        "Recorder(1, Rules.of(4)).wrap([[0] * 4] * 4)"
    )
    code += "; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
