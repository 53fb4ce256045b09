// The reader's choices. They stand in the address, after #, so that a reload or a link keeps them.

let view = new URLSearchParams(location.hash.slice(1));

function keepView() {
  // In a notebook the page has no address of its own.
  if (location.protocol !== "about:") history.replaceState(null, "", `#${view}`);
}

const chosenSet = () => Math.max(0, data.sets.findIndex((set) => set.name === view.get("set")));
const isShown = (solver) => !view.getAll("hide").includes(data.solvers[solver]);

function toggle(solver) {
  if (isShown(solver)) view.append("hide", data.solvers[solver]);
  else view.delete("hide", data.solvers[solver]);
}

/** The two solvers of the head to head: those chosen if this set shows them, or else its best. */
function pairOf(set) {
  const shown = set.order.filter(isShown);
  const [x, y] = ["x", "y"].map((key) => shown.find((solver) => data.solvers[solver] === view.get(key)));
  const across = x ?? shown.find((solver) => solver !== y);
  return [across, y ?? shown.find((solver) => solver !== across)];
}

/** What the reader chose in a menu if it is among these names, or else the first. */
const chosenOf = (menu, names) => (names.includes(view.get(menu)) ? view.get(menu) : names[0]);
