"""The replay page, driven in Chromium and held against the trace."""

from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from pathlib import Path

import pytest

from sudoku_harness import Verdict, read_puzzles
from sudoku_harness.explaining import Explanation
from sudoku_harness.explaining.job import CAP
from sudoku_harness.replay import Problem, RecordedRun, replay_page
from sudoku_harness.trace import Position, Trace
from sudoku_solvers import Insight, Marking, Rules
from sudoku_solvers.board import values_of
from tests.explaining import copiers, students
from tests.explaining.recording import board_after, follow, observe, record
from tests.explaining.slow_rules import SlowRules
from tests.support import EXAMPLE, INKALA, SOLUTION

NINE = Rules.of(9)
PROJECTOR, SMALL_PROJECTOR, PHONE, PHONE_ON_ITS_SIDE = (
    (1280, 720),
    (1024, 768),
    (360, 640),
    (640, 360),
)
NEEDS_GUESSES = "812753649" + INKALA[9:]
traced = cache(record)


@cache
def learning(puzzle=INKALA):
    return observe("sat:engine=cadical195", puzzle)[0]


def page_of(puzzle, traces, rules=NINE, **facts):
    problem = Problem.of(puzzle, rules)
    return replay_page([RecordedRun(name, problem, traces[name], **facts) for name in traces])


@cache
def html_of(puzzle, *solvers):
    return page_of(puzzle, {name: traced(name, puzzle) for name in solvers})


class Replay:
    def __init__(self, page, html):
        Path("replay.html").write_text(html, "utf-8")
        page.set_default_timeout(120_000)
        page.goto(Path("replay.html").resolve().as_uri())
        self.page, self.press = page, page.keyboard.press

    @property
    def step(self):
        return int(self.page.text_content("#position").split()[1].replace(",", ""))

    def lane(self, number=0):
        return self.page.locator(".lane").nth(number)

    def scrub(self, step):
        self.page.fill("#scrubber", str(step))

    def board(self, lane=0):
        """A digit that is struck out has just been undone."""
        read = "cell => !cell.matches('.undone') && cell.querySelector('.digit').textContent || '.'"
        return "".join(self._each(".board .cell", read, lane))

    def cells(self, selector):
        matches = self._each(".board .cell", f"cell => cell.matches('{selector}')")
        return {cell for cell, match in enumerate(matches) if match}

    def numbers(self, selector, lane=0):
        texts = self.lane(lane).locator(selector).all_text_contents()
        return [int(text.replace(",", "")) for text in texts]

    def assert_shows(self, puzzle, trace, step, lane=0):
        steps = trace.steps[:step]
        placements = sum(1 for _, value in steps if value)
        assert self.step == step
        assert self.board(lane) == board_after(puzzle, steps)
        counts = [placements, len(steps) - placements] if trace.is_counted else []
        assert self.numbers(".counters b", lane)[:2] == counts

    def _each(self, selector, function, lane=0):
        return self.lane(lane).locator(selector).evaluate_all(f"all => all.map({function})")


@pytest.fixture
def example(page):
    return Replay(page, html_of(EXAMPLE, "naive"))


def test_buttons_keys_and_scrubber_all_show_the_traced_board(example):
    trace = traced("naive", EXAMPLE)
    click, press = example.page.click, example.press
    for act, argument, step in [
        (click, "#back", 0),
        (click, "#forward", 1),
        (press, "Shift+ArrowRight", 101),
        (press, "ArrowLeft", 100),
        (example.scrub, 4414, 4414),
        (press, "ArrowRight", 4415),
        (click, "#back", 4414),
        (example.scrub, 7, 7),
        (press, "End", 8365),
        (press, "PageDown", 8365),
        (click, "#start", 0),
    ]:
        act(argument)
        example.assert_shows(EXAMPLE, trace, step)


