// One clock for all the lanes, and the controls that move it.

const byId = (id) => document.getElementById(id);
const largest = (numbers) => numbers.reduce((most, number) => Math.max(most, number), 0);
const isOn = (id) => byId(id).getAttribute("aria-pressed") === "true";

const searches = data.runs.filter((run) => run.steps);
const length = largest(searches.map((run) => run.steps.length));
const scale = {
  hottest: largest(searches.map((run) => largest(run.heat))),
  // A floor, so that a few wasted placements never look like a disaster.
  worst: largest([50, ...searches.map((run) => largest(run.wasted))]),
};

const lanes = [];
document.querySelectorAll(".lane").forEach((root, number) => {
  const run = data.runs[number];
  const canvas = document.querySelectorAll("canvas")[lanes.length];
  if (run.steps) lanes.push(new Lane(root, run, canvas, scale, jump));
  else drawAnswer(root, run.answer);
});
const wrongGuesses = searches
  .flatMap((run) => (run.wrongGuess ? [run.wrongGuess.index + 1] : []))
  .sort((a, b) => a - b);

let step = 0;
let frame = null;

function show(target) {
  step = Math.max(0, Math.min(target, length));
  for (const lane of lanes) lane.draw(step, isOn("marks"));
  byId("scrubber").value = step;
  byId("position").textContent = `step ${formatCount(step)} of ${formatCount(length)}`;
  byId("dead-end").disabled = nextDeadEnd() === Infinity;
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

function nextDeadEnd() {
  return Math.min(...lanes.map(({ cursor }) => cursor.deadEndSteps[cursor.deadEnds] ?? Infinity));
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
  back: () => jump(step - 1),
  play: () => (frame === null ? play() : pause()),
  forward: () => jump(step + 1),
  end: () => jump(length),
  // In a race, pressing it again goes on to the next solver's.
  "wrong-guess": () => jump(wrongGuesses[(wrongGuesses.lastIndexOf(step) + 1) % wrongGuesses.length]),
  "dead-end": () => jump(nextDeadEnd()),
  marks: () => toggle("marks"),
  heat: () => toggle("heat"),
};
const press = (id) => () => byId(id).click();
const keys = {
  Home: buttons.start,
  End: buttons.end,
  ArrowLeft: (event) => jump(step - (event.shiftKey ? 100 : 1)),
  ArrowRight: (event) => jump(step + (event.shiftKey ? 100 : 1)),
  // What a presentation clicker sends.
  PageUp: buttons.back,
  PageDown: buttons.forward,
  " ": press("play"),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
  w: press("wrong-guess"),
  d: press("dead-end"),
  p: press("marks"),
  h: press("heat"),
};

for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);
byId("scrubber").addEventListener("input", ({ target }) => jump(Number(target.value)));
document.addEventListener("keydown", (event) => {
  const act = keys[event.key] ?? keys[event.key.toLowerCase()];
  if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act(event);
});

const drawProfiles = () => lanes.forEach((lane) => lane.drawProfile(length));
new ResizeObserver(drawProfiles).observe(document.querySelector(".timeline"));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawProfiles);

byId("scrubber").max = length;
byId("hottest").textContent = formatCount(scale.hottest);
byId("wrong-guess").disabled = !wrongGuesses.length;
document.querySelector("footer").hidden = !length;
// Pencil marks are too small to read on the largest boards, until asked for.
byId("marks").setAttribute("aria-pressed", size <= 16);
// Room for its longest text, or the controls would wrap differently as it plays.
byId("position").style.minWidth = `${7 + 2 * formatCount(length).length}ch`;
show(0);
