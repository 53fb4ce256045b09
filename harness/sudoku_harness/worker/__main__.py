import gc
import sys

from sudoku_harness.worker.watchdog import become_worker

if __name__ == "__main__":  # `multiprocessing` imports this module again in what it spawns.
    pipe, folder = int(sys.argv[1]), sys.argv[2]
    become_worker(pipe, folder)
    gc.disable()  # Imports make many objects, and next to no garbage.
    from sudoku_harness.worker.session import serve  # Only now, to keep the watchdog small.

    gc.freeze()
    gc.enable()
    serve(pipe, folder)
