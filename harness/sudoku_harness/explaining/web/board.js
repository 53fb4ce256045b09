// The board: digits by kind, pencil marks, the current cell with its units, and the heat map.

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// Touching only what has changed keeps a 25x25 board smooth.
function update(node, property, value) {
  if (node[property] !== value) node[property] = value;
}

class BoardView {
  constructor(root) {
    const [boxRows, boxCols] = data.box;
    this.markColumns = Math.ceil(Math.sqrt(size));
    root.style.cssText = `--size: ${size}; --box-rows: ${boxRows}; --box-cols: ${boxCols};
      --mark-columns: ${this.markColumns}`;
    this.cells = data.names.map((name) => {
      const cell = Object.assign(element("div", "cell"), { title: name });
      cell.append(element("span", "digit"), element("span", "marks"));
      return cell;
    });
    root.append(...this.cells, element("div", "boxes"));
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

  draw({ values, kinds, lastMove, finding }, withMarks) {
    const roles = this.roles(lastMove, finding);
    const used = data.units.map((unit) => unit.reduce((mask, cell) => mask | (1 << values[cell]), 0));
    this.cells.forEach((node, cell) => {
      const [digit, marks] = node.children;
      const [row, col, box] = data.unitsOf[cell];
      const isUndone = lastMove?.action === "undo" && lastMove.cell === cell;
      const value = isUndone ? lastMove.value : values[cell];
      const kind = isUndone ? "undone" : value ? kinds[cell] : "blank";
      const pencilled = withMarks && !value ? this.pencilMarks(used[row] | used[col] | used[box]) : "";
      const isStarved = pencilled && !pencilled.trim();
      update(node, "className", `cell ${kind} ${roles[cell]}${isStarved ? " starved" : ""}`);
      update(digit, "textContent", value ? data.symbols[value] : "");
      update(marks, "textContent", pencilled);
    });
  }

  // The units shown are those that explain the dead end, or else the move.
  roles(move, finding) {
    const roles = this.cells.map(() => "");
    const focus = finding ?? move;
    if (!focus) return roles;
    for (const unit of data.unitsOf[focus.cell] ?? []) {
      for (const cell of data.units[unit]) roles[cell] = "peer";
    }
    for (const cell of data.units[focus.unit] ?? []) roles[cell] = "peer cited";
    if (focus.rival !== null) roles[focus.rival] += " stuck";
    if (finding && finding.cell !== null) roles[finding.cell] += " stuck";
    if (move) roles[move.cell] += " current";
    return roles;
  }

  // Each digit has its own spot, in a block of monospaced text.
  pencilMarks(taken) {
    let text = "";
    for (let value = 1; value <= size; value++) {
      text += taken & (1 << value) ? " " : data.symbols[value];
      if (value % this.markColumns === 0 && value < size) text += "\n";
    }
    return text;
  }
}