def test_the_scrubber_follows_the_mouse(example):
    box = example.page.locator("#scrubber").bounding_box()
    example.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert abs(example.step - 8365 / 2) < 50
    example.assert_shows(EXAMPLE, traced("naive", EXAMPLE), example.step)


def test_it_plays_pauses_and_speeds_up(example):
    page = example.page
    example.press("Space")
    page.wait_for_function("document.getElementById('scrubber').value >= 1")
    example.press("Space")
    paused_at = example.step
    page.evaluate("new Promise(done => setTimeout(done, 400))")
    example.assert_shows(EXAMPLE, traced("naive", EXAMPLE), paused_at)
    for _ in range(8):
        example.press("+")
    assert page.input_value("#speed") == "50000"
    page.click("#play")
    page.wait_for_selector(".story .solved")
    assert (example.board(), page.text_content("#play")) == (SOLUTION, "Play")


def test_a_dead_end_shows_marks_kinds_and_units(example):
    example.page.click("#dead-end")
    rules, board = SlowRules((3, 3)), example.board()
    assert (example.step, board[:9]) == (5, "53127489.")
    assert example.cells(".clue") == {cell for cell, held in enumerate(EXAMPLE) if held != "."}
    assert example.cells(".guess") == {2, 3, 5, 6}
    assert example.cells(".forced") == example.cells(".current") == {7}
    assert example.cells(".stuck") == {8}
    assert example.cells(".peer") == {8, *rules.peers(8)}
    assert "row 1 has 1 2 3 4 5 7 8 9; column 9 has 6" in example.page.text_content(".story")
    for cell, marks in enumerate(example.lane().locator(".marks").all_text_contents()):
        expected = rules.candidates(board, cell) if board[cell] == "." else []
        assert [mark for mark in marks if mark.isdigit()] == expected


def test_the_tree_sizes_failed_branches_and_links_to_them(example):
    for step, undos in ((4414, 333 + 1874), (8365, 4157)):
        example.scrub(step)
        assert sum(example.numbers(".failed .wasted")) == undos
    assert example.numbers(".failed .wasted")[:2] == [333, 1874]
    small, large = (example.page.locator(".failed path").nth(i) for i in (0, 1))
    assert small.bounding_box()["height"] < large.bounding_box()["height"]
    large.click()
    assert (example.step, example.board()[:4]) == (667, "532.")


def test_the_heat_map_counts_each_cells_placements(example):
    assert not example.page.locator(".count").first.is_visible()
    example.press("h")
    assert example.page.locator(".count").first.is_visible()
    placed = [cell for cell, value in traced("naive", EXAMPLE).steps if value]
    assert example.numbers(".count") == [placed.count(cell) for cell in sorted(set(placed))]


def test_solvers_race_on_one_clock_and_each_has_its_first_wrong_guess(page):
    names = "mrv", "propagation:variable=static", "dlx"
    replay, traces = Replay(page, html_of(INKALA, *names)), [traced(n, INKALA) for n in names]
    for step in (1000, max(len(trace.steps) for trace in traces), 12):
        replay.scrub(step)
        for lane, trace in enumerate(traces):
            replay.assert_shows(INKALA, trace, step, lane)

    solution = board_after(INKALA, traces[0].steps)
    wrong = [
        next(n for n, (cell, value) in enumerate(trace.steps, 1) if str(value) != solution[cell])
        for trace in traces
    ]
    assert len(set(wrong)) > 1
    for step in sorted(set(wrong)):
        page.click("#wrong-guess")
        assert replay.step == step
        assert "First wrong guess" in replay.lane(wrong.index(step)).text_content()


def test_a_trace_beyond_the_cap_says_so_and_keeps_the_page_small(page):
    puzzle = "".join(INKALA[start : start + 9] for start in range(72, -1, -9))
    trace = record("bitmask", puzzle, CAP)
    assert trace.cut
    replay = Replay(page, page_of(puzzle, {"bitmask": trace}))
    assert f"first 200,000 of {trace.placements + trace.undos:,} steps" in page.text_content(
        ".caveat"
    )
    for step in (CAP, CAP - 1, 123_456):
        replay.scrub(step)
        replay.assert_shows(puzzle, trace, step)
        assert page.locator("*").count() < 1000
    assert Path("replay.html").stat().st_size < 5_000_000


