// One function for each chart. A time of null is a board that was not solved.

const isNarrow = () => document.body.clientWidth < 600;
const orLimit = (seconds) => seconds ?? data.limit;
const valuesOf = (traces, key) => traces.flatMap((trace) => trace[key]);

function drawCactus(set) {
  const traces = set.order
    .filter((solver) => set.curves[solver].times.length)
    .map((solver) => {
      const { solved, times } = set.curves[solver];
      const text = times.map((time, at) => `${solved[at].toLocaleString("en")} solved within ${duration(time)}`);
      return series(solver, { x: solved, y: times, text, marker: { maxdisplayed: 8 } });
    });
  const whole = set.total < 10 ? { dtick: 1 } : {};
  draw("cactus", traces, {
    xaxis: axis("boards solved", { range: [0, set.total * 1.02], tickformat: ",d", ...whole }),
    yaxis: logAxis("time for a board", valuesOf(traces, "y")),
  });
  return traces;
}

function drawSpread(set) {
  const solvers = set.order.filter((solver) => set.spreads[solver][0] !== null);
  const traces = solvers.flatMap((solver, row) => {
    const [least, q1, median, q3, most] = set.spreads[solver].map(orLimit);
    const said = set.spreads[solver].map((time) => (time === null ? "unsolved" : duration(time)));
    const text = [`median ${said[2]}<br>middle half ${said[1]} to ${said[3]}<br>all ${said[0]} to ${said[4]}`];
    const box = { q1: [q1], median: [median], q3: [q3], lowerfence: [least], upperfence: [most] };
    const look = { line: { color: colourOf(solver), width: 1.5 }, width: isNarrow() ? 0.3 : 0.55 };
    return [
      { type: "box", orientation: "h", y: [row], hoverinfo: "skip", ...box, ...look },
      series(solver, { mode: "markers", x: [median], y: [row], text }),
    ];
  });
  // On a phone the names go above their boxes, and leave the width to the scale.
  const annotations = solvers.map((solver, row) => ({
    text: nameOf(solver), y: row, x: 0, xref: "paper", showarrow: false, font: { color: theme("--ink") },
    ...(isNarrow() ? { xanchor: "left", yshift: 15 } : { xanchor: "right" }),
  }));
  const longest = Math.max(0, ...solvers.map((solver) => data.solvers[solver].length));
  document.getElementById("spread").style.height = `${80 + solvers.length * (isNarrow() ? 42 : 30)}px`;
  draw("spread", traces, {
    xaxis: logAxis("time for a board", solvers.flatMap((solver) => set.spreads[solver].map(orLimit))),
    yaxis: axis("", { visible: false, range: [solvers.length - 0.4, -0.7] }),
    margin: { l: isNarrow() ? 10 : Math.min(24 + 6.6 * longest, 300), r: 14, t: 6, b: 10 },
    annotations,
  });
}

function drawDuel(set, across, upward) {
  const [x, y] = [across, upward].map((solver) => set.times[solver].map((time) => time ?? 2 * data.limit));
  const winners = x.map((_, at) => (x[at] === y[at] ? null : x[at] < y[at] ? across : upward));
  const marker = {
    color: winners.map((solver) => (solver === null ? theme("--faint") : colourOf(solver))),
    symbol: winners.map((solver) => (solver === null ? "x" : shapeOf(solver)[0])),
    size: x.length > 300 ? 5 : 9,
    opacity: 0.75,
  };
  const both = [...x, ...y];
  const [low, high] = [Math.min(...both) / 10, Math.max(...both) * 10];
  const line = { color: theme("--faint"), width: 1, dash: "dot" };
  const wins = (solver) => winners.filter((winner) => winner === solver).length.toLocaleString("en");
  const corner = (solver, place) => ({
    text: `${nameOf(solver)} faster on ${wins(solver)}`, xref: "paper", yref: "paper", showarrow: false,
    bgcolor: theme("--paper"), font: { color: theme("--ink") }, ...place,
  });
  const figure = document.getElementById("duel-board");
  const show = (at) => showBoard(figure, set, at, [across, upward]);
  const text = x.map((_, at) => `${fate(set, across, at)} against ${fate(set, upward, at)}`);
  draw("duel", [{ type: "scatter", mode: "markers", x, y, marker, text, hoverinfo: "text" }], {
    xaxis: logAxis(nameOf(across), both),
    yaxis: logAxis(nameOf(upward), both),
    shapes: [{ type: "line", x0: low, y0: low, x1: high, y1: high, line }],
    annotations: [corner(across, { x: 0.01, y: 1 }), corner(upward, { x: 0.99, y: 0.01 })],
  }).then((chart) => {
    for (const event of ["plotly_hover", "plotly_click"]) chart.on(event, ({ points }) => show(points[0].pointIndex));
  });
  const gaps = x.map((_, at) => Math.abs(Math.log(x[at] / y[at])));
  show(gaps.indexOf(Math.max(...gaps)));
}

function drawEffort(set, counter) {
  const traces = set.order
    .filter((solver) => Object.hasOwn(set.efforts[solver], counter))
    .map((solver) => {
      const pairs = set.efforts[solver][counter];
      return series(solver, {
        mode: "markers",
        x: pairs.map(([count]) => count),
        y: pairs.map(([, time]) => time),
        text: pairs.map(([count, time]) => `${count.toLocaleString("en")} in ${duration(time)}`),
        marker: { opacity: 0.8 },
      });
    });
  draw("effort", traces, {
    xaxis: logAxis(asText(counter), valuesOf(traces, "x"), (count) => count.toLocaleString("en")),
    yaxis: logAxis("time for the board", valuesOf(traces, "y")),
  });
  return traces;
}

function drawGrowth(id, growth, title, format) {
  if (!growth) return [];
  const { values, medians } = growth;
  const traces = medians
    .map((times, solver) => {
      const text = times.map((time, at) => (time === null ? "" : `${format(values[at])}: ${duration(time)}`));
      return series(solver, { x: values, y: times, text });
    })
    .filter((trace) => trace.y.some((time) => time !== null));
  const ticks = id === "sizes" ? { tickvals: values, ticktext: values.map(format) } : {};
  draw(id, traces, { xaxis: axis(title, ticks), yaxis: logAxis("median time", valuesOf(traces, "y")) });
  return traces;
}
