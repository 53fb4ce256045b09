"""LeetCode's `solveSudoku` in Java, C++ and JavaScript, as it was written.

languages  joins a solution to the driver of its language, and builds the two
solver     talks to the running driver

A driver reads a board a line. It calls the solution, and then prints a reply: the character
U+001E and a line of JSON. All else that it prints is the solution's.

    {"entry": "Solution.solveSudoku"}                                    once, when it is ready
    {"nanoseconds": 1200, "board": [["5", ...], ...], "returned": true}  after each call

A call that threw also has "error", "message" and "line".
"""
