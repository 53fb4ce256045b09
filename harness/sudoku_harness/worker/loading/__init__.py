"""From a `SolverSpec` to something that can be called on a board. It runs only in a worker."""
