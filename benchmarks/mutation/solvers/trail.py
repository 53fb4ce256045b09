"""Any rules: forward checking on bit masks, undone from a trail. It also counts solutions."""

from itertools import islice


class Search:
    def __init__(self, board, rules):
        self.size, self.rules, self.trail = len(board), rules, []
        clues = [digit for row in board for digit in row]
        self.masks = [1 << clue if clue else (2 << self.size) - 2 for clue in clues]
        self.values = [0] * len(clues)
        self.sums = [[each for each in rules.sums if at in each.cells] for at in range(len(clues))]
        self.pairs = [[] for _ in clues]
        for each in rules.allowed_pairs:
            self.pairs[each.cells[0]].append((each.cells[1], each.pairs))
            self.pairs[each.cells[1]].append((each.cells[0], {(b, a) for a, b in each.pairs}))

    def narrow(self, cell, mask):
        if self.masks[cell] & ~mask:
            self.trail.append((cell, self.masks[cell]))
            self.masks[cell] &= mask
        return self.masks[cell] != 0

    def keeps_sum(self, each):
        terms = list(zip(each.cells, each.signs))
        left = each.total - sum(sign * self.values[cell] for cell, sign in terms)
        blanks = [(cell, sign) for cell, sign in terms if self.values[cell] == 0]
        if len(blanks) == 1:
            cell, sign = blanks[0]
            return sign * left >= 1 and self.narrow(cell, 1 << sign * left)
        lowest = sum(1 if sign > 0 else -self.size for _, sign in blanks)
        highest = sum(self.size if sign > 0 else -1 for _, sign in blanks)
        return left >= lowest and left <= highest

    def place(self, cell, digit):
        self.values[cell] = digit
        self.narrow(cell, 1 << digit)
        for peer in self.rules.peers[cell]:
            if not self.narrow(peer, ~(1 << digit)):
                return False
        for other, pairs in self.pairs[cell]:
            if not self.narrow(other, sum(1 << b for a, b in pairs if a == digit)):
                return False
        return all(self.keeps_sum(each) for each in self.sums[cell])

    def solutions(self):
        blanks = [cell for cell, value in enumerate(self.values) if value == 0]
        if not blanks:
            yield self.values
            return
        cell = min(blanks, key=lambda each: self.masks[each].bit_count())
        mark = len(self.trail)
        for digit in range(1, self.size + 1):
            if self.masks[cell] >> digit & 1:
                if self.place(cell, digit):
                    yield from self.solutions()
                self.values[cell] = 0
                while len(self.trail) > mark:
                    changed, mask = self.trail.pop()
                    self.masks[changed] = mask


class Solver:
    def solve(self, board, rules):
        size = len(board)
        for values in Search(board, rules).solutions():
            board[:] = [values[size * row : size * (row + 1)] for row in range(size)]
            return True
        return False

    def count(self, board, limit, rules):
        return sum(1 for _ in islice(Search(board, rules).solutions(), limit))
