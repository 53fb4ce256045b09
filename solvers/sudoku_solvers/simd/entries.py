"""The table of a puzzle's rules: a row of integers, read from start to END in every sweep.

Square brackets stand for a list that is closed by END. The table starts with the length of the
list of units, and that list: [unit, [cells]; ...]. Then come the entries, each after its kind.

SEGMENTS    [line, box, length, [cells]; ...], with the boxes numbered after the lines
GROUP       the digits that it must hold, [cells]
PAIR        first cell, second cell, [the partners of each digit of the first]
SUM         total, [the cells that are subtracted], [all its cells]
CAGE        [cells], [overlaps], [the sets of digits that make its total]
PEERS       [cell, [the cells of another box that are not its peers]; ...]
NEIGHBOURS  cell, [its box, without it and them], [the partners of each of its digits], [neighbours]

An overlap with a unit is the number of the cage's cells outside that unit, [those cells], and
[the unit's cells outside the cage].
"""

END = -1
SEGMENTS, GROUP, PAIR, SUM, CAGE, PEERS, NEIGHBOURS = range(7)

CERTAIN = 2047
"""A probability of 1, such that a word holds it times a cell's number of candidates."""
