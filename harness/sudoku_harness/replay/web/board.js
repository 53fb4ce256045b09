// The board: digits by kind, pencil marks, the current cell with its units, and the heat map.

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// Touching only what has changed keeps a 25x25 board smooth.
function update(node, property, value) {
  if (node[property] !== value) node[property] = value;
}

const DIGITS = Array.from({ length: data.size }, (_, index) => index + 1);

// For each cell: itself, and the cells that it shares a group with.
const REACH = data.clues.map(() => new Set());
for (const group of data.groups) {
  const cells = data.constraints[group];
  for (const cell of cells) cells.forEach((peer) => REACH[cell].add(peer));
}

// The cells, and the drawing of the rules, come with the page.
class BoardView {
  constructor(root) {
    this.cells = [...root.querySelectorAll(".cell")];
    for (const cell of this.cells) cell.append(element("span", "marks"));
  }

  // On a logarithmic scale, shared by all the solvers.
  setHeat(counts, hottest) {
    const compact = new Intl.NumberFormat("en-US", { notation: "compact" }).format;
    counts.forEach((count, cell) => {
      if (!count) return;
      this.cells[cell].style.setProperty("--heat", Math.log(count + 1) / Math.log(hottest + 1));
      this.cells[cell].append(element("span", "count", count < 10000 ? count : compact(count)));
    });
  }

  // `error` is the solver's first error, if this is its step.
  draw(state, withMarks, error) {
    const { values, kinds, lastMove } = state;
    const roles = this.roles(state, error);
    this.cells.forEach((node, cell) => {
      const [digit, marks] = node.children;
      let [value, kind] = [values[cell], values[cell] ? kinds[cell] : "blank"];
      if (kind === "write" && [...REACH[cell]].some((peer) => peer !== cell && values[peer] === value)) kind = "clash";
      if (lastMove?.cell === cell && empties(lastMove)) [value, kind] = [lastMove.value, "undone"];
      if (error?.missed && error.cells[0] === cell && !value) [value, kind] = [error.missed, "missed"];
      const pencilled = withMarks && !value ? this.pencilMarks(state, cell) : null;
      const isStarved = pencilled?.every((mark) => mark === " ");
      update(node, "className", `cell ${kind} ${roles[cell]}${isStarved ? " starved" : ""}`);
      update(digit, "textContent", value ? data.symbols[value] : "");
      this.drawMarks(marks, pencilled ?? []);
    });
  }

  // The cells in yellow are those that explain the dead end, or else the move.
  roles({ lastMove, finding, leftBehind = [] }, error) {
    const roles = this.cells.map(() => "");
    const focus = finding ?? lastMove;
    if (focus && !error) {
      for (const cell of REACH[focus.cell] ?? []) roles[cell] = "peer";
      for (const cell of data.constraints[focus.constraint] ?? []) roles[cell] = "peer cited";
      if (focus.rival !== null) roles[focus.rival] += " stuck";
      if (finding && finding.cell !== null) roles[finding.cell] += " stuck";
    }
    if (lastMove && lastMove.cell !== null) roles[lastMove.cell] += " current";
    for (const { cell } of leftBehind) roles[cell] += " left-behind";
    for (const cell of error?.cells ?? []) roles[cell] += " error";
    return roles;
  }

  // Up to 9x9 each digit has its own spot. On a larger board that would leave them too small to read.
  pencilMarks({ values, domains, run }, cell) {
    const held = new Set();
    for (const peer of run.hasOwnMarks ? [] : REACH[cell]) held.add(values[peer]);
    // Arithmetic, because a board may have more digits than the bitwise operators have bits.
    const fits = (value) => !held.has(value) && Math.floor((domains.get(cell) ?? -1) / 2 ** value) % 2;
    return (data.size > 9 ? DIGITS.filter(fits) : DIGITS).map((value) => (fits(value) ? data.symbols[value] : " "));
  }

  // A square block of monospaced text.
  drawMarks(node, marks) {
    const columns = Math.max(2, Math.ceil(Math.sqrt(marks.length)));
    const text = marks.map((mark, index) => (index && index % columns === 0 ? `\n${mark}` : mark)).join("");
    if (node.textContent === text) return;
    node.textContent = text;
    node.style.setProperty("--mark-columns", columns);
  }
}
