// Where one solver's search stands after a number of steps. What each step means, and where
// each failed branch ends, was worked out in Python (search.py) and comes with the page.

const data = JSON.parse(document.getElementById("data").textContent);

const formatCount = new Intl.NumberFormat("en-US").format;
const largest = (numbers) => numbers.reduce((most, number) => Math.max(most, number), 0);
const assignment = ({ cell, value }) => `${data.names[cell]}=${data.symbols[value]}`;
const empties = ({ action }) => action === "undo" || action === "overwrite";
const places = (move) => move.cell !== null && !empties(move) && move.action !== "put back";

function unpack({ distinct, order }, read = (item) => item) {
  const items = distinct.map((item) => item && read(item));
  return order.map((number) => items[number]);
}

function readMove([action, reason, cell, value, candidates, constraint, rival, level, decision]) {
  return { action, reason, cell, value, candidates, constraint, rival, level, decision };
}

const indexesOf = (moves, ...actions) => [...moves.keys()].filter((index) => actions.includes(moves[index]?.action));

class Cursor {
  constructor(run) {
    this.run = run;
    this.moves = unpack(run.moves, readMove);
    // These two are by the number of steps made.
    this.findings = unpack(run.findings, readMove);
    this.markChanges = unpack(run.marks);
    // The steps that the page counts, and that its keys go to.
    this.stepsOf = {
      "dead-end": indexesOf(this.findings, "dead end"),
      clash: this.stepsWith("clash"),
      decision: this.stepsWith("decision"),
      conflict: this.stepsWith("conflict", "backjump"),
      backjump: this.stepsWith("backjump"),
    };
    this.length = this.moves.length;
    // `total` is the steps that were made, which are more than those recorded if it was cut.
    this.isCut = this.length < run.total;
    this.rewind();
  }

  stepsWith(...actions) {
    return indexesOf(this.moves, ...actions).map((index) => index + 1);
  }

  // How many steps of this kind it has made so far.
  countOf(kind) {
    return this.stepsOf[kind].findLastIndex((step) => step <= this.step) + 1;
  }

  rewind() {
    this.step = this.placements = this.undos = 0;
    this.values = [...data.clues];
    this.kinds = data.clues.map((value) => (value ? "clue" : ""));
    this.domains = new Map(this.markChanges[0]);
  }

  // Going back replays from the start: even the longest trace takes far less than a frame.
  seek(step) {
    const target = Math.min(step, this.length);
    if (target < this.step) this.rewind();
    for (; this.step < target; this.step++) {
      const move = this.moves[this.step];
      for (const [cell, digits] of this.markChanges[this.step + 1] ?? []) this.domains.set(cell, digits);
      if (move.cell === null) continue;
      this.values[move.cell] = empties(move) ? 0 : move.value;
      if (places(move)) this.kinds[move.cell] = move.action;
      if (empties(move)) this.undos++;
      else this.placements++;
    }
  }

  get lastMove() {
    return this.moves[this.step - 1];
  }

  get finding() {
    return this.findings[this.step];
  }

  // The digits that are still on the board, though their branch has ended.
  get leftBehind() {
    return this.run.leftBehind.filter(({ ended, erased }) => ended < this.step && this.step <= (erased ?? Infinity));
  }

  // The path from the root to here. Each level has the branches that failed there, the placement
  // that stands (none yet, at the last level), and how many were then forced in a row.
  path() {
    const levels = [{ failed: [], index: -1, forced: 0 }];
    let failed = [];
    for (let index = 0; index < this.step; index++) {
      const span = this.run.spans[index];
      if (!places(this.moves[index])) continue;
      if (span && index + span < this.step) {
        failed.push(index);
        index += span;
      } else if (this.moves[index].action === "forced" && !failed.length) {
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
