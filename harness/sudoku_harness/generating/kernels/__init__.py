"""The compiled loops of the generator. They work at every size, and trust their arguments.

A mask holds a set of digits: bit 0 for 1, bit 1 for 2, and so on.
"""
