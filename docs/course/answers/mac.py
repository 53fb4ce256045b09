from collections import deque
from itertools import permutations

DIGITS = range(1, 10)
DIFFERENT = frozenset(permutations(DIGITS, 2))


def ac3(domains, allowed, arcs):
    """Narrow `domains`, starting from these arcs. Return False if one becomes empty.

    `allowed[x][y]` is the set of pairs of values that x and its neighbour y may take.
    """
    queue = deque(arcs)
    while queue:
        x, y = queue.popleft()
        pairs = allowed[x][y]
        kept = [a for a in domains[x] if any((a, b) in pairs for b in domains[y])]
        if len(kept) < len(domains[x]):
            domains[x] = kept
            if not kept:
                return False
            queue.extend((z, x) for z in allowed[x] if z != y and (z, x) not in queue)
    return True


def search(domains, allowed, arcs):
    if not ac3(domains, allowed, arcs):
        return None
    undecided = [cell for cell in range(81) if len(domains[cell]) > 1]
    if not undecided:
        return domains
    x = min(undecided, key=lambda cell: len(domains[cell]))
    for digit in domains[x]:
        if solved := search(domains | {x: [digit]}, allowed, [(z, x) for z in allowed[x]]):
            return solved
    return None


def solve(board, rules):
    allowed = {x: dict.fromkeys(rules.peers[x], DIFFERENT) for x in range(81)}
    for constraint in rules.allowed_pairs:
        x, y = constraint.cells
        allowed[x][y] = {*constraint.pairs} & allowed[x].get(y, {*constraint.pairs})
        allowed[y][x] = {(b, a) for a, b in allowed[x][y]}
    clues = enumerate("".join(map("".join, board)))
    domains = {cell: list(DIGITS) if clue == "." else [int(clue)] for cell, clue in clues}
    solved = search(domains, allowed, [(x, y) for x in allowed for y in allowed[x]])
    if not solved:
        return False
    for cell, (digit,) in solved.items():
        board[cell // 9][cell % 9] = str(digit)
    return True
