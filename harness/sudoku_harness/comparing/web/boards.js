// Shows a board. The page holds an empty drawing for each set of rules, which gets the digits here.

const drawings = all("template.drawing");

/** What became of a solver's attempt at a board: its time, or why it has none. */
function outcome(set, solver, board) {
  const { times, verdicts } = set.solvers[solver];
  return times[board] === null ? data.verdicts[verdicts[board]] : duration(times[board]);
}

function showBoard(figure, set, board, solvers) {
  const text = set.boards[board];
  const cells = text.startsWith("{") ? JSON.parse(text).puzzle : text;
  const drawing = drawings[set.drawings[board]].content.cloneNode(true);
  const symbolOf = (cell) => ([".", 0].includes(cell) ? "" : cell.toString(36).toUpperCase()); // A record may hold numbers.
  all(".digit", drawing).forEach((digit, cell) => (digit.textContent = symbolOf(cells[cell])));

  const origin = element("b", {}, `From puzzle ${count(set.numbers[board])}`);
  const lines = solvers.map((solver) => element("p", {}, labelOf(solver), element("span", {}, outcome(set, solver, board))));
  const copyable = document.getElementById("copyable").content.cloneNode(true);
  copyable.querySelector("code").textContent = text;
  figure.replaceChildren(drawing, element("figcaption", {}, origin, ...lines, copyable));
}

/** It opens on the board where the two differ most, and the buttons go on in that order. */
function showDuelBoards(plot, set) {
  const [pair, chart] = [pairOf(set), plot.querySelector(".chart")];
  const [x, y] = pair.map((solver) => set.solvers[solver].times.map(placeOf));
  const gapAt = (board) => Math.abs(Math.log(x[board] / y[board]));
  const order = x.map((_, board) => board).sort((first, second) => gapAt(second) - gapAt(first));
  let [shown, pinned] = [null, null];

  function show(board) {
    shown = board;
    showBoard(plot.querySelector("figure"), set, board, pair);
  }
  function pin(board) {
    pinned = board;
    const ringed = board === null ? [] : [board];
    Plotly.restyle(chart, { x: [ringed.map((at) => x[at])], y: [ringed.map((at) => y[at])] }, chart.data.length - 1);
    ringed.forEach(show);
  }
  chart.on("plotly_hover", ({ points }) => pinned === null && show(points[0].customdata));
  chart.on("plotly_click", ({ points }) => pin(points[0].customdata === pinned ? null : points[0].customdata));
  for (const button of all("[data-step]", plot)) {
    button.onclick = () => pin(order.at((order.indexOf(shown) + Number(button.dataset.step)) % order.length));
  }
  show(order[0]);
}

function showWorstBoards(section, set) {
  function choice(solver, board) {
    const button = element("button", { type: "button" }, outcome(set, solver, board));
    button.onclick = () => {
      for (const each of all("table button", section)) each.setAttribute("aria-pressed", each === button);
      showBoard(section.querySelector("figure"), set, board, [solver]);
    };
    return button;
  }
  const rows = set.order.map((solver) => {
    const { worst, unsolved } = set.solvers[solver];
    const more = unsolved > worst.length ? `${count(unsolved)} unsolved in all` : "";
    const name = element("td", {}, labelOf(solver), element("small", { className: "faint" }, more));
    const choices = worst.map((board) => element("td", {}, choice(solver, board)));
    return element("tr", {}, name, ...choices);
  });
  section.querySelector("table").replaceChildren(...rows);
  section.querySelector("table button")?.click();
}

/** Where the page may not use the clipboard, the text is left selected. */
async function copy(button) {
  const code = button.previousElementSibling;
  getSelection().selectAllChildren(code);
  const isCopied = await navigator.clipboard?.writeText(code.textContent).then(() => true, () => false);
  button.textContent = isCopied ? "Copied" : "Selected";
}
