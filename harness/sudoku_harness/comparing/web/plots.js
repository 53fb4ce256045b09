// Draws a chart on the page, with its legend, or saves it. A plot is the section that holds one.

const FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif";
const SAVED = { width: 960, font: "Helvetica, Arial, sans-serif", pngScale: 3 };

/** What a plot shows: a set, or a trend across the sets. */
function subjectOf(plot) {
  const article = plot.closest("[data-set]");
  return article ? data.sets[article.dataset.set] : data.trends[all("#trends [data-chart]").indexOf(plot)];
}

function figureOf(plot, width, height) {
  const { solvers, traces, layout } = CHARTS[plot.dataset.chart](subjectOf(plot), width);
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
  return { solvers, data: traces, layout: { ...frame, ...layout } };
}

function drawPlot(plot) {
  const chart = plot.querySelector(".chart");
  const width = Math.max(chart.clientWidth, 280);
  const figure = figureOf(plot, width, width < 600 ? 300 : 420);
  Plotly.newPlot(chart, figure.data, figure.layout, { displayModeBar: false });
  if (figure.solvers) drawLegend(plot.querySelector("div.legend"), chart, figure.solvers);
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

/** The file stands by itself: on white, with its title, and with its legend inside it. */
function savePlot(plot, format) {
  const { data: traces, layout } = figureOf(plot, SAVED.width, 500);
  const [heading, about] = [plot.querySelector("h3").textContent, subjectOf(plot).about ?? ""];
  const title = `${wrapped(heading, 100)}<br><span style="font-size:12px">${asText(about)}</span>`;
  const top = 28 + 21 * countLines(title);
  const legendLines = traces.filter((trace) => trace.showlegend !== false).map((trace) => countLines(trace.name));
  const legendHeight = legendLines.reduce((sum, lines) => sum + 4 + 16 * lines, 90);
  const height = Math.max(layout.height, legendHeight) + top;
  const ownLegend = layout.legend && { ...layout.legend, orientation: "v", x: 1.02, y: 1, yanchor: "top" };
  Object.assign(layout, {
    title: { text: title, x: 0.02, y: 1 - 28 / height, font: { color: INK, size: 16 } },
    margin: { l: 90, r: 30, t: top, b: 60 },
    font: { ...layout.font, family: SAVED.font },
    paper_bgcolor: "white",
    showlegend: true,
    legend: ownLegend ?? { traceorder: "reversed" },
  });
  const filename = heading.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  const scale = format === "png" ? SAVED.pngScale : 1;
  return Plotly.downloadImage({ data: traces, layout }, { format, filename, width: SAVED.width, height, scale });
}
