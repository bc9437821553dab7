// The sliders of a run's page: its games, priced again at other payouts.

import { besidePage, folderOfLatestRun, showCommand } from "./shell.js";

const {
  levers,
  groups,
  has_history: hasHistory,
  times_paid: timesPaid,
} = JSON.parse(document.getElementById("basis").textContent);
const form = document.getElementById("levers");
const keys = levers.map(([key]) => key);
const exact = (key) => document.getElementById(`${key}_exact`);
const nameOf = (key) => document.getElementById(key).labels[0].textContent;
const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
const percent = (share) => (100 * share).toFixed(2);
const cells = [...document.querySelectorAll(".edge")];
const asRun = cells.map((cell) => cell.textContent);

// Totals are the decks, the cents really paid, and how often each lever's amount was paid.
// So nothing here knows the paytable. The interval's weights come ready-made from sliders.py.
function edgeText({ totals, covariance, histogram, excesses }, price, changes, pays) {
  const takings = price * totals[0];
  if (!takings) return "n/a";
  const paidShare = dot([0, 1, ...changes], totals) / takings;
  const edge = 1 - paidShare;
  if (!covariance) return `${percent(edge)}%`;
  const slope = [-paidShare * price, 1, ...changes];
  const spreads = covariance.map((row) => dot(row, slope));
  const usual = Math.max(0, dot(slope, spreads));
  const meanPay = dot(pays, histogram) / totals[0];
  const [below, above] = [1, -1].map((way, side) => {
    const shifts = pays.map((cents) => Math.max(0, way * (cents - meanPay)));
    const rare = Math.max(...shifts.map((shift, cards) => shift ** 2 * excesses[side][cards]));
    return Math.sqrt(usual + rare) / takings;
  });
  return Math.abs(below - above) <= 0.05 * (below + above)
    ? `${percent(edge)} ± ${percent((below + above) / 2)}%`
    : `${percent(edge)}% (${percent(edge - below)}% to ${percent(Math.min(edge + above, 1))}%)`;
}

function show(edgeOf, command, message) {
  cells.forEach((cell, index) => {
    cell.textContent = edgeOf(groups[index], asRun[index]);
  });
  showCommand(document.getElementById("command"), command);
  document.getElementById("lever-message").textContent = message;
}

function reprice() {
  const unread = keys.find((key) => !exact(key).validity.valid);
  if (unread) {
    show(() => "–", "", `${nameOf(unread)}: type an amount in dollars and cents, of 0 or more.`);
    return;
  }
  const values = keys.map((key) => exact(key).valueAsNumber);
  const isBand = (index) => keys[index]?.startsWith("table.");
  const falling = keys.find((_, at) => isBand(at) && isBand(at - 1) && values[at] < values[at - 1]);
  if (falling) {
    show(() => "–", "", `${nameOf(falling)}: no band may pay less than the one before it.`);
    return;
  }
  const changes = levers.map(([, cents], index) => Math.round(100 * values[index]) - cents);
  const price = 100 * exact("deck_price").valueAsNumber;
  const options = keys.map((key, index) => `--set payouts.${key}=${values[index]}`);
  const pays = timesPaid.map((times) => 100 * dot(times, values));
  if (hasHistory) options.push(`--out ${folderOfLatestRun()}`); // So that it joins the others.
  const isAsRun = changes.every((change) => !change);
  show(
    (group, ran) => {
      if (isAsRun) return ran;
      return group ? edgeText(group, price, changes, pays) : "needs a run";
    },
    `casino-sim run ${besidePage("scenario.yaml")} ${options.join(" ")}`,
    pays.at(-1) < pays.at(-2) - 0.1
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
form.hidden = false;
reprice();
