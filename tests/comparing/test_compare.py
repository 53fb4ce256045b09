"""`compare` from Python, with real workers."""

import sys
from collections import defaultdict

import psutil
import pytest

from sudoku_harness import InputError, Verdict, compare, report
from sudoku_harness.comparing import resume
from sudoku_harness.runner import built_in_specs
from sudoku_solvers import get_solver
from tests.comparing.solver_files import (
    ONLY_BATCHES,
    PATIENT,
    TWO_ENTRIES,
    command,
    puzzle_file,
    solver,
)
from tests.support import EXAMPLE, SOLUTION, UNSOLVABLE


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("field")


@pytest.fixture(scope="module")
def field(folder):
    """One run of solvers of every kind, on two rounds of three puzzles."""
    (folder / "broken.py").write_text("import no_such_library\n\ndef solve(board): ...\n")
    users = [solver(folder, habit) for habit in ("witness", "wrong", "returns", "crashes")]
    (folder / "strange.py").write_text("def solve(board):\n    return board.cells()\n")
    solvers = ["mrv", "simd", *users, folder / "broken.py", folder / "strange.py"]
    return compare(solvers, puzzle_file(folder, 3), rounds=2, batch=40, out=folder, **PATIENT)


def ranks(comparison):
    return {each.solver: each.rank for each in comparison.sets[0].ranking}


def test_every_solver_gets_the_same_fresh_isomorphs(field, folder):
    boards = defaultdict(list)
    for row in field.rows():
        boards[row["solver"]].append(row["board"])
    given = boards["mrv"]
    assert all(each == given for each in boards.values())
    assert len(set(given) - set((folder / "mine.txt").read_text().split())) == 6
    assert {board.count(".") for board in given} == {EXAMPLE.count(".")}
    met = [line.split()[1] for line in (folder / "witness.log").read_text().splitlines()]
    assert [board for board in met if board in given][:6] == given


@pytest.mark.skipif(sys.platform != "linux", reason="the witness reads its affinity")
def test_a_timed_solver_is_held_to_one_core(field, folder):
    timed = {row["board"] for row in field.rows()}
    calls = [line.split() for line in (folder / "witness.log").read_text().splitlines()]
    assert {len(cores) for _, board, _, *cores in calls if board in timed} == {1}


def test_solvers_that_fail_are_shown_but_not_ranked(field):
    unranked = {name for name, rank in ranks(field).items() if rank is None}
    assert unranked == {"wrong.py", "crashes.py", "broken.py", "strange.py"}
    assert field.sets[0].standing("wrong.py").verdicts == {Verdict.WRONG: 6}
    said = " ".join(field.findings)
    assert "wrong.py is not ranked: it gave a wrong answer on mine.txt" in said
    assert "ZeroDivisionError" in said
    assert "no_such_library" in said
    assert not field.passed


def test_the_way_of_calling_reaches_the_report_and_an_unconfirmed_one_is_not_blamed(field):
    calls = {each["name"]: each["profile"]["call"] for each in field.to_json()["solvers"]}
    assert (calls["witness.py"]["board"], calls["witness.py"]["basis"]) == ("chars", "confirmed")
    assert field.sets[0].standing("strange.py").verdicts == {Verdict.UNCONFIRMED: 6}
    assert any("--board" in note for note in field.to_json()["notes"] if "strange.py" in note)


def test_an_answer_that_is_returned_is_ranked_and_labelled(field):
    assert ranks(field)["returns.py"]
    assert [each.name for each in field.solvers if each.elsewhere] == ["returns.py"]
    assert r"| returns.py \* |" in field.to_markdown()


def test_effort_is_counted_only_where_the_search_can_be_seen(field):
    effort = {each.solver: each.effort for each in field.sets[0].ranking}
    assert effort["mrv"] == effort["witness.py"] == {"placements": 51, "undos": 0}
    assert effort["returns.py"] == effort["wrong.py"] == {}


def test_batches_are_verified_and_kept_apart_from_the_ranking(field):
    (batch,) = field.batches
    assert (batch.solver, batch.solved) == ("simd", 40)
    assert field.sets[0].standing("simd").attempts == 6


def test_start_up_and_memory_are_each_solvers_own(field):
    profiles = {each.name: each.profile for each in field.solvers}
    assert profiles["mrv"].startup_seconds > 0
    assert 0 < 2 * profiles["mrv"].peak_memory < profiles["simd"].peak_memory


def test_the_saved_run_says_what_the_live_one_did(field):
    assert field.path.read_bytes().startswith(b'{"format":2,')
    assert report(field.folder).to_json() == field.to_json()
    names = {path.name for path in field.folder.glob("[!.]*")}
    assert names == {"results.jsonl", "report.html", "standings.csv", "standings.md"}


def test_with_no_arguments_every_built_in_solver_and_model_meets_every_default_set():
    result = compare(budget=1e-9, batch=4)
    tuned = {"cpsat:model=tuned", "python-constraint:model=tuned"}
    assert {each.name for each in result.solvers} == {*built_in_specs(variants=False), *tuned}
    assert [each.header.rules for each in result.sets] == [*["classic"] * 7, "killer", "latin"]
    assert result.passed, result.findings


def test_programs_are_ranked_with_a_note_on_how_they_were_timed(tmp_path):
    streams, gulps = command(tmp_path, streams=True), command(tmp_path, streams=False)
    result = compare([streams, gulps], puzzle_file(tmp_path, 2), rounds=1, **PATIENT)
    assert [each.solved for each in result.sets[0].ranking] == [2, 2]
    first, second, *_ = result.to_json()["notes"]
    assert first.startswith(f"How {streams} is timed")
    assert "start-up" not in first
    assert "start-up included" in second


