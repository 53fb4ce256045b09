"""The report in Chromium. The `page` fixture fails a test on any console error or request."""

import csv
import json
import re
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

from sudoku_harness import Verdict, report
from sudoku_harness.comparing.charts import chart_data
from sudoku_harness.puzzles import built_in_set, read_puzzles
from tests.comparing import synthetic
from tests.comparing.synthetic import write_run
from tests.support import DATA, program

MS = 1e-3
RAMP = [MS * 1.2**n for n in range(12)]
NAMES = ["slow", "quick", "middle", "wrong"]
SETS = {
    "nine": {
        "slow": [30 * time for time in RAMP[:7]] + [Verdict.TIMEOUT] * 5,
        "quick": RAMP,
        "middle": [4 * time for time in RAMP],
        "wrong": [1e-6] * 11 + [Verdict.WRONG],
    },
    "four": {name: [MS * (n + 1)] * 6 for n, name in enumerate(NAMES)},
}


@pytest.fixture(scope="module")
def comparison(tmp_path_factory):
    """It has timeouts, and a solver that is the quickest but is wrong."""
    return report(write_run(tmp_path_factory.mktemp("page") / "run", SETS, sizes={"four": 4}))


def show(page, comparison):
    path = comparison.folder / "page.html"
    path.write_text(comparison.to_html(), "utf-8")
    page.goto(path.as_uri())


def ranking(page):
    return page.locator("[id^=ranking] .solver:visible").all_inner_texts()


def plot(page, kind):
    return page.locator(f"[data-chart={kind}]:visible")


def drawn(page, kind):
    """The names of the solvers that a chart has a trace for."""
    traces = plot(page, kind).locator(".chart").evaluate("chart => chart.data")
    return {trace["name"] for trace in traces if "meta" in trace and "name" in trace}