def test_a_solver_stuck_in_a_loop_gets_a_small_tree(page):
    trace = Trace([(2, 1), (2, 0)] * 5000, 5000, 5000, None)
    replay = Replay(page, page_of(EXAMPLE, {"loop": trace}))
    replay.press("End")
    wasted = replay.numbers(".failed .wasted")
    assert (len(wasted) <= 5, sum(wasted)) == (True, 4999)  # The first could be a validity test.


def test_a_lifted_clue_is_still_a_clue(page):
    puzzle = EXAMPLE[:27] + SOLUTION[27:]
    trace = record(students.validates_by_lifting, puzzle)
    replay = Replay(page, page_of(puzzle, {"lifts": trace}))
    replay.press("End")
    replay.assert_shows(puzzle, trace, len(trace.steps))
    assert len(replay.cells(".clue")) == 81 - puzzle.count(".")


@pytest.mark.parametrize("box", [(2, 2), (3, 2), (3, 4)])
def test_other_shapes_mark_their_own_boxes(page, box):
    rules = Rules.of(box[0] * box[1], box=box)
    puzzle = "." * rules.geometry.cells
    trace = record("dlx", puzzle, rules=rules).trusted()
    replay = Replay(page, page_of(puzzle, {"dlx": trace}, rules))
    replay.press("ArrowRight")
    assert replay.cells(".peer") == {0, *SlowRules(box).peers(0)}
    replay.press("End")
    replay.assert_shows(puzzle, trace, len(trace.steps))


def test_pencil_marks_on_a_large_board_are_its_candidates_and_can_be_read(page):
    page.set_viewport_size({"width": 1280, "height": 720})
    puzzles = read_puzzles("16x16")
    puzzle, rules = puzzles.text(0), puzzles.rules_of(0)
    Replay(page, page_of(puzzle, {"dlx": record("dlx", puzzle).trusted()}, rules))
    position = Position(values_of(puzzle), rules)
    read = "all => all.map(one => [one.textContent, parseFloat(getComputedStyle(one).fontSize)])"
    for cell, (marks, pixels) in enumerate(page.locator(".marks").evaluate_all(read)):
        expected = position.candidates(cell) if puzzle[cell] == "." else []
        assert list(values_of(marks.replace("\n", ""))) == expected
        assert pixels >= 9


def test_a_hidden_search_shows_no_count_and_text_stays_text(page):
    hostile = "</script><img src=x onerror=alert(1)>"
    insight = Insight(hostile, "1 to 9", "27", {"conflicts": 1234})
    library = RecordedRun(hostile, Problem.of(EXAMPLE, NINE), Trace(), Verdict.OK, answer=SOLUTION)
    runs = (
        replace(library, insight=insight),
        replace(library, verdict=Verdict.CRASH, message=hostile),
    )
    replay = Replay(page, Explanation(library.problem, runs).to_html())
    shown = page.inner_text("#lanes")
    assert shown.count(hostile) == 4
    assert shown.lower().count("search not visible") == 2
    assert "1,234" in shown
    assert "placements" not in shown
    assert replay.board() == SOLUTION
    assert page.is_hidden("#play")


