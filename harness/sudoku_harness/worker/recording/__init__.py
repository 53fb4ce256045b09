"""Record a solver's search, without changing the solver. It is seen as writes, or as states.

write_log     the steps, as every way of recording keeps them
recorder      a board that records what is written on it, made of `lists` or `arrays`
state_log     turns states into steps
observer      takes the states that a solver reports
call_watcher  finds `states` in the calls of a recursive search, one `search_variable` at a time
attaching     puts these on a call of the solver
"""
