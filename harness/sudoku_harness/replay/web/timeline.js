// A solver's strip of the timeline: the number of its digits on the board, step by step.

// A local search keeps the board full, so its strip shows only its length.
// The strips of a race share one axis, which is `steps` long.
function drawStrip(canvas, cursor, steps) {
  const { moves, isCut, total, run: { spans, conflicts, learnsClauses } } = cursor;
  const width = (canvas.width = canvas.clientWidth * devicePixelRatio);
  const height = (canvas.height = canvas.clientHeight * devicePixelRatio);
  const context = canvas.getContext("2d");
  const colour = (name) => getComputedStyle(canvas).getPropertyValue(name);
  // Nobody saw whether the branches that were open at a cut would stay.
  const [undone, standing] = [colour("--waste"), colour(isCut ? "--faint" : "--good")];
  const blanks = data.clues.filter((value) => !value).length || 1;
  const bar = (x, digits, style) => {
    context.fillStyle = style;
    context.fillRect(x, height, 1, (-digits / blanks) * height);
  };

  let [x, step, depth, kept] = [0, 0, 0, 0];
  for (; x < (moves.length / steps) * width; x++) {
    let peak = depth;
    for (const until = Math.min(Math.ceil(((x + 1) / width) * steps), moves.length); step < until; step++) {
      if (moves[step].cell !== null) depth += empties(moves[step]) ? -1 : 1;
      if (places(moves[step]) && !spans[step]) kept++;
      peak = Math.max(peak, depth);
    }
    if (conflicts) {
      bar(x, blanks / 2, colour("--faint"));
    } else if (learnsClauses) {
      bar(x, peak, colour("--unrecorded"));
    } else {
      bar(x, peak, undone);
      bar(x, kept, standing);
    }
  }
  context.fillStyle = colour("--alarm");
  for (const jump of cursor.stepsOf.backjump) context.fillRect((jump / steps) * width, 0, 2 * devicePixelRatio, height);
  if (isCut) {
    context.fillStyle = colour("--unrecorded");
    context.fillRect(x, height / 4, (total / steps) * width - x, height / 2);
  }
}
