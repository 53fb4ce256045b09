"""Record a solver's search, without changing the solver.

write_log     the steps, as every way of recording keeps them
recorder      a board that records what is written on it, made of `lists` or `arrays`
call_watcher  for a search that is not on the board: it finds `states` in the solver's calls
observer      for a solver that reports its own states
state_log     turns states into steps
attaching     puts one of the three on a call of the solver
"""
