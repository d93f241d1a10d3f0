// A click on a heading sorts by that column, and a second click reverses it. Blanks stay last.
const byText = new Intl.Collator("en", { numeric: true }).compare;

function keyOf(cell) {
  const key = cell.dataset.key;
  if (key === undefined) return cell.textContent;
  return /^-?\d+$/.test(key) ? BigInt(key) : Number(key); // A count may not fit in a Number.
}

function compare(a, b, direction) {
  const rank = (key) => (key === "" ? 2 : typeof key === "string" ? 1 : 0);
  if (rank(a) !== rank(b)) return rank(a) - rank(b);
  return direction * (typeof a === "string" ? byText(a, b) : (a > b) - (a < b));
}

function sortBy(heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const body = heading.closest("table").tBodies[0];
  const rows = Array.from(body.rows, (row) => [keyOf(row.cells[heading.cellIndex]), row]);
  rows.sort(([a], [b]) => compare(a, b, direction));
  body.replaceChildren(...rows.map(([, row]) => row));
}

document.addEventListener("click", (event) => {
  const heading = event.target.closest(".sortable th");
  if (heading) sortBy(heading);
});
