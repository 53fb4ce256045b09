"""Small pieces of students' work, and a quick assignment for them."""

from pathlib import Path

from tests.support import EXAMPLE

RIGHT = """
def solve(board):
    blanks = [(r, c) for r in range(9) for c in range(9) if board[r][c] == 0]
    if not blanks:
        return True
    options = {}
    for r, c in blanks:
        box = [board[r - r % 3 + i // 3][c - c % 3 + i % 3] for i in range(9)]
        options[r, c] = set(range(1, 10)) - {*board[r], *(row[c] for row in board), *box}
    r, c = min(blanks, key=lambda cell: len(options[cell]))
    for digit in options[r, c]:
        board[r][c] = digit
        if solve(board):
            return True
        board[r][c] = 0
    return False
"""
HIDDEN = "4.1.....7......9...7..2..3.5.9....4.......79.1..4.6....54..8.73.1...46.8....6...."
ONE_TEST = '[[tests]]\npuzzles = "example.txt"\n'
HIDDEN_TEST = f"{ONE_TEST}hidden = true\n"
"""It is cheaper to fail, as no failure is examined."""


def unless(condition, action="return False"):
    """A solver that is right, unless the puzzle's `text` meets the condition."""
    return RIGHT.replace("solve(", "search(") + (
        "\ndef solve(board):\n"
        "    text = ''.join(str(digit or '.') for row in board for digit in row)\n"
        f"    if {condition}:\n        {action}\n"
        "    return search(board)\n"
    )


WRONG = unless(f"text == {EXAMPLE!r}")


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")


def assignment(keys="", tests=ONE_TEST):
    write({"hw.toml": f"{keys}\n{tests}", "example.txt": EXAMPLE, "hidden.txt": HIDDEN})
    return "hw.toml"


def by_name(result):
    return {each.student: each for each in result.students}
