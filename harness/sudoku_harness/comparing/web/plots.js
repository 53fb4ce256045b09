// Draws a chart on the page, with its legend, or saves it. A plot is the section that holds one.

const FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif";
const SAVED = { width: 960, font: "Helvetica, Arial, sans-serif", pngScale: 3, longestNameBeside: 24 };

/** What a plot shows: a set, or a trend across the sets. */
function subjectOf(plot) {
  const article = plot.closest("[data-set]");
  return article ? data.sets[article.dataset.set] : data.trends[all("#trends [data-chart]").indexOf(plot)];
}

function figureOf(plot, width, height) {
  const figure = CHARTS[plot.dataset.chart](subjectOf(plot), width);
  const frame = {
    width,
    height,
    margin: { l: 10, r: 28, t: 10, b: 10 },
    paper_bgcolor: "transparent",
    plot_bgcolor: "transparent",
    font: { color: FAINT, family: FONT, size: width < 600 ? 11 : 12 },
    hovermode: "closest",
    hoverlabel: { bgcolor: "white", font: { color: INK } },
    showlegend: false,
    dragmode: false,
  };
  return { ...figure, layout: { ...frame, ...figure.layout } };
}

function drawPlot(plot) {
  const chart = plot.querySelector(".chart");
  const width = Math.max(chart.clientWidth, 280);
  const figure = figureOf(plot, width, width < 600 ? 300 : 420);
  Plotly.newPlot(chart, figure.traces, figure.layout, { displayModeBar: false });
  if (figure.solvers) drawLegend(plot.querySelector("div.legend"), chart, figure.solvers);
  const menu = plot.querySelector("select");
  if (figure.choices) fillChoices(menu, figure.choices, chosenOf(menu.name, figure.choices));
}

/** The slowest come first, as their lines do. Pointing at a name picks it out, and a click hides it. */
function drawLegend(legend, chart, solvers) {
  function pickOut(solver) {
    const isPicked = (trace) => solver === null || !isShown(solver) || trace.meta === solver;
    if (chart.data.length) Plotly.restyle(chart, { opacity: chart.data.map((trace) => (isPicked(trace) ? 1 : 0.12)) });
  }
  const hadFocus = [...legend.children].indexOf(document.activeElement);
  const buttons = solvers.toReversed().map((solver) => {
    const button = element("button", { type: "button", title: "Hide or show" }, labelOf(solver));
    button.setAttribute("aria-pressed", isShown(solver));
    button.onclick = () => changeView(() => toggle(solver));
    button.onpointerenter = (event) => event.pointerType === "mouse" && pickOut(solver);
    button.onpointerleave = () => pickOut(null);
    return button;
  });
  legend.replaceChildren(...buttons);
  buttons[hadFocus]?.focus();
}

/** The file stands by itself: on white, with its title, its limit and notes, and its legend. */
function savePlot(plot, format) {
  const { traces, layout } = figureOf(plot, SAVED.width, 500);
  const heading = plot.querySelector("h3").textContent;
  const about = [subjectOf(plot).about, `time limit ${data.limitText} a board`].filter(Boolean).join("; ");
  const remarks = [about, ...all(".note:not([hidden])", plot).map((note) => note.textContent)];
  const title = `${wrapped(heading, 100)}<br><span style="font-size:12px">${remarks.map((text) => wrapped(text, 140)).join("<br>")}</span>`;
  const top = 28 + 21 * countLines(title);

  // Long names stand under the plot, where they take none of its width.
  const listed = traces.filter((trace) => trace.showlegend !== false);
  for (const trace of listed) if ("meta" in trace) trace.name = wrapped(data.solvers[trace.meta], 120);
  const legendHeight = listed.reduce((sum, trace) => sum + 4 + 16 * countLines(trace.name), 10);
  const isBelow = listed.some((trace) => trace.name.length > SAVED.longestNameBeside);
  const bottom = 50 + 16 * countLines(layout.xaxis.title.text);
  const plotHeight = Math.max(layout.height - bottom, isBelow ? 0 : legendHeight);
  const height = top + plotHeight + bottom + (isBelow ? legendHeight : 0);
  Object.assign(layout, {
    title: { text: title, x: 0.02, y: 1 - 28 / height, font: { color: INK, size: 16 } },
    margin: { l: 84 + 16 * countLines(layout.yaxis.title.text), r: 30, t: top, b: height - top - plotHeight },
    font: { ...layout.font, family: SAVED.font },
    paper_bgcolor: "white",
    showlegend: true,
    legend: { traceorder: "reversed", yanchor: "top", ...(isBelow && { x: 0, y: -(bottom - 6) / plotHeight }) },
  });
  const filename = heading.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  const scale = format === "png" ? SAVED.pngScale : 1;
  return Plotly.downloadImage({ data: traces, layout }, { format, filename, width: SAVED.width, height, scale });
}