def test_a_timeout_is_a_result_and_costs_twice_the_limit(tmp_path):
    result = compare(solver(tmp_path, "hangs"), EXAMPLE, rounds=2, timeout=0.5, cores=1)
    (standing,) = result.sets[0].ranking
    assert (standing.verdicts, standing.par2) == ({Verdict.TIMEOUT: 2}, 1.0)
    assert result.passed


def test_a_spent_budget_leaves_all_on_the_same_puzzles_and_resuming_runs_the_rest(tmp_path):
    def live(board):
        return get_solver("mrv").solve(board)

    solvers, puzzles = ["bitmask", live], puzzle_file(tmp_path, 4)
    short = compare(solvers, puzzles, rounds=1, budget=1e-9, as_given=True, **PATIENT)
    assert [each.attempts for each in short.sets[0].ranking] == [1, 1]
    assert "ranked on the same puzzles: 1 from mine.txt" in short.to_json()["notes"][0]
    with pytest.raises(InputError, match="live solvers"):
        resume(short.folder)
    steps = []
    whole = resume(short.folder, solvers, budget=600, cores=1, progress=lambda *x: steps.append(x))
    assert (steps[0], steps[-1]) == ((2, 4), (4, 4))
    boards = [row["board"] for row in whole.rows() if row["solver"] == "live"]
    assert sorted(boards) == sorted(puzzles.read_text().split())


def test_solvable_puzzles_make_one_set_and_the_others_are_apart_or_left_out(tmp_path):
    several, clashing = "." * 27 + SOLUTION[27:], "55" + "." * 79
    (tmp_path / "odd.txt").write_text("\n".join([EXAMPLE, UNSOLVABLE, several, clashing]))
    result = compare("dlx", "odd.txt", rounds=1, **PATIENT)
    assert [(each.name, each.ranking[0].solved) for each in result.sets] == [
        ("odd.txt", 2),
        ("odd.txt (no solution)", 1),
    ]
    assert "clashing clues" in " ".join(result.to_json()["notes"])


def test_a_solver_that_breaks_the_rules_only_where_there_are_several_solutions_is_wrong(tmp_path):
    solvers = [solver(tmp_path, "wrong_when_several"), "mrv"]
    result = compare(solvers, "multiple", sample=3, rounds=1, effort=0, **PATIENT)
    assert ranks(result) == {"mrv": 1, "wrong_when_several.py": None}
    assert result.sets[0].standing("wrong_when_several.py").verdicts == {Verdict.WRONG: 3}
    assert result.solvers[0].faults[0].message.startswith("its answer")
    assert not result.passed


def test_each_entry_point_gets_a_row_and_each_other_file_a_reason(tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "two.py").write_text(TWO_ENTRIES)
    (tmp_path / "class" / "essay.txt").touch()
    begun = compare("class", EXAMPLE, rounds=2, budget=1e-9, effort=0, **PATIENT)
    result = resume(begun.folder, budget=600, cores=1)
    assert ranks(result) == {"two.py:brute_force": 1, "two.py:mrv_forward_checking": None}
    assert result.plan.notes == ["Not run: essay.txt (not a .py, .ipynb, .java, .cpp or .js file)."]
    assert result.complete


def test_a_solver_with_only_solve_many_is_ranked_and_has_a_batch_too(tmp_path):
    (tmp_path / "model.py").write_text(ONLY_BATCHES)
    result = compare(
        "model.py", puzzle_file(tmp_path, 2), as_given=True, accuracy=True, rounds=1, **PATIENT
    )
    (standing,), (batch,) = result.sets[0].ranking, result.batches
    assert (standing.solved, standing.right_cells, batch.solved) == (2, 1, 2)


def test_a_sample_names_a_bad_solution_by_its_place_in_the_file(tmp_path):
    wrong = SOLUTION[:2] + SOLUTION[3:1:-1] + SOLUTION[4:]
    lines = [f"{EXAMPLE},{wrong}"] * 9
    (tmp_path / "pairs.csv").write_text("\n".join(["puzzle,solution", *lines]))
    result = compare("dlx", "pairs.csv", sample=1, rounds=1, effort=0, **PATIENT)
    (row,), (note,) = result.rows(), result.plan.notes
    assert row["puzzle"] > 1
    assert note.startswith(f"pairs.csv, puzzle {row['puzzle']}: the file's solution")


def test_sets_run_as_given_if_their_order_is_the_point_and_need_no_load_average(monkeypatch):
    def refuse():
        raise RuntimeError("PdhAddEnglishCounterW failed. Performance counters may be disabled.")

    monkeypatch.setattr(psutil, "getloadavg", refuse)
    result = compare("dlx", ["adversarial", "6x6"], sample=1, rounds=1, **PATIENT)
    assert [each["as_given"] for each in result.to_json()["sets"]] == [True, False]
    assert [each.ranking[0].solved for each in result.sets] == [1, 1]
    assert "puzzles, as given" in result.to_markdown()
    assert result.load == 0


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"timeout": float("nan")}, "timeout must be a number above 0"),
        ({"rounds": 0}, "rounds must be a whole number from 1"),
        ({"rounds": 10**9}, "at most 20,000,000 attempts"),
        ({"memory": -1}, "memory limit must be a number above 0"),
        ({"seed": -1}, "seed must be a whole number from 0"),
        ({"solvers": []}, "no solvers"),
        ({"cluster": "no-such-scheme://127.0.0.1"}, "no-such-scheme"),
    ],
)
def test_a_run_that_cannot_begin_says_why_and_leaves_no_results(tmp_path, settings, message):
    with pytest.raises(InputError, match=message):
        compare(**{"solvers": "mrv", "puzzles": EXAMPLE} | settings)
    assert list(tmp_path.glob("*/*")) == []
