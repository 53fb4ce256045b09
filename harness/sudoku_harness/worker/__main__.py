import faulthandler
import signal
import sys

from sudoku_harness.worker.watchdog import become_worker


def main() -> None:
    become_worker(parent=int(sys.argv[1]), folder=sys.argv[2])
    # Imported only now, to keep the watchdog small.
    from sudoku_harness.worker.link import Link
    from sudoku_harness.worker.messages import Done
    from sudoku_harness.worker.session import Session

    link = Link()
    session = Session(link.send)
    faulthandler.enable(2, all_threads=False)
    if sys.platform != "win32":
        signal.signal(signal.SIGUSR1, session.report_timeout)
    while True:
        link.send(Done(session.serve(*link.receive())))


if __name__ == "__main__":  # `multiprocessing` imports this module again in what it spawns.
    main()
