"""Boards that record what a solver writes on them."""
