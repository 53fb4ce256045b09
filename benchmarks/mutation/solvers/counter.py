"""9x9: bitmask backtracking that also counts solutions."""


class Search:
    def __init__(self, board, limit):
        self.values = [digit for row in board for digit in row]
        self.used = [0] * 27
        self.limit, self.found, self.first = limit, 0, None
        self.units = [(at // 9, 9 + at % 9, 18 + at // 27 * 3 + at % 9 // 3) for at in range(81)]
        for cell, digit in enumerate(self.values):
            if digit != 0:
                self.toggle(cell, digit)
        self.run([cell for cell in range(81) if self.values[cell] == 0])

    def toggle(self, cell, digit):
        for unit in self.units[cell]:
            self.used[unit] ^= 1 << digit

    def free(self, cell):
        row, col, box = self.units[cell]
        return 1022 & ~(self.used[row] | self.used[col] | self.used[box])

    def run(self, blanks):
        if not blanks:
            self.found += 1
            self.first = self.first or list(self.values)
            return
        cell = min(blanks, key=lambda each: self.free(each).bit_count())
        free = self.free(cell)
        if len(blanks) == 1 and self.first is not None:
            self.found = min(self.found + free.bit_count(), self.limit)
            return
        for digit in range(1, 10):
            if free >> digit & 1:
                self.values[cell] = digit
                self.toggle(cell, digit)
                self.run([other for other in blanks if other != cell])
                self.toggle(cell, digit)
                if self.found >= self.limit:
                    return


class Solver:
    def solve(self, board):
        values = Search(board, 1).first
        if values is None:
            return False
        board[:] = [values[9 * row : 9 * row + 9] for row in range(9)]
        return True

    def count(self, board, limit):
        return Search(board, limit).found
