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

/** The two solvers of the head to head: those chosen if this set shows them, or else its best. */
function pairOf(set) {
  const shown = set.order.filter(isShown);
  const [x, y] = ["x", "y"].map((key) => shown.find((solver) => data.solvers[solver] === view.get(key)));
  const across = x ?? shown.find((solver) => solver !== y);
  return [across, y ?? shown.find((solver) => solver !== across)];
}

const measureOf = ({ measures }) => (Object.hasOwn(measures, view.get("measure")) ? view.get("measure") : "time");

const countersOf = (set) => [...new Set(set.order.flatMap((solver) => Object.keys(set.solvers[solver].efforts)))];

/** The counter chosen if this set has it, or else the one that most of its solvers share. */
function counterOf(set) {
  const users = (name) => set.order.filter((solver) => Object.hasOwn(set.solvers[solver].efforts, name)).length;
  const counters = countersOf(set).sort((first, second) => users(second) - users(first));
  return counters.includes(view.get("counter")) ? view.get("counter") : counters[0];
}
