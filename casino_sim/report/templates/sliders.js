// The sliders of a run's page: its games, priced again at other payouts.

import { besidePage } from "./shell.js";

const {
  levers,
  groups,
  last_cards: lastCards,
} = JSON.parse(document.getElementById("basis").textContent);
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
  const variance = Math.max(
    0,
    dot(
      slope,
      covariance.map((row) => dot(row, slope)),
    ),
  );
  return `${percent(1 - paidShare)} ± ${percent(Math.sqrt(variance) / takings)}%`;
}

function show(edgeOf, command, message) {
  document.querySelectorAll(".edge").forEach((cell, index) => {
    cell.textContent = edgeOf(groups[index]);
  });
  document.getElementById("command").textContent = command;
  document.getElementById("lever-message").textContent = message;
}

function reprice() {
  const unread = keys.find((key) => !exact(key).validity.valid);
  if (unread) {
    const name = document.getElementById(unread).labels[0].textContent;
    show(() => "–", "", `${name}: type an amount in dollars and cents, of 0 or more.`);
    return;
  }
  const values = keys.map((key) => exact(key).valueAsNumber);
  const changes = levers.map(([, cents], index) => 100 * values[index] - cents);
  const price = 100 * exact("deck_price").valueAsNumber;
  const options = keys.map((key, index) => `--set payouts.${key}=${values[index]}`);
  const lastCardPays = dot(
    values,
    lastCards.map(([without, withIt]) => withIt - without),
  );
  show(
    (group) => edgeText(group, price, changes),
    `casino-sim run ${besidePage("scenario.yaml")} ${options.join(" ")}`,
    lastCardPays < -0.001
      ? "Here 51 cards pay more than 52, so a winner would stop short and the edge would be lower."
      : "",
  );
}

for (const key of keys) {
  const slider = document.getElementById(key);
  slider.addEventListener("input", () => {
    exact(key).value = slider.value;
  });
  exact(key).addEventListener("input", () => {
    if (exact(key).validity.valid) slider.value = exact(key).value;
  });
}
form.addEventListener("input", reprice);
form.addEventListener("reset", () => setTimeout(reprice));
form.addEventListener("submit", (event) => event.preventDefault());
// After Back, a browser may put old values in the boxes without saying so.
addEventListener("pageshow", () => setTimeout(reprice));
document.getElementById("where").hidden = location.protocol === "file:";
form.hidden = false;
reprice();
