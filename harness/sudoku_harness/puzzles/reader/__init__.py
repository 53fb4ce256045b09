"""The reader: from files, pipes, typed text and Python objects to sets of puzzles."""
