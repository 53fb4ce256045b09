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
  all(".digit", drawing).forEach((digit, cell) => (digit.textContent = cells[cell].replace(".", "")));

  const origin = element("b", {}, `From puzzle ${count(set.numbers[board])}`);
  const lines = solvers.map((solver) => element("p", {}, labelOf(solver), element("span", {}, outcome(set, solver, board))));
  const copyable = document.getElementById("copyable").content.cloneNode(true);
  copyable.querySelector("code").textContent = text;
  figure.replaceChildren(drawing, element("figcaption", {}, origin, ...lines, copyable));
}

/** It opens on the board where the two differ most. */
function showDuelBoards(plot, set) {
  const pair = pairOf(set);
  const show = (board) => showBoard(plot.querySelector("figure"), set, board, pair);
  for (const event of ["plotly_hover", "plotly_click"]) {
    plot.querySelector(".chart").on(event, ({ points }) => show(points[0].customdata));
  }
  const [x, y] = pair.map((solver) => set.solvers[solver].times.map(placeOf));
  const gaps = x.map((_, board) => Math.abs(Math.log(x[board] / y[board])));
  show(gaps.indexOf(Math.max(...gaps)));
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