@pytest.mark.parametrize("screen", [PROJECTOR, SMALL_PROJECTOR, PHONE, PHONE_ON_ITS_SIDE])
@pytest.mark.parametrize("solvers", [["mrv"], ["mrv", "propagation", "dlx"]])
def test_the_board_and_the_controls_fit_the_screen(page, screen, solvers):
    width, height = screen
    page.set_viewport_size({"width": width, "height": height})
    Replay(page, html_of(EXAMPLE, *solvers)).press("End")
    board, view, footer = (
        page.locator(n).first.bounding_box() for n in (".board", "#view", "footer")
    )
    assert board["width"] > 210
    assert board["y"] + board["height"] <= view["height"]
    assert footer["y"] + footer["height"] <= height + 1
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert (
        page.evaluate("parseFloat(getComputedStyle(document.querySelector('.story')).fontSize)")
        >= 14
    )


def test_a_tree_too_long_for_its_panel_keeps_its_largest_failures_in_view(page):
    page.set_viewport_size({"width": 1920, "height": 1080})
    replay = Replay(page, html_of(EXAMPLE, "naive", "dlx", "mrv"))
    replay.scrub(4300)
    panel = page.locator(".tree").first.bounding_box()
    boxes = [shape.bounding_box() for shape in replay.lane().locator(".failed, .node").all()]
    assert replay.lane().locator("g.gap").count()
    assert max(box["y"] + box["height"] for box in boxes) <= panel["y"] + panel["height"]
    wasted = replay.numbers(".failed .wasted")
    assert sum(wasted) == replay.numbers(".undos")[0]
    page.set_viewport_size({"width": 1920, "height": 3000})
    page.wait_for_selector(".lane:first-child g.gap", state="detached")
    assert max(replay.numbers(".failed .wasted")) in wasted


def test_a_race_ends_on_the_true_totals_and_its_bars_are_to_scale(page):
    cut = record("bitmask", EXAMPLE, 500)
    placements = sum(1 for _, value in cut.steps[:400] if value)
    traces = {"long": cut, "short": Trace(cut.steps[:400], placements, 400 - placements, None)}
    replay = Replay(page, page_of(EXAMPLE, traces, verdict=Verdict.OK, answer=SOLUTION))
    replay.press("End")
    assert (replay.step, replay.board()) == (8365, SOLUTION)
    assert replay.numbers(".placements") + replay.numbers(".undos") == [4208, 4157]
    assert replay.lane().locator(".tree .outdated").count() == 1
    assert "Solved: after 4,208 placements" in replay.lane().inner_text()
    painted = "strip => strip.getBBox().width / strip.viewBox.baseVal.width"
    long, short = (strip.evaluate(painted) for strip in page.locator(".strip").all())
    assert long / short == pytest.approx(8365 / 400, rel=0.05)
    replay.press("ArrowLeft")
    replay.assert_shows(EXAMPLE, cut, 500)


