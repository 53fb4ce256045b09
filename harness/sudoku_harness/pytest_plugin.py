"""Run the contract suite from pytest."""
