"""9x9: forward checking with conflict-directed backjumping, fewest candidates first."""


def are_peers(first, second):
    same_box = first // 27 == second // 27 and first % 9 // 3 == second % 9 // 3
    return first != second and (first // 9 == second // 9 or first % 9 == second % 9 or same_box)


PEERS = [[other for other in range(81) if are_peers(cell, other)] for cell in range(81)]


def forward_check(cell, digit, values, removed_by):
    """The peers that lost the digit, and one that has no candidate left, if any."""
    pruned = []
    for peer in PEERS[cell]:
        if values[peer] == 0 and digit not in removed_by[peer]:
            removed_by[peer][digit] = cell
            pruned.append(peer)
            if len(removed_by[peer]) == 9:
                return pruned, peer
    return pruned, None


def search(values, removed_by):
    """None if it is solved, and otherwise the cells whose digits are to blame."""
    blanks = [cell for cell in range(81) if values[cell] == 0]
    if not blanks:
        return None
    cell = max(blanks, key=lambda each: len(removed_by[each]))
    conflicts = set()
    conflicts.update(removed_by[cell].values())
    for digit in range(1, 10):
        if digit in removed_by[cell]:
            continue
        values[cell] = digit
        pruned, emptied = forward_check(cell, digit, values, removed_by)
        if emptied is None:
            blamed = search(values, removed_by)
        else:
            blamed = set(removed_by[emptied].values())
        if blamed is None:
            return None
        for peer in pruned:
            del removed_by[peer][digit]
        values[cell] = 0
        if cell not in blamed:
            return blamed
        conflicts |= blamed - {cell}
    return conflicts


def solve(board):
    values = [digit for row in board for digit in row]
    removed_by = [{} for _ in range(81)]
    for cell, digit in enumerate(values):
        if digit != 0 and forward_check(cell, digit, values, removed_by)[1] is not None:
            return False
    if search(values, removed_by) is not None:
        return False
    for row in range(9):
        board[row][:] = values[9 * row : 9 * row + 9]
    return True
