"""The rules, worked out slowly from a board's text, with nothing taken from the code under test."""

from functools import cache


class SlowRules:
    def __init__(self, box):
        height, width = box
        size = self.size = height * width
        self.digits = "123456789ABCDEFGHIJKLMNOP"[:size]
        self.names = [f"r{r + 1}c{c + 1}" for r in range(size) for c in range(size)]
        self.units = {}
        for cell in range(size * size):
            r, c = divmod(cell, size)
            box_number = r // height * (size // width) + c // width
            for name in (f"row {r + 1}", f"column {c + 1}", f"box {box_number + 1}"):
                self.units.setdefault(name, []).append(cell)
        self.peers = cache(self._peers)

    def _peers(self, cell):
        return {other for unit in self.units.values() if cell in unit for other in unit} - {cell}

    def candidates(self, board, cell):
        taken = {board[peer] for peer in self.peers(cell)}
        return [digit for digit in self.digits if digit not in taken]

    def places(self, board, digit, unit):
        return [c for c in unit if board[c] == "." and digit in self.candidates(board, c)]

    def has_contradiction(self, board):
        return any(
            held not in self.candidates(board, cell)
            if held != "."
            else not self.candidates(board, cell)
            for cell, held in enumerate(board)
        ) or any(
            all(board[cell] != digit for cell in unit) and not self.places(board, digit, unit)
            for unit in self.units.values()
            for digit in self.digits
        )
