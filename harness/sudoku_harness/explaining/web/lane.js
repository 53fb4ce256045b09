// One solver's part of the page: its board, tree, counters, caption and strip of the timeline.

function sentence(kind, headline, reason) {
  const line = element("p", kind);
  line.append(element("b", "", headline), ` ${reason}`);
  return line;
}

function describe(move) {
  const { action, reason, cell, value, candidates } = move;
  const subject = value ? ` ${assignment(move)}` : cell === null ? "" : ` at ${data.names[cell]}`;
  const headline = `${action[0].toUpperCase()}${action.slice(1)}${subject}:`;
  const line = sentence(action.replace(" ", "-"), headline, reason);
  if (action === "guess") line.append(" ", element("span", "domain", `{${candidates}}`));
  return line;
}

class Lane {
  constructor(root, run, canvas, scale, onChoose) {
    Object.assign(this, { root, run, canvas, cursor: new Cursor(run) });
    this.board = new BoardView(root.querySelector(".board"));
    this.board.setHeat(run.heat, scale.hottest);
    this.tree = new TreeView(root.querySelector(".tree"), this.cursor, scale.worst, onChoose);
  }

  draw(step, withMarks) {
    const { cursor } = this;
    const view = `${Math.min(step, cursor.length)} ${withMarks}`;
    if (view === this.drawn) return;
    this.drawn = view;
    cursor.seek(step);
    this.board.draw(cursor, withMarks);
    const counts = { placements: cursor.placements, undos: cursor.undos, "dead-ends": cursor.deadEnds };
    for (const [name, count] of Object.entries(counts)) {
      this.root.querySelector(`.counters .${name}`)?.replaceChildren(formatCount(count));
    }
    this.root.querySelector(".story").replaceChildren(...this.story());
    this.tree.draw();
  }

  *story() {
    const { lastMove, finding, step, length } = this.cursor;
    const { wrongGuess, cut } = this.run;
    if (lastMove) yield describe(lastMove);
    else if (length) yield sentence("start", "Start:", "press Play, or step with the arrow keys");
    if (finding) yield describe(finding);
    if (wrongGuess?.index === step - 1) yield sentence("wrong", "First wrong guess:", wrongGuess.reason);
    if (cut && step === length) yield sentence("start", "Cut:", "the search went on past this step");
  }

  // The number of placements on the board over time: those that stay, under those that will go.
  drawProfile(steps) {
    const { canvas, cursor: { moves }, run: { spans } } = this;
    const width = (canvas.width = canvas.clientWidth * devicePixelRatio);
    const height = (canvas.height = canvas.clientHeight * devicePixelRatio);
    const columns = [];
    let [step, depth, kept] = [0, 0, 0];
    while (step < moves.length && columns.length < width) {
      let peak = depth;
      const until = Math.min(Math.floor(((columns.length + 1) / width) * steps), moves.length);
      for (; step < until; step++) {
        const { action } = moves[step];
        depth += action === "undo" ? -1 : 1;
        if (action !== "undo" && action !== "put back" && !spans[step]) kept++;
        peak = Math.max(peak, depth);
      }
      columns.push({ "--waste": peak, "--good": kept });
    }
    const context = canvas.getContext("2d");
    const blanks = data.clues.filter((value) => !value).length || 1;
    for (const colour of ["--waste", "--good"]) {
      context.fillStyle = getComputedStyle(canvas).getPropertyValue(colour);
      columns.forEach((column, x) => context.fillRect(x, height, 1, (-column[colour] / blanks) * height));
    }
  }
}

// A search that is not visible has nothing to replay: its board shows the answer that it left.
function drawAnswer(root, values) {
  const kinds = values.map((value, cell) => (value && value === data.clues[cell] ? "clue" : "answer"));
  new BoardView(root.querySelector(".board")).draw({ values, kinds }, false);
}
