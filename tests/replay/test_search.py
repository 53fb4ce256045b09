"""Every reason is read back from its words, and held against the rules."""

import re
from math import isqrt

import pytest

from sudoku_harness.explaining.terminal import abridge
from sudoku_harness.replay import Problem, RecordedRun
from sudoku_harness.replay.moves import Action
from sudoku_solvers import Marking, Rules
from sudoku_solvers.board import SYMBOLS
from tests.explaining import students
from tests.explaining.recording import board_after, record
from tests.explaining.slow_rules import SlowRules
from tests.support import EXAMPLE, INKALA, SOLUTION, UNSOLVABLE

UNIT = r"((?:row|column|box) \d+)"
HALF_DONE = EXAMPLE[:27] + SOLUTION[27:]
SIX = "..3..........1.....2......5......4.."


def run_of(solver, puzzle, box=None, cap=200_000, rules=None):
    rules = Rules.of(isqrt(len(puzzle)), rules, box)
    trace = record(solver, puzzle, cap, rules).trusted()
    return RecordedRun("solver", Problem.of(puzzle, rules), trace)


class Audit:
    """Plays a search again, keeping the digits that were tried from each board."""

    def __init__(self, run):
        self.rules, self.board = SlowRules(run.problem.geometry.box), list(run.problem.puzzle)
        self.puzzle, self.tried = run.problem.puzzle, {}
        for index, (cell, value) in enumerate(run.trace.steps):
            if index in run.search.findings:
                self.finding(run.search.findings[index])
            move = run.search.moves[index]
            assert (move.cell, move.action.empties) == (cell, not value)
            if not value:
                self.undo(move)
            elif move.action is not Action.PUT_BACK:
                self.placement(move, SYMBOLS[value])
            self.board[cell] = SYMBOLS[value]
        if last := run.search.findings.get(len(run.trace.steps)):
            self.finding(last)

    def tried_in(self, cell):
        return self.tried.setdefault(("".join(self.board), cell), set())

    def placement(self, move, digit):
        rules, board, cell = self.rules, self.board, move.cell
        candidates = rules.candidates(board, cell)
        assert move.candidates == (" ".join(candidates) or "none")
        only_in = [
            n
            for n, unit in rules.units.items()
            if cell in unit and rules.places(board, digit, unit) == [cell]
        ]
        if digit not in candidates:
            unit, rival = re.fullmatch(
                rf"{UNIT} already has {digit}, at (\w+)", move.reason
            ).groups()
            assert move.action is Action.CLASH
            assert {cell, rules.names.index(rival)} <= set(rules.units[unit])
            assert board[rules.names.index(rival)] == digit
        elif move.reason.startswith("yet it is"):
            assert (move.action, len(candidates) > 1, bool(only_in)) == (Action.GUESS, True, True)
        elif candidates == [digit]:
            assert move[:2] == (Action.FORCED, "the only candidate")
        elif only_in:
            assert move.action is Action.FORCED
            assert move.reason.removeprefix(f"the only place for {digit} in ") in only_in
        else:
            assert move.action in (Action.GUESS, Action.PLACE)
            after = move.reason.partition("after ")[2].split()
            assert set(after) <= self.tried_in(cell)
            if move.reason.startswith("the last candidate left"):
                assert sorted([*after, digit]) == candidates
            else:
                assert move.reason.startswith(f"one of {len(candidates)} candidates")
        self.tried_in(cell).add(digit)

    def undo(self, move):
        rules, board = self.rules, self.board
        assert SYMBOLS[move.value] == board[move.cell]
        if match := re.fullmatch(r"(\w+) has no candidate left to try", move.reason):
            cell = rules.names.index(match[1])
            assert set(rules.candidates(board, cell)) <= self.tried_in(cell)
        elif match := re.fullmatch(rf"{UNIT} has no place left to try for (.)", move.reason):
            places = rules.places(board, match[2], rules.units[match[1]])
            assert places
            assert all(match[2] in self.tried_in(cell) for cell in places)
        elif match := re.fullmatch(r"it turns back without placing (.+) at (\w+)", move.reason):
            cell = rules.names.index(match[2])
            untried = set(rules.candidates(board, cell)) - self.tried_in(cell)
            assert set(match[1].split()) == untried
        elif move.reason == "it clashes":
            assert board[move.cell] not in rules.candidates(board, move.cell)
        elif move.reason in ("the board was solved", "the board shows no contradiction yet"):
            assert not rules.has_contradiction(board)
            assert ("." not in board) == (move.reason == "the board was solved")

    def finding(self, move):
        rules, board = self.rules, self.board
        if move.action is Action.SOLVED:
            assert "." not in board
            assert not rules.has_contradiction(board)
        elif match := re.fullmatch(rf"{UNIT} has no place left for (.)", move.reason):
            assert match[2] not in [board[cell] for cell in rules.units[match[1]]]
            assert not rules.places(board, match[2], rules.units[match[1]])
        elif match := re.fullmatch(rf"{UNIT} already has (.), at (\w+)", move.reason):
            pair = {move.cell, rules.names.index(match[3])}
            assert [board[cell] for cell in pair & set(rules.units[match[1]])] == [match[2]] * 2
        else:
            named = []
            for part in move.reason.split("; "):
                unit, held = re.fullmatch(rf"{UNIT} has (.+)", part).groups()
                assert move.cell in rules.units[unit]
                assert set(held.split()) <= {board[cell] for cell in rules.units[unit]}
                named += held.split()
            assert (board[move.cell], "".join(sorted(named))) == (".", rules.digits)


