"""Right solvers in many styles, none of which searches on the board that it is given.

Each adds to `tries` every digit that it puts in a blank and goes on from, or propagates from. That
is a guess if the blank had another candidate.
"""

from copy import deepcopy

from tests.explaining.copiers import DIGITS, PEERS

tries = []
"""Each as a cell, a digit, and whether it was a guess."""


def _solver(search):
    def solve(board):
        for cell, digit in enumerate(search("".join(map("".join, board)))):
            board[cell // 9][cell % 9] = str(digit)

    solve.__name__ = search.__name__
    return solve


def _candidates(cells, cell):
    return sorted(set(DIGITS) - {cells[peer] for peer in PEERS[cell]})


def _tried(cell, digits):
    for digit in digits:
        tries.append((cell, int(digit), len(digits) > 1))
        yield digit


def _with(text, cell, digit):
    return text[:cell] + digit + text[cell + 1 :]


@_solver
def strings(puzzle):
    def search(text):
        if (cell := text.find(".")) < 0:
            return text
        results = (search(_with(text, cell, d)) for d in _tried(cell, _candidates(text, cell)))
        return next(filter(None, results), None)

    return search(puzzle)


@_solver
def copies_tested_by_a_helper(puzzle):
    def is_valid(cells, cell):
        return all(cells[peer] != cells[cell] for peer in PEERS[cell])

    def changed(cells, cell, digit):
        return [*cells[:cell], digit, *cells[cell + 1 :]]

    def search(cells):
        if "." not in cells:
            return cells
        cell = cells.index(".")
        for digit in _tried(cell, [d for d in DIGITS if is_valid(changed(cells, cell, d), cell)]):
            if solved := search(changed(cells, cell, digit)):
                return solved
        return None

    return search(list(puzzle))


@_solver
def copies_with_forward_checking(puzzle):
    def is_viable(text, cell):
        return all(_candidates(text, peer) for peer in PEERS[cell] if text[peer] == ".")

    def search(text):
        if (cell := text.find(".")) < 0:
            return text
        digits = [d for d in _candidates(text, cell) if is_viable(_with(text, cell, d), cell)]
        results = (search(_with(text, cell, digit)) for digit in _tried(cell, digits))
        return next(filter(None, results), None)

    return search(puzzle)


@_solver
def successor_lists(puzzle):
    def successors(text, cell):
        return {digit: _with(text, cell, digit) for digit in _candidates(text, cell)}

    def search(text):
        if (cell := text.find(".")) < 0:
            return text
        children = successors(text, cell)
        for digit in _tried(cell, children):
            if solved := search(children[digit]):
                return solved
        return None

    return search(puzzle)


@_solver
def generators(puzzle):
    def solutions(text):
        if (cell := text.find(".")) < 0:
            yield text
            return
        for digit in _tried(cell, _candidates(text, cell)):
            yield from solutions(_with(text, cell, digit))

    return next(solutions(puzzle))


@_solver
def a_method_that_steps_over_clues(puzzle):
    class Search:
        def __init__(self):
            self.cells, self.puzzle = list(puzzle), puzzle
            self.is_blank = [int(held == ".") for held in puzzle]

        def fill(self, cell):
            if cell == 81 or not self.is_blank[cell]:
                return cell == 81 or self.fill(cell + 1)
            for digit in _tried(cell, _candidates(self.cells, cell)):
                self.cells[cell] = digit
                if self.fill(cell + 1):
                    return True
            self.cells[cell] = "."
            return False

    search = Search()
    search.fill(0)
    return search.cells


@_solver
def a_recursive_lookahead(puzzle):
    def forced_run(text):
        """How many blanks in a row are forced. It only looks."""
        cell = text.find(".")
        if cell < 0 or len(digits := _candidates(text, cell)) != 1:
            return 0
        return 1 + forced_run(_with(text, cell, digits[0]))

    def search(text):
        if (cell := text.find(".")) < 0:
            return text
        digits = sorted(_candidates(text, cell), key=lambda d: -forced_run(_with(text, cell, d)))
        for digit in _tried(cell, digits):
            if solved := search(_with(text, cell, digit)):
                return solved
        return None

    return search(puzzle)


@_solver
def a_digit_passed_beside_the_board(puzzle):
    cells = list(puzzle)

    def place(cell, digit):
        cells[cell] = digit
        if "." not in cells:
            return True
        blank = cells.index(".")
        if any(place(blank, d) for d in _tried(blank, _candidates(cells, blank))):
            return True
        cells[cell] = "."
        return False

    place(*next((cell, held) for cell, held in enumerate(cells) if held != "."))
    return cells


@_solver
def a_search_for_each_first_digit(puzzle):
    def search(text):
        if (cell := text.find(".")) < 0:
            return text
        results = (search(_with(text, cell, d)) for d in _tried(cell, _candidates(text, cell)))
        return next(filter(None, results), None)

    first = puzzle.index(".")
    digits = _tried(first, _candidates(puzzle, first))
    return next(filter(None, (search(_with(puzzle, first, digit)) for digit in digits)))


@_solver
def an_explicit_stack(puzzle):
    def successors(text):
        cell = text.index(".")
        digits = _candidates(text, cell)
        return [(_with(text, cell, d), (cell, int(d), len(digits) > 1)) for d in digits[::-1]]

    stack = successors(puzzle)
    while True:
        text, step = stack.pop()
        tries.append(step)
        if "." not in text:
            return text
        stack += successors(text)


def _domains(puzzle):
    return [
        _candidates(puzzle, cell) if held == "." else [held] for cell, held in enumerate(puzzle)
    ]


@_solver
def domains_with_flags(puzzle):
    def search(domains, is_open):
        if not any(is_open):
            return domains
        cell = min((c for c in range(81) if is_open[c]), key=lambda c: len(domains[c]))
        for digit in _tried(cell, domains[cell]):
            left = [
                [d for d in domain if d != digit or other not in PEERS[cell]]
                for other, domain in enumerate(domains)
            ]
            left[cell] = [digit]
            if solved := search(left, [*is_open[:cell], False, *is_open[cell + 1 :]]):
                return solved
        return None

    return [digit for (digit,) in search(_domains(puzzle), [held == "." for held in puzzle])]


@_solver
def an_assignment_beside_its_domains(puzzle):
    def search(assignment, domains):
        if len(assignment) == puzzle.count("."):
            return domains
        blanks = [c for c in range(81) if puzzle[c] == "." and divmod(c, 9) not in assignment]
        cell = min(blanks, key=lambda c: len(domains[c]))
        for digit in _tried(cell, domains[cell]):
            left = {**domains, cell: [digit]}
            left.update({peer: [d for d in left[peer] if d != digit] for peer in PEERS[cell]})
            if solved := search({**assignment, divmod(cell, 9): digit}, left):
                return solved
        return None

    return [digit for (digit,) in search({}, dict(enumerate(_domains(puzzle)))).values()]


@_solver
def ac3(puzzle):
    def is_consistent(domains):
        queue = [cell for cell in range(81) if len(domains[cell]) == 1]
        for cell in queue:
            for peer in PEERS[cell]:
                if domains[cell][0] in domains[peer]:
                    domains[peer].remove(domains[cell][0])
                    if not domains[peer]:
                        return False
                    queue += [peer] if len(domains[peer]) == 1 else []
        return True

    def search(domains):
        if not is_consistent(domains):
            return None
        if not (blanks := [cell for cell in range(81) if len(domains[cell]) > 1]):
            return domains
        for digit in _tried(blanks[0], domains[blanks[0]]):
            trial = deepcopy(domains)
            trial[blanks[0]] = [digit]
            if solved := search(trial):
                return solved
        return None

    return [digit for (digit,) in search(_domains(puzzle))]


@_solver
def recursive_elimination(puzzle):
    def strike(domains, cell, digit):
        if digit not in domains[cell]:
            return True
        left = domains[cell] = domains[cell].replace(digit, "")
        return len(left) > 1 or (left and all(strike(domains, peer, left) for peer in PEERS[cell]))

    def settle(domains, cell, digit):
        others = domains[cell].replace(digit, "")
        return all(strike(domains, cell, other) for other in others) and domains

    def search(domains):
        if not domains or not (blanks := [cell for cell in range(81) if domains[cell][1:]]):
            return domains
        for digit in _tried(blanks[0], domains[blanks[0]]):
            if solved := search(settle(domains[:], blanks[0], digit)):
                return solved
        return None

    start = [DIGITS] * 81
    for cell, held in enumerate(puzzle):
        if held != ".":
            settle(start, cell, held)
    return search(start)
