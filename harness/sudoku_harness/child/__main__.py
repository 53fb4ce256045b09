import faulthandler
import signal
import sys

from sudoku_harness.child.link import Link, die_with_parent
from sudoku_harness.child.session import Session


def main() -> None:
    die_with_parent(parent=int(sys.argv[1]), lifeline=int(sys.argv[2]))
    link = Link()
    session = Session(link.send)
    faulthandler.enable(2, all_threads=False)
    if sys.platform != "win32":
        signal.signal(signal.SIGUSR1, session.last_words)
    while True:
        operation, arguments, session.ledger_path = link.receive()
        link.send({"result": getattr(session, operation)(**arguments)})


main()
