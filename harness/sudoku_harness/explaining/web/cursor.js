// Where one solver's search stands after a number of steps. What each step means, and where
// each failed branch ends, was worked out in Python (search.py) and comes with the page.

const data = JSON.parse(document.getElementById("data").textContent);
const size = data.box[0] * data.box[1];

const formatCount = new Intl.NumberFormat("en-US").format;

class Cursor {
  constructor(run) {
    const moves = run.moves.map(([action, reason, cell, value, candidates, unit, rival]) => (
      { action, reason, cell, value, candidates, unit, rival }
    ));
    this.run = run;
    this.moves = run.steps.map((number) => moves[number]);
    this.findings = new Map(run.foundAt.map((step, i) => [step, moves[run.findings[i]]]));
    this.deadEndSteps = run.foundAt.filter((step) => this.findings.get(step).action === "dead end");
    this.length = this.moves.length;
    this.rewind();
  }

  rewind() {
    this.step = this.placements = this.undos = this.deadEnds = 0;
    this.values = [...data.clues];
    this.kinds = data.clues.map((value) => (value ? "clue" : ""));
  }

  // Going back replays from the start: even the longest trace takes far less than a frame.
  seek(step) {
    const target = Math.min(step, this.length);
    if (target < this.step) this.rewind();
    for (; this.step < target; this.step++) {
      const { action, cell, value } = this.moves[this.step];
      const isUndo = action === "undo";
      this.values[cell] = isUndo ? 0 : value;
      if (!isUndo && action !== "put back") this.kinds[cell] = action;
      if (isUndo) this.undos++;
      else this.placements++;
    }
    while (this.deadEndSteps[this.deadEnds] <= target) this.deadEnds++;
  }

  get lastMove() {
    return this.moves[this.step - 1];
  }

  get finding() {
    return this.findings.get(this.step);
  }

  // The path from the root to here. Each level has the branches that failed there, the placement
  // that stands (none yet, at the last level), and how many were then forced in a row.
  path() {
    const levels = [{ failed: [], index: -1, forced: 0 }];
    let failed = [];
    for (let index = 0; index < this.step; index++) {
      const { action } = this.moves[index];
      const span = this.run.spans[index];
      if (action === "undo" || action === "put back") continue;
      if (span && index + span < this.step) {
        failed.push(index);
        index += span;
      } else if (action === "forced" && !failed.length) {
        levels.at(-1).forced++;
      } else {
        levels.push({ failed, index, forced: 0 });
        failed = [];
      }
    }
    if (failed.length) levels.push({ failed, index: null, forced: 0 });
    return levels;
  }
}
