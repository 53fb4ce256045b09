"""The lines of format 1, and the records of format 2 that each comes to."""

from msgspec import Struct
from msgspec.structs import asdict

from sudoku_harness.comparing import schema
from sudoku_harness.comparing.schema import Boards, Effort, Machine, Profile, Record
from sudoku_harness.verdict import VERDICTS, Verdict


class _Set(Struct):
    name: str
    box: tuple[int, int]
    puzzles: str
    numbers: list[int]
    count: int
    rounds: int
    available: int
    as_given: bool


class _PlanLine(Struct):
    solvers: list[schema.SolverIdentity]
    sets: list[_Set]
    seed: int
    timeout: float
    memory_mb: int
    budget: float | None
    convention: str | None
    started: str
    notes: list[str]
    unreadable: list[str]


class _Outcome(Struct):
    verdicts: list[int]
    nanoseconds: list[int]
    profile: Profile
    elsewhere: bool
    message: str


class _ChunkLine(Struct):
    set: int
    start: int
    stage: int
    boards: str
    outcomes: dict[str, _Outcome]
    machine: Machine
    seconds: float
    load: float
    batch: bool


class _TallyLine(Struct):
    set: int
    efforts: dict[str, list[Effort]]


class Format1:
    """Reads the lines of one file. Its plan must come first, since only that gives the boxes."""

    def __init__(self) -> None:
        self._boxes: list[tuple[int, int]] = []

    def upgrade(self, kind: str, body: bytes) -> list[Record]:
        if kind == "plan":
            return self._plan(schema.decode(body, _PlanLine))
        if kind == "chunk":
            return [self._chunk(schema.decode(body, _ChunkLine))]
        if kind == "tally":
            tally = schema.decode(body, _TallyLine)
            return [schema.Efforts(tally.set, tally.efforts)]
        return [schema.decode(body, schema.KINDS[kind])]

    def _plan(self, line: _PlanLine) -> list[Record]:
        self._boxes = [each.box for each in line.sets]
        headers, blocks = [], []
        for index, each in enumerate(line.sets):
            puzzles = self._boards(index, each.puzzles)
            shape = puzzles.size, "classic", len(puzzles), each.available
            headers.append(schema.SetHeader(each.name, *shape, each.rounds, each.as_given))
            counts = [each.count] * len(puzzles)
            blocks.append(schema.PuzzleBlock(index, puzzles, each.numbers, counts))
        settings = asdict(line)
        settings["sets"] = headers
        return [schema.RunPlan(**settings), *blocks]

    def _chunk(self, line: _ChunkLine) -> Record:
        boards = self._boards(line.set, line.boards)
        solvers = {name: _times(outcome) for name, outcome in line.outcomes.items()}
        if line.batch:
            return schema.BatchTimes(line.set, boards, solvers)
        place = line.set, line.start, line.stage
        return schema.Chunk(*place, boards, solvers, line.machine, line.seconds, line.load)

    def _boards(self, index: int, clues: str) -> Boards:
        rows, cols = self._boxes[index]
        return Boards(rows * cols, clues, [{"box": [rows, cols]}])


def _times(outcome: _Outcome) -> schema.SolverTimes:
    """The one message was that of the first failure, which running out of a limit was not."""
    verdicts = (VERDICTS[code] for code in dict.fromkeys(outcome.verdicts))
    limits = (Verdict.TIMEOUT, Verdict.MEMORY)
    failures = [verdict for verdict in verdicts if verdict.is_failure and verdict not in limits]
    messages = dict.fromkeys(failures[:1], outcome.message)
    return schema.SolverTimes(
        outcome.verdicts, outcome.nanoseconds, outcome.profile, outcome.elsewhere, messages
    )
