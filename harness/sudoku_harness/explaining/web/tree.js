// The search tree as it stands: the current path runs down the middle, and each branch that
// failed hangs off it as one triangle, whose size grows with the placements that it wasted.

// Lengths are in units of the drawing, which is scaled to its panel.
const TREE = { width: 364, spine: 192, row: 21, margin: 15, smallest: 6, largest: 46, slots: 4, samples: 40 };

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function assignment({ cell, value }) {
  return `${data.names[cell]} = ${data.symbols[value]}`;
}

class TreeView {
  constructor(root, cursor, worst, onChoose) {
    Object.assign(this, { root, cursor, worst, svg: root.querySelector("svg") });
    // Not "click": while playing, the shape is replaced between press and release.
    root.addEventListener("pointerdown", ({ target }) => {
      const step = target.closest("[data-step]")?.dataset.step;
      if (step) onChoose(Number(step));
    });
    root.style.setProperty("--aspect", TREE.width / this.tallest());
  }

  // One scale for the whole replay, at which the tree nearly always fits, so that it holds still.
  tallest() {
    let tallest = 0;
    for (let sample = 1; sample <= TREE.samples; sample++) {
      this.cursor.seek(Math.round((sample / TREE.samples) * this.cursor.length));
      tallest = Math.max(tallest, this.layOut().at(-1).y);
    }
    return tallest + TREE.row + TREE.margin;
  }

  // Each level of the path, with the heights at which it starts and ends.
  layOut() {
    let y = TREE.margin;
    return this.cursor.path().map((level) => {
      const [top, branches] = [y, this.arrange(level.failed)];
      if (level.index !== -1) y += Math.max(TREE.row, ...branches.map(({ side }) => side + 14));
      return { ...level, branches, top, y };
    });
  }

  draw() {
    const levels = this.layOut();
    const edges = [];
    const shapes = [];
    for (const level of levels) {
      const { top, branches } = level;
      for (const branch of branches) {
        const d = `M${TREE.spine} ${top}H${branch.x + 7}q-7 0-7 8`;
        edges.push(shape("path", { class: "twig", d }));
        shapes.push(this.triangle(branch, top + 7));
      }
      if (level.index === null) continue;
      edges.push(shape("path", { class: "spine", d: `M${TREE.spine} ${top}V${level.y}` }));
      shapes.push(this.node(level));
    }
    let { y } = levels.at(-1);
    if (this.cursor.finding) shapes.push(this.leaf(this.cursor.finding, (y += TREE.row)));
    this.svg.setAttribute("viewBox", `0 0 ${TREE.width} ${y + TREE.margin}`);
    this.svg.replaceChildren(...edges, ...shapes);
    this.root.scrollTop = this.root.scrollHeight;
  }

  // Side by side, in the order tried. Where they do not all fit, the cheapest share one triangle.
  arrange(failed) {
    const room = (branches) => branches.reduce((sum, branch) => sum + branch.room, 0);
    let kept = Math.min(failed.length, TREE.slots);
    let branches = this.collapse(failed, kept);
    while (kept && room(branches) > TREE.spine - 8) branches = this.collapse(failed, --kept);
    let left = TREE.spine - 8 - room(branches);
    return branches.map((branch) => {
      const x = left + branch.before + branch.side / 2;
      left += branch.room;
      return { ...branch, x };
    });
  }

  // A solver that is stuck in a loop has 100,000 branches here, too many to sort for each frame.
  collapse(failed, kept) {
    const { moves, run: { wasted } } = this.cursor;
    const costliest = [];
    let total = 0;
    for (const index of failed) {
      total += wasted[index];
      if (costliest.length > kept && wasted[index] <= wasted[costliest[kept]]) continue;
      costliest.push(index);
      costliest.sort((a, b) => wasted[b] - wasted[a]).splice(kept + 1);
    }
    const branches = costliest.slice(0, kept).sort((a, b) => a - b).map((index) => (
      this.measure(index, wasted[index], data.symbols[moves[index].value], assignment(moves[index]))
    ));
    if (kept === failed.length) return branches;
    const rest = branches.reduce((left, branch) => left - branch.wasted, total);
    const title = `${formatCount(failed.length - kept)} other branches`;
    return [this.measure(costliest[kept], rest, "…", title), ...branches];
  }

  measure(index, wasted, label, title) {
    const share = Math.min(1, wasted / this.worst);
    const side = TREE.smallest + (TREE.largest - TREE.smallest) * Math.sqrt(share);
    // The digit tried stands left of the tip, and the count right of the base.
    const before = Math.max(0, 15 - side / 2);
    const room = before + side + 7 * formatCount(wasted).length + 8;
    return { index, wasted, label, title, side, before, room };
  }

  triangle({ index, wasted, label, title, x, side }, y) {
    return shape(
      "g",
      { class: "failed", "data-step": index + 1 },
      shape("title", {}, `${title}. Placements wasted: ${formatCount(wasted)}`),
      shape("path", { d: `M${x} ${y}l${side / 2} ${side}h${-side}z` }),
      shape("text", { class: "tried", x: x - 6, y: y + 8 }, label),
      shape("text", { class: "wasted", x: x + side / 2 + 2, y: y + side }, formatCount(wasted)),
    );
  }

  node({ index, forced, y }) {
    const move = this.cursor.moves[index];
    const label = shape("text", { x: TREE.spine + 13, y: y + 4.5 }, move ? assignment(move) : "start");
    if (forced) label.append(shape("tspan", { class: "then", dx: 7 }, `+${forced} forced`));
    return shape(
      "g",
      { class: `node ${move?.action ?? "root"}`, "data-step": index + 1 },
      shape("circle", { cx: TREE.spine, cy: y, r: 5.5 }),
      label,
    );
  }

  leaf({ action }, y) {
    const [mark, kind] = action === "solved" ? ["m-5 0l4 5l7-10", "solved"] : ["m-5-5l10 10m0-10l-10 10", "stuck"];
    return shape(
      "g",
      { class: `leaf ${kind}` },
      shape("path", { d: `M${TREE.spine} ${y}${mark}` }),
      shape("text", { x: TREE.spine + 13, y: y + 4.5 }, action),
    );
  }
}
