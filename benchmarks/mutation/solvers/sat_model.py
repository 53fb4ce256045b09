"""Any rules: a SAT model that gives each named rule and marking its own meaning."""

from itertools import combinations, pairwise, product

from pysat.formula import IDPool
from pysat.solvers import Minisat22


class Model:
    def __init__(self, size):
        self.size, self.digits = size, range(1, size + 1)
        self.clauses, self.names = [], IDPool(start_from=size**3 + 1)

    def holds(self, cell, digit):
        return cell * self.size + digit

    def different(self, cells):
        for digit in self.digits:
            literals = [self.holds(cell, digit) for cell in cells]
            self.clauses += [[-first, -second] for first, second in combinations(literals, 2)]
            if len(cells) == self.size:
                self.clauses.append(literals)

    def along(self, cells, allows):
        for first, second in pairwise(cells):
            for digit in self.digits:
                others = [self.holds(second, each) for each in self.digits if allows(digit, each)]
                self.clauses.append([-self.holds(first, digit), *others])

    def add_up(self, cells, signs, total):
        key, reached = len(self.clauses), {0}
        self.clauses.append([self.names.id((key, 0, 0))])
        for step, (cell, sign) in enumerate(zip(cells, signs)):
            for before, digit in product(reached, self.digits):
                after = self.names.id((key, step + 1, before + sign * digit))
                so_far = self.names.id((key, step, before))
                self.clauses.append([-so_far, -self.holds(cell, digit), after])
            reached = {before + sign * digit for before in reached for digit in self.digits}
        self.clauses += [[-self.names.id((key, len(cells), end))] for end in reached - {total}]


def apart(size, moves):
    for row, col, (down, right) in product(range(size), range(size), moves):
        if row + down < size and col + right >= 0 and col + right < size:
            yield row * size + col, (row + down) * size + col + right


def add_units(model, rules):
    size, cells = model.size, range(model.size**2)
    height, width = rules.geometry.box
    boxes = [cell // size // height * height + cell % size // width for cell in cells]
    for number in range(size):
        model.different([cell for cell in cells if cell // size == number])
        model.different([cell for cell in cells if cell % size == number])
        model.different([cell for cell in cells if (rules.regions or boxes)[cell] == number])


def add_named_rules(model, names):
    size = model.size
    if "diagonal" in names:
        model.different([row * size + row for row in range(size)])
        model.different([row * size + size - 1 - row for row in range(size)])
    if "windoku" in names:
        for top, left in product((1, 5), repeat=2):
            model.different([9 * (top + at // 3) + left + at % 3 for at in range(9)])
    if "anti-knight" in names:
        for pair in apart(size, [(1, -2), (1, 2), (2, -1), (2, 1)]):
            model.different(pair)
    if "anti-king" in names:
        for pair in apart(size, [(1, -1), (1, 1)]):
            model.different(pair)
    if "non-consecutive" in names:
        for pair in apart(size, [(0, 1), (1, 0)]):
            model.along(pair, lambda a, b: abs(a - b) != 1)


def add_marking(model, marking):
    kind, cells = marking.kind, marking.cells
    if kind == "different" or kind == "cage":
        model.different(cells)
    if marking.total is not None:
        model.add_up(cells, [1] * len(cells), marking.total)
    if kind == "arrow":
        model.add_up(cells, [-1] + [1] * (len(cells) - 1), 0)
    if kind == "thermo":
        model.along(cells, lambda a, b: a < b)
    if kind == "consecutive":
        model.along(cells, lambda a, b: abs(a - b) == 1)
    if kind == "double":
        model.along(cells, lambda a, b: a == 2 * b or b == 2 * a)
    if kind == "whisper":
        model.along(cells, lambda a, b: abs(a - b) >= marking.gap)


def solve(board, rules):
    size = len(board)
    model = Model(size)
    for cell, clue in enumerate(digit for row in board for digit in row):
        literals = [model.holds(cell, digit) for digit in model.digits]
        model.clauses.append([model.holds(cell, clue)] if clue else literals)
        model.clauses += [[-first, -second] for first, second in combinations(literals, 2)]
    add_units(model, rules)
    add_named_rules(model, rules.names)
    for marking in rules.markings:
        add_marking(model, marking)
    with Minisat22(bootstrap_with=model.clauses) as engine:
        if not engine.solve():
            return False
        true = set(engine.get_model())
    for cell, digit in product(range(size * size), model.digits):
        if model.holds(cell, digit) in true:
            board[cell // size][cell % size] = digit
    return True
