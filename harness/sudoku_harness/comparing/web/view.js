// The reader's choices. They stand in the address, after #, so that a reload or a link keeps them.

let view = new URLSearchParams(location.hash.slice(1));

function keepView() {
  // In a notebook the page has no address of its own.
  if (location.protocol !== "about:") history.replaceState(null, "", `#${view}`);
}

const chosenSet = () => Math.max(0, data.sets.findIndex((set) => set.name === view.get("set")));
const isShown = (solver) => !view.getAll("hide").includes(data.solvers[solver]);

function toggle(solver) {
  const name = data.solvers[solver];
  const hidden = view.getAll("hide");
  view.delete("hide");
  for (const each of hidden.includes(name) ? hidden.filter((other) => other !== name) : [...hidden, name]) view.append("hide", each);
}

/** The two solvers of the head to head: those chosen if this set ranks them, or else its best. */
function pairOf(set) {
  const [x, y] = ["x", "y"].map((key) => set.order.find((solver) => data.solvers[solver] === view.get(key)));
  const across = x ?? set.order.find((solver) => solver !== y);
  return [across, y ?? set.order.find((solver) => solver !== across)];
}

const countersOf = (set) => [...new Set(set.order.flatMap((solver) => Object.keys(set.solvers[solver].efforts)))];

function counterOf(set) {
  const counters = countersOf(set);
  return [view.get("counter"), "placements", ...counters].find((name) => counters.includes(name));
}
