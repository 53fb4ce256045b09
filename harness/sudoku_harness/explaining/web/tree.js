// The search tree as it stands: the current path runs down the middle, and each branch that
// failed hangs off it as one triangle, whose area grows with the placements that it wasted.

// Lengths are in units of the drawing, which is scaled to the width of its panel.
const TREE = { width: 380, spine: 215, row: 23, slot: 38, smallest: 9, largest: 62, slots: 4 };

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
  }

  draw() {
    const edges = [];
    const shapes = [];
    let y = 16;
    for (const level of this.cursor.path()) {
      const top = y;
      let depth = level.index === -1 ? 0 : TREE.row;
      let right = TREE.spine - 12;
      for (const branch of this.collapse(level.failed).reverse()) {
        const side = Math.max(TREE.smallest, TREE.largest * Math.sqrt(branch.wasted / this.worst));
        const x = right - Math.max(side, TREE.slot) / 2;
        right -= Math.max(side, TREE.slot) + 3;
        depth = Math.max(depth, side + 42);
        const d = `M${TREE.spine} ${top}Q${x} ${top} ${x} ${top + 11}`;
        edges.push(shape("path", { class: "twig", d }));
        shapes.push(this.triangle(branch, x, top + 25, side));
      }
      y += depth;
      if (level.index === null) continue;
      edges.push(shape("path", { class: "spine", d: `M${TREE.spine} ${top}V${y}` }));
      shapes.push(this.node(level, y));
    }
    this.svg.setAttribute("viewBox", `0 0 ${TREE.width} ${y + 16}`);
    this.svg.replaceChildren(...edges, ...shapes);
    this.root.scrollTop = this.root.scrollHeight;
  }

  // Where more branches failed than fit, the cheapest share one triangle.
  collapse(failed) {
    const { wasted } = this.cursor.run;
    const single = (index) => {
      const move = this.cursor.moves[index];
      return { index, wasted: wasted[index], label: data.symbols[move.value], title: assignment(move) };
    };
    if (failed.length <= TREE.slots) return failed.map(single);
    const rest = failed.toSorted((a, b) => wasted[b] - wasted[a]);
    const costliest = rest.splice(0, TREE.slots - 1).sort((a, b) => a - b);
    const others = {
      index: rest[0],
      wasted: rest.reduce((sum, index) => sum + wasted[index], 0),
      label: `×${formatCount(rest.length)}`,
      title: `${formatCount(rest.length)} more branches`,
    };
    return [others, ...costliest.map(single)];
  }

  triangle({ index, wasted, label, title }, x, y, side) {
    return shape(
      "g",
      { class: "failed", "data-step": index + 1 },
      shape("title", {}, `${title}. Placements wasted: ${formatCount(wasted)}`),
      shape("text", { class: "tried", x, y: y - 3 }, label),
      shape("path", { d: `M${x} ${y}l${side / 2} ${side}h${-side}z` }),
      shape("text", { class: "wasted", x, y: y + side + 11 }, formatCount(wasted)),
    );
  }

  node({ index, forced }, y) {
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
}
