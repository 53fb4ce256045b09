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
THRASHES = "..................1...9.4....3.....2......9...........8.....12......5....21....8."
CAGES = [(cell, cell + 1, cell + 2) for cell in range(0, 54, 3)]
HALF_A_KILLER = Rules.of(
    9, markings=[Marking("cage", cage, sum(int(SOLUTION[c]) for c in cage)) for cage in CAGES]
)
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


@pytest.mark.parametrize(
    ("puzzle", "rules"), [(INKALA, None), (THRASHES, None), ("." * 81, HALF_A_KILLER)]
)
def test_cadicals_decisions_and_conflicts_are_as_many_as_it_counts_itself(puzzle, rules):
    report = observe(CADICAL, puzzle, rules)[0].report
    counters = report.insight.counters
    conflicts = [change for change in report.levels if change.is_conflict]
    assert len(conflicts) == counters["conflicts"] > 0
    assert sum(bool(change.decision) for change in report.levels) == counters["decisions"]
    assert len(report.learnt) == len(conflicts) - (puzzle == THRASHES)


def test_a_learnt_clause_holds_in_the_solution():
    trace, solution = observe(CADICAL, INKALA)
    for clause in trace.report.learnt.values():
        literals = re.findall(r"r(\d)c(\d)([=≠])(\d)", clause)
        holds = [
            (solution[9 * int(r) + int(c) - 10] == d) == (is_ == "=") for r, c, is_, d in literals
        ]
        assert any(holds) or clause.endswith("more")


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
