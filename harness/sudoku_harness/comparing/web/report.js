// Keeps the tables and charts in step with the reader's choices.

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const tabs = all("[data-choose]");
let chosen = 0;

function press(buttons, pressed) {
  for (const button of buttons) button.setAttribute("aria-pressed", button === pressed);
}

/** The slowest come first, as their lines do. Pointing at a name, or tapping it, picks it out. */
function showLegend(chart, traces) {
  const plot = byId(chart).closest(".plot");
  const pickOut = (solver) => {
    for (const each of plot.querySelectorAll(".js-plotly-plot:not([hidden])")) {
      Plotly.restyle(each, { opacity: each.data.map((trace) => (solver === null || trace.meta === solver ? 1 : 0.12)) });
    }
  };
  const drawn = new Set(traces.map((trace) => trace.meta));
  const labels = data.sets[chosen].order
    .filter((solver) => drawn.has(solver))
    .map((solver) => Object.assign(labelOf(solver), { onmouseenter: () => pickOut(solver), onmouseleave: () => pickOut(null) }));
  plot.querySelector(".legend").replaceChildren(...labels.reverse());
}

function showDuel(set) {
  if (data.solvers.length < 2) return;
  const shown = set.boards.length;
  const sample = shown < set.total ? `A sample of ${shown.toLocaleString("en")} is shown, with each solver's worst. ` : "";
  byId("duel-sample").textContent = `${sample}Unsolved boards are drawn at twice the limit.`;
  drawDuel(set, byId("across").selectedIndex, byId("upward").selectedIndex);
}

function showEffort(set) {
  const counters = [...new Set(set.efforts.flatMap(Object.keys))];
  const counter = [byId("counter").value, "placements", ...counters].find((name) => counters.includes(name));
  byId("effort-section").hidden = !counter;
  if (!counter) return;
  byId("counter").replaceChildren(...counters.map((name) => new Option(name, name, false, name === counter)));
  showLegend("effort", drawEffort(set, counter));
}

function showGrowth(set) {
  const square = (size) => `${size}x${size}`;
  const size = set.box[0] * set.box[1];
  const blanks = data.blanks[size];
  byId("growth-section").hidden = !blanks && !data.sizes;
  byId("blanks").hidden = !blanks;
  byId("sizes").hidden = !data.sizes;
  showLegend("sizes", [
    ...drawGrowth("blanks", blanks, `blanks, on ${square(size)} boards`, String),
    ...drawGrowth("sizes", data.sizes, "board size", square),
  ]);
}

function showWorst(set) {
  const rows = set.order
    .filter((solver) => set.worst[solver].length)
    .map((solver) => {
      const cells = set.worst[solver].map((index) => {
        const button = element("button", { type: "button" }, fate(set, solver, index));
        button.onclick = () => {
          press(all("#worst button"), button);
          showBoard(byId("worst-board"), set, index, [solver]);
        };
        return element("td", {}, button);
      });
      return element("tr", {}, element("td", {}, labelOf(solver)), ...cells);
    });
  byId("worst").replaceChildren(...rows);
  byId("worst-board").replaceChildren();
  all("#worst button")[0]?.click();
}

function showSet() {
  const set = data.sets[chosen];
  press(tabs, tabs[chosen]);
  for (const part of all("[data-set]")) part.hidden = Number(part.dataset.set) !== chosen;
  showLegend("cactus", drawCactus(set));
  for (const show of [drawSpread, showDuel, showEffort, showGrowth, showWorst]) show(set);
}

for (const part of all("[data-solver]")) {
  const solver = Number(part.dataset.solver);
  part.style.setProperty("--colour", colourOf(solver));
  if (part.matches(".solver")) withSwatch(part, solver);
}
["across", "upward"].forEach((id, place) => {
  byId(id).append(...data.solvers.map((name) => new Option(name)));
  byId(id).selectedIndex = data.sets[0].order[place] ?? 0;
  byId(id).onchange = () => showDuel(data.sets[chosen]);
});
tabs.forEach((tab, index) => {
  tab.onclick = () => {
    chosen = index;
    showSet();
  };
});
byId("counter").onchange = () => showEffort(data.sets[chosen]);
for (const query of ["(prefers-color-scheme: dark)", "(max-width: 600px)"]) matchMedia(query).onchange = showSet;
showSet();