def saved(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


def test_it_shows_timeouts_truly_and_draws_no_wrong_solver(page, comparison):
    show(page, comparison)
    assert page.inner_text("h1") == "No solver is first on every set."
    assert "quick is fastest on nine, 4.00× as fast as middle." in page.inner_text(".findings")
    assert ranking(page) == ["quick", "middle", "slow", "wrong"]
    for kind in "cactus", "spread", "effort", "trend":
        assert drawn(page, kind) == {"quick", "middle", "slow"}
    assert plot(page, "duel").locator("[name=x] option").all_inner_texts() == ranking(page)[:3]

    median = "82.1 ms"  # Between the 6th and 7th of 12: 30 x 1.2^5 and 30 x 1.2^6.
    assert median in page.locator("#ranking-0 tr", has_text="slow").inner_text()
    spread = plot(page, "spread").locator(".chart")
    assert f"median {median}" in json.dumps(spread.evaluate("chart => chart.data"))
    assert "unsolved" in spread.locator(".xtick").all_text_contents()
    assert "5 unsolved in all" in page.inner_text(".worst:visible")

    save = plot(page, "cactus").locator("[data-save=svg]")
    save.evaluate("button => scrollBy(0, button.getBoundingClientRect().top - 5)")
    save.focus()
    assert save.bounding_box()["y"] >= page.locator("nav").bounding_box()["height"]

    page.click("header a:text('See why')")
    assert page.evaluate("document.activeElement.id") == "failures"
    board = comparison.solvers[3].faults[0].board
    assert page.inner_text("#failures code") == f"sudoku-harness check wrong --no-suite -p {board}"


def test_tables_sort_solvers_hide_and_a_reload_keeps_the_view(page, comparison):
    show(page, comparison)
    page.click("#ranking-0 th:has-text('worst')")
    assert ranking(page) == ["quick", "middle", "slow", "wrong"]
    page.click("#ranking-0 th:has-text('median')")
    assert ranking(page) == ["wrong", "quick", "middle", "slow"]

    page.click("nav >> text=four")
    for _ in range(2):
        page.click("#ranking-1 th:has-text('× best')")
    plot(page, "cactus").get_by_role("button", name="middle").click()
    plot(page, "duel").locator("[name=x]").select_option("quick")
    page.reload()
    assert ranking(page) == ["middle", "quick", "slow", "wrong"]
    assert drawn(page, "cactus") == drawn(page, "spread") == {"slow", "quick"}
    assert plot(page, "duel").locator(".xtitle").text_content() == "quick"
    assert plot(page, "duel").locator("[name=y] option").all_inner_texts() == ["slow", "quick"]
    assert page.locator(".worst:visible .cell").count() == 16

    plot(page, "cactus").get_by_role("button", name="slow").click()
    assert not plot(page, "duel").locator(".chart").is_visible()
    page.click("text=Show 2 hidden")
    assert drawn(page, "cactus") == {"slow", "quick", "middle"}


def test_every_point_of_a_pair_is_seen_and_shows_a_puzzle_to_copy(page, comparison):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    show(page, comparison)
    duel = plot(page, "duel")
    duel.locator("[name=y]").select_option("slow")
    legend = duel.locator("g.legend")
    assert legend.text_content() == "quick ahead on 12"
    points, box = duel.locator(".scatterlayer .point"), legend.bounding_box()
    assert min(each.bounding_box()["y"] for each in points.all()) > box["y"] + box["height"]

    points.nth(3).hover(force=True)
    board = next(row["board"] for row in comparison.rows() if row["puzzle"] == 4)
    duel.locator(f"code:text-is('{board}')").wait_for()
    assert "".join(cell or "." for cell in duel.locator(".digit").all_text_contents()) == board
    points.nth(3).click(force=True)
    points.nth(5).hover(force=True)
    duel.locator(".hovertext", has_text="2.49 ms").wait_for()
    assert "1.73 ms" in duel.locator("figure").inner_text()
    duel.get_by_role("button", name="Copy").press("Enter")
    duel.get_by_role("button", name="Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == board
    duel.get_by_role("button", name="Next board").press("Enter")
    assert duel.locator("code").inner_text() != board
    duel.get_by_role("button", name="Previous board").press("Enter")
    assert duel.locator("code").inner_text() == board


def test_charts_save_with_their_legends_and_tables_as_csv_and_latex(page, comparison):
    show(page, comparison)
    for chart in page.locator("[data-chart]:visible").all():
        svg = ElementTree.fromstring(saved(page, chart.locator("[data-save=svg]")))
        text = " ".join(svg.itertext())
        assert chart.locator("h3").inner_text() in text
        assert "quick" in text
        assert "middle" in text
        assert "time limit 1.00 s" in text
    assert saved(page, plot(page, "cactus").locator("[data-save=png]")).startswith(b"\x89PNG")
    rows = csv.DictReader(saved(page, page.locator("#ranking-0 >> text=CSV")).decode().splitlines())
    assert [(row["solver"], row["solved"]) for row in rows][2] == ("slow", "7")
    assert b"3 & slow & 7/12" in saved(page, page.locator("#ranking-0 >> text=LaTeX"))


def test_every_set_prints_with_its_intervals_and_with_no_chart_cut(page, comparison):
    show(page, comparison)
    page.pdf(path="report.pdf", format="A4")
    text = subprocess.check_output([program("pdftotext"), "-layout", "report.pdf", "-"]).decode()
    for name, boards in ("nine", 12), ("four", 6):
        (sheet,) = (each for each in text.split("\f") if f"within a time on {name}" in each)
        assert f"boards solved, of {boards}" in sheet
    assert "4.00 to 4.00" in text
    assert page.locator("article:visible").count() == 1


def test_an_overview_of_many_long_names_fits_the_paper(page, tmp_path):
    sets = {f"puzzles{n}_forum_hardest_1106.txt": {"a": [MS]} for n in range(8)}
    page.set_viewport_size({"width": 703, "height": 900})  # A4, within its margins.
    page.emulate_media(media="print")
    page.set_content(report(write_run(tmp_path / "run", sets)).to_html().partition("<script")[0])
    assert page.locator("#overview table").bounding_box()["width"] <= 703


def test_long_names_fit_a_phone_and_stay_apart_in_the_dark(page, tmp_path):
    names = ["a" * 67 + ending for ending in ("_v2.py", "_v3.py")]
    fates = [*RAMP, Verdict.TIMEOUT]
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    show(page, report(write_run(tmp_path / "run", {"one": dict.fromkeys(names, fates)})))
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert plot(page, "spread").locator(".xtick").count() >= 3
    svg = ElementTree.fromstring(saved(page, plot(page, "cactus").locator("[data-save=svg]")))
    assert float(svg.find(".//*[@class='clips']/*/*").get("width")) > 0.8 * 960
    assert plot(page, "spread").locator(".ytick").all_text_contents() == names
    assert [text[-6:] for text in page.locator("[name=x] option").all_inner_texts()] == [
        "_v2.py",
        "_v3.py",
    ]
    paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
    tick = page.locator(".ytick text").first.evaluate("each => getComputedStyle(each).fill")
    darkness, lightness = (sum(map(int, re.findall(r"\d+", each))) for each in (paper, tick))
    assert darkness < 100 < 400 < lightness


def test_names_stay_text(page, tmp_path):
    names = ["</script><img src=x onerror=alert(1)>", "<a href='http://x'>%{y}</a>&amp;"]
    show(page, report(write_run(tmp_path / "run", {names[0]: dict.fromkeys(names, RAMP)})))
    assert ranking(page) == names
    assert page.locator("img, main a:not([download])").count() == 0
    assert plot(page, "spread").locator(".ytick").all_text_contents() == names


def test_a_run_with_little_to_draw_still_opens(page, tmp_path):
    sets = {
        "alone": {"a": [MS], "b": [Verdict.UNSUPPORTED]},
        "late": {"a": [Verdict.TIMEOUT] * 3, "b": [Verdict.TIMEOUT] * 3},
        "broken": {"a": [Verdict.CRASH], "b": [Verdict.UNLOADABLE]},
        "none": {"a": [Verdict.UNSUPPORTED], "b": [Verdict.UNSUPPORTED]},
    }
    show(page, report(write_run(tmp_path / "run", sets)))
    for name, solvers in zip(sets, ["a", "ab", "ab", ""]):
        page.click(f"nav >> text={name}")
        assert ranking(page) == list(solvers)
        assert ("No line for a and b" in page.inner_text("main")) == (name == "late")
        assert not re.search("NaN|undefined|null|Infinity|None", page.inner_text("main"))


def test_a_run_with_no_results_yet_says_so(tmp_path):
    path = write_run(tmp_path / "run", SETS) / "results.jsonl"
    plan_and_puzzles = path.read_bytes().splitlines(keepends=True)[: 1 + len(SETS)]
    path.write_bytes(b"".join(plan_and_puzzles))
    assert "<h1>The run stopped before any puzzle was finished.</h1>" in report(path).to_html()


def run_on(puzzles, times, folder, monkeypatch):
    """A run on these very puzzles."""
    planned = synthetic.planned_set("one", len(puzzles))
    planned = replace(planned, source=puzzles)
    monkeypatch.setattr(synthetic, "planned_set", lambda *_: planned)
    return report(write_run(folder / "run", {"one": {"a": times}}))


def test_a_killer_is_drawn_with_its_own_cages_and_copied_with_them(page, tmp_path, monkeypatch):
    cages = [{"kind": "cage", "cells": ["r1c1", "r1c2"], "total": total} for total in (3, 11, 17)]
    records = [{"puzzle": "." * 81, "constraints": [cage]} for cage in cages]
    killers = read_puzzles(json.dumps(records))
    show(page, run_on(killers, [MS, 9 * MS, MS], tmp_path, monkeypatch))
    record = page.inner_text(".worst code")
    assert read_puzzles(record).rules_of(0) == killers.rules_of(1)
    assert page.locator(".worst .total").all_text_contents() == ["11"]


def test_a_set_with_a_range_of_shares_given_shows_its_peak_and_its_effort(
    page, tmp_path, monkeypatch
):
    seconds = {24: MS, 32: 0.5, 41: 0.1, 49: MS}  # By clues: 30% to 60% of the cells.
    clues = [count for count in seconds for _ in range(3)]
    solutions = synthetic.planned_set("one", len(clues)).solutions
    grids = solutions * (np.arange(81) < np.array(clues)[:, None])
    puzzles = replace(built_in_set("easy"), puzzles=grids, solutions=None)
    comparison = run_on(puzzles, [seconds[count] for count in clues], tmp_path, monkeypatch)
    points = chart_data(comparison, {})["sets"][0]["shares"]["measures"]["time"][0]
    assert [(each["value"], each["median"]) for each in points] == list(
        zip([30, 40, 50, 60], seconds.values())
    )
    show(page, comparison)
    plot(page, "shares").locator("select").select_option("count of placements")
    line = plot(page, "shares").locator(".chart").evaluate("chart => chart.data.at(-1)")
    assert (line["x"], line["y"]) == ([30], [20])


def test_many_puzzles_are_drawn_as_a_sample_that_holds_the_worst(tmp_path):
    times = np.random.default_rng(0).lognormal(-9, 0.5, (2, 20_000))
    times[0, 3_141] = 0.9
    comparison = report(write_run(tmp_path / "run", {"big": dict(zip("ab", times.tolist()))}))
    (data,) = chart_data(comparison, {})["sets"]
    assert len(json.dumps(data)) < 300_000
    assert data["numbers"][data["solvers"][0]["worst"][0]] == 3_142
    nanoseconds = (times * 1e9).round()
    assert data["solvers"][0]["wins"][1] == (nanoseconds[0] < nanoseconds[1]).sum()


def test_in_a_notebook_a_comparison_shows_its_whole_report(page, tmp_path):
    cell = report(DATA / "results-format-1.jsonl")._repr_html_()
    (tmp_path / "notebook.html").write_text(f"<meta charset=utf-8><h1>Mine</h1>{cell}", "utf-8")
    page.goto((tmp_path / "notebook.html").as_uri())
    frame = page.frame_locator("iframe")
    frame.locator("[data-chart=cactus]:visible .legend button").first.click()
    frame.locator("text=Show 1 hidden").wait_for()
    assert page.locator("h1").all_inner_texts() == ["Mine"]
    assert page.evaluate("typeof Plotly") == "undefined"
