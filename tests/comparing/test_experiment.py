"""Experiments: their files, the solvers that they make, and the effect of each option."""

import sys
from pathlib import Path

import pytest

from sudoku_harness import InputError, Verdict, compare, report
from sudoku_harness.comparing import resume
from sudoku_harness.comparing.experiment import read_experiment
from sudoku_harness.comparing.schema import SolverIdentity, Variant
from tests.comparing.solver_files import PATIENT, puzzle_file
from tests.comparing.synthetic import write_run
from tests.support import ROOT, run_cli

MS = 1e-3
MRV = '[[solvers]]\nname = "mrv"\n'
PROPAGATION = '[[solvers]]\nname = "propagation"\n'

SEEDED = """
from sudoku_solvers import get_solver

def solve(board, seed=None, depth=1):
    text = "".join(map("".join, board))
    with open({log!r}, "a") as log:
        print(text, seed, depth, file=log)
    return seed != 8 and get_solver("mrv").solve(board)
"""


def written(text, folder="lab"):
    Path(folder).mkdir(exist_ok=True)
    Path(folder, "x.toml").write_text(text, "utf-8")
    return Path(folder, "x.toml")


def solvers_of(text):
    return read_experiment(written(text)).keywords["solvers"]


def test_a_grid_makes_every_combination_and_names_show_only_what_differs():
    grid = PROPAGATION + 'options = { value = "ascending", a = [1, 2.5], b = [true, "x"] }\n'
    assert solvers_of(grid) == {
        f"a={a} b={b}": f"propagation:value=ascending,a={a},b={b}"
        for a in ("1", "2.5")
        for b in ("true", "x")
    }
    beside = solvers_of(grid + MRV + PROPAGATION + 'label = "plain"\noptions.a = 3')
    assert list(beside)[3:] == ["propagation:a=2.5,b=x", "mrv", "plain"]


def test_paths_are_relative_to_the_file_and_plain_words_stay_words():
    path = written("""
        puzzles = ["hard", "p.txt"]
        out = "runs"
        solvers = [
            "mine.py:solve",
            "cmd:python mine.py -q",
            { name = "dimacs", options.command = "./sat -q" },
            { name = "minizinc", options = { model = "m.mzn", solver = "sat" } },
        ]""")
    lab = path.parent.absolute()
    for name in "hard", "p.txt", "mine.py", "sat", "m.mzn", "python":
        (lab / name).touch()
    keywords = read_experiment(path).keywords
    assert (keywords["puzzles"], keywords["out"]) == (["hard", str(lab / "p.txt")], lab / "runs")
    assert [text.replace("'", "") for text in keywords["solvers"].values()] == [
        f"{lab / 'mine.py'}:solve",
        f"cmd:python {lab / 'mine.py'} -q",
        f"dimacs:command={lab / 'sat'} -q",
        f"minizinc:model={lab / 'm.mzn'},solver=sat",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("timeout = \n" + MRV, "x.toml: .*line 1"),
        ("timout = 2\n" + MRV, "unknown key 'timout'; did you mean timeout"),
        ('timeout = "2"\n' + MRV, "timeout: Expected `float`, got `str`"),
        ("sample = 0\n" + MRV, "sample must be a whole number from 1"),
        ('task = "prove"\n' + MRV, "solve, unique or count, not 'prove'"),
        ('puzzles = "nowhere.txt"\n' + MRV, "nowhere.txt"),
        ("sample = 2", "it has no solvers"),
        (MRV + "sample = 2", "'sample' belongs above the first"),
        (MRV + "option = {}", "solver 1: unknown key 'option'; did you mean options"),
        ('[solvers]\nname = "mrv"', "in double brackets"),
        (MRV + MRV, "two solvers are called 'mrv'"),
        (MRV + 'seed_option = "seed"', "mrv has no option 'seed'"),
        ('[[solvers]]\nlabel = "a"', "solver 1: .*missing .*name"),
        ('[[solvers]]\nname = "propagaton"', "did you mean propagation"),
        (PROPAGATION + 'options.varible = ["mrv"]', "did you mean variable"),
        (PROPAGATION + 'options.variable = ["mrv", "mvr"]', "not 'mvr'"),
        (PROPAGATION + 'options.variable = "mrv,static"', "has a comma"),
        (PROPAGATION + "options.variable = []", "1 to 200 combinations"),
        (PROPAGATION + f"options = {{ a = {[*range(20)]}, b = {[*range(20)]} }}", "1 to 200"),
        (PROPAGATION + 'options.seed = 1\nseed_option = "seed"', "the rounds set seed"),
        (f"[[solvers]]\nname = 'cmd:{sys.executable}'\noptions.a = 1", "takes no options"),
    ],
)
def test_a_mistake_is_refused_before_any_timing(text, cause):
    with pytest.raises(InputError, match=cause):
        compare(experiment=written(text))
    assert not Path("sudoku-results").exists()


