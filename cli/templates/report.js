"use strict";

// A click on an answer goes to its clause and shows its proof.
document.addEventListener("click", (event) => {
  const clicked = event.target.closest(".item");
  if (!clicked) return;
  const contract = clicked.closest(".contract");
  for (const item of contract.querySelectorAll(".item")) {
    item.setAttribute("aria-expanded", item === clicked);
    document.getElementById(item.getAttribute("aria-controls")).hidden = item !== clicked;
  }
  for (const mark of contract.querySelectorAll("mark")) {
    mark.classList.toggle("active", mark.dataset.places.split(" ").includes(clicked.dataset.place));
  }
  contract.querySelector("mark.active")?.scrollIntoView({ block: "center" });
});

const table = document.querySelector("#all table");
if (table) {
  const rows = [...table.tBodies[0].rows];
  const headings = [...table.tHead.rows[0].cells];
  const search = document.getElementById("search");
  const show = document.getElementById("show");
  const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

  // Empty cells come last in both directions.
  const sort = (heading) => {
    const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    const key = (row) => row.cells[heading.cellIndex].dataset.sort ?? row.cells[heading.cellIndex].textContent;
    const keyed = rows.map((row) => [key(row), row]);
    keyed.sort(([a], [b]) => !a - !b || direction * collator.compare(a, b));
    table.tBodies[0].append(...keyed.map(([, row]) => row));
  };

  const filter = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const row of rows) {
      const text = row.textContent.toLowerCase();
      row.hidden = !row.dataset.tags.split(" ").includes(show.value) || !words.every((w) => text.includes(w));
    }
    const shown = rows.filter((row) => !row.hidden).length;
    document.getElementById("shown").textContent = shown < rows.length ? `${shown} of ${rows.length}` : "";
  };

  for (const heading of headings) heading.addEventListener("click", () => sort(heading));
  search.form.addEventListener("input", filter);
  search.form.addEventListener("submit", (event) => event.preventDefault());
}
