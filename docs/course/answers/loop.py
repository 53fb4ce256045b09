def solve(board):
    blanks = [(r, c) for r in range(9) for c in range(9) if board[r][c] == "."]
    depth = 0
    # Invariant: there is no clash, the blanks before `depth` are filled, and those after are not.
    while 0 <= depth < len(blanks):
        r, c = blanks[depth]
        last, board[r][c] = board[r][c], "."
        box = [board[r - r % 3 + i // 3][c - c % 3 + i % 3] for i in range(9)]
        taken = board[r] + [row[c] for row in board] + box
        untried = [digit for digit in "123456789" if digit > last and digit not in taken]
        if untried:  # "." sorts before every digit, so a fresh blank starts from 1.
            board[r][c] = untried[0]
            depth += 1
        else:
            depth -= 1
    return depth >= 0
