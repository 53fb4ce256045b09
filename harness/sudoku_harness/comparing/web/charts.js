// One function for each chart. It draws nothing: it returns Plotly's traces and layout, for the
// page, for print or for a file. `solvers` are those that the legend offers, hidden ones too,
// and `choices` what its menu offers.

const valuesOf = (traces, key) => traces.flatMap((trace) => trace[key]);
const ticksFor = (width) => Math.min(9, Math.max(3, Math.floor(width / 80)));

/** A trace in a solver's own colour, shape and dash. `text` is what pointing at it says. */
function series(solver, trace) {
  const [color, name] = [colourOf(solver), wrapped(data.solvers[solver])];
  return {
    type: "scatter",
    mode: "lines+markers",
    name,
    meta: solver,
    hovertemplate: `<b>${name}</b><br>%{text}<extra></extra>`,
    line: { color, width: 2, dash: dashOf(solver) },
    ...trace,
    marker: { color, symbol: shapeOf(solver)[0], size: 9, ...trace.marker },
  };
}

function cactus(set) {
  const solvers = set.order.filter((solver) => set.solvers[solver].curve.times.length);
  const medianOf = (solver) => placeOf(set.solvers[solver].quartiles[2]);
  solvers.sort((first, second) => medianOf(first) - medianOf(second));
  const traces = solvers.filter(isShown).map((solver) => {
    const { solved, times } = set.solvers[solver].curve;
    const text = times.map((time, at) => `${count(solved[at])} solved within ${duration(time)}`);
    return series(solver, { x: solved, y: times, text, marker: { maxdisplayed: 8 } });
  });
  const whole = set.total < 10 ? { dtick: 1 } : {};
  const layout = {
    xaxis: axis(`boards solved, of ${count(set.total)}`, { range: [0, set.total * 1.02], tickformat: ",d", ...whole }),
    yaxis: timeAxis("time for a board", valuesOf(traces, "y")),
  };
  return { solvers, traces, layout };
}

function spread(set, width) {
  const solvers = set.order.filter(isShown);
  const names = solvers.map((solver) => wrapped(data.solvers[solver], width < 500 ? 18 : 40));
  const rowHeight = 11 + 15 * Math.max(1, ...names.map(countLines));
  const traces = solvers.flatMap((solver, row) => {
    const { quartiles, median: medianText } = set.solvers[solver];
    const [least, q1, median, q3, most] = quartiles.map(placeOf);
    const said = quartiles.map((time) => duration(time));
    const text = [`median ${medianText}<br>middle half ${said[1]} to ${said[3]}<br>all ${said[0]} to ${said[4]}`];
    const box = { q1: [q1], median: [median], q3: [q3], lowerfence: [least], upperfence: [most] };
    const look = { line: { color: colourOf(solver), width: 1.5 }, width: 16 / rowHeight };
    return [
      { type: "box", orientation: "h", y: [row], hoverinfo: "skip", showlegend: false, ...box, ...look },
      series(solver, { mode: "markers", x: [median], y: [row], text, showlegend: false }),
    ];
  });
  const times = solvers.flatMap((solver) => set.solvers[solver].quartiles.map(placeOf));
  const rows = { tickvals: solvers.map((_, row) => row), ticktext: names, range: [solvers.length - 0.5, -0.5] };
  const layout = {
    height: 70 + Math.max(solvers.length, 2) * rowHeight,
    xaxis: timeAxis("time for a board", times, ticksFor(width * 0.7)),
    yaxis: axis("", { ...rows, showgrid: false }),
    shapes: beyondTheLimit("x", times),
  };
  return { traces, layout };
}