def test_a_file_as_windows_saves_it_reads_the_same():
    path = written(MRV)
    path.write_bytes(f"sample = 2\n{MRV}".replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_experiment(path).keywords == {"sample": 2, "solvers": {"mrv": "mrv"}}


def test_seeds_are_rounds_of_one_solver_through_a_run_its_resuming_and_its_exports(tmp_path):
    text = """
        puzzles = "mine.txt"
        seed = 7
        rounds = 3
        effort = 0
        budget = 600
        board = "chars"
        [[solvers]]
        name = "seeded.py"
        options.depth = [1, 2]
        seed_option = "seed"
        """
    path, log = written(text), tmp_path / "calls.log"
    puzzle_file(path.parent, 2)
    (path.parent / "seeded.py").write_text(SEEDED.format(log=str(log)))
    begun = compare(experiment=path, budget=1e-9, accuracy=True, **PATIENT)
    path.unlink()
    result = resume(begun.folder, budget=600, cores=1)

    frame = result.to_pandas()
    assert sorted(set(frame["solver"])) == ["depth=1", "depth=2"]
    assert list(frame["option.seed"]) == [7, 7, 8, 8, 9, 9] * 2
    assert list(frame["verdict"] == "ok") == list(frame["option.seed"] != 8)
    exported = frame[["board", "option.seed", "option.depth"]].astype(str).agg(" ".join, axis=1)
    assert set(exported) <= set(log.read_text().splitlines())
    assert result.to_json()["experiment"] == text
    assert result.plan.notes == ["Not as in the experiment's file: budget."]


def test_a_file_of_solvers_with_no_such_option_is_refused(tmp_path):
    path = written('[[solvers]]\nname = "mine.py"\noptions.dept = [1, 2]')
    (path.parent / "mine.py").write_text(SEEDED.format(log=str(tmp_path / "log")))
    run = run_cli("compare", "--experiment", path, "-p", "4x4")
    assert (run.returncode, "did you mean depth" in run.stderr) == (2, True)
    assert not Path("sudoku-results").exists()


def grid_run(folder, fates):
    """`fates` are by the values of the options x and y, such as "ac"."""
    solvers = [
        SolverIdentity(x + y, "s", "", Variant("s", {"x": x, "y": y, "z": 1})) for x, y in fates
    ]
    return report(write_run(folder / "run", {"one": fates}, solvers=solvers))


def test_the_effect_of_an_option_is_over_the_pairs_that_differ_in_it_alone(tmp_path):
    """x = b takes 1, 2 and 4 times as long on average, as in the interval worked by hand."""
    fates = {
        "ac": [MS] * 3,
        "ad": [8 * MS] * 3,
        "bc": [2 * MS, 4 * MS, 8 * MS],
        "bd": [4 * MS, 8 * MS, 16 * MS],
    }
    comparison = grid_run(tmp_path, fates)
    x, y = comparison.effects()
    assert (x["option"], x["baseline"], x["value"], y["option"]) == ("x", "a", "b", "y")
    figures = [x[key] for key in ("ratio", "ratio_low", "ratio_high", "pair_least", "pair_most")]
    assert figures == pytest.approx([2, 0.3575, 11.19, 1, 4], rel=1e-3)
    assert y["ratio"] == pytest.approx(4)
    for view in comparison.to_markdown(), comparison.to_html(), comparison.to_latex():
        assert "0.36 to 11.2" in view
    for row in comparison.rows()[0], comparison.standings()[0]:
        assert [key for key in row if key.startswith("option.")] == ["option.x", "option.y"]


def test_an_effect_leaves_out_a_wrong_solver_and_is_a_score_if_boards_went_unsolved(tmp_path):
    fates = {"ac": [MS] * 2, "ad": [MS] * 2, "bc": [MS, Verdict.TIMEOUT], "bd": [Verdict.WRONG] * 2}
    x, y = grid_run(tmp_path, fates).effects()
    assert (x["pairs"], x["ratio_is_score"], x["solved_before"], x["solved_now"]) == (1, True, 2, 1)
    assert (y["pairs"], y["ratio_is_score"], y["ratio"]) == (1, False, 1)


@pytest.mark.parametrize(("name", "solvers"), [("ablation", 9), ("engines", 4)])
def test_the_experiments_of_the_guide_can_be_read(name, solvers):
    keywords = read_experiment(ROOT / "docs" / "experiments" / f"{name}.toml").keywords
    assert len(keywords["solvers"]) == solvers
    assert all(Path(each).is_file() for each in keywords["puzzles"] if "." in each)
