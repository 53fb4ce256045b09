import gc

if __name__ == "__main__":  # `multiprocessing` imports this module again in what it spawns.
    gc.disable()  # Imports make many objects, and next to no garbage.
    from sudoku_harness.worker.session import serve
    from sudoku_harness.worker.watchdog import become_worker

    gc.freeze()
    gc.enable()
    serve(become_worker())
