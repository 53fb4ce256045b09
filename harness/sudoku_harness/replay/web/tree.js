// The search tree as it stands: the current path runs down the middle, and each branch that
// failed hangs off it as one triangle, whose size grows with the placements that it wasted.
// It always fits its panel: where the path is too long, the levels that wasted least are merged.

const TREE = { row: 20, margin: 13, smallest: 6, largest: 46, slots: 4, narrow: 330, mostSorted: 1000 };

const totalOf = (items, property) => items.reduce((sum, item) => sum + item[property], 0);

class TreeView extends Figure {
  constructor(root, cursor, worst, onChoose) {
    super(root, cursor);
    this.worst = worst;
    // Not "click": while playing, the shape is replaced between press and release. A finger that
    // scrolls instead is never released here.
    let pressed;
    root.addEventListener("pointerdown", ({ target }) => (pressed = target.closest("[data-step]")));
    root.addEventListener("pointerup", () => pressed && onChoose(Number(pressed.dataset.step)));
  }

  shapes(width, height) {
    this.isNarrow = width < TREE.narrow;
    this.spine = this.isNarrow ? width - 118 : Math.min(width - 175, width / 2 + 20);
    this.largest = Math.min(TREE.largest, height / 5);

    const path = this.cursor.path().map((level) => this.sized(level, this.arrange(level.failed)));
    const levels = this.fit(path, height - 2 * TREE.margin - TREE.row);
    const [edges, shapes] = [[], []];
    let y = TREE.margin;
    for (const level of levels) {
      const top = y;
      y += level.height;
      for (const branch of level.branches) {
        edges.push(shape("path", { class: "twig", d: `M${this.spine} ${top}H${branch.x + 7}q-7 0-7 8` }));
        shapes.push(this.triangle(branch, top + 7));
      }
      if (level.index === null) continue;
      edges.push(shape("path", { class: level.merged ? "spine gap" : "spine", d: `M${this.spine} ${top}V${y}` }));
      shapes.push(level.merged ? shape("g", { class: "gap" }, this.label(`${level.merged} levels`, y)) : this.node(level, y));
    }
    if (this.cursor.finding) shapes.push(this.leaf(this.cursor.finding.action, y + TREE.row));
    return [...edges, ...shapes];
  }

  sized(level, branches) {
    const sides = branches.map(({ side }) => side + 14);
    const wasted = totalOf(branches, "wasted");
    return { ...level, branches, wasted, height: level.index === -1 ? 0 : Math.max(TREE.row, ...sides) };
  }

  // Keep the root and the last level, and then as many as fit of those that wasted most.
  fit(levels, room) {
    if (totalOf(levels, "height") <= room) return levels;
    const kept = new Set([levels[0], levels.at(-1)]);
    let rows = this.merge(levels, kept);
    for (const level of [...levels].reverse().sort((a, b) => b.wasted - a.wasted)) {
      const more = this.merge(levels, kept.add(level));
      if (totalOf(more, "height") > room) break;
      rows = more;
    }
    return rows;
  }

  merge(levels, kept) {
    const runs = [];
    for (const level of levels) {
      if (kept.has(level) || !runs.length || kept.has(runs.at(-1)[0])) runs.push([level]);
      else runs.at(-1).push(level);
    }
    return runs.map((run) => {
      if (run.length === 1) return run[0];
      const wasted = totalOf(run, "wasted");
      const first = run.find((level) => level.wasted)?.branches[0];
      const all = first ? [this.measure(first.index, wasted, "…", `The branches of ${run.length} levels`)] : [];
      return this.sized({ merged: run.length }, this.lineUp(all));
    });
  }

  // Side by side, in the order tried. Where they do not all fit, the cheapest share one triangle.
  arrange(failed) {
    let kept = Math.min(failed.length, TREE.slots);
    let branches = this.collapse(failed, kept);
    while (kept && failed.length > 1 && totalOf(branches, "room") > this.spine - 8) branches = this.collapse(failed, --kept);
    return this.lineUp(branches);
  }

  lineUp(branches) {
    let left = this.spine - 8 - totalOf(branches, "room");
    return branches.map((branch) => {
      const x = left + branch.before + branch.side / 2;
      left += branch.room;
      return { ...branch, x };
    });
  }

  collapse(failed, kept) {
    const { moves, run: { wasted } } = this.cursor;
    // A solver that is stuck in a loop has 100,000 branches here, too many to sort for each frame.
    const costliest = failed.slice(-TREE.mostSorted).sort((a, b) => wasted[b] - wasted[a]);
    const branches = costliest.slice(0, kept).sort((a, b) => a - b).map((index) => (
      this.measure(index, wasted[index], data.symbols[moves[index].value], assignment(moves[index]))
    ));
    if (kept === failed.length) return branches;
    const rest = failed.reduce((sum, index) => sum + wasted[index], 0) - totalOf(branches, "wasted");
    const title = `${formatCount(failed.length - kept)} ${kept ? "other " : ""}branches`;
    return [this.measure(costliest[kept], rest, "…", title), ...branches];
  }

  measure(index, wasted, label, title) {
    const share = Math.min(1, wasted / this.worst);
    const side = TREE.smallest + (this.largest - TREE.smallest) * Math.sqrt(share);
    // The digit tried stands left of the tip, and the count right of the base.
    const before = Math.max(0, 15 - side / 2);
    const room = before + side + 7.5 * formatCount(wasted).length + 8;
    return { index, wasted, label, title, side, before, room };
  }

  triangle({ index, wasted, label, title, x, side }, y) {
    const count = this.cursor.run.isCounted ? formatCount(wasted) : "";
    return shape(
      "g",
      { class: "failed", "data-step": index + 1 },
      shape("title", {}, title, count && `. Placements wasted: ${count}`),
      shape("path", { d: `M${x} ${y}l${side / 2} ${side}h${-side}z` }),
      shape("text", { class: "tried", x: x - 6, y: y + 8 }, label),
      shape("text", { class: "wasted", x: x + side / 2 + 2, y: y + side }, count),
    );
  }

  // As on the board, a guess is a ring and a clash is a square.
  node({ index, forced }, y) {
    const move = this.cursor.moves[index];
    const label = this.label(move ? assignment(move) : "start", y);
    if (forced) label.append(shape("tspan", { class: "then", dx: 6 }, `+${forced}${this.isNarrow ? "" : " forced"}`));
    const mark = move?.action === "clash"
      ? shape("rect", { x: this.spine - 5.5, y: y - 5.5, width: 11, height: 11 })
      : shape("circle", { cx: this.spine, cy: y, r: move?.action === "guess" ? 5.5 : 4 });
    return shape("g", { class: `node ${move?.action ?? "root"}`, "data-step": index + 1 }, mark, label);
  }

  leaf(ending, y) {
    const [mark, kind] = ending === "solved" ? ["m-5 0l4 5l7-10", "solved"] : ["m-5-5l10 10m0-10l-10 10", "stuck"];
    return shape("g", { class: `leaf ${kind}` }, shape("path", { d: `M${this.spine} ${y}${mark}` }), this.label(ending, y));
  }

  label(text, y) {
    return shape("text", { x: this.spine + 12, y: y + 4.5 }, text);
  }
}
