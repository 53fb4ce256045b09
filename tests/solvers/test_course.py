"""The course's counts are what the solvers really do, and its limits tell the methods apart.

Each exercise's marking passes its answer, and fails the likely wrong ones.
"""

import re
import tomllib
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from inspect import signature
from itertools import accumulate, groupby
from math import prod
from random import Random

import pytest

from sudoku_harness import check, generate, grade, read_puzzles
from sudoku_solvers import Rules, get_solver
from sudoku_solvers.board import board_of, values_of
from tests.pages import blocks_of
from tests.solvers.subjects import allowed, trace_of
from tests.support import EXAMPLE, INKALA, ROOT, SOLUTION

PAGES = {page.stem: page.read_text("utf-8") for page in sorted(ROOT.glob("docs/course/*.md"))}
COURSE = "".join(PAGES.values())
FILES = {
    title[1]: block.text
    for block in blocks_of(COURSE)
    if (title := re.search(r'title="(.+?)"', block.attributes))
}
EXERCISES, ANSWERS = ROOT / "docs/course/exercises", ROOT / "docs/course/answers"
ANSWER = {path.name: path.read_text("utf-8") for path in ANSWERS.glob("*.py")}
EXERCISE_OF = {
    page: marking[1]
    for page, text in PAGES.items()
    if page != "README" and (marking := re.search(r"check (\w+)\.py --assignment \1\.toml", text))
}


def rows_under(*heading, text=COURSE):
    """The cells of each row, of every table that has this heading."""
    found = []
    for _, lines in groupby(text.splitlines(), lambda line: line.startswith("|")):
        first, *rest = ([cell.strip("` ") for cell in line.split("|")[1:-1]] for line in lines)
        found += rest[1:] if first == list(heading) else []
    assert found, heading
    return found


@cache
def placements(spec, puzzle):
    return f"{trace_of(spec, puzzle).placements:,}"


PUZZLES = {name: cells for name, _, cells in rows_under("puzzle", "blanks", "cells, row by row")}


def test_the_placements_of_each_solver_on_the_three_puzzles():
    for spec, *stated in rows_under("solver", *PUZZLES):
        assert stated == [placements(spec, puzzle) for puzzle in PUZZLES.values()], spec


def test_the_growth_of_generate_and_test():
    for blanks, _, stated in rows_under("blanks", "grids, in theory", "placements, measured"):
        assert stated == placements("generate-and-test", SOLUTION[int(blanks) :].rjust(81, "."))


def test_the_width_of_the_tree_at_each_depth():
    values = [value for _, value in trace_of("naive", EXAMPLE).steps]
    depths = accumulate(1 if value else -1 for value in values)
    widths = Counter(depth for depth, value in zip(depths, values) if value)
    for depth, _, stated in rows_under("blanks filled", "in theory, 9ⁿ", "measured"):
        assert int(stated) == widths[int(depth)]


def test_the_placements_on_each_isomorph():
    puzzle = PUZZLES["minimal"]
    isomorphs = {
        "As given": puzzle,
        "Digits reversed": puzzle.translate(str.maketrans("123456789", "987654321")),
        "Turned half a turn": puzzle[::-1],
        "Transposed": "".join(puzzle[column::9] for column in range(9)),
    }
    solvers = ["bitmask", "mrv", "propagation"]
    for name, *stated in rows_under("", *solvers):
        assert stated == [placements(spec, isomorphs[name]) for spec in solvers], name


@pytest.mark.parametrize(
    ("name", "counter"), [("python-constraint", "assignments"), ("cpsat", "num_branches")]
)
def test_a_tuned_model_searches_a_tenth_as_much_at_most(name, counter):
    """The exact counters vary with a library's version and build."""
    textbook, tuned = (
        get_solver(f"{name}:model={model}").inspect(board_of(INKALA)).counters[counter]
        for model in ("textbook", "tuned")
    )
    assert 0 < 10 * tuned <= textbook


def test_the_grids_that_smaller_domains_leave():
    puzzle = (EXERCISES / "few-blanks.txt").read_text().strip()
    blanks = [cell for cell in range(81) if puzzle[cell] == "."]
    grids = prod(len(allowed(puzzle, cell, (3, 3))) for cell in blanks)
    assert re.search(rf"has {len(blanks)} blanks, .* grids to {grids:,}\.", COURSE)


