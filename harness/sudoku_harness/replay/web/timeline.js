// A solver's strip of the timeline: the number of its digits on the board, step by step.

const STRIP_COLUMNS = 1000;

// The strips of a race share one axis, which is `steps` long. Upwards is negative.
function drawStrip(svg, { moves, length, isCut, stepsOf, run }, steps) {
  const blanks = data.clues.filter((value) => !value).length;
  const stride = Math.ceil(steps / STRIP_COLUMNS);
  let [digits, peak, kept] = [0, 0, 0];
  let [peaks, keptDigits] = ["M0 0", "M0 0"];
  moves.forEach((move, index) => {
    if (move.cell !== null) digits += empties(move) ? -1 : 1;
    if (places(move) && !run.spans[index]) kept++;
    peak = Math.max(peak, digits);
    if ((index + 1) % stride && index + 1 < length) return;
    peaks += `V${-peak}H${index + 1}`;
    keptDigits += `V${-kept}H${index + 1}`;
    peak = digits;
  });
  const draw = (name, d) => svg.append(shape("path", { class: `swatch ${name}`, d }));
  svg.setAttribute("viewBox", `0 ${-blanks} ${steps} ${blanks}`);
  draw(run.hasTree ? "undone" : "plain", `${peaks}V0`);
  // Nobody saw whether the branches that were open at a cut would stay.
  if (run.hasTree) draw(isCut ? "open" : "stays", `${keptDigits}V0`);
  if (isCut) draw("plain", `M${length} ${-blanks / 4}H${run.total}v${-blanks / 2}H${length}`);
  for (const jump of stepsOf.backjump) draw("backjump", `M${jump} 0V${-blanks}`);
}
