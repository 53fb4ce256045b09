"""The findings, the terminal and the exports, from runs whose times are chosen."""

import csv
import io
import json
import subprocess
from pathlib import Path

import pandas
import pytest

from sudoku_harness import Verdict, report
from sudoku_harness.comparing.schema import Effort, Efforts
from sudoku_harness.comparing.terminal import is_long, print_standings
from sudoku_harness.render.latex import escape
from sudoku_harness.render.terminal import out
from tests.comparing.synthetic import run_report, write_run
from tests.support import program

MS = 1e-3
LATE, WRONG, UNSUPPORTED = Verdict.TIMEOUT, Verdict.WRONG, Verdict.UNSUPPORTED
HOSTILE = "[x]\\input{/etc/passwd} $%&#_^~ <b>|-- é 数独 \x1b[2J"


@pytest.fixture
def run(tmp_path):
    return lambda sets, name="run", **settings: report(write_run(tmp_path / name, sets, **settings))


@pytest.fixture
def terminal(monkeypatch):
    def show(comparison, columns=80, is_brief=False):
        monkeypatch.setattr(out, "_width", columns)
        with out.capture() as capture:
            print_standings(comparison, is_brief)
        return capture.get()

    return show


@pytest.mark.parametrize(
    ("times", "finding"),
    [
        ({"a": [4 * MS] * 9, "b": [MS] * 9}, "b is fastest on one, 4.00× as fast as a."),
        ({"a": [MS] * 9, "b": [MS] * 9, "c": [0.1] * 9}, "a and b tie for first on one."),
        (
            {"a": [MS, MS], "b": [MS, 0.05]},
            "a and b share first place on one; more puzzles may tell them apart.",
        ),
        (
            {"a": [MS, 3 * MS, MS], "b": [3 * MS, MS, MS]},
            "a and b share first place on one; more puzzles may tell them apart.",
        ),
        (
            {"a": [1e-6] * 29 + [LATE], "b": [0.01] * 30},
            "a ranks first on one, with a 6,657× better score than b "
            "(unsolved boards count as twice the limit).",
        ),
        (dict.fromkeys("abcd", [MS] * 9), "No clear winner on one: 4 solvers share first place."),
        (
            {"a": [MS], "b": [2 * MS]},
            "a and b share first place on one; more rounds may tell them apart.",
        ),
        ({"a": [MS, LATE]}, "a solved 1 of 2 boards on one."),
        ({"a": [UNSUPPORTED]}, "No winner on one: no solver supports its puzzles."),
        (
            {"a": [LATE] * 9, "b": [MS] * 8 + [WRONG]},
            "No winner on one: a solved nothing, and b is not ranked.",
        ),
        (
            {"a": [0.08] * 9, "b": [LATE] * 8 + [0.1]},
            "a is fastest on one, at least 1.25× as fast as b.",
        ),
        (
            {"a": [0.01] * 8 + [LATE], "b": [0.08] * 8 + [LATE]},
            "a ranks first on one, with a 6.35× better score than b "
            "(unsolved boards count as twice the limit).",
        ),
    ],
)
def test_the_first_finding_says_who_won(run, times, finding):
    assert run({"one": times}, timeout=0.1).findings[0] == finding


def test_a_ratio_that_rests_on_unsolved_boards_is_marked_in_every_view(run, terminal):
    times = {"a": [0.08] * 9, "b": [LATE] * 8 + [0.1], "c": [Verdict.MEMORY] * 8 + [0.1]}
    comparison = run({"one": times, "two": times}, timeout=0.1)
    for view in terminal(comparison), comparison.to_markdown(), comparison.to_html():
        assert "≥1.25" in view
        assert "2.31†" in view
        assert "a score, not a speed" in view
    assert r"$\geq$1.25" in comparison.to_latex()
    assert [row["ratio_is_score"] for row in comparison.standings()[:3]] == [False, True, True]