class StoppedError(Exception):
    pass


@dataclass(frozen=True)
class Case:
    """A puzzle of an exercise, run in this process."""

    board: list
    rules: Rules
    limit: int | None

    def run(self, solver, most):
        """The placements of a solver, which is stopped when they pass `most`, and its board.
        `solver` is the name of an answer or a built-in solver, or else a function."""
        count = 0

        class Row(list):
            def __setitem__(self, index, symbol):
                nonlocal count
                if count <= most and symbol != ".":
                    count += 1
                    if count > most:
                        raise StoppedError
                super().__setitem__(index, symbol)

        solve = solver
        if isinstance(solver, str):
            solve = solve_in(ANSWER[solver]) if solver in ANSWER else get_solver(solver).solve
        board = [Row(row) for row in self.board]
        with suppress(StoppedError, IndexError):
            solve(
                board, **({"rules": self.rules} if "rules" in signature(solve).parameters else {})
            )
        return count, values_of("".join(map("".join, board)))

    def effort(self, solver, most):
        return self.run(solver, most)[0]

    def is_passed_by(self, solver):
        most = self.limit or 100_000
        count, values = self.run(solver, most)
        clues = values_of("".join(map("".join, self.board)))
        keeps_clues = all(clue in (0, value) for clue, value in zip(clues, values))
        is_solved = all(values) and not any(c.is_broken(values) for c in self.rules.constraints)
        return count <= most and keeps_clues and is_solved


def solve_in(source, **names):
    exec(source, names)
    return names["solve"]


@cache
def cases_of(name):
    assignment = tomllib.loads((EXERCISES / f"{name}.toml").read_text())
    cases = []
    for test in assignment["tests"]:
        files, limit = test["puzzles"], test.get("max_placements")
        for file in [files] if isinstance(files, str) else files:
            puzzles = read_puzzles(EXERCISES / file, rules=assignment.get("rules"))
            cases += [
                Case(puzzles.board(i), puzzles.rules_of(i), limit) for i in range(len(puzzles))
            ]
    return cases


def marked(path, name):
    return check(path, assignment=EXERCISES / f"{name}.toml")


@pytest.mark.parametrize("name", EXERCISE_OF.values())
def test_the_marking_passes_the_answer(name):
    assert marked(ANSWERS / f"{name}.py", name).passed


def test_mrv_that_never_backtracks_earns_no_point(tmp_path):
    greedy = ANSWER["fewest.py"].replace(
        "sorted(candidates(board, r, c))", "[min(candidates(board, r, c))]"
    )
    assert cases_of("fewest")[0].is_passed_by(solve_in(greedy))
    (tmp_path / "fewest.py").write_text(greedy)
    marks = grade(tmp_path, assignment=EXERCISES / "fewest.toml")
    assert [student.score for student in marks.students] == [0]


MRV_WITH = "propagation:variable=mrv,inference="
NO_BOXES = ', ("box", r // 3, c // 3, d)', ""
# Each is an earlier method, or the answer with one piece of it replaced.
WRONG_ANSWERS = {
    "product": [("if all(len(", "if any(len(")],
    "loop": [("depth -= 1", "return False"), (" + box", "")],
    "highest": [
        "loop.py",
        ("            toggle(r, c, b, bit)\n            board", "            board"),
    ],
    "fewest": ["loop.py", "highest.py", ('        board[r][c] = "."\n', "")],
    "ordered": [
        "fewest.py",
        (", key=losses", ""),
        ("-degree(cell)", "0"),
        ("key=losses)", "key=losses)[:1]"),
    ],
    "singles": [
        "fewest.py",
        "ordered.py",
        MRV_WITH + "arc-consistency",
        ("reversed(trail)", "()"),
        ("sorted(left[r, c])", "()"),
    ],
    "mac": [
        MRV_WITH + "forward-checking",
        ("in rules.allowed_pairs", "in ()"),
        ("for digit in domains[x]:", "for digit in domains[x][:1]:"),
    ],
    "cages": [
        MRV_WITH + "forward-checking",
        ("dict(tables)", "tables"),
        (" in rules.sums", " in ()"),
    ],
    "cover": [NO_BOXES, ("if board[r][c] == d", "if False")],
    "clauses": [NO_BOXES, ("assumptions=clues", ""), ("AT_LEAST_ONE + ", "")],
    "jump": ["fewest.py", "ordered.py", ("blamed |= below - {(r, c)}", "blamed = set()")],
    "repair": ["mrv", ("while in_conflict :=", "if in_conflict :=")],
    "restarts": [MRV_WITH + "none", ("if dead_ends_left:  #", "if True:  #")],
    "buggy": [
        ("r // 3 * 3 +", "r // 3 +"),
        ('in "123456789"', 'in "12345678"'),
        ("units(r, c):  # 3", "units(r, c)[:2]:  # 3"),
    ],
    "blind": ["loop.py", "highest.py"],
    "colouring": [
        (" or box(*x) == box(*y)", ""),
        ('board[r][c].replace(".", "123456789")', '"123456789"'),
    ],
}


