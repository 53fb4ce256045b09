// Sorts a table by a column. The view keeps "3" for the fourth column, or "-3" for its reverse.

const firstOrders = new Map(all("table.sorts").map((table) => [table, [...table.tBodies[0].rows]]));
const sortKeyOf = (table) => `sort-${table.closest("section").id}`;

/** A click sorts upwards, a second downwards, and a third restores the first order. */
function cycleSort(heading) {
  const [key, column] = [sortKeyOf(heading.closest("table")), heading.cellIndex];
  if (view.get(key) === `-${column}`) view.delete(key);
  else view.set(key, view.get(key) === `${column}` ? `-${column}` : column);
}

/** Cells with no figure come last, either way. */
function sortTable(table) {
  const choice = view.get(sortKeyOf(table)) ?? "";
  const headings = [...table.tHead.rows[0].cells];
  const chosen = headings.find((_, column) => [`${column}`, `-${column}`].includes(choice));
  const direction = choice.startsWith("-") ? -1 : 1;

  function compare(...rows) {
    const [first, second] = rows.map((row) => row.cells[chosen.cellIndex]);
    if (chosen.matches(".text")) return direction * first.textContent.localeCompare(second.textContent, "en", { numeric: true });
    const [a, b] = [first.dataset.value, second.dataset.value];
    if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
    return a === b ? 0 : direction * (a - b);
  }
  const rows = firstOrders.get(table);
  table.tBodies[0].append(...(chosen ? rows.toSorted(compare) : rows));
  for (const heading of headings) heading.removeAttribute("aria-sort");
  chosen?.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
}