@pytest.mark.parametrize(
    ("solver", "puzzle", "box"),
    [
        ("naive", EXAMPLE, None),
        ("mrv", UNSOLVABLE, None),
        ("dlx", INKALA, None),
        ("propagation", INKALA, None),
        ("propagation:inference=arc-consistency,value=least-constraining", INKALA, None),
        ("propagation:inference=forward-checking,variable=static", EXAMPLE, None),
        ("generate-and-test", "..." + SOLUTION[3:], None),
        ("naive", SIX, (2, 3)),
        ("naive", SIX, (3, 2)),
        ("bitmask", "." * 144, None),
        (students.writes_before_testing, HALF_DONE, None),
        (students.restores_cell_by_cell, EXAMPLE, None),
        (students.validates_by_lifting, HALF_DONE, None),
        (students.never_stops, "12.." + "." * 12, None),
        (students.never_erases, EXAMPLE, None),
        (students.ignores_boxes, EXAMPLE, None),
    ],
)
def test_every_reason_is_true(solver, puzzle, box):
    run = run_of(solver, puzzle, box, cap=1200)
    assert run.search.findings
    Audit(run)


def test_example_one_begins_as_in_the_textbook():
    run = run_of("naive", EXAMPLE)
    dead_end = run.search.findings[5]
    assert (dead_end.cell, dead_end.reason) == (8, "row 1 has 1 2 3 4 5 7 8 9; column 9 has 6")
    assert run.first_wrong_guess.step == 1
    assert run.caveats() == []


@pytest.mark.parametrize("solver", ["naive", students.restores_cell_by_cell])
def test_the_failed_branches_account_for_every_undo(solver):
    run = run_of(solver, EXAMPLE)
    search = run.search
    assert not search.tree.left_behind
    assert len(search.failed) == run.undos
    assert sum(failure.size for failure in search.outermost_failures()) == run.undos


def test_testing_a_digit_on_the_board_adds_clashes_but_no_dead_ends():
    plain, eager = (
        run_of(solver, HALF_DONE) for solver in ("naive", students.writes_before_testing)
    )
    assert eager.search.tally[Action.CLASH] == eager.placements - plain.placements > 0
    assert eager.search.tally[Action.DEAD_END] == plain.search.tally[Action.DEAD_END] > 0
    assert (
        eager.steps[eager.first_wrong_guess.step - 1]
        == plain.steps[plain.first_wrong_guess.step - 1]
    )


def test_lifting_a_digit_to_test_it_is_no_backtracking():
    plain, lifting = (
        run_of(solver, HALF_DONE) for solver in ("naive", students.validates_by_lifting)
    )
    assert lifting.search.tally[Action.PUT_BACK] == 81 - HALF_DONE.count(".") + 81
    assert len(lifting.search.failed) == len(plain.search.failed)
    assert lifting.caveats() == []


def test_digits_that_outlive_their_branch_are_said_to():
    def solver(board):
        board[0][2], board[0][3], board[0][2] = "1", "2", "4"

    run = run_of(solver, EXAMPLE)
    assert run.caveats() == ["it leaves digits of failed branches on the board"]
    assert [move.action for move in run.search.moves] == ["guess", "place", "overwrite", "guess"]


def test_a_digit_that_may_have_been_deduced_is_not_called_a_guess():
    stated, unstated = run_of("naive", EXAMPLE), run_of(students.textbook, EXAMPLE)
    assert stated.steps == unstated.steps
    tally = unstated.search.tally
    assert 0 < tally[Action.PLACE] == stated.counts()["guessed"] - tally[Action.GUESS]
    assert "guessed" not in unstated.counts()


