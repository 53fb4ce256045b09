"""Solvers whose search is not on the board that they are given."""

import copy

DIGITS = "123456789"
PEERS = [
    [
        other
        for other in range(81)
        if other != cell
        and (
            other // 9 == cell // 9
            or other % 9 == cell % 9
            or (other // 27, other % 9 // 3) == (cell // 27, cell % 9 // 3)
        )
    ]
    for cell in range(81)
]


def _text(board):
    return "".join(map("".join, board))


def _fill(board, digits):
    for cell, digit in enumerate(digits):
        board[cell // 9][cell % 9] = str(digit)


def _fits(rows, cell, digit):
    return all(rows[peer // 9][peer % 9] != digit for peer in PEERS[cell])


def _search_copies(rows):
    if (cell := _text(rows).find(".")) < 0:
        return rows
    for digit in DIGITS:
        if _fits(rows, cell, digit):
            trial = [row[:] for row in rows]
            trial[cell // 9][cell % 9] = digit
            if solved := _search_copies(trial):
                return solved
    return None


def passes_copies(board):
    _fill(board, _text(_search_copies(board)))


def keeps_its_own_numbers(board):
    numbers = [DIGITS.find(held) + 1 for held in _text(board)]

    def search():
        if 0 not in numbers:
            return True
        cell = numbers.index(0)
        for digit in sorted(set(range(1, 10)) - {numbers[peer] for peer in PEERS[cell]}):
            numbers[cell] = digit
            if search():
                return True
        numbers[cell] = 0
        return False

    search()
    _fill(board, numbers)


def extends_an_assignment(board):
    def search(assignment):
        cell = next((c for c in range(81) if divmod(c, 9) not in assignment), None)
        if cell is None:
            return assignment
        for digit in sorted(set(DIGITS) - {assignment.get(divmod(p, 9)) for p in PEERS[cell]}):
            if solved := search({**assignment, divmod(cell, 9): digit}):
                return solved
        return None

    solved = search({divmod(c, 9): held for c, held in enumerate(_text(board)) if held != "."})
    _fill(board, [solved[key] for key in sorted(solved)])


def names_its_variables(board):
    names = [f"X{row}{column}" for row in DIGITS for column in DIGITS]
    clues = {name: held for name, held in zip(names, _text(board)) if held != "."}
    neighbours = {name: [names[peer] for peer in peers] for name, peers in zip(names, PEERS)}

    def search(assignment):
        if (name := next((name for name in names if name not in assignment), None)) is None:
            return assignment
        for digit in sorted(set(DIGITS) - set(map(assignment.get, neighbours[name]))):
            if solved := search({**assignment, name: digit}):
                return solved
        return None

    _fill(board, map(search(clues).get, names))


class Network:
    def __init__(self, board):
        self.domains = {
            divmod(cell, 9): set(DIGITS if held == "." else held)
            for cell, held in enumerate(_text(board))
        }

    def make_consistent(self):
        queue = [cell for cell in range(81) if len(self.domains[divmod(cell, 9)]) == 1]
        for cell in queue:
            for peer in PEERS[cell]:
                domain = self.domains[divmod(peer, 9)]
                if domain & self.domains[divmod(cell, 9)]:
                    domain -= self.domains[divmod(cell, 9)]
                    if not domain:
                        return False
                    queue += [peer] if len(domain) == 1 else []
        return True

    def search(self):
        if not self.make_consistent():
            return None
        if not (open_keys := [key for key, domain in self.domains.items() if len(domain) > 1]):
            return self
        key = min(open_keys, key=lambda key: len(self.domains[key]))
        for digit in sorted(self.domains[key]):
            trial = copy.deepcopy(self)
            trial.domains[key] = {digit}
            if solved := trial.search():
                return solved
        return None


def maintains_arc_consistency(board):
    _fill(board, [min(domain) for domain in Network(board).search().domains.values()])


def rebinds_the_name(board):
    board = _search_copies(board)