def test_a_killer_shows_its_cages_and_the_candidates_that_they_leave(page):
    cages = [(0, 1), (2, 6), (3, 7, 11), (4, 8), (5, 9), (10, 14, 15), (12, 13)]
    solution = "3142241313244231"
    markings = [Marking("cage", cage, sum(int(solution[c]) for c in cage)) for cage in cages]
    rules, puzzle = Rules.of(4, markings=markings), "." * 16
    trace = record(lambda board: students.obeys_rules(board, rules), puzzle, rules=rules)
    replay = Replay(page, page_of(puzzle, {"mine": trace}, rules))
    assert page.locator(".board .total").all_text_contents() == [str(m.total) for m in markings]
    assert page.locator(".marks").first.text_content().split() == ["1", "3"]
    for step in (len(trace.steps), 1, 2, 17, len(trace.steps) // 2):
        replay.scrub(step)
        replay.assert_shows(puzzle, trace, step)
        position, undone = Position(values_of(replay.board()), rules), replay.cells(".undone")
        for cell, marks in enumerate(page.locator(".marks").all_text_contents()):
            is_blank = not position.values[cell] and cell not in undone
            expected = position.candidates(cell) if is_blank else []
            assert [int(mark) for mark in marks if mark.isdigit()] == expected


@pytest.mark.parametrize(
    ("solver", "selector", "cells"),
    [(students.confuses_boxes, ".missed", {5}), (students.never_erases, ".left-behind", {6, 7})],
)
def test_one_key_goes_to_the_first_error_and_marks_it(page, solver, selector, cells):
    traces = {"mine": record(solver, EXAMPLE)}
    replay = Replay(page, page_of(EXAMPLE, traces, verdict=Verdict.INCOMPLETE, cause="<a> `b`"))
    replay.press("w")
    assert replay.cells(selector) == replay.cells(".error") == cells
    assert page.inner_text(".story").startswith("First error: it gives up")
    assert page.inner_text(".cause") == "Likely cause: <a> b"


@pytest.mark.parametrize(
    "trace_of",
    [
        partial(follow, copiers.maintains_arc_consistency),
        lambda puzzle: observe("python-constraint", puzzle)[0],
    ],
    ids=["calls", "python-constraint"],
)
def test_a_search_off_the_board_is_replayed_with_its_own_domains(page, trace_of):
    puzzle = NEEDS_GUESSES
    trace = trace_of(puzzle)
    replay = Replay(page, page_of(puzzle, {"solver": trace}))
    assert "its own domains" in page.inner_text(".remarks")
    for step in (len(trace.steps), 1, len(trace.steps) // 2):
        replay.scrub(step)
        replay.assert_shows(puzzle, trace, step)
        domains = dict.fromkeys(range(81), 0b1111111110)
        for made, changes in trace.domains.items():
            domains.update(changes if made <= step else ())
        marks = page.locator(".marks").all_text_contents()
        for cell in replay.cells(".blank"):
            assert sum(1 << int(mark) for mark in marks[cell] if mark.isdigit()) == domains[cell]


def test_one_key_goes_to_each_backjump_and_draws_the_levels_that_it_passes_over(page):
    trace = learning()
    replay = Replay(page, page_of(INKALA, {"sat": trace}))
    jumps = [
        (before.level, change.level)
        for before, change in pairwise(trace.report.levels)
        if change.is_conflict and before.level > change.level + 1
    ]
    for start, end in jumps[:3]:
        replay.press("b")
        assert f"level {start}: backjump to level {end}. It learns: r" in page.inner_text(".story")
        assert replay.numbers(".level.passed .tick") == list(range(end + 1, start))
        assert replay.numbers(".level:is(.landing, .failing) .tick") == [end, start]
        assert page.is_visible(".jump")
    replay.press("End")
    own = trace.report.insight.counters
    assert replay.numbers(".counters b") == [own["decisions"], own["conflicts"], len(jumps)]
    assert replay.board() == board_after(INKALA, trace.steps)


def test_a_search_with_no_backjump_says_so(page):
    trace = learning(EXAMPLE)
    Replay(page, page_of(EXAMPLE, {"sat": trace}, insight=trace.report.insight))
    assert "no backjump" in page.inner_text(".remarks")
    assert page.is_hidden("#backjump")


def test_clashes_are_counted_and_one_key_goes_to_the_first(page):
    trace = record(students.ignores_boxes, EXAMPLE)
    replay = Replay(page, page_of(EXAMPLE, {"mine": trace}, verdict=Verdict.OK))
    rules, clashes = SlowRules((3, 3)), []
    for made, (cell, value) in enumerate(trace.steps):
        if value and str(value) not in rules.candidates(
            board_after(EXAMPLE, trace.steps[:made]), cell
        ):
            clashes.append(made + 1)
    replay.press("End")
    assert replay.numbers(".counters .clash") == [len(clashes)]
    replay.press("c")
    assert replay.step == clashes[0]
    assert "that broke a rule" in page.inner_text(".remarks")


# The steps at which some text of a caption lies outside its box, or the box is overlapped or
# reaches under the controls.
CUT_CAPTIONS = """() => {
  const scrubber = document.getElementById("scrubber");
  const overlap = (a, b) =>
    Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1;
  const isInView = (lane) => lane.offsetTop === document.querySelector(".lane").offsetTop;
  const isCut = (story) => {
    const box = story.getBoundingClientRect();
    const lane = story.closest(".lane");
    const others = [...lane.querySelectorAll(".stage, .tree, .remarks")];
    return story.scrollHeight > story.clientHeight + 1 || story.scrollWidth > story.clientWidth + 1
      || box.right > innerWidth || box.bottom > lane.getBoundingClientRect().bottom
      || (isInView(lane) && box.bottom > document.querySelector("footer").offsetTop)
      || others.some((other) => overlap(box, other.getBoundingClientRect()));
  };
  return [...Array(Number(scrubber.max) + 1).keys()].filter((step) => {
    scrubber.value = step;
    scrubber.dispatchEvent(new Event("input"));
    return [...document.querySelectorAll(".story")].some(isCut);
  });
}"""


def test_no_caption_is_cut_at_any_step(page):
    problem = Problem.of(NEEDS_GUESSES, NINE)
    wrong = record(students.never_erases, NEEDS_GUESSES)
    runs = [
        RecordedRun("sat", problem, learning(NEEDS_GUESSES), Verdict.OK),
        RecordedRun("never erases", problem, wrong, Verdict.INCOMPLETE),
    ]
    assert runs[0].trace.report.learnt
    assert runs[1].first_error
    for lanes, (width, height) in (
        (runs[:1], PROJECTOR),
        (runs + runs[1:] * 2, PROJECTOR),
        (runs, PHONE),
    ):
        page.set_viewport_size({"width": width, "height": height})
        Replay(page, replay_page(lanes))
        assert page.evaluate(CUT_CAPTIONS) == []


def test_four_lanes_have_equal_boards_and_readable_trees_whatever_their_notes(page):
    page.set_viewport_size({"width": 1280, "height": 720})
    problem, trace = Problem.of(EXAMPLE, NINE), traced("mrv", EXAMPLE)
    notes = [("a note of some length " * 4,) * count for count in range(4)]
    Replay(page, replay_page([RecordedRun("mrv", problem, trace, notes=own) for own in notes]))
    boards, trees, view = (
        [one.bounding_box() for one in page.locator(part).all()]
        for part in (".board", ".tree", "#lanes")
    )
    assert len({(board["y"], board["width"]) for board in boards}) == 1
    assert min(tree["height"] for tree in trees) > 140
    assert max(tree["y"] + tree["height"] for tree in trees) < view[0]["y"] + view[0]["height"]


def test_a_local_search_shows_its_conflicts(page):
    puzzle = EXAMPLE[:27] + SOLUTION[27:]
    trace, blanks = record("min-conflicts", puzzle).trusted(), puzzle.count(".")
    replay = Replay(page, page_of(puzzle, {"local": trace}))
    replay.scrub(blanks)
    replay.assert_shows(puzzle, trace, blanks)
    clashing = Position(values_of(replay.board()), NINE).clashing()
    assert replay.cells(".clash") == {cell for cell in clashing if puzzle[cell] == "."}
    assert replay.numbers(".conflicts") > [0]
    replay.press("End")
    assert (replay.board(), replay.numbers(".conflicts")) == (SOLUTION, [0])


def test_space_presses_a_focused_button(example):
    example.page.focus("#forward")
    example.press("Space")
    assert (example.step, example.page.text_content("#play")) == (1, "Play")


def test_it_runs_inside_a_notebooks_frame(page):
    problem = Problem.of(EXAMPLE, NINE)
    explanation = Explanation(problem, (RecordedRun("mrv", problem, traced("mrv", EXAMPLE)),))
    page.set_content(explanation._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator(".board .digit").first.wait_for()
    frame.locator("#end").dispatch_event("click")  # A new frame may miss the mouse's first click.
    assert "".join(frame.locator(".board .digit").all_text_contents()) == SOLUTION
