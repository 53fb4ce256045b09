// The search tree as it stands: the current path runs down the middle, and each branch that
// failed hangs off it as one triangle, whose area grows with the placements that it wasted.

// Lengths are in units of the drawing, which is scaled to the width of its panel.
const TREE = { width: 316, spine: 150, row: 22, slot: 31, smallest: 9, largest: 56, slots: 4 };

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
      for (const branch of this.arrange(this.collapse(level.failed))) {
        const d = `M${TREE.spine} ${top}Q${branch.x} ${top} ${branch.x} ${top + 9}`;
        edges.push(shape("path", { class: "twig", d }));
        shapes.push(this.triangle(branch, top + 23));
        depth = Math.max(depth, branch.side + 39);
      }
      y += depth;
      if (level.index === null) continue;
      edges.push(shape("path", { class: "spine", d: `M${TREE.spine} ${top}V${y}` }));
      shapes.push(this.node(level, y));
    }
    if (this.cursor.finding) shapes.push(this.leaf(this.cursor.finding, (y += TREE.row)));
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

  // Side by side up to the path, and closer together where they would not fit.
  arrange(branches) {
    let offset = 8;
    const placed = branches.toReversed().map((branch) => {
      const share = Math.min(1, branch.wasted / this.worst);
      const side = Math.max(TREE.smallest, TREE.largest * Math.sqrt(share));
      const room = Math.max(side + 3, TREE.slot, 7 * formatCount(branch.wasted).length);
      offset += room;
      return { ...branch, side, offset: offset - room / 2 };
    });
    const squeeze = Math.min(1, (TREE.spine - 4) / offset);
    return placed.map((branch) => ({ ...branch, x: TREE.spine - branch.offset * squeeze }));
  }

  triangle({ index, wasted, label, title, x, side }, y) {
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
