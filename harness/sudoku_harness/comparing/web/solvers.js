// Each solver's look, which is the same in every table and chart. A solver is its number in the run.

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
const dashOf = (solver) => DASHES[Math.floor(solver / SOLVERS_A_DASH) % DASHES.length];

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The pieces between which a long name may wrap. */
const piecesOf = (name) => name.split(/(?<=[:,/_ -])/);

/** Give a label its solver's shape, and let it wrap between the pieces of its name. */
function withSwatch(label, solver) {
  const pieces = piecesOf(label.textContent).flatMap((piece) => [piece, element("wbr")]);
  label.replaceChildren(element("span", {}, ...pieces));
  const path = `<path d="${shapeOf(solver)[1]}" fill="${colourOf(solver)}"/>`;
  label.insertAdjacentHTML("afterbegin", `<svg width="12" height="12" aria-hidden="true">${path}</svg>`);
  return label;
}

const labelOf = (solver) => withSwatch(element("span", { className: "solver" }, data.solvers[solver]), solver);

/** Plotly reads tags and %{...} in its strings, and MathJax $...$, but names are the user's text. */
const asText = (text) => text.replace(/[&<>%$]/g, (char) => `&#${char.charCodeAt(0)};`);

/** Text for Plotly, in lines of at most `width` characters. Nothing is cut, so names stay apart. */
function wrapped(text, width = 40) {
  const lines = [""];
  for (const piece of piecesOf(text).flatMap((piece) => piece.match(new RegExp(`.{1,${width}}`, "gsu")) ?? [])) {
    if (lines.at(-1).length + piece.length > width) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines.filter(Boolean).map(asText).join("<br>");
}

const countLines = (text) => text.split("<br>").length;
