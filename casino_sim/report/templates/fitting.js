// A table too wide for the screen is set row under row, so that no column is out of view.

export function fitTables() {
  for (const frame of document.querySelectorAll(".scrolls:has(thead)")) {
    frame.classList.remove("stacked");
    if (frame.scrollWidth <= frame.clientWidth) continue;
    const headings = [...frame.querySelectorAll("thead th")].map((cell) => cell.textContent);
    for (const cell of frame.querySelectorAll("tbody tr > *"))
      cell.dataset.heading = headings[cell.cellIndex];
    frame.classList.add("stacked");
  }
}

addEventListener("resize", fitTables);
addEventListener("toggle", fitTables, true);
