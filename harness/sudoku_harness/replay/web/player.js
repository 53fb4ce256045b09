// One clock for all the lanes, and the controls that move it.

const SMALLEST_MARK = 9; // In pixels.

const byId = (id) => document.getElementById(id);
const isOn = (id) => byId(id).getAttribute("aria-pressed") === "true";

const cursors = data.runs.filter((run) => run.moves).map((run) => new Cursor(run));
const recorded = largest(cursors.map((cursor) => cursor.length));
const total = largest(cursors.map((cursor) => cursor.run.total));
// One step past the recordings stands for the end of the searches that were cut.
const length = recorded < total ? recorded + 1 : recorded;
// A race is drawn to the true scale. A lone search has no rival, and keeps the room for scrubbing.
const axis = cursors.length > 1 ? total : length;
const scale = {
  hottest: largest(cursors.map(({ run }) => largest(run.heat))),
  // A floor, so that a few wasted placements never look like a disaster.
  worst: largest([50, ...cursors.map(({ run }) => largest(run.wasted))]),
};

const lanes = [];
document.querySelectorAll(".lane").forEach((root, number) => {
  const run = data.runs[number];
  if (run.moves) lanes.push(new Lane(root, cursors[lanes.length], scale, jump));
  else drawAnswer(new BoardView(root.querySelector(".board")), run.answer, run.presolved);
});
// If some solver has an error, the others' wrong guesses are beside the point.
const pointers = cursors.flatMap(({ run }) => run.pointer ?? []);
const errors = pointers.filter((pointer) => pointer.isError);
const inOrder = (steps) => steps.sort((a, b) => a - b);
const stepsOf = (kind) => inOrder(cursors.flatMap((cursor) => cursor.stepsOf[kind]));
// The steps that each of these buttons goes through. One that has none is not shown.
const stops = {
  "wrong-guess": inOrder((errors.length ? errors : pointers).map(({ step }) => step)),
  "dead-end": inOrder([...stepsOf("dead-end"), ...stepsOf("conflict")]),
  clash: stepsOf("clash"),
  backjump: stepsOf("backjump"),
};

let step = 0;
let frame = null;

function show(target) {
  step = Math.max(0, Math.min(target, length));
  for (const lane of lanes) lane.draw(step, isOn("marks"));
  byId("scrubber").value = step > recorded ? axis : step;
  byId("position").textContent = `step ${formatCount(step > recorded ? total : step)} of ${formatCount(total)}`;
}

function jump(target) {
  pause();
  show(target);
}

function pause() {
  cancelAnimationFrame(frame);
  frame = null;
  byId("play").textContent = "Play";
}

function play() {
  if (step === length) show(0);
  let position = step;
  let before = null;
  const tick = (now) => {
    // A hidden tab gets no frames, and must not leap ahead when it returns.
    position += (Math.min(now - (before ?? now), 250) / 1000) * byId("speed").value;
    before = now;
    if (position >= length) return jump(length);
    show(Math.floor(position));
    frame = requestAnimationFrame(tick);
  };
  frame = requestAnimationFrame(tick);
  byId("play").textContent = "Pause";
}

function changeSpeed(change) {
  const { selectedIndex, options } = byId("speed");
  if (options[selectedIndex + change]) byId("speed").selectedIndex += change;
}

function toggle(id) {
  byId(id).setAttribute("aria-pressed", !isOn(id));
  byId("lanes").classList.toggle("heated", isOn("heat"));
  byId("heat-legend").hidden = !isOn("heat");
  show(step);
}

const buttons = {
  start: () => jump(0),
  back: (event) => jump(step - (event.shiftKey ? 100 : 1)),
  play: () => (frame === null ? play() : pause()),
  forward: (event) => jump(step + (event.shiftKey ? 100 : 1)),
  end: () => jump(length),
  marks: () => toggle("marks"),
  heat: () => toggle("heat"),
};
for (const [id, steps] of Object.entries(stops)) {
  // After the last of these steps comes the first again.
  buttons[id] = () => steps.length && jump(steps.find((other) => other > step) ?? steps[0]);
  byId(id).hidden = !steps.length;
}
const keys = { "+": () => changeSpeed(1), "=": () => changeSpeed(1), "-": () => changeSpeed(-1) };
for (const [id, act] of Object.entries(buttons)) {
  byId(id).addEventListener("click", act);
  for (const key of byId(id).getAttribute("aria-keyshortcuts").split(" ")) keys[key.toLowerCase()] = act;
}
for (const button of document.querySelectorAll(".to-notes")) {
  button.addEventListener("click", () => button.closest(".lane").querySelector(".remarks").scrollIntoView({ block: "nearest" }));
}
byId("scrubber").addEventListener("input", ({ target }) => jump(Number(target.value)));
document.addEventListener("keydown", (event) => {
  const act = keys[event.key === " " ? "space" : event.key.toLowerCase()];
  if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " " && event.target.matches("button, select, summary")) return;
  event.preventDefault();
  act(event);
});

document.querySelectorAll(".strip").forEach((strip, number) => drawStrip(strip, cursors[number], axis));
byId("scrubber").max = axis;
byId("hottest")?.append(formatCount(scale.hottest));
document.querySelector("footer").hidden = !length;
// Room for its longest text, or the controls would wrap differently as it plays.
byId("position").style.minWidth = `${7 + 2 * formatCount(total).length}ch`;
// Pencil marks that would be too small to read are off until asked for.
const markSize = parseFloat(getComputedStyle(document.querySelector(".marks")).fontSize);
byId("marks").setAttribute("aria-pressed", markSize >= SMALLEST_MARK);
show(0);
