// One solver's part of the page: its board, tree, counters, caption and strip of the timeline.

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

function sentence(kind, headline, reason) {
  const line = element("p", kind);
  line.append(element("b", "", headline), ` ${reason}`);
  return line;
}

function describe(move) {
  const { action, reason, cell, value, candidates } = move;
  const subject = value ? ` ${assignment(move)}` : cell === null ? "" : ` at ${data.names[cell]}`;
  const headline = `${capitalised(action)}${subject}:`;
  const line = sentence(action.replace(" ", "-"), headline, reason);
  if (candidates && (action === "guess" || action === "place")) line.append(" ", element("span", "domain", `{${candidates}}`));
  return line;
}

class Lane {
  constructor(root, cursor, scale, onChoose) {
    Object.assign(this, { root, cursor, run: cursor.run });
    this.board = new BoardView(root.querySelector(".board"));
    this.board.setHeat(this.run.heat, scale.hottest);
    const panel = root.querySelector(".tree");
    if (this.run.hasTree) this.figure = new TreeView(panel, cursor, scale.worst, onChoose);
    else this.figure = this.run.conflicts ? new ConflictChart(panel, cursor) : new LevelView(panel, cursor);
  }

  // A step past a recording that was cut stands for the true end of its search.
  draw(step, withMarks) {
    const { cursor, run } = this;
    const isPastCut = cursor.isCut && step > cursor.length;
    const view = `${Math.min(step, cursor.length)} ${isPastCut} ${withMarks}`;
    if (view === this.drawn) return;
    this.drawn = view;
    cursor.seek(step);
    const pointer = run.pointer?.step === cursor.step ? run.pointer : null;
    if (isPastCut && run.result === "solved") drawAnswer(this.board, run.answer);
    else this.board.draw(cursor, withMarks, pointer?.isError ? pointer : null);
    const { placements, undos } = isPastCut ? run : cursor;
    this.count("placements", formatCount(placements));
    this.count("undos", formatCount(undos));
    for (const kind in cursor.stepsOf) this.count(kind, formatCount(cursor.countOf(kind)) + (isPastCut ? "+" : ""));
    this.count("conflicts", formatCount(run.conflicts?.[cursor.step - 1] ?? 0));
    this.root.querySelector(".story").replaceChildren(...(isPastCut ? this.ending() : this.story(pointer)));
    this.figure.draw();
    this.figure.svg.classList.toggle("outdated", isPastCut);
  }

  count(name, text) {
    this.root.querySelector(`.counters .${name}`)?.replaceChildren(text);
  }

  *story(pointer) {
    const { lastMove, finding, step, length, isCut } = this.cursor;
    if (pointer?.isError) yield sentence("error", "First error:", pointer.reason);
    if (lastMove) yield describe(lastMove);
    else if (length) yield sentence("start", "Start:", "press Play, or step with the arrow keys");
    if (finding) yield describe(finding);
    for (const remark of this.run.remarks[step] ?? []) yield sentence("remark", "Then:", remark);
    if (pointer && !pointer.isError) yield sentence("wrong", `${capitalised(pointer.title)}:`, pointer.reason);
    if (isCut && step === length) yield sentence("start", "Cut:", "the search went on past this step");
  }

  *ending() {
    const { result, placements, isCounted } = this.run;
    const effort = isCounted ? `after ${formatCount(placements)} placements` : "later";
    if (result === "solved") yield sentence("solved", "Solved:", effort);
    else yield sentence("start", "End:", `${result} ${effort}. The board is the last one recorded`);
  }
}

// Where there are no steps to show, the board shows the answer that the solver left.
function drawAnswer(board, values, presolved) {
  const kindOf = (value, cell) => (value === data.clues[cell] ? "clue" : presolved?.[cell] ? "forced" : "answer");
  board.draw({ values, kinds: values.map(kindOf) }, false);
}
