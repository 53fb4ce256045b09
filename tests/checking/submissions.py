"""Solvers as students write them: two right ones, and the edits that break or bend them."""

from dataclasses import dataclass
from textwrap import dedent

SCAN = """
class Solution:
    def solveSudoku(self, board):
        self.search(board)

    def candidates(self, board, r, c):
        taken = set()
        for i in range(9):
            taken.add(board[r][i])
            taken.add(board[i][c])
            taken.add(board[r // 3 * 3 + i // 3][c // 3 * 3 + i % 3])
        return [digit for digit in "123456789" if digit not in taken]

    def search(self, board):
        blanks = [(r, c) for r in range(9) for c in range(9) if board[r][c] == "."]
        if not blanks:
            return True
        r, c = blanks[0]
        for digit in self.candidates(board, r, c):
            board[r][c] = digit
            if self.search(board):
                return True
            board[r][c] = "."
        return False
"""

MASKS = """
class Solution:
    def solveSudoku(self, board):
        rows, cols, boxes = [0] * 9, [0] * 9, [0] * 9

        def box(r, c):
            return r // 3 * 3 + c // 3

        def free(r, c):
            return ~(rows[r] | cols[c] | boxes[box(r, c)]) & 0x1FF

        def mark(r, c, bit):
            rows[r] |= bit
            cols[c] |= bit
            boxes[box(r, c)] |= bit

        def search(blanks):
            if not blanks:
                return True
            r, c = blanks[0]
            options = free(r, c)
            while options:
                bit = options & -options
                options ^= bit
                board[r][c] = str(bit.bit_length())
                mark(r, c, bit)
                if search([cell for cell in blanks if cell != (r, c)]):
                    return True
                rows[r] &= ~bit
                cols[c] &= ~bit
                boxes[box(r, c)] &= ~bit
                board[r][c] = "."
            return False

        for r in range(9):
            for c in range(9):
                if board[r][c] != ".":
                    mark(r, c, 1 << int(board[r][c]) - 1)
        search([(r, c) for r in range(9) for c in range(9) if board[r][c] == "."])
"""


def edit(source, *changes):
    """Replace each text of `changes`, which must occur once, by the one that follows it."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def as_mrv(source):
    if "def free" in source:
        count = "(free(*cell) & 0x1FF).bit_count()"
    else:
        count = "len(self.candidates(board, *cell))"
    return edit(source, "blanks[0]", f"min(blanks, key=lambda cell: {count})")


def overlooking(unit, where, digits="123456789", source=SCAN):
    """A solver whose check of one kind of unit skips the `i` for which `where` holds."""
    look = {"row": "board[r][i]", "column": "board[i][c]", "box": "board[r // 3"}[unit]
    check = f"taken.add({look}"
    return edit(source, check, f"if not ({where}): {check}", '"123456789"', f'"{digits}"')


@dataclass(frozen=True)
class Broken:
    source: str
    verdict: str
    """What its first failure must be."""
    mistake: str | None
    """The only cause that may be named for any of its failures, and must be for the first."""
    says: str
    """A pattern that the diagnosis of its first failure matches."""


def _in_both_forms(**solvers):
    mrv = {
        f"{name}_mrv": Broken(as_mrv(solver.source), solver.verdict, solver.mistake, solver.says)
        for name, solver in solvers.items()
    }
    return solvers | mrv


_RECURSE = "            if self.search(board):\n                return True\n"
_ERASE = '            board[r][c] = "."\n'
_START = "        self.search(board)\n\n"
_FRESH_MASKS = "        rows, cols, boxes = [0] * 9, [0] * 9, [0] * 9\n"
_SKIP_DEAD = "        blanks = [cell for cell in blanks if self.candidates(board, *cell)]\n"
_ONE_GUESS = (_ERASE + "        return", _ERASE + "            return")

SINGLES_ONLY = edit(
    SCAN,
    _START,
    """\
        for _ in range(81):
            for r, c in [(r, c) for r in range(9) for c in range(9) if board[r][c] == "."]:
                if len(options := self.candidates(board, r, c)) == 1:
                    board[r][c] = options[0]

