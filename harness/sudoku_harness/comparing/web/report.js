// Keeps the page in step with the reader's choices.

const showAll = document.getElementById("show-all");
const isPrinting = () => document.body.classList.contains("printing");
let drawnWidth;

/** A menu would cut the end of a long name, so it loses its middle, if that leaves it distinct. */
function fillChoices(select, names, chosen) {
  const short = names.map((name) => (name.length > 32 ? `${name.slice(0, 12)}…${name.slice(-19)}` : name));
  const labels = new Set(short).size === names.length ? short : names;
  select.replaceChildren(...names.map((name, at) => new Option(labels[at], name, false, name === chosen)));
}

function showDuel(plot, set) {
  const [names, pair] = [set.order.filter(isShown).map((solver) => data.solvers[solver]), pairOf(set)];
  const hasPair = names.length > 1;
  for (const part of all(".save, .choices, .beside", plot)) part.hidden = !hasPair;
  plot.querySelector(".note").hidden = hasPair;
  if (!hasPair) return;
  drawPlot(plot);
  all("select", plot).forEach((select, place) => fillChoices(select, names, data.solvers[pair[place]]));
  showDuelBoards(plot, set);
}

const showPlot = (plot) => (plot.dataset.chart === "duel" ? showDuel(plot, subjectOf(plot)) : drawPlot(plot));

/** The screen shows the chosen set, and paper shows them all. */
function showView() {
  drawnWidth = innerWidth;
  all("[data-choose]").forEach((tab, index) => tab.setAttribute("aria-pressed", index === chosenSet()));
  all("[data-set]").forEach((article, index) => {
    article.hidden = !isPrinting() && index !== chosenSet();
    if (article.hidden) return;
    all("[data-chart]", article).forEach(showPlot);
    for (const table of all(".worst table:empty", article)) showWorstBoards(table.closest("section"), data.sets[index]);
  });
  all("#trends [data-chart]").forEach(showPlot);
  all("table.sorts").forEach(sortTable);
  const hidden = data.solvers.filter((_, solver) => !isShown(solver)).length;
  Object.assign(showAll, { hidden: !hidden, textContent: `Show ${hidden} hidden` });
}

function changeView(change, show = showView) {
  change();
  keepView();
  show();
}

const CLICKS = {
  "[data-choose]": (tab) => changeView(() => view.set("set", data.sets[tab.dataset.choose].name)),
  "#show-all": () => changeView(() => view.delete("hide")),
  "table.sorts th": (heading) => changeView(() => cycleSort(heading), () => sortTable(heading.closest("table"))),
  "[data-save]": (button) => savePlot(button.closest("[data-chart]"), button.dataset.save),
  "[data-copy]": copy,
  "a[href='#failures']": (_, event) => {
    event.preventDefault(); // It would take the view out of the address.
    document.getElementById("failures").focus();
    document.getElementById("failures").scrollIntoView();
  },
};

document.addEventListener("click", (event) => {
  for (const [selector, act] of Object.entries(CLICKS)) {
    const target = event.target.closest(selector);
    if (target) act(target, event);
  }
});
document.addEventListener("change", ({ target }) => changeView(() => view.set(target.name, target.value)));

addEventListener("hashchange", () => {
  view = new URLSearchParams(location.hash.slice(1));
  showView();
});
for (const event of ["beforeprint", "afterprint"]) {
  addEventListener(event, () => {
    document.body.classList.toggle("printing", event === "beforeprint");
    showView();
  });
}
// A phone's browser changes its height as it scrolls, which needs no new drawing.
let resizing;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(() => innerWidth !== drawnWidth && !isPrinting() && showView(), 150);
});

for (const label of all("[data-solver]")) {
  const solver = Number(label.dataset.solver);
  withSwatch(label, solver).closest("tr")?.style.setProperty("--colour", colourOf(solver));
}
showView();
