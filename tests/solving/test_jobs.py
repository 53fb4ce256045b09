"""solve, count and validate, in Python."""

import csv
import json
from pathlib import Path

import pytest

from sudoku_harness import InputError, count, solve, validate
from sudoku_harness.judging.references import ReferenceSolver
from sudoku_harness.solving.answers import Status
from sudoku_solvers import STOPPED
from tests.puzzles.forms import pattern, saved
from tests.support import DATA, EXAMPLE, INKALA, SOLUTION, TRAPS, UNSOLVABLE, public_data

CLASHING = "55" + EXAMPLE[2:]
SEVERAL = "." * 27 + SOLUTION[27:]
CLASH = "invalid: clues clash: 5 at r1c1 and r1c2 (row 1)"


def lines(answers):
    return [answer.line for answer in answers]


@pytest.mark.parametrize("times", [1, 100], ids=["by sat", "by simd"])
@pytest.mark.parametrize(
    ("job", "expected"),
    [
        (solve, [SOLUTION, SOLUTION, "unsolvable", CLASH]),
        (count, ["1", "1", "0", CLASH]),
        (validate, ["unique", "complete", "unsolvable", CLASH]),
    ],
)
def test_each_puzzle_gets_its_line_in_order(job, expected, times):
    assert lines(job([EXAMPLE, SOLUTION, UNSOLVABLE, CLASHING] * times)) == expected * times


@pytest.mark.parametrize(
    ("puzzle", "ok"),
    [
        (EXAMPLE, [True, True, True]),
        (SOLUTION, [True, True, True]),
        (SEVERAL, [True, True, False]),
        (UNSOLVABLE, [False, True, False]),
        (CLASHING, [False, False, False]),
        (EXAMPLE[:80], [False, False, False]),
    ],
)
def test_what_counts_as_failure_depends_on_the_question(puzzle, ok):
    assert [job(puzzle).ok for job in (solve, count, validate)] == ok
    assert [job(puzzle)[0].ok for job in (solve, count, validate)] == ok


def test_an_answer_holds_the_puzzle_its_place_and_what_was_found():
    answers = solve(saved(f"# two\n{EXAMPLE}\n{EXAMPLE[1:]}\n{SEVERAL}"))
    first, unread, last = answers
    assert (first.puzzle, first.solution, first.count) == (EXAMPLE, SOLUTION, 1)
    assert (first.place, first.status) == ("input, line 2", Status.UNIQUE)
    assert (unread.status, unread.solution, unread.count) == (Status.INVALID, None, None)
    assert answers.messages == ["input, line 3: 80 cells, but a 9x9 puzzle has 81"]
    assert (last.status, answers[-1], answers[2:]) == (Status.MULTIPLE, last, [last])
    assert lines(validate(last.solution)) == ["complete"]


@pytest.mark.parametrize(
    ("limit", "line"), [(1, "1+"), (2, "2+"), (287, "287+"), (288, "288+"), (289, "288")]
)
def test_a_count_that_stopped_at_its_limit_has_a_plus(limit, line):
    assert lines(count("." * 16, limit=limit)) == [line]


@pytest.mark.parametrize(
    "options", [{"limit": 0}, {"limit": 10**19}, {"limit": 1e3}, {"timeout": 0}, {"box": "3x3"}]
)
def test_a_senseless_option_is_refused(options):
    with pytest.raises(InputError, match=next(iter(options))):
        count(EXAMPLE, **options)


@pytest.mark.parametrize("job", [solve, count, validate])
def test_a_search_that_was_stopped_never_says_unsolvable(job, monkeypatch):
    count_in_time = ReferenceSolver.count

    def endless(self, puzzles, limit, timeout=None):
        return count_in_time(self, puzzles, 10**15, timeout)

    monkeypatch.setattr(ReferenceSolver, "count", endless)
    answers = job("." * 81, timeout=0.01)
    assert (lines(answers), answers.ok, answers[0].count) == (["timeout"], False, None)


def test_a_solution_is_given_though_time_ran_out_for_a_second(monkeypatch):
    count_in_time = ReferenceSolver.count

    def slow_to_find_two(self, puzzles, limit, timeout=None):
        solutions, counts = count_in_time(self, puzzles, limit)
        return (solutions, counts) if limit == 1 else (solutions * 0, counts * 0 + STOPPED)

    monkeypatch.setattr(ReferenceSolver, "count", slow_to_find_two)
    [answer] = solve(EXAMPLE)
    assert (answer.line, answer.status) == (SOLUTION, Status.SOLVED)


@pytest.mark.parametrize(
    ("given", "line"),
    [
        (SOLUTION, "unique"),
        ("", "unique"),
        ("6" + SOLUTION[1:], "invalid: the given solution changes the clue 5 at r1c1"),
        ("53." + SOLUTION[3:], "invalid: the given solution has a blank at r1c3"),
        ("5364" + SOLUTION[4:], "invalid: the given solution breaks a rule: 6 at r1c3 and r2c1"),
        ("5.34679E+80", "invalid: the given solution cannot be read"),
        (" ".join([SOLUTION[:12]] * 2), "invalid: the given solution cannot be read"),
    ],
)
def test_validate_checks_a_solution_column_and_solve_does_not_need_it(given, line):
    path = saved(f"puzzle,solution\n{EXAMPLE},{given}")
    assert str(validate(path)).startswith(line)
    assert lines(solve(path)) == [SOLUTION]


def test_clues_that_clash_only_under_the_default_box_say_so():
    grid = pattern(3, 2)
    assert "under boxes of 2x3, but not with --box 3x2" in str(validate(grid))
    assert lines(validate(grid, box=(3, 2))) == ["complete"]


def test_clashes_are_named_in_the_alphabet_of_the_puzzle():
    assert "0 at r1c1 and r1c2" in str(validate("00" + "." * 254))


def test_sources_of_different_sizes_are_answered_in_order():
    sources = [saved(f"{EXAMPLE}\n12{'.' * 14}"), INKALA, Path("input")]
    assert lines(count(sources)) == ["1", "24", "1", "1", "24"]


def test_no_trap_holds_up_the_search():
    assert [answer.count for answer in solve(DATA / "traps.txt")] == list(TRAPS.values())


def test_every_public_count_is_right():
    path = public_data("sets/counted.txt")
    stated = [line.split(":")[1] for line in path.read_text().split()]
    assert len(stated) == 43
    assert lines(count(path, limit=10**6)) == stated


def test_the_first_puzzle_of_every_public_format_has_its_stated_solutions():
    with public_data("formats/expected.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            box = (2, 6) if row["options"] else None
            first = count(public_data(f"formats/{row['file']}"), limit=2, box=box)[0]
            assert (first.count or 0) == int(row["solutions of the first (2 = several)"]), row


@pytest.mark.parametrize("size", [4, 9])
def test_a_puzzle_gets_the_same_solution_alone_and_in_a_long_file(size):
    puzzle = "12" + "." * (size * size - 2)
    assert set(lines(solve([puzzle]))) == set(lines(solve(saved(f"{puzzle}\n" * 300))))


def test_answers_have_the_shape_of_every_result():
    answers = count([EXAMPLE, EXAMPLE[1:]])
    record = json.loads(json.dumps(answers.to_json()))
    assert (answers.passed, record["passed"]) == (False, False)
    assert [(one["status"], one["count"]) for one in record["answers"]] == [
        ("unique", 1),
        ("invalid", None),
    ]
    assert answers[1].line in answers.to_html()
    assert answers._repr_html_().startswith("<iframe")
