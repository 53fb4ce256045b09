from itertools import combinations, permutations

DIGITS = range(1, 10)


def fillings(cage):
    sets = (one for one in combinations(DIGITS, len(cage.cells)) if sum(one) == cage.total)
    return [filling for one in sets for filling in permutations(one)]


def narrow(domains, tables, peers):
    """Narrow the domains and the tables until nothing changes. False means a dead end."""
    before = None
    while domains != before:
        before = dict(domains)
        for cell in range(81):
            if len(domains[cell]) == 1:
                for peer in peers[cell]:
                    domains[peer] = domains[peer] - domains[cell]
        for cells, table in tables.items():
            table = [one for one in table if all(d in domains[c] for c, d in zip(cells, one))]
            if not table:
                return False
            tables[cells] = table
            domains.update(zip(cells, map(set, zip(*table))))
    return all(domains.values())


def search(domains, tables, peers):
    if not narrow(domains, tables, peers):
        return None
    undecided = [cell for cell in range(81) if len(domains[cell]) > 1]
    if not undecided:
        return domains
    cell = min(undecided, key=lambda cell: len(domains[cell]))
    for digit in sorted(domains[cell]):
        if solved := search(domains | {cell: {digit}}, dict(tables), peers):
            return solved
    return None


def solve(board, rules):
    clues = enumerate("".join(map("".join, board)))
    domains = {cell: set(DIGITS) if clue == "." else {int(clue)} for cell, clue in clues}
    solved = search(domains, {cage.cells: fillings(cage) for cage in rules.sums}, rules.peers)
    if not solved:
        return False
    for cell, (digit,) in solved.items():
        board[cell // 9][cell % 9] = str(digit)
    return True
