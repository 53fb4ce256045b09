"""9x9: Algorithm X on a dict of sets, which also counts solutions."""

from itertools import product


def needs(row, col, digit):
    box = row // 3 * 3 + col // 3
    return [("cell", row, col), ("row", row, digit), ("col", col, digit), ("box", box, digit)]


CHOICES = {choice: needs(*choice) for choice in product(range(9), range(9), range(1, 10))}


def select(open_needs, choice):
    removed = []
    for need in CHOICES[choice]:
        for rival in open_needs[need]:
            for other in CHOICES[rival]:
                if other != need:
                    open_needs[other].discard(rival)
        removed.append(open_needs.pop(need))
    return removed


def deselect(open_needs, choice, removed):
    for need in reversed(CHOICES[choice]):
        open_needs[need] = removed.pop()
        for rival in open_needs[need]:
            for other in CHOICES[rival]:
                if other != need:
                    open_needs[other].add(rival)


def covers(open_needs, chosen):
    if not open_needs:
        yield chosen
        return
    for choice in sorted(min(open_needs.values(), key=len)):
        chosen.append(choice)
        removed = select(open_needs, choice)
        yield from covers(open_needs, chosen)
        deselect(open_needs, choice, removed)
        chosen.pop()


def solutions(board):
    open_needs = {}
    for choice, its_needs in CHOICES.items():
        for need in its_needs:
            open_needs.setdefault(need, set()).add(choice)
    for row, col in product(range(9), range(9)):
        if board[row][col] != 0:
            select(open_needs, (row, col, board[row][col]))
    return covers(open_needs, [])


class Solver:
    def solve(self, board):
        for chosen in solutions(board):
            for row, col, digit in chosen:
                board[row][col] = digit
            return True
        return False

    def count(self, board, limit):
        found = 0
        for _ in solutions(board):
            found += 1
            if found >= limit:
                break
        return found
