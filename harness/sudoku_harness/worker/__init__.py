"""All that runs in the worker process, where solvers are loaded, called and timed.

It takes the requests of `messages` from its parent, and puts the results of calls in
`shared_results`. It needs no NumPy, so it starts quickly.
"""
