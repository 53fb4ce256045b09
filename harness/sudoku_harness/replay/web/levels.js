// Clause learning has no tree of failed branches. In its place: the decision levels, from the top
// down, and after a conflict an arrow to the level that it goes back to.

const LEVELS = { row: 19, tallestRow: 30, margin: 14, spine: 78 };

class LevelView extends Figure {
  // The levels as they stand. Those that a jump leaves stay in view while their digits are undone.
  path() {
    const { moves, step } = this.cursor;
    const levels = [{ number: 0, decision: "the clues", forced: 0 }];
    let jump = null;
    for (let index = 0; index < step; index++) {
      const move = moves[index];
      if (empties(move)) continue;
      if (jump) levels.length = jump.level + 1;
      jump = null;
      if (move.action === "decision") levels.push({ number: move.level, decision: move.decision, forced: 0 });
      else if (move.level !== null) jump = move;
      else if (move.action === "forced") levels.at(-1).forced++;
    }
    return { levels, jump };
  }

  // The deepest levels that fit, the one that a jump lands on, and a gap for each run of others.
  fit(levels, jump, room) {
    if (levels.length <= room) return levels;
    const firstKept = levels.length - Math.max(room - 1, 2);
    const landing = jump && jump.level < firstKept ? levels[jump.level] : null;
    const gap = (from, to) => (from < to ? [{ number: to - 1, gap: `${to - from} more` }] : []);
    if (!landing) return [...gap(0, firstKept), ...levels.slice(firstKept)];
    const resumed = Math.min(firstKept + 2, levels.length - 1);
    return [...gap(0, jump.level), landing, ...gap(jump.level + 1, resumed), ...levels.slice(resumed)];
  }

  shapes(width, height) {
    const { levels, jump } = this.path();
    const room = height - 2 * LEVELS.margin;
    const rows = this.fit(levels, jump, Math.floor(room / LEVELS.row) + 1);
    const rowHeight = Math.min(LEVELS.tallestRow, room / Math.max(rows.length - 1, 1));
    const y = (row) => LEVELS.margin + row * rowHeight;
    const shapes = [shape("path", { class: "spine", d: `M${LEVELS.spine} ${y(0)}V${y(rows.length - 1)}` })];
    const role = ({ number }) => {
      if (!jump || number < jump.level) return "";
      if (number === levels.length - 1) return jump.action === "restart" ? "passed" : "failing";
      return number === jump.level ? "landing" : "passed";
    };
    shapes.push(...rows.map((level, row) => this.level(level, role(level), y(row), width)));
    if (jump && levels.length > 1) {
      shapes.push(this.arrow(y(rows.length - 1), y(rows.indexOf(levels[jump.level]))));
    }
    return shapes;
  }

  level({ number, decision, forced, gap }, role, y, width) {
    const x = LEVELS.spine;
    const label = shape("text", { x: x + 12, y: y + 4.5 }, gap ?? decision);
    const aside = { passed: "jumped over", failing: "conflict" }[role];
    if (aside) label.append(shape("tspan", { class: "aside", dx: 8 }, `(${aside})`));
    else if (forced) label.append(shape("tspan", { class: "then", dx: 8 }, `+${forced}${width < TREE.narrow ? "" : " forced"}`));
    if (gap) return shape("g", { class: `level gap ${role}` }, label);
    const mark = role === "failing"
      ? shape("path", { d: `M${x - 5} ${y - 5}l10 10m0-10l-10 10` })
      : shape("circle", { cx: x, cy: y, r: 5.5 });
    const name = shape("text", { class: "tick", x: x - 12, y: y + 4.5 }, number);
    return shape("g", { class: `level node ${number ? "guess" : "root"} ${role}` }, mark, name, label);
  }

  arrow(from, to) {
    const x = LEVELS.spine - 34;
    const bend = Math.min(46, 12 + (from - to) / 3);
    return shape("path", { class: "jump", d: `M${x} ${from}C${x - bend} ${from} ${x - bend} ${to} ${x} ${to}m-6-5l6 5-6 5` });
  }
}