/** Its legend counts the wins, above the plot, where it can cover no point. The last trace rings a board. */
function duel(set, width) {
  const [across, upward] = pairOf(set);
  const [x, y] = [across, upward].map((solver) => set.solvers[solver].times.map(placeOf));
  const boards = x.map((_, board) => board);
  const letters = Math.floor(width / 9);

  function points(name, members, marker) {
    return {
      type: "scatter", mode: "markers", name: wrapped(name, letters), hoverinfo: "text", customdata: members,
      x: members.map((board) => x[board]),
      y: members.map((board) => y[board]),
      text: members.map((board) => `${outcome(set, across, board)} against ${outcome(set, upward, board)}`),
      marker: { size: x.length > 300 ? 5 : 9, opacity: 0.75, ...marker },
    };
  }
  const wins = (solver, rival) => set.solvers[solver].wins[rival];
  const winner = (solver, rival, members) =>
    points(`${data.solvers[solver]} ahead on ${count(wins(solver, rival))}`, members, { color: colourOf(solver), symbol: shapeOf(solver)[0] });
  const ties = set.total - wins(across, upward) - wins(upward, across);
  const traces = [
    winner(across, upward, boards.filter((board) => x[board] < y[board])),
    winner(upward, across, boards.filter((board) => x[board] > y[board])),
    points(`neither ahead on ${count(ties)}`, boards.filter((board) => x[board] === y[board]), { color: "#8b929c", symbol: "x" }),
  ];
  const ring = { type: "scatter", mode: "markers", x: [], y: [], hoverinfo: "skip", showlegend: false };
  traces.push({ ...ring, marker: { symbol: "circle-open", size: 20, color: "#8b929c", line: { width: 2 } } });
  const both = [...x, ...y];
  const [low, high] = [Math.min(...both) / 10, Math.max(...both) * 10];
  const diagonal = { type: "line", layer: "below", x0: low, y0: low, x1: high, y1: high, line: { color: "#8b929c", width: 1, dash: "dot" } };
  const layout = {
    height: width < 600 ? 380 : 500,
    showlegend: true,
    legend: { x: 0, y: 1.01, yanchor: "bottom", orientation: "h", itemclick: false, itemdoubleclick: false },
    xaxis: timeAxis(wrapped(data.solvers[across], letters), both, ticksFor(width)),
    yaxis: timeAxis(wrapped(data.solvers[upward], 40), both),
    shapes: [diagonal, ...beyondTheLimit("x", both), ...beyondTheLimit("y", both)],
  };
  return { traces, layout };
}

function effort(set, width) {
  const usersOf = (name) => set.order.filter((solver) => Object.hasOwn(set.solvers[solver].efforts, name));
  const choices = [...new Set(set.order.flatMap((solver) => Object.keys(set.solvers[solver].efforts)))];
  choices.sort((first, second) => usersOf(second).length - usersOf(first).length);
  const counter = chosenOf("counter", choices);
  const solvers = usersOf(counter);
  const traces = solvers.filter(isShown).map((solver) => {
    const pairs = set.solvers[solver].efforts[counter];
    return series(solver, {
      mode: "markers",
      x: pairs.map(([steps]) => steps),
      y: pairs.map(([, time]) => time),
      text: pairs.map(([steps, time]) => `${count(steps)} in ${duration(time)}`),
      marker: { opacity: 0.8 },
    });
  });
  const layout = {
    xaxis: logAxis(asText(counter), valuesOf(traces, "x"), count, ticksFor(width)),
    yaxis: timeAxis("time for the board", valuesOf(traces, "y")),
  };
  return { solvers, choices, traces, layout };
}

const MOST_BANDS = 4;
const TREND_AXES = {
  share: ["share of cells given", (share) => `${share}%`],
  size: ["size of the board", (size) => `${size}x${size}`],
};

function trend(subject) {
  const [title, format] = TREND_AXES[subject.of];
  const choices = [...new Set(["time", ...Object.keys(subject.measures)])];
  const measure = chosenOf("measure", choices);
  const points = subject.measures[measure] ?? {};
  const isCount = measure.startsWith("count of ");
  const [written, placed] = isCount ? [count, (number) => number || ZERO] : [duration, placeOf];
  const typical = (solver) => points[solver].reduce((sum, point) => sum + Math.log(placed(point.median)), 0) / points[solver].length;
  const solvers = Object.keys(points).map(Number).sort((first, second) => typical(first) - typical(second));
  const shown = solvers.filter(isShown);
  const column = (solver, key) => points[solver].map((point) => placed(point[key]));
  const valuesAt = (solver) => points[solver].map((point) => point.value);
  const lines = shown.map((solver) => {
    const text = points[solver].map((point) => `${format(point.value)}: ${written(point.median)}, the median of ${count(point.boards)}`);
    return series(solver, { x: valuesAt(solver), y: column(solver, "median"), text });
  });
  const bands = (shown.length > MOST_BANDS ? [] : shown).map((solver) => ({
    type: "scatter", mode: "none", fill: "toself", hoverinfo: "skip", showlegend: false, meta: solver,
    fillcolor: `${colourOf(solver)}28`,
    x: [...valuesAt(solver), ...valuesAt(solver).reverse()],
    y: [...column(solver, "low"), ...column(solver, "high").reverse()],
  }));
  const [tickvals, heights] = [[...new Set(valuesOf(lines, "x"))], valuesOf([...lines, ...bands], "y")];
  const layout = {
    xaxis: axis(title, subject.of === "size" ? { tickvals, ticktext: tickvals.map(format) } : { ticksuffix: "%" }),
    yaxis: (isCount ? countAxis : timeAxis)(asText(`median ${measure}${measure === "time" ? "" : ", of solved boards"}`), heights),
    shapes: isCount ? [] : beyondTheLimit("y", heights),
  };
  return { solvers, choices, traces: [...bands, ...lines], layout };
}

const CHARTS = { cactus, spread, duel, effort, trend, shares: (set) => trend(set.shares) };
