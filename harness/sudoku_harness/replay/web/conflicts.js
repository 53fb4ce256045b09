// A local search has no tree. In its place: the conflicts on the board, step by step.

const CHART = { left: 34, right: 12, top: 26, bottom: 12, points: 400 };

class ConflictChart extends Figure {
  constructor(root, cursor) {
    super(root, cursor);
    // The highest count in each stretch of steps. It dips between the two halves of an overwrite.
    const { conflicts } = cursor.run;
    const stride = Math.max(2, Math.ceil(conflicts.length / CHART.points));
    const starts = [...conflicts.keys()].filter((index) => index % stride === 0 || index === conflicts.length - 1);
    this.peaks = starts.map((index) => [index + 1, largest(conflicts.slice(index, index + stride))]);
    this.most = largest(conflicts) || 1;
  }

  shapes(width, height) {
    const { step, length, run: { conflicts } } = this.cursor;
    const x = (made) => CHART.left + (made / (length || 1)) * (width - CHART.left - CHART.right);
    const y = (count) => height - CHART.bottom - (count / this.most) * (height - CHART.top - CHART.bottom);
    const tick = (count) => shape("text", { class: "tick", x: CHART.left - 6, y: y(count) + 4 }, formatCount(count));
    return [
      shape("text", { x: CHART.left, y: 16 }, "conflicts, step by step"),
      shape("path", { class: "axis", d: `M${CHART.left} ${y(this.most)}V${y(0)}H${x(length)}` }),
      tick(0),
      tick(this.most),
      shape("polyline", { class: "curve", points: this.peaks.map(([made, count]) => [x(made), y(count)]) }),
      shape("circle", { class: "now", cx: x(step), cy: y(conflicts[step - 1] ?? 0), r: 4.5 }),
    ];
  }
}
