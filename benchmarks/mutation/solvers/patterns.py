"""9x9: singles, naked pairs, pointing and X-wings, and guesses on copies of the candidates."""

from itertools import combinations

DIGITS = range(1, 10)
ROWS = [[9 * row + col for col in range(9)] for row in range(9)]
COLUMNS = [[9 * row + col for row in range(9)] for col in range(9)]
BOXES = [
    [9 * (top + row) + left + col for row in range(3) for col in range(3)]
    for top in (0, 3, 6)
    for left in (0, 3, 6)
]
UNITS = ROWS + COLUMNS + BOXES
PEERS = [{peer for unit in UNITS if cell in unit for peer in unit} - {cell} for cell in range(81)]


class ContradictionError(Exception):
    pass


def remove(candidates, cells, digit):
    """Whether that changed anything."""
    changed = False
    for cell in cells:
        if digit in candidates[cell]:
            candidates[cell] = candidates[cell] - {digit}
            changed = True
            if not candidates[cell]:
                raise ContradictionError
            if len(candidates[cell]) == 1:
                remove(candidates, PEERS[cell], min(candidates[cell]))
    return changed


def assign(candidates, cell, digit):
    if digit not in candidates[cell]:
        raise ContradictionError
    candidates[cell] = {digit}
    remove(candidates, PEERS[cell], digit)


def places(candidates, unit, digit):
    return [cell for cell in unit if digit in candidates[cell]]


def hidden_singles(candidates):
    changed = False
    for unit in UNITS:
        for digit in DIGITS:
            cells = places(candidates, unit, digit)
            if not cells:
                raise ContradictionError
            if len(cells) == 1 and len(candidates[cells[0]]) > 1:
                assign(candidates, cells[0], digit)
                changed = True
    return changed


def naked_pairs(candidates):
    for unit in UNITS:
        short = [cell for cell in unit if len(candidates[cell]) == 2]
        for first, second in combinations(short, 2):
            if candidates[first] == candidates[second]:
                others = [cell for cell in unit if cell != first and cell != second]
                for digit in candidates[first]:
                    if remove(candidates, others, digit):
                        return True
    return False


def pointing(candidates):
    for box in BOXES:
        for digit in DIGITS:
            cells = places(candidates, box, digit)
            for line in ROWS[cells[0] // 9], COLUMNS[cells[0] % 9]:
                outside = [cell for cell in line if cell not in box]
                if all(cell in line for cell in cells) and remove(candidates, outside, digit):
                    return True
    return False


def x_wings(candidates):
    for lines, crossing in (ROWS, COLUMNS), (COLUMNS, ROWS):
        for digit in DIGITS:
            offsets = [[at for at in range(9) if digit in candidates[line[at]]] for line in lines]
            for first, second in combinations(range(9), 2):
                if len(offsets[first]) == 2 and offsets[first] == offsets[second]:
                    wing = lines[first] + lines[second]
                    cells = [cell for at in offsets[first] for cell in crossing[at]]
                    if remove(candidates, [cell for cell in cells if cell not in wing], digit):
                        return True
    return False


def search(candidates):
    while any(rule(candidates) for rule in (hidden_singles, naked_pairs, pointing, x_wings)):
        pass
    blanks = [cell for cell in range(81) if len(candidates[cell]) > 1]
    if not blanks:
        return candidates
    cell = min(blanks, key=lambda each: len(candidates[each]))
    for digit in sorted(candidates[cell]):
        copy = list(candidates)
        try:
            assign(copy, cell, digit)
            return search(copy)
        except ContradictionError:
            continue
    raise ContradictionError


def solve(board):
    candidates = [set(DIGITS) for _ in range(81)]
    try:
        for cell in range(81):
            if board[cell // 9][cell % 9] != 0:
                assign(candidates, cell, board[cell // 9][cell % 9])
        candidates = search(candidates)
    except ContradictionError:
        return False
    for cell in range(81):
        board[cell // 9][cell % 9] = min(candidates[cell])
    return True
