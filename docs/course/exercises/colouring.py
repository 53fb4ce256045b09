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


def solve(board):
    """Build the domains and `clash`, and write the first of their `solutions` on the board."""
    raise NotImplementedError
