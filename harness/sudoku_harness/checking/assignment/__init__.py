"""Hold one student's work to an assignment. `grade` does so for a class, and `check` for oneself.

reading      what to run, and for how many points
candidates   the files that may hold the solver; `trying` runs the tests on each
student      gives a score only where they agree
marks        from verdicts to points
imports      what a solver may not import
withholding  keeps hidden puzzles from every page
self_check   the visible tests, for a student
"""
