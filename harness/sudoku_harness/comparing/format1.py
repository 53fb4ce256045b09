"""The lines of format 1, rewritten as those of format 2."""

from collections.abc import Iterator
from typing import Any

from sudoku_harness.verdict import VERDICTS, Verdict

Json = dict[str, Any]


def upgrade(kind: str, line: Json, plan: Json) -> Iterator[tuple[str, Json]]:
    """The kind and content of each line that this one comes to. Only the plan has the boxes."""
    if kind == "plan":
        yield kind, line | {"sets": [_header(each) for each in plan["sets"]]}
        for index, each in enumerate(plan["sets"]):
            counts = [each["count"]] * len(each["numbers"])
            puzzles = _boards(each["puzzles"], each["box"])
            yield "puzzles", each | {"set": index, "puzzles": puzzles, "counts": counts}
    elif kind == "chunk":
        boards = _boards(line["boards"], plan["sets"][line["set"]]["box"])
        solvers = {name: _times(outcome) for name, outcome in line["outcomes"].items()}
        yield "batch" if line["batch"] else kind, line | {"boards": boards, "solvers": solvers}
    elif kind == "tally":
        yield "effort", line | {"solvers": line["efforts"]}
    else:
        yield kind, line


def _header(old: Json) -> Json:
    rows, columns = old["box"]
    return old | {"size": rows * columns, "rules": "classic", "puzzles": len(old["numbers"])}


def _boards(clues: str, box: list[int]) -> Json:
    return {"size": box[0] * box[1], "clues": clues, "rules": [{"box": box}]}


def _times(outcome: Json) -> Json:
    """The one message was that of the first failure, which running out of a limit was not."""
    for verdict in (VERDICTS[code] for code in outcome["verdicts"]):
        if verdict.is_failure and verdict not in (Verdict.TIMEOUT, Verdict.MEMORY):
            return outcome | {"messages": {verdict.value: outcome["message"]}}
    return outcome
