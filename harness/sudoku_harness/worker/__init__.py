"""The worker process, in which solvers are loaded, called and timed.

It reads pickled requests from the parent and answers in lines of JSON, while the results of
attempts go to a shared `ledger`. It needs no NumPy, so it starts quickly.
"""