""",
)

BROKEN = _in_both_forms(
    bit_left_set=Broken(
        edit(MASKS, "                cols[c] &= ~bit\n", ""),
        "incomplete", "stale-mask", r"without trying \d.*column",
    ),
    box_index=Broken(
        edit(MASKS, "r // 3 * 3 + c // 3", "r // 3 + c // 3"),
        "incomplete", "box-index", r"[Gg]ave up at r\dc\d without trying \d",
    ),
    complement=Broken(
        edit(MASKS, ") & 0x1FF", ")"), "malformed", "digit-out-of-range", r"'1\d'.*nine bits"
    ),
    undo_after_success=Broken(
        edit(SCAN, _RECURSE + _ERASE, "            done = self.search(board)\n" + _ERASE
             + "            if done:\n                return True\n"),
        "incomplete", "undo-after-success", "[Cc]ompleted the board, then erased it",
    ),
    early_false=Broken(
        edit(SCAN, *_ONE_GUESS), "incomplete", "early-return", r"[Gg]ave up at r\dc\d without"
    ),
    result_ignored=Broken(
        edit(SCAN, _RECURSE, "            self.search(board)\n"),
        "incomplete", "result-ignored", "[Cc]ompleted the board, then erased it",
    ),
    falls_through=Broken(
        edit(SCAN, "        if not blanks:", _SKIP_DEAD + "        if not blanks:"),
        "incomplete", "fall-through", "no digit fits",
    ),
    box_skips_one=Broken(
        overlooking("box", "i == 4"), "wrong", "unit-check",
        r"[Pp]laced \d at r\dc\d, but its box already has one.*centre",
    ),
    column_skips_diagonal=Broken(
        overlooking("column", "i == c"), "wrong", "unit-check", "its column already.*diagonal"
    ),
    solved_board=Broken(
        edit(SCAN, "        if not blanks:\n            return True\n", "",
             "if self.search(board):", "if len(blanks) == 1 or self.search(board):"),
        "crash", "solved-board", r"solved_board(_mrv)?\.py.*r, c = ",
    ),
) | {
    "singles_only": Broken(SINGLES_ONLY, "incomplete", "no-guessing", "guess"),
    "row_skips_last": Broken(overlooking("row", "i == 8"), "wrong", "unit-check", "column 9"),
    "no_box_check": Broken(overlooking("box", "True"), "wrong", "unit-check", "missing"),
    "no_nine": Broken(edit(SCAN, '"123456789"', '"12345678"'), "incomplete", "digit-range", "9"),
    "first_digit_only": Broken(
        edit(SCAN, '"123456789"', '"1"'), "incomplete", "early-return", "return False"
    ),
    "last_row_unseen": Broken(
        edit(SCAN, "for r in range(9) for", "for r in range(8) for"),
        "incomplete", "cell-range", "row 9",
    ),
    "never_erases": Broken(edit(SCAN, _ERASE, ""), "incomplete", "no-undo", "erase"),
    "state_in_instance": Broken(
        edit(MASKS, "class Solution:\n", "class Solution:\n    def __init__(self):\n"
             "        self.masks = [0] * 9, [0] * 9, [0] * 9\n\n",
             _FRESH_MASKS, "        rows, cols, boxes = self.masks\n"),
        "incomplete", "state", "passes when fresh",
    ),
    "state_in_module": Broken(
        dedent(_FRESH_MASKS) + edit(MASKS, _FRESH_MASKS, ""),
        "incomplete", "state", "passes when fresh",
    ),
    "clue_overwritten": Broken(
        edit(SCAN, _START, _START + '        board[4][4] = "1"\n\n'),
        "clue-changed", "clue-not-skipped", r"clue 5 at r5c5",
    ),
    "writes_ints": Broken(
        edit(MASKS, "str(bit.bit_length())", "bit.bit_length()"),
        "malformed", "ints", r"str\(",
    ),
    "returns_a_copy": Broken(
        edit(SCAN, _START, "        board = [row[:] for row in board]\n" + _START
             + "        return board\n\n"),
        "not-in-place", "not-in-place", "--any-output",
    ),
    # Nothing that the harness can see tells why these fail, so it must name no cause.
    "hidden_early_false": Broken(
        edit(SCAN, *_ONE_GUESS, _START, "        copy = [row[:] for row in board]\n"
             "        if self.search(copy):\n            board[:] = copy\n\n"),
        "incomplete", None, "left the board as it was",
    ),
    "two_guesses": Broken(
        edit(SCAN, "self.candidates(board, r, c):", "self.candidates(board, r, c)[:2]:"),
        "incomplete", None, r"without trying \d",
    ),
    "swaps_two_answers": Broken(
        edit(SCAN, _START, '        blanks = [(r, c) for r in range(9) for c in range(9)\n'
             '                  if board[r][c] == "."]\n' + _START
             + "        if blanks:\n            (a, b), (x, y) = blanks[0], blanks[-1]\n"
             "            board[a][b], board[x][y] = board[x][y], board[a][b]\n\n"),
        "wrong", None, "already has one",
    ),
    "crashes_when_deep": Broken(
        edit(SCAN, _ERASE, '            board[r][9] = "."\n'), "crash", None, "IndexError"
    ),
}  # fmt: skip

RIGHT = {
    "scan": SCAN,
    "masks_mrv": as_mrv(MASKS),
    "backwards": edit(MASKS, "blanks[0]", "blanks[-1]"),
    "erases_after_the_loop": edit(SCAN, _ERASE, _ERASE[4:]),
    "rebinds_rows": edit(
        SCAN, "board[r][c] = digit", "board[r] = board[r][:c] + [digit] + board[r][c + 1 :]"
    ),
    "returns_true": edit(SCAN, _START, "        return self.search(board)\n\n"),
}