def test_the_mark_of_an_unsolved_board_is_on_the_solver_that_left_it(run, terminal):
    times = {"hangs": [MS] * 15 + [LATE], "steady": [4 * MS] * 16, "slow": [8 * MS] * 16}
    comparison = run({"one": times, "two": times}, timeout=0.128)
    overview = "hangs 0.35† 0.35† steady 1.00 1.00 slow 2.00 2.00 best's median 4.00 ms"
    assert overview in " ".join(terminal(comparison).split())
    assert "| hangs | 0.35† | 0.35† |\n| steady | 1.00 | 1.00 |" in comparison.to_markdown()


def test_under_accuracy_the_views_give_shares_and_claim_no_speed(run, terminal):
    times = {"careless": [1e-6] * 6 + [WRONG] * 3, "careful": [0.5] * 9}
    comparison = run({"one": times}, accuracy=True)
    assert comparison.findings == [
        "careful is the most accurate on one: it solved 100% of the boards, and careless 66.6%.",
        "Wrong or unfinished answers: careless (3 of 9 boards).",
    ]
    assert "2 careless 6/9 66.6% 35.4% to 87.9% 50%" in " ".join(terminal(comparison).split())
    assert [row["right_cells"] for row in comparison.standings()] == [0.5, 0.5]


def test_a_run_as_large_as_the_default_ends_in_one_screen(run, terminal):
    names = ["python-constraint:model=tuned", *(f"solver-{number}" for number in range(10))]
    times = {name: [MS * 2**number] * 9 for number, name in enumerate(names)}
    sets = ["easy", "medium", "hard", "sparse", "adversarial", "4x4", "16x16", "killer", "latin"]
    comparison = run(dict.fromkeys(sets, times | {"idle": [UNSUPPORTED] * 9}), timeout=2.0)
    brief = terminal(comparison, is_brief=is_long(comparison))
    screen = brief[brief.index("Left out") :]
    assert len(screen.splitlines()) <= 24
    assert "solver-9" + " 1.0k" * 9 in " ".join(screen.split())
    assert [line for line in screen.splitlines() if "idle" in line] == [
        "Left out as unsupported: idle on every set."
    ]
    assert "Ranking on" not in brief
    assert terminal(comparison).endswith(brief)


@pytest.mark.parametrize("columns", [50, 80, 130])
def test_tables_fit_the_terminal_and_keep_every_figure(run, terminal, columns):
    times = {"python-constraint:model=tuned": [1.5 * MS] * 200, "slow": [0.45] * 200}
    lines = terminal(run({"one": times}), columns).splitlines()
    assert max(map(len, lines)) <= columns
    figures = [word for line in lines if line.startswith("2 ") for word in line.split()[2:]]
    assert " ".join(figures) == "200/200 300 300 to 300 450 ms 450 ms 450 ms 30 MB 20 placements"


def test_the_costs_and_the_graded_function_are_in_every_export(run, terminal):
    efforts = Efforts(0, {"mine.py": [Effort(at, {"conflicts": 77}, 0.25, 0.125) for at in (0, 1)]})
    comparison = run({"one": {"mine.py": [0.5] * 2}}, more=[efforts], threads=3, env=["KEY"])
    for view in terminal(comparison), comparison.to_markdown(), comparison.to_latex():
        for text in "250 ms", "125 ms", "77 conflicts", "30 MB", "9x9 classic", "3 threads", "KEY":
            assert text in view
    assert "mine.py: solve\n" in terminal(comparison)
    assert "| mine.py | solve |" in comparison.to_markdown()
    expected = {"size": 9, "rules": "classic", "graded": "solve", "peak_memory": 30 << 20}
    expected |= {"build_seconds": 0.25, "search_seconds": 0.125, "effort_conflicts": 77}
    for row in comparison.standings()[0], comparison.rows()[0]:
        assert row.items() >= expected.items()


def test_a_solver_that_could_not_be_loaded_has_no_time(run):
    comparison = run({"one": {"a": [MS], "broken": [Verdict.UNLOADABLE]}})
    assert comparison.standings()[1]["par2"] is None
    assert "2.00 s" not in comparison.to_markdown()


