// Sorts and filters the tables. Without it, each shows all its rows in their own order.
for (const place of document.querySelectorAll(".textgauge .table:not(.ready)")) {
  place.classList.add("ready"); // a notebook runs this once for each report
  const body = place.querySelector("tbody");
  const rows = [...body.rows];
  const first = Number(place.dataset.first);
  const search = place.querySelector("input");
  const more = Object.assign(document.createElement("button"), { className: "more" });
  const none = Object.assign(document.createElement("p"), { className: "small" });
  none.textContent = "No row matches.";
  place.querySelector(".grid").after(more, none);
  const wordsOf = (row) => [row.dataset.keywords ?? "", ...[...row.cells].map((c) => c.textContent)];
  const texts = new Map(rows.map((row) => [row, wordsOf(row).join(" ").toLowerCase()]));
  let limit = first;

  const show = () => {
    const typed = (search?.value ?? "").toLowerCase().split(/\s+/);
    let found = 0;
    for (const row of body.rows) {
      row.hidden = !typed.every((word) => texts.get(row).includes(word)) || ++found > limit;
    }
    none.hidden = found > 0 || rows.length === 0;
    more.hidden = found <= first;
    more.textContent = found > limit ? `Show all ${found.toLocaleString("en")} rows` : "Show fewer";
  };

  // A cell's value comes before its interval and its marks. Null stands for no value.
  const valueOf = (cell) => {
    const text = cell.firstChild?.nodeName === "SMALL" ? "" : (cell.firstChild?.textContent ?? "");
    if (!cell.classList.contains("number")) return text.trim() || null;
    const number = text.replaceAll(",", "").match(/-?\d+(\.\d+)?/);
    return number && Number(number[0]);
  };
  const alphabet = new Intl.Collator("en", { numeric: true });
  const compare = (a, b) => (typeof a === "number" ? a - b : alphabet.compare(a, b));

  // Clicks give the rising order, then the falling one, then the table's own.
  const sortBy = (heading) => {
    const [order, sign] = { null: ["ascending", 1], ascending: ["descending", -1] }[
      heading.getAttribute("aria-sort")
    ] ?? [null, 0];
    place.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    const sorted = rows.map((row) => [valueOf(row.cells[heading.cellIndex]), row]);
    if (order) {
      heading.setAttribute("aria-sort", order);
      sorted.sort(([a], [b]) =>
        a === null || b === null ? (a === null) - (b === null) : sign * compare(a, b),
      );
    }
    body.append(...sorted.map(([, row]) => row));
    show();
  };

  for (const button of place.querySelectorAll("th button")) {
    button.addEventListener("click", () => sortBy(button.parentElement));
  }
  more.addEventListener("click", () => {
    limit = limit === first ? Infinity : first;
    show();
  });
  if (search) {
    search.hidden = false;
    search.addEventListener("input", show);
  }
  show();
}
