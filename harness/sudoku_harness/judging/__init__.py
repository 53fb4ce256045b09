"""The only place that decides whether an answer is right, and the only source of references.

observations  what the runner saw of each call
references    what is true of each puzzle
rules         whether grids keep the rules
faults        the same in words: why one grid is no solution
judge         observations and references in, verdicts out
contract      which of those verdicts count against a solver
"""
