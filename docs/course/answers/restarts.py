from random import Random


def solve(board):
    size, random = len(board), Random(0)
    digits = set("123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:size])

    def explore():
        nonlocal dead_ends_left
        columns = [digits.difference(column) for column in zip(*board)]
        left = {
            (r, c): columns[c].difference(row)
            for r, row in enumerate(board)
            for c in range(size)
            if row[c] == "."
        }
        if not left:
            return True
        r, c = min(left, key=lambda cell: (len(left[cell]), random.random()))
        dead_ends_left -= not left[r, c]
        for digit in random.sample(sorted(left[r, c]), len(left[r, c])):
            board[r][c] = digit
            if explore():
                return True
            board[r][c] = "."
            if not dead_ends_left:
                break
        return False

    cutoff = 8
    while True:
        dead_ends_left = cutoff
        if explore():
            return True
        if dead_ends_left:  # It searched the whole tree.
            return False
        cutoff *= 2
