def solve(board):
    rows, cols, boxes = ([set() for _ in range(9)] for _ in range(3))

    def units(r, c):
        return rows[r], cols[c], boxes[r // 3 * 3 + c // 3]  # 1. Boxes shared their sets.

    def explore(blanks):
        if not blanks:
            return True
        r, c = blanks[0]
        for digit in "123456789":  # 2. There was no 9.
            if all(digit not in unit for unit in units(r, c)):
                board[r][c] = digit
                for unit in units(r, c):
                    unit.add(digit)
                if explore(blanks[1:]):
                    return True
                for unit in units(r, c):  # 3. The box kept the digit.
                    unit.remove(digit)
                board[r][c] = "."
        return False

    cells = [(r, c) for r in range(9) for c in range(9)]
    for r, c in cells:
        for unit in units(r, c):
            unit.add(board[r][c])
    return explore([(r, c) for r, c in cells if board[r][c] == "."])
