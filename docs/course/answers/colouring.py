def solutions(domains, clash, assignment):
    """Yield each way to extend `assignment` to the variables of `domains`.

    `clash(x, a, y, b)` says whether x = a rules out y = b.
    """
    if not domains:
        yield dict(assignment)
        return
    x = min(domains, key=lambda variable: len(domains[variable]))  # MRV
    for a in domains[x]:
        assignment[x] = a  # choose
        rest = {  # forward checking, on a copy
            y: [b for b in domain if not clash(x, a, y, b)]
            for y, domain in domains.items()
            if y != x
        }
        yield from solutions(rest, clash, assignment)  # explore
        del assignment[x]  # undo


def clash(x, a, y, b):
    return a == b and (x[0] == y[0] or x[1] == y[1] or box(*x) == box(*y))


def box(r, c):
    return r // 3, c // 3


def solve(board):
    cells = [(r, c) for r in range(9) for c in range(9)]
    domains = {(r, c): board[r][c].replace(".", "123456789") for r, c in cells}
    for colouring in solutions(domains, clash, {}):
        for (r, c), digit in colouring.items():
            board[r][c] = digit
        return True
    return False
