"""The course's counts are what the solvers really do, and its limits tell the methods apart.

`test_docs.py` runs each page, and so shows that its worked answer passes `check`.
"""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, groupby
from math import prod
from random import Random

import pytest

from sudoku_harness import generate, read_puzzles
from sudoku_solvers import Rules, get_solver
from sudoku_solvers.board import board_of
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
    puzzle = re.search(r"check product.py .* -p (\S+)", COURSE)[1]
    blanks = [cell for cell in range(81) if puzzle[cell] == "."]
    grids = prod(len(allowed(puzzle, cell, (3, 3))) for cell in blanks)
    assert re.search(rf"has {len(blanks)} blanks, .* grids to {grids:,}\.", COURSE)


class StoppedError(Exception):
    pass


@dataclass(frozen=True)
class Exercise:
    """One that is marked on effort, as the last such command of its page states it."""

    answer: str
    limit: int
    board: list
    rules: Rules

    def effort(self, solve, most):
        """The placements of `solve(board)`, which is stopped when they pass `most`."""
        count = 0

        class Row(list):
            def __setitem__(self, index, symbol):
                nonlocal count
                if count <= most and symbol != ".":
                    count += 1
                    if count > most:
                        raise StoppedError
                super().__setitem__(index, symbol)

        with suppress(StoppedError):
            assert solve([Row(row) for row in self.board])
        return count

    def solver(self, name):
        if name in FILES:
            return solve_in(FILES[name])
        return lambda board: get_solver(name).solve(board, rules=self.rules)


def solve_in(source, **names):
    exec(source, names)
    return names["solve"]


def exercise_of(page, folder):
    text = PAGES[page]
    answer, limit, source = re.findall(r"check (\S+) .*placements (\d+) .*-p (\S+)", text)[-1]
    if source in FILES:
        (folder / source).write_text(FILES[source])
        puzzles = read_puzzles(folder / source)
    elif command := re.search(rf"generate (.*) -o {source}", text):
        options = re.findall(r"--(\w+) (\S+)", command[1])
        puzzles = generate(1, **{key: int(v) if v.isdigit() else v for key, v in options})
    else:
        puzzles = read_puzzles(source)
    return Exercise(answer, int(limit), puzzles.board(0), puzzles.rules_of(0))


MRV_WITH = "propagation:variable=mrv,inference="
EARLIER_METHODS = {
    "04-mrv": ["loop.py", "highest.py"],
    "05-degree-and-value-order": [
        "fewest.py",
        "propagation:variable=mrv-degree,inference=none",
        MRV_WITH + "none,value=least-constraining",
    ],
    "06-propagation": ["fewest.py", "ordered.py", MRV_WITH + "arc-consistency"],
    "07-arc-consistency": [MRV_WITH + "forward-checking"],
    "08-global-constraints": [MRV_WITH + "forward-checking"],
    "11-clause-learning": ["fewest.py", "ordered.py"],
    "12-local-search": ["mrv"],
    "13-phase-transition": [MRV_WITH + "none"],
}


def test_every_exercise_with_a_limit_is_tested():
    limited = [page for page, text in PAGES.items() if re.search(r"max-placements \d", text)]
    assert limited == list(EARLIER_METHODS)


@pytest.mark.parametrize("page", EARLIER_METHODS)
def test_the_earlier_methods_go_over_the_limit(page, tmp_path):
    exercise = exercise_of(page, tmp_path)
    for name in EARLIER_METHODS[page]:
        assert exercise.effort(exercise.solver(name), exercise.limit) > exercise.limit, name


@pytest.mark.parametrize("page", [p for p in PAGES if "| solver | placements |" in PAGES[p]])
def test_the_placements_on_the_puzzle_of_an_exercise(page, tmp_path):
    exercise = exercise_of(page, tmp_path)
    for name, stated in rows_under("solver", "placements", text=PAGES[page]):
        number = int(re.sub(r"\D", "", stated))
        counted = exercise.effort(exercise.solver(name), number)
        assert counted == number + stated.startswith("over"), name


def min_with_random_ties(seed):
    def shuffled_min(items, key=None):
        items = list(items)
        random.shuffle(items)
        return min(items, key=key)

    random = Random(seed)
    return shuffled_min


@pytest.mark.parametrize("page", ["04-mrv", "05-degree-and-value-order", "06-propagation"])
def test_a_limit_has_room_for_other_ties(page, tmp_path):
    exercise = exercise_of(page, tmp_path)
    for seed in range(5):
        solve = solve_in(FILES[exercise.answer], min=min_with_random_ties(seed))
        assert exercise.effort(solve, exercise.limit) <= exercise.limit


def efforts_by_seed(exercise, source, seeds, most):
    assert "Random(0)" in source
    sources = (source.replace("Random(0)", f"Random({seed})") for seed in range(seeds))
    return [exercise.effort(solve_in(seeded), most) for seeded in sources]


def test_local_search_passes_with_other_seeds(tmp_path):
    exercise = exercise_of("12-local-search", tmp_path)
    assert max(efforts_by_seed(exercise, FILES["repair.py"], 3, exercise.limit)) <= exercise.limit


def test_restarts_cut_off_the_tail(tmp_path):
    exercise, source = exercise_of("13-phase-transition", tmp_path), FILES["restarts.py"]
    most = max(efforts_by_seed(exercise, source, 20, exercise.limit))
    without = efforts_by_seed(exercise, source.replace("cutoff = 8", "cutoff = 10**9"), 20, 1500)
    assert f"needs at most {most:,} placements" in COURSE
    assert f"{sum(count > 1500 for count in without)} of those 20 runs need over 1,500" in COURSE
