"""How smooth the replay page is at its cap: python -m benchmarks.replay"""

import statistics
import tempfile
from pathlib import Path
from time import perf_counter

from playwright.sync_api import sync_playwright

from benchmarks.timing import heading, row
from sudoku_harness import explain
from tests.support import INKALA, chromium_path

# Upside down, it takes `bitmask` more steps than the page keeps.
PUZZLE = "".join(INKALA[start : start + 9] for start in range(72, -1, -9))

# Milliseconds for each of 100 jumps all over the trace, through script, style and layout.
JUMPS = """() => Array.from({ length: 100 }, (_, i) => {
  const scrubber = document.getElementById("scrubber");
  const start = performance.now();
  scrubber.value = (i * 123457) % 200000;
  scrubber.dispatchEvent(new Event("input"));
  document.body.offsetHeight;
  return performance.now() - start;
})"""


def main() -> None:
    columns = "solvers", "steps", "build s", "MB", "load s", "median jump ms", "worst jump ms"
    heading("The replay page at 1920x1080", *columns)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        page = browser.new_page(viewport={"width": 1920, "height": 1080})
        path = Path(folder, "replay.html")
        for solvers in (["bitmask"], ["bitmask", "mrv", "propagation"]):
            explanation = explain(PUZZLE, solvers, timeout=120)
            start = perf_counter()
            path.write_text(explanation.to_html(), "utf-8")
            built = perf_counter()
            page.goto(path.as_uri())
            loaded = perf_counter()
            jumps = page.evaluate(JUMPS)
            steps = max(len(run.steps) for run in explanation.traces)
            figures = built - start, path.stat().st_size / 1e6, loaded - built
            figures += statistics.median(jumps), max(jumps)
            row(", ".join(solvers), f"{steps:,}", *(f"{figure:.1f}" for figure in figures))


if __name__ == "__main__":
    main()
