// No column is out of view. A table too wide for the screen has its intervals wrapped or, if that
// is not enough, is set row under row.

export function fitTables() {
  for (const frame of document.querySelectorAll(".scrolls:has(thead)")) {
    const fits = () => frame.scrollWidth <= frame.clientWidth;
    frame.classList.remove("narrowed", "stacked");
    if (fits()) continue;
    frame.classList.add("narrowed");
    if (fits()) continue;
    const headings = [...frame.querySelectorAll("thead th")].map((cell) => cell.textContent);
    for (const cell of frame.querySelectorAll("tbody tr > *"))
      cell.dataset.heading = headings[cell.cellIndex];
    frame.classList.replace("narrowed", "stacked");
  }
}

addEventListener("resize", fitTables);
addEventListener("toggle", fitTables, true);
