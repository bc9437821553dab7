"use strict";
(() => {
  const { levers, groups } = JSON.parse(document.getElementById("basis").textContent);
  const form = document.getElementById("levers");
  const keys = levers.map(([key]) => key);
  const exact = (key) => document.getElementById(`${key}_exact`);
  const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
  const percent = (share) => (100 * share).toFixed(2);

  // Totals are the decks, the cents really paid, and how often each lever's amount was paid.
  // So nothing here knows the paytable. The interval is the delta method's.
  function edgeText({ totals, covariance }, price, changes) {
    const takings = price * totals[0];
    if (!takings) return "n/a";
    const paidShare = dot([0, 1, ...changes], totals) / takings;
    if (!covariance) return `${percent(1 - paidShare)}%`;
    const slope = [-paidShare * price, 1, ...changes];
    const variance = Math.max(0, dot(slope, covariance.map((row) => dot(row, slope))));
    return `${percent(1 - paidShare)} ± ${percent(Math.sqrt(variance) / takings)}%`;
  }

  function reprice() {
    if (!keys.every((key) => exact(key).validity.valid)) return;
    const values = keys.map((key) => exact(key).valueAsNumber);
    const changes = levers.map(([, cents], index) => 100 * values[index] - cents);
    const price = 100 * exact("deck_price").valueAsNumber;
    document.querySelectorAll(".edge").forEach((cell, index) => {
      cell.textContent = edgeText(groups[index], price, changes);
    });
    const options = keys.map((key, index) => `--set payouts.${key}=${values[index]}`);
    document.getElementById("command").textContent = `casino-sim run scenario.yaml ${options.join(" ")}`;
  }

  for (const key of keys) {
    const slider = document.getElementById(key);
    slider.addEventListener("input", () => { exact(key).value = slider.value; });
    exact(key).addEventListener("input", () => { slider.value = exact(key).value; });
  }
  form.addEventListener("input", reprice);
  form.addEventListener("reset", () => setTimeout(reprice));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.hidden = false;
  reprice();
})();
