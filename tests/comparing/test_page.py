"""The report in Chromium. The `page` fixture fails a test on any console error or request."""

import json
import re

import numpy as np
import pytest

from sudoku_harness import Verdict, report
from tests.comparing.synthetic import write_run
from tests.support import DATA

MS = 1e-3
RAMP = [MS * 1.2**n for n in range(12)]
SETS = {
    "nine": {
        "slow": [30 * time for time in RAMP[:-1]] + [Verdict.TIMEOUT],
        "quick": RAMP,
        "middle": [4 * time for time in RAMP],
        "wrong": [Verdict.WRONG] * 12,
    },
    "four": {
        name: [MS * (n + 1)] * 6 for n, name in enumerate(["slow", "quick", "middle", "wrong"])
    },
}
CHARTS = ["cactus", "spread", "duel", "effort", "blanks", "sizes"]


@pytest.fixture(scope="module")
def comparison(tmp_path_factory):
    return report(write_run(tmp_path_factory.mktemp("page") / "run", SETS, sizes={"four": 4}))


def show(page, comparison):
    path = comparison.folder / "page.html"
    path.write_text(comparison.to_html(), "utf-8")
    page.goto(path.as_uri())


def ranking(page):
    return page.locator("#ranking .solver:visible").all_inner_texts()


def test_it_opens_with_the_finding_and_the_ranking_and_then_draws_every_chart(page, comparison):
    show(page, comparison)
    assert page.inner_text("h1") == "quick is fastest on nine, 4.00× as fast as middle."
    assert ranking(page) == ["quick", "middle", "slow", "wrong"]
    assert all(page.locator(f"#{chart} .point").count() for chart in CHARTS)
    assert page.locator("#cactus .ytick").all_text_contents()[:3] == ["1 ms", "3 ms", "10 ms"]
    assert page.locator(".heat tr").nth(1).inner_text().split()[:2] == ["quick", "1.00×"]
    assert "wrong on nine: wrong" in " ".join(page.inner_text("#faults").split())

    page.click("nav >> text=four")
    assert ranking(page) == ["slow", "quick", "middle", "wrong"]
    assert page.locator("#worst-board .board span").count() == 16


def test_a_solver_has_one_look_throughout_and_its_name_picks_it_out(page, comparison):
    show(page, comparison)
    in_charts = page.evaluate(
        """charts => charts.flatMap(id => document.getElementById(id).data)
            .filter(trace => trace.name).map(t => [t.name, t.marker.color, t.marker.symbol])""",
        CHARTS,
    )
    in_labels = page.eval_on_selector_all(
        ".solver",
        "all => all.map(one => [one.textContent, one.querySelector('path').getAttribute('fill')])",
    )
    looks = {tuple(look) for look in in_charts}
    assert [len(set(column)) for column in zip(*looks)] == [len(looks)] * 3 == [4] * 3
    assert {(name, colour) for name, colour, _ in looks} == {tuple(each) for each in in_labels}


def test_a_point_of_any_chosen_pair_and_a_worst_time_each_show_their_puzzle(page, comparison):
    show(page, comparison)
    page.select_option("#upward", "slow")
    assert "quick faster on 12" in page.text_content("#duel")
    page.locator("#duel .point").nth(3).hover(force=True)
    row = next(row for row in comparison.rows() if row["puzzle"] == 4)
    page.wait_for_selector(f"#duel-board code:text-is('{row['board']}')")
    cells = page.locator("#duel-board .board span").all_text_contents()
    assert "".join(cell or "." for cell in cells) == row["board"]
    assert "1.73 ms" in page.inner_text("#duel-board")

    page.click("#worst button:text('timeout')")
    row = next(row for row in comparison.rows() if row["verdict"] == "timeout")
    assert page.inner_text("#worst-board code") == row["board"]

    page.locator(".legend >> text=middle").first.hover()
    lines = page.evaluate("document.getElementById('cactus').data.map(t => [t.name, t.opacity])")
    assert [name for name, opacity in lines if opacity == 1] == ["middle"]


def test_it_fits_a_phone_and_follows_the_dark(page, comparison):
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    show(page, comparison)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
    tick = page.locator("#cactus .ytick text").first.evaluate("each => each.style.fill")
    darkness, lightness = (sum(map(int, re.findall(r"\d+", each))) for each in (paper, tick))
    assert darkness < 100 < 400 < lightness


def test_names_stay_text(page, tmp_path):
    names = ["</script><img src=x onerror=alert(1)>", "<a href='http://x'>%{y}</a>&amp;"]
    show(page, report(write_run(tmp_path / "run", {names[0]: dict.fromkeys(names, RAMP)})))
    assert ranking(page) == names
    assert page.locator("img, main a").count() == 0
    assert page.locator("#spread .annotation-text").all_text_contents() == names


@pytest.mark.parametrize(
    "fates",
    [
        {"alone": [MS]},
        {"late": [Verdict.TIMEOUT] * 3, "broken": [Verdict.UNLOADABLE] * 3},
    ],
)
def test_a_run_with_little_to_draw_still_opens(page, tmp_path, fates):
    show(page, report(write_run(tmp_path / "run", {"one": fates})))
    assert ranking(page) == list(fates)
    assert not re.search("NaN|undefined|null|Infinity", page.inner_text("main"))


def test_a_run_with_no_results_yet_says_so(page, tmp_path):
    path = write_run(tmp_path / "run", SETS) / "results.jsonl"
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:3]))
    show(page, report(path))
    assert page.inner_text("h1") == "The run stopped before any puzzle was finished."


def test_changes_against_an_older_run_come_first(page, tmp_path):
    old, new = (write_run(tmp_path / str(n), {"one": {"a": [n * MS] * 9}}) for n in (1, 3))
    show(page, report(new, against=old))
    assert "Slower: a on one (3.00× slower)." in page.locator("section").first.inner_text()


def test_50_000_puzzles_draw_a_sample_that_holds_the_worst(page, tmp_path):
    times = np.random.default_rng(0).lognormal(-9, 0.5, (2, 50_000))
    times[0, 31_415] = 0.9
    show(page, report(write_run(tmp_path / "run", {"big": dict(zip("ab", times.tolist()))})))
    assert page.locator(".point").count() < 2000
    assert len(json.dumps(page.evaluate("data"))) < 300_000
    assert "From puzzle 31,416" in page.inner_text("#duel-board")


def test_in_a_notebook_a_comparison_shows_its_whole_report(page, tmp_path):
    cell = report(DATA / "results-format-1.jsonl")._repr_html_()
    (tmp_path / "notebook.html").write_text(f"<meta charset=utf-8><h1>Mine</h1>{cell}", "utf-8")
    page.goto((tmp_path / "notebook.html").as_uri())
    page.frame_locator("iframe").locator("#cactus .point").first.wait_for()
    assert page.locator("h1").all_inner_texts() == ["Mine"]
    assert page.evaluate("typeof Plotly") == "undefined"