def test_repairs_of_a_full_board_are_not_read_as_a_tree():
    def solver(board):
        for cell, digit in (0, "3"), (1, "5"), (0, "5"), (1, "3"):
            board[0][cell] = digit

    run = run_of(solver, ".." + SOLUTION[2:])
    assert run.search.conflicts == [1, 2, 1, 2, 0, 0]
    assert (run.caveats(), run.counts(), run.first_wrong_guess) == ([], {}, None)
    assert run_of(students.writes_before_testing, "." + SOLUTION[1:]).has_tree


def test_a_local_search_that_gives_up_ends_on_its_last_full_board():
    trace = record("min-conflicts:steps=50", INKALA).trusted()
    run = RecordedRun("local", Problem.of(INKALA, Rules.of(9)), trace)
    made = len(run.search.moves)
    assert "." not in board_after(INKALA, trace.steps[:made])
    assert f"with {run.search.conflicts[-1]} conflicts" in run.search.findings[made].reason
    assert run.search.conflicts[-1] > 0


@pytest.mark.parametrize(
    ("marking", "writes", "reason"),
    [
        (Marking("cage", (0, 1), 4), "2", "with 2 at r1c1, the cage at r1c1 cannot add up to 4"),
        (Marking("cage", (0, 1), 4), "13", "the only candidate"),
        (Marking("arrow", (0, 4, 8)), "1", "with 1 at r1c1, the arrow at r1c1 cannot add up"),
        (
            Marking("thermo", (1, 0)),
            "23",
            "by the thermometer at r1c2, r1c2 and r1c1 must increase",
        ),
        (Marking("different", (0, 6)), "1234341", "the group at r1c1 already has 1, at r1c1"),
    ],
)
def test_a_reason_names_the_constraint(marking, writes, reason):
    def solver(board):
        for cell, digit in enumerate(writes):
            board[cell // 4][cell % 4] = digit

    run = run_of(solver, "." * 16, rules=Rules.of(4, markings=[marking]))
    assert run.search.moves[-1].reason == reason


def test_a_dead_end_accounts_for_every_digit_under_a_sum():
    rules = Rules.of(4, markings=[Marking("cage", (0, 1), 3)])
    run = run_of(lambda board: board[2].__setitem__(0, "2"), "." * 12 + "1...", rules=rules)
    assert run.search.findings[1].reason == "column 1 has 1 2; the cage at r1c1 rules out 3 4"


@pytest.mark.parametrize(
    ("solver", "habit"),
    [
        ("bitmask", "takes the first blank in reading order"),
        ("mrv", "takes a blank with the fewest candidates"),
        ("propagation", "places a forced digit whenever there is one"),
    ],
)
def test_how_a_solver_chooses_is_read_from_its_steps(solver, habit):
    assert run_of(solver, INKALA, cap=2000).habit == habit


def test_a_solver_that_tests_digits_in_every_blank_is_not_said_to_take_the_first():
    def solve(board):
        for _ in range(12):
            blanks = [(r, c) for r in range(9) for c in range(9) if board[r][c] == "."]
            for row, col in blanks:
                board[row][col] = "1"
                board[row][col] = "."
            row, col = blanks[-1]
            board[row][col] = SOLUTION[9 * row + col]

    assert run_of(solve, EXAMPLE).habit == ""


def test_a_grid_without_its_clues_is_not_called_solved():
    search = run_of(students.overwrites_clues, "2" + "." * 15).search
    assert [found[:3] for found in search.findings.values()] == [
        (Action.DEAD_END, "the grid is full, but the clue here was 2", 0)
    ]


def test_a_guess_that_led_to_a_solution_is_not_wrong():
    assert run_of(students.never_stops, "1234" + "3412" + "...." + "4...").first_wrong_guess is None


def test_without_a_solution_the_first_guess_is_wrong():
    run = run_of("naive", "532" + EXAMPLE[3:])
    assert run.problem.count == 0
    guesses = (i for i, move in enumerate(run.search.moves) if move.action is Action.GUESS)
    assert run.first_wrong_guess.step == next(guesses) + 1


def test_abridging_keeps_the_ending_and_the_costliest_branch():
    search = run_of("bitmask", EXAMPLE).search
    for most in (1, 2, 10, 60, 8364):
        shown = abridge(search, most)
        assert len(shown) <= most
        assert shown[-1] == 8364
    r1c3 = [search.moves[index] for index in abridge(search, 60) if search.moves[index].cell == 2]
    assert [move.value for move in r1c3] == [1, 1, 2, 2, 4]
    assert abridge(search, 8365) == list(range(8365))
