from collections import defaultdict
from itertools import combinations, product

from pysat.solvers import Minisat22

MEANINGS = dict(enumerate(product(range(9), range(9), "123456789"), 1))

groups = defaultdict(list)
for variable, (r, c, d) in MEANINGS.items():
    for item in ("cell", r, c), ("row", r, d), ("column", c, d), ("box", r // 3, c // 3, d):
        groups[item].append(variable)
AT_LEAST_ONE = list(groups.values())
AT_MOST_ONE = [[-a, -b] for group in groups.values() for a, b in combinations(group, 2)]


def solve(board):
    clues = [variable for variable, (r, c, d) in MEANINGS.items() if board[r][c] == d]
    with Minisat22(bootstrap_with=AT_LEAST_ONE + AT_MOST_ONE) as engine:
        if not engine.solve(assumptions=clues):
            return False
        for literal in engine.get_model():
            if literal > 0:
                r, c, digit = MEANINGS[literal]
                board[r][c] = digit
    return True
