// Units and axes. These colours are for a saved chart, on white; on the page, report.css sets its own.

const [INK, FAINT, RULE] = ["#1c1f24", "#4d545d", "#dcddd9"];

/** Where an unsolved board is drawn: beyond the limit, at a tick of its own. */
const UNSOLVED = 3 * data.limit;
const placeOf = (seconds) => seconds ?? UNSOLVED;

/** Where a count of 0 is drawn on a log axis. */
const ZERO = 0.3;

const count = (number) => number.toLocaleString("en");

/** Three digits in a human unit; `trim` drops the zeros that a round tick has no use for. */
function duration(seconds, trim = false) {
  if (seconds === null) return "unsolved";
  const rounded = Number(seconds.toPrecision(3));
  const [scale, unit] = [[1, "s"], [1e-3, "ms"], [1e-6, "µs"]].find(([least]) => rounded >= least) ?? [1e-9, "ns"];
  const digits = (rounded / scale).toPrecision(3);
  return `${trim || digits.includes("e") ? Number(digits) : digits} ${unit}`;
}

function axis(text, settings = {}) {
  return {
    title: { text, standoff: 8 },
    gridcolor: RULE,
    zeroline: false,
    tickangle: 0,
    ticklabelstandoff: 5,
    automargin: true,
    fixedrange: true,
    ...settings,
  };
}

/** A log axis that covers `values`, with about `most` round ticks at most, written by `format`. */
function logAxis(text, values, format, most = 9) {
  const logs = values.map(Math.log10);
  const [least, greatest] = logs.length ? [Math.min(...logs), Math.max(...logs)] : [-3, 0];
  const margin = Math.max(0.15, (greatest - least) * 0.04);
  const [low, high] = [least - margin, greatest + margin];
  const span = high - low;
  const steps = [[1, 1.5, 2, 3, 5, 7], [1, 2, 5], [1, 3]].find((steps) => steps.length * span <= most * 0.8) ?? [1];
  const stride = Math.ceil(span / most);
  const tickvals = [];
  for (let power = stride > 1 ? Math.ceil(low) : Math.floor(low); power <= high; power += stride) {
    tickvals.push(...steps.map((step) => Number((step * 10 ** power).toPrecision(2))));
  }
  const inside = tickvals.filter((tick) => low <= Math.log10(tick) && Math.log10(tick) <= high);
  if (inside.length < 2 && most < 9) return logAxis(text, values, format, most + 1);
  return axis(text, { type: "log", range: [low, high], tickvals: inside, ticktext: inside.map(format) });
}

function countAxis(text, values) {
  const made = logAxis(text, values, count);
  const counts = made.tickvals.filter(Number.isInteger);
  return { ...made, tickvals: [ZERO, ...counts], ticktext: [0, ...counts].map(count) };
}

/** A log axis of times. If any is UNSOLVED, that tick says so, and no time is written near it. */
function timeAxis(text, values, most = 9) {
  const format = (seconds) => duration(seconds, true);
  const made = logAxis(text, values, format, most);
  if (!values.includes(UNSOLVED)) return made;
  const room = 10 ** ((made.range[1] - made.range[0]) / (most + 1));
  const hasRoom = (tick) => tick <= Math.min(data.limit, UNSOLVED / room);
  let times = made.tickvals.filter(hasRoom);
  if (times.length < 2) { // One tick gives no scale, so take the ends of a finer axis.
    const finer = logAxis(text, values, format).tickvals.filter(hasRoom);
    times = finer.filter((_, at) => at === 0 || at === finer.length - 1);
  }
  return { ...made, tickvals: [...times, UNSOLVED], ticktext: [...times.map(format), "unsolved"] };
}

/** Shades what lies beyond the limit on the axis "x" or "y", if anything is drawn there. */
function beyondTheLimit(along, values) {
  if (!values.includes(UNSOLVED)) return [];
  const across = along === "x" ? "y" : "x";
  return [{
    type: "rect", layer: "below", fillcolor: "#8b929c", opacity: 0.16, line: { width: 0 },
    [`${along}0`]: data.limit, [`${along}1`]: 1000 * UNSOLVED,
    [`${across}ref`]: "paper", [`${across}0`]: 0, [`${across}1`]: 1,
  }];
}
