def solve(board):
    # In order of first appearance. A proper puzzle lacks at most one digit, which goes last.
    order = [d for d in dict.fromkeys([*"".join(map("".join, board)), *"123456789"]) if d != "."]
    blanks = [(r, c) for r in range(9) for c in range(9) if board[r][c] == "."]

    def explore(depth):
        if depth == len(blanks):
            return True
        r, c = blanks[depth]
        box = [board[r - r % 3 + i // 3][c - c % 3 + i % 3] for i in range(9)]
        taken = board[r] + [row[c] for row in board] + box
        for digit in order:
            if digit not in taken:
                board[r][c] = digit
                if explore(depth + 1):
                    return True
                board[r][c] = "."
        return False

    return explore(0)
