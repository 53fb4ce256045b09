import faulthandler
import gc
import sys

from sudoku_harness.worker.watchdog import become_worker, on_time_up


def main() -> None:
    pipe, folder = int(sys.argv[1]), sys.argv[2]
    become_worker(pipe, folder)
    gc.disable()  # Imports make many objects, and next to no garbage.
    # Imported only now, to keep the watchdog small.
    from sudoku_harness.worker.link import Link
    from sudoku_harness.worker.messages import Done
    from sudoku_harness.worker.session import Session

    gc.freeze()
    gc.enable()
    link = Link()
    session = Session(link.send)
    faulthandler.enable(2, all_threads=False)
    on_time_up(pipe, session.report_timeout)
    while True:
        link.send(Done(session.serve(*link.receive())))


if __name__ == "__main__":  # `multiprocessing` imports this module again in what it spawns.
    main()
