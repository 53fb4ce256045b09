"""Any rules: a propagator for each kind of constraint, and a queue of those that must run."""

from sudoku_solvers import AllDifferent, Sum


def all_different(constraint, domains, size):
    cells = constraint.cells
    fixed = [min(domains[cell]) for cell in cells if len(domains[cell]) == 1]
    if len(set(fixed)) < len(fixed):
        yield cells[0], set()
    for cell in cells:
        if len(domains[cell]) > 1:
            yield cell, domains[cell].difference(fixed)
    if len(cells) == size:
        for digit in set(range(1, size + 1)).difference(fixed):
            places = [cell for cell in cells if digit in domains[cell]]
            if len(places) == 1:
                yield places[0], {digit}


def linear_sum(constraint, domains, size):
    pairs = list(zip(constraint.cells, constraint.signs))
    terms = [[sign * digit for digit in domains[cell]] for cell, sign in pairs]
    lowest, highest = sum(map(min, terms)), sum(map(max, terms))
    for (cell, sign), own in zip(pairs, terms):
        at_least = constraint.total - (highest - max(own))
        at_most = constraint.total - (lowest - min(own))
        yield cell, {sign * term for term in own if term >= at_least and term <= at_most}


def allowed_pairs(constraint, domains, size):
    first, second = constraint.cells
    possible = [
        pair
        for pair in constraint.pairs
        if pair[0] in domains[first] and pair[1] in domains[second]
    ]
    yield first, {pair[0] for pair in possible}
    yield second, {pair[1] for pair in possible}


def propagate(queue, domains, watchers, size):
    while queue:
        constraint, _ = queue.popitem()
        propagator = {AllDifferent: all_different, Sum: linear_sum}.get(type(constraint))
        for cell, kept in (propagator or allowed_pairs)(constraint, domains, size):
            kept = kept & domains[cell]
            if not kept:
                return False
            if len(kept) < len(domains[cell]):
                domains[cell] = kept
                queue.update(watchers[cell])
    return True


def solutions(queue, domains, watchers, size):
    if not propagate(queue, domains, watchers, size):
        return
    blanks = [cell for cell in range(size * size) if len(domains[cell]) > 1]
    if not blanks:
        yield [min(domain) for domain in domains]
        return
    cell = min(blanks, key=lambda each: len(domains[each]))
    digit = min(domains[cell])
    for branch in {digit}, domains[cell] - {digit}:
        copy = list(domains)
        copy[cell] = branch
        yield from solutions(dict(watchers[cell]), copy, watchers, size)


def solve(board, rules):
    size = len(board)
    domains = [{digit} if digit else set(range(1, size + 1)) for row in board for digit in row]
    watchers = [{} for _ in domains]
    for constraint in rules.constraints:
        for cell in constraint.cells:
            watchers[cell][constraint] = None
    for values in solutions(dict.fromkeys(rules.constraints), domains, watchers, size):
        board[:] = [values[size * row : size * (row + 1)] for row in range(size)]
        return True
    return False
