// What every chart shares: each solver's look, human units, and the frame.

const data = JSON.parse(document.getElementById("data").textContent);

// Okabe and Ito's colours for colour-blind readers, less their black and yellow, and then more
// of middling lightness, so that all show on light and dark. Shapes and dashes repeat the message.
const COLOURS = [
  "#0f7fd0", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#8b929c",
  "#8f6ae0", "#a6761d", "#a8b41e", "#17b8b0", "#d6337e", "#d55e00",
];
const DASHES = ["solid", "dash", "dot", "dashdot"];
const SOLVERS_A_DASH = 6;
const SHAPES = [
  ["circle", "M1 6a5 5 0 1 0 10 0a5 5 0 1 0-10 0"],
  ["square", "M1.5 1.5h9v9h-9z"],
  ["diamond", "M6 0l6 6l-6 6l-6-6z"],
  ["triangle-up", "M6 .5l6 10.5h-12z"],
  ["cross", "M4 0h4v4h4v4h-4v4h-4v-4h-4v-4h4z"],
  ["triangle-down", "M0 1h12l-6 10.5z"],
  ["hourglass", "M1 1h10l-10 10h10z"],
  ["star", "M6 0l1.5 4.3h4.5l-3.6 2.8l1.4 4.4l-3.8-2.7l-3.8 2.7l1.4-4.4l-3.6-2.8h4.5z"],
  ["triangle-right", "M1 0l10.5 6l-10.5 6z"],
  ["bowtie", "M1 1v10l10-10v10z"],
  ["triangle-left", "M11 0l-10.5 6l10.5 6z"],
];

const colourOf = (solver) => COLOURS[solver % COLOURS.length];
const shapeOf = (solver) => SHAPES[solver % SHAPES.length];
const theme = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Give a label its solver's shape, and let it wrap where a long name has joints. */
function withSwatch(label, solver) {
  const parts = label.textContent.split(/(?<=[:,/])/).flatMap((part) => [part, element("wbr")]);
  label.replaceChildren(element("span", {}, ...parts));
  const path = `<path d="${shapeOf(solver)[1]}" fill="${colourOf(solver)}"/>`;
  label.insertAdjacentHTML("afterbegin", `<svg width="12" height="12" aria-hidden="true">${path}</svg>`);
  return label;
}

const labelOf = (solver) => withSwatch(element("span", { className: "solver" }, data.solvers[solver]), solver);

// Plotly reads tags and %{...} in its strings, and a solver's name is the user's text.
const asText = (text) => text.replace(/[&<>%]/g, (char) => `&#${char.charCodeAt(0)};`);
const nameOf = (solver) => asText(data.solvers[solver]);

/** Three digits in a human unit; `trim` drops the zeros that a round tick has no use for. */
function duration(seconds, trim = false) {
  const rounded = Number(seconds.toPrecision(3));
  const [scale, unit] = [[1, "s"], [1e-3, "ms"], [1e-6, "µs"]].find(([least]) => rounded >= least) ?? [1e-9, "ns"];
  const digits = (rounded / scale).toPrecision(3);
  return `${trim || digits.includes("e") ? Number(digits) : digits} ${unit}`;
}

/** A trace in a solver's own colour, shape and dash. `text` is what pointing at it says. */
function series(solver, trace) {
  const color = colourOf(solver);
  return {
    type: "scatter",
    mode: "lines+markers",
    name: nameOf(solver),
    meta: solver,
    hovertemplate: `<b>${nameOf(solver)}</b><br>%{text}<extra></extra>`,
    line: { color, width: 2, dash: DASHES[Math.floor(solver / SOLVERS_A_DASH) % DASHES.length] },
    ...trace,
    marker: { color, symbol: shapeOf(solver)[0], size: 9, ...trace.marker },
  };
}

function axis(text, settings = {}) {
  const rule = theme("--rule");
  return { title: { text, standoff: 8 }, gridcolor: rule, linecolor: rule, zeroline: false, ticklabelstandoff: 5, automargin: true, fixedrange: true, ...settings };
}

/** A log axis that covers `values`, with round ticks written by `format`. */
function logAxis(text, values, format = (seconds) => duration(seconds, true)) {
  const logs = values.filter((value) => value > 0).map(Math.log10);
  const [low, high] = logs.length ? [Math.min(...logs) - 0.15, Math.max(...logs) + 0.15] : [0, 1];
  const steps = high - low > 3 ? [1] : high - low > 1.5 ? [1, 3] : high - low > 0.7 ? [1, 2, 5] : [1, 1.5, 2, 3, 5, 7];
  const tickvals = [];
  for (let power = Math.floor(low); power <= high; power++) tickvals.push(...steps.map((step) => step * 10 ** power));
  return axis(text, { type: "log", range: [low, high], tickvals, ticktext: tickvals.map(format) });
}

function draw(id, traces, layout) {
  const frame = {
    margin: { l: 10, r: 14, t: 14, b: 10 },
    paper_bgcolor: "transparent",
    plot_bgcolor: "transparent",
    font: { color: theme("--faint"), family: getComputedStyle(document.body).fontFamily, size: 12 },
    hovermode: "closest",
    hoverlabel: { bgcolor: theme("--panel"), font: { color: theme("--ink") } },
    showlegend: false,
    dragmode: false,
  };
  return Plotly.newPlot(id, traces, { ...frame, ...layout }, { displayModeBar: false, responsive: true });
}

/** Draw a board and what is said of it into a figure. */
function showBoard(figure, set, index, solvers) {
  const [rows, cols] = set.box;
  const size = rows * cols;
  const cells = [...set.boards[index]].map((symbol, cell) => {
    const edges = [Math.floor(cell / size) % rows ? "" : "top", (cell % size) % cols ? "" : "left"];
    return element("span", { className: edges.join(" ") }, symbol === "." ? "" : symbol);
  });
  const board = element("div", { className: "board" }, ...cells);
  board.style.setProperty("--size", size);
  const lines = solvers.map((solver) => element("div", {}, labelOf(solver), element("span", {}, fate(set, solver, index))));
  const origin = element("b", {}, `From puzzle ${set.numbers[index].toLocaleString("en")}`);
  figure.replaceChildren(board, element("figcaption", {}, origin, ...lines, element("code", {}, set.boards[index])));
}

function fate(set, solver, index) {
  const seconds = set.times[solver][index];
  return seconds === null ? data.verdicts[set.verdicts[solver][index]] : duration(seconds);
}
