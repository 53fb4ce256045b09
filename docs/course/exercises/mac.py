from collections import deque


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


def solve(board, rules):
    """Search with MRV on copies of the domains, and run `ac3` after each guess."""
    raise NotImplementedError
