// A local search has no tree. In its place: the conflicts on the board, step by step.

const CHART = { left: 34, right: 12, top: 26, bottom: 12, points: 400 };

class ConflictChart {
  constructor(root, cursor) {
    Object.assign(this, { root, cursor, svg: root.querySelector("svg") });
    const { conflicts } = cursor.run;
    this.most = conflicts.reduce((most, count) => Math.max(most, count), 1);
    // Between the two halves of an overwrite, a cell is blank and the count dips.
    const written = [...conflicts.keys()].filter((index) => places(cursor.moves[index]));
    const stride = Math.ceil(written.length / CHART.points);
    this.samples = written.filter((_, n) => n % stride === 0 || n === written.length - 1);
    new ResizeObserver(() => this.draw()).observe(root);
  }

  draw() {
    const { step, length, run: { conflicts } } = this.cursor;
    const [width, height] = drawingSize(this.root);
    const x = (made) => CHART.left + (made / (length || 1)) * (width - CHART.left - CHART.right);
    const y = (count) => height - CHART.bottom - (count / this.most) * (height - CHART.top - CHART.bottom);
    const points = this.samples.map((index) => `${x(index + 1)},${y(conflicts[index])}`).join(" ");
    const tick = (count) => shape("text", { class: "tick", x: CHART.left - 6, y: y(count) + 4 }, formatCount(count));
    this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.svg.replaceChildren(shape(
      "g",
      { "font-size": 13 },
      shape("text", { x: CHART.left, y: 16 }, "conflicts, step by step"),
      shape("path", { class: "axis", d: `M${CHART.left} ${y(this.most)}V${y(0)}H${x(length)}` }),
      tick(0),
      tick(this.most),
      shape("polyline", { class: "curve", points }),
      shape("circle", { class: "now", cx: x(step), cy: y(conflicts[step - 1] ?? 0), r: 4.5 }),
    ));
  }
}
