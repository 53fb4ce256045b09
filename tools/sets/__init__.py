"""The programs that made the built-in sets. `recipes` is the one to run."""
