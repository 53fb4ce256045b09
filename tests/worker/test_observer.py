"""Searches that a library reports itself."""

import re

import pytest

from sudoku_harness.worker.recording.observer import Observer
from sudoku_solvers import Marking, Rules, get_solver
from sudoku_solvers.board import board_of, text_of
from tests.explaining.recording import board_after, observe
from tests.support import EXAMPLE, INKALA, SOLUTION, UNSOLVABLE

CADICAL = "sat:engine=cadical195"
REPORTERS = [CADICAL, "python-constraint", "python-constraint:model=tuned"]
NEEDS_GUESSES = "812753649" + INKALA[9:]
KILLER = Rules.of(4, markings=[Marking("cage", (0, 1, 5), 9), Marking("thermo", (15, 14, 13))])


@pytest.mark.parametrize("spec", REPORTERS)
@pytest.mark.parametrize(
    ("puzzle", "rules"), [(NEEDS_GUESSES, None), (EXAMPLE, None), ("." * 16, KILLER)]
)
def test_the_steps_end_in_the_answer_that_solve_gives(spec, puzzle, rules):
    trace, answer = observe(spec, puzzle, rules)
    assert get_solver(spec).solve(board := board_of(puzzle), rules=rules)
    assert trace.visible
    assert board_after(puzzle, trace.steps) == answer
    assert "." not in answer
    assert rules or answer == "".join(map("".join, board))


@pytest.mark.parametrize("spec", [*REPORTERS, "cpsat", "sat"])
def test_without_a_solution_the_board_is_left_as_it_was(spec):
    trace, answer = observe(spec, UNSOLVABLE)
    assert answer == UNSOLVABLE
    assert trace.report.insight.counters


def test_python_constraint_is_followed_assignment_by_assignment():
    trace, _ = observe("python-constraint:model=tuned", NEEDS_GUESSES)
    counters = get_solver("python-constraint:model=tuned").inspect(board_of(NEEDS_GUESSES)).counters
    assert trace.placements == counters["assignments"] > NEEDS_GUESSES.count(".")


def test_cadical_shows_its_conflicts_and_a_backjump_over_levels():
    trace, _ = observe(CADICAL, INKALA)
    remarks = [remark for _, remark in trace.report.remarks]
    conflicts = [remark for remark in remarks if remark.startswith("conflict")]
    jumps = [re.findall(r"\d+", remark) for remark in conflicts if "backjump" in remark]
    assert len(conflicts) == pytest.approx(trace.report.insight.counters["conflicts"], rel=0.2)
    assert min(int(start) - int(end) for start, end in jumps) > 1
    assert {reason.split()[0] for _, reason, _ in trace.report.reasons} >= {"decided", "propagated"}


def test_cpsat_tells_what_presolve_fixed():
    assert text_of(observe("cpsat", EXAMPLE)[0].report.presolved) == SOLUTION
    trace, answer = observe("cpsat", INKALA)
    assert not trace.visible
    assert "." in (presolved := text_of(trace.report.presolved))
    assert all(fixed in (".", digit) for fixed, digit in zip(presolved, answer))
    assert len(trace.report.notes) == len(trace.report.insight.counters)


@pytest.mark.parametrize(
    ("method", "wrong"), [("model", "text"), ("state", [5] * 16), ("presolved", [])]
)
def test_a_report_that_makes_no_sense_is_refused_in_the_solvers_own_call(method, wrong):
    with pytest.raises((TypeError, ValueError)):
        getattr(Observer(10, Rules.of(4), bytes(16)), method)(wrong)