@pytest.mark.parametrize(("load", "warned"), [(1.1, False), (3.0, True)])
def test_a_busy_machine_is_owned_up_to(run, load, warned):
    assert ("The machine was busy" in run({"one": {"a": [MS]}}, load=load).to_markdown()) == warned


def test_every_export_holds_the_same_attempts(run):
    comparison = run({"one": {"a": [MS, LATE], "b": [2 * MS, 3 * MS]}})
    expected = [("a", 1, "ok"), ("a", 2, "timeout"), ("b", 1, "ok"), ("b", 2, "ok")]
    frames = comparison.to_pandas(), pandas.DataFrame(comparison.rows())
    for frame in (*frames, pandas.read_csv(io.StringIO(comparison.to_csv()))):
        assert list(zip(frame["solver"], frame["puzzle"], frame["verdict"])) == expected
        assert frame["seconds"].tolist()[2:] == [2 * MS, 3 * MS]
    assert json.loads(json.dumps(comparison.to_json(), allow_nan=False))["sets"][0]["name"] == "one"


def test_names_stay_text_in_the_terminal_and_every_export(run, terminal):
    name = "=A1,[red]\x1b[2J|<b>"
    comparison = run({name: {name: [MS, MS]}})
    assert "=A1,[red]\\x1b[2J|<b>" in terminal(comparison)
    assert r"| 1 | =A1,\[red\]\\x1b\[2J\|\<b> | 2/2 |" in comparison.to_markdown()
    _, row, _ = csv.reader(io.StringIO(comparison.to_csv()))
    assert row[:2] == ["'=A1,[red]\\x1b[2J|<b>"] * 2
    assert escape("\\a{_}%--é") == r"\textbackslash{}a\{\_\}\%-{}-\'{e}"


def test_latex_compiles_and_prints_names_as_they_are(run):
    times = {HOSTILE: [MS] * 3, "b": [0.1, 0.1, LATE]}
    comparison = run({HOSTILE: times, "two": times})
    run_report(comparison.folder, "--latex", "tables.tex")
    Path("paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs,graphicx}"
        r"\begin{document}\input{tables}\end{document}"
    )
    latex = [program("pdflatex"), "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    assert "Overfull" not in subprocess.check_output(latex, text=True, errors="replace")
    text = subprocess.check_output([program("pdftotext"), "paper.pdf", "-"], encoding="utf-8")
    assert "[x]\\input{/etc/passwd} $%&#" in text


def test_against_an_older_run_a_page_is_written_beside_the_runs_own(run):
    old, new = (run({"one": {"a": [n * MS] * 9}}, name=str(n)) for n in (381, 1))
    result = run_report(new.folder, "--against", old.folder)
    assert result.stdout.endswith("Faster: a on one (381× faster).\n")
    page = (new.folder / "changes.html").read_text("utf-8")
    assert "<h1>Faster: a on one (381× faster).</h1>" in page
    assert not new.page.exists()


def test_views_are_brought_up_to_date_but_an_edited_one_and_a_copy_are_kept(run):
    first = run({"one": {"a": [MS]}})
    first.write_views()
    folder, written = first.folder, (first.folder / "standings.md").read_text()
    (folder / "standings-2.md").write_text(written)
    (folder / "standings.md").write_text(f"{written} My remark.")
    first.path.write_bytes(run({"one": {"later": [MS]}}, name="other").path.read_bytes())
    report(folder).write_views()
    updated = {path.name for path in folder.glob("standings*") if "later" in path.read_text()}
    assert updated == {"standings.csv", "standings-3.md"}
    assert (folder / "standings.md").read_text().endswith("My remark.")


def test_a_solver_whose_way_of_calling_is_unconfirmed_is_neither_passed_nor_blamed(run):
    old = run({"one": {"a": [MS] * 2, "b": [MS] * 2}}, name="old")
    new = run({"one": {"a": [MS] * 2, "b": [Verdict.UNCONFIRMED] * 2}})
    assert "b is not ranked, as no way of calling it was confirmed." in new.findings
    assert (new.passed, new.standings()[1]["par2"]) == (False, None)
    assert report(new.folder, old.folder).changes.rows[1].trend == "unconfirmed"
