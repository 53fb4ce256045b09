def solve(board):
    rows, cols, boxes, blanks = [0] * 9, [0] * 9, [0] * 9, []

    def toggle(r, c, b, bit):
        rows[r] ^= bit
        cols[c] ^= bit
        boxes[b] ^= bit

    def explore(depth):
        if depth == len(blanks):
            return True
        r, c, b = blanks[depth]
        candidates = ~(rows[r] | cols[c] | boxes[b]) & 0b111111111
        while candidates:
            digit = candidates.bit_length()
            bit = 1 << (digit - 1)
            candidates ^= bit
            board[r][c] = str(digit)
            toggle(r, c, b, bit)
            if explore(depth + 1):
                return True
            toggle(r, c, b, bit)
            board[r][c] = "."
        return False

    for r in range(9):
        for c in range(9):
            b = r // 3 * 3 + c // 3
            if board[r][c] == ".":
                blanks.append((r, c, b))
            else:
                toggle(r, c, b, 1 << (int(board[r][c]) - 1))
    return explore(0)