@pytest.mark.parametrize("name", EXERCISE_OF.values())
def test_the_puzzles_and_limits_fail_the_likely_wrong_answers(name):
    for wrong in WRONG_ANSWERS[name]:
        solver = wrong
        if isinstance(wrong, tuple):
            assert wrong[0] in ANSWER[f"{name}.py"]
            solver = solve_in(ANSWER[f"{name}.py"].replace(*wrong))
        assert not all(case.is_passed_by(solver) for case in cases_of(name)), wrong


@pytest.mark.parametrize("name", EXERCISE_OF.values())
def test_a_starter_file_runs_and_is_no_answer(name):
    with suppress(NotImplementedError):
        assert not cases_of(name)[0].is_passed_by(solve_in((EXERCISES / f"{name}.py").read_text()))


def test_the_kit_has_what_the_pages_show():
    assert len(EXERCISE_OF) == len(ANSWER) == len(PAGES) - 1
    for name in "buggy.py", "thermo.json":
        assert (EXERCISES / name).read_text() == FILES[name]
    for name, shown in {"mac": "ac3", "cover": "algorithm_x", "colouring": "csp"}.items():
        function = "def " + FILES[f"{shown}.py"].partition("def ")[2]
        assert function in (EXERCISES / f"{name}.py").read_text()
        assert function in ANSWER[f"{name}.py"]
    for name, rules, options in (
        ("cages", "killer", {"seed": 4}),
        ("restarts", "latin", {"size": 15, "blanks": "60%", "seed": 1}),
    ):
        made, case = generate(1, rules=rules, **options), cases_of(name)[0]
        assert (made.board(0), made.rules_of(0).sums) == (case.board, case.rules.sums)


@pytest.mark.parametrize("page", [p for p in PAGES if "| solver | placements |" in PAGES[p]])
def test_the_placements_on_the_puzzle_of_an_exercise(page):
    case = cases_of(EXERCISE_OF[page])[0]
    for name, stated in rows_under("solver", "placements", text=PAGES[page]):
        number = int(re.sub(r"\D", "", stated))
        expected = number + 1 if stated.startswith("over") else number
        assert case.effort(name, number) == expected, name


def min_with_random_ties(seed):
    def shuffled_min(items, key=None):
        items = list(items)
        random.shuffle(items)
        return min(items, key=key)

    random = Random(seed)
    return shuffled_min


@pytest.mark.parametrize("name", ["fewest", "ordered", "singles"])
def test_a_limit_has_room_for_other_ties(name):
    for seed in range(5):
        solve = solve_in(ANSWER[f"{name}.py"], min=min_with_random_ties(seed))
        assert all(case.is_passed_by(solve) for case in cases_of(name) if case.limit)


def seeded(source, seeds):
    assert "Random(0)" in source
    return [solve_in(source.replace("Random(0)", f"Random({seed})")) for seed in range(seeds)]


def test_local_search_passes_with_other_seeds():
    assert all(map(cases_of("repair")[0].is_passed_by, seeded(ANSWER["repair.py"], 3)))


def test_restarts_cut_off_the_tail():
    case, source = cases_of("restarts")[0], ANSWER["restarts.py"]
    most = max(case.effort(solve, case.limit) for solve in seeded(source, 20))
    without = seeded(source.replace("cutoff = 8", "cutoff = 10**9"), 20)
    long_runs = sum(case.effort(solve, 1500) > 1500 for solve in without)
    notes = (ANSWERS / "README.md").read_text("utf-8")
    assert f"needs at most {most:,} placements" in notes
    assert f"{long_runs} of those 20 runs need over 1,500" in notes
