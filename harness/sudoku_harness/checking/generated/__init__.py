"""Boards that are made from a seed, and the tests that use them.

random_rules  a full grid, and random rules that it obeys
plain_search  take clues out of a grid, for as long as the puzzle stays unique and quick
batches       the numbered batches of boards that a seed stands for
relations     large boards, and what must be true of them whatever their answers are
run           run batches on a solver, and keep count of what they covered
fuzzing       go on doing so on every core, until the time is up
"""
