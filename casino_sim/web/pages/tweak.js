// The page on which the parlour is tweaked: each change starts a run, and calls off the last.

import { counted, element, setText, table } from "../report/dom.js";
import { showNights } from "../report/night.js";
import { edgeChart, profitChart } from "./charts.js";
import { controlsForm } from "./controls.js";
import { Refusal, ask, recall, remember } from "./server.js";

const PAUSE_MS = 120; // A slider that is being dragged starts no run for each step.
const part = (id) => document.getElementById(id);

let changes = recall("changes", {});
let baseline = recall("baseline", {});
let running = null;
let waiting = null;
let latestUpdate = null;
let lastChanged = null;
let inputWarnings = [];
let form = null;

function headline([label, figure]) {
  const [, value, interval] = figure.match(/^(.*?)( ± .*| \(.*)?$/);
  return element(
    "div",
    {},
    element("dt", {}, label),
    element("dd", {}, value, element("span", { class: "interval" }, interval ?? "")),
  );
}

function showCharts() {
  if (!latestUpdate) return;
  profitChart(part("profit"), latestUpdate.profit, latestUpdate.against?.profit);
  edgeChart(part("edges"), latestUpdate.edges);
}

function showAgainst(against) {
  const pinned = Object.entries(baseline)
    .map(([key, text]) => `${key}=${text}`)
    .join(", ");
  const which = `The baseline is the scenario${pinned ? ` with ${pinned}` : " as given"}.`;
  if (!against)
    return part("against").replaceChildren(
      element(
        "p",
        { class: "lead" },
        `${which} Change a setting to see the difference, on the same gamblers and decks.`,
      ),
    );
  part("against").replaceChildren(
    element("p", {}, element("strong", {}, against.sentence), ` ${which}`),
    table(
      ["Figure", "Paired difference", "For the house"],
      against.rows,
      "Differences from the baseline",
    ),
  );
}

function showUpdate(update) {
  latestUpdate = update;
  const isDone = update.seasons_done === update.seasons;
  document.body.classList.remove("stale");
  setText(
    part("status"),
    isDone
      ? `Finished ${counted(update.seasons, "season")}.`
      : `${update.seasons_done} of ${counted(update.seasons, "season")} so far…`,
  );
  part("progress").value = update.seasons_done / update.seasons;
  setText(part("verdict"), update.verdict);
  part("headlines").replaceChildren(...update.headlines.map(headline));
  part("notes").replaceChildren(
    element("p", { class: "quiet" }, [update.basis, ...update.notes].join(" ")),
    ...[...inputWarnings, ...update.warnings].map((warning) =>
      element("p", { class: "warning" }, `Warning: ${warning}`),
    ),
  );
  showAgainst(update.against);
  showCharts();
}

function hear(message) {
  if (message.compiling)
    setText(
      part("status"),
      "Compiling the card engine. This is done once, and takes about half a minute…",
    );
  if (message.verdict) showUpdate(message);
  if (message.command) {
    inputWarnings = message.input_warnings;
    setText(part("command"), message.command);
    form.show(message.values, changes);
    form.explain({});
  }
}

function showFailure(error) {
  if (error.name === "AbortError") return;
  if (!(error instanceof Refusal)) throw error;
  const { "": general, ...causes } = error.causes ?? { "": error.message };
  const isExplained = error.causes && (lastChanged || !general);
  form?.explain(general && isExplained ? { [lastChanged]: general, ...causes } : causes);
  setText(
    part("status"),
    latestUpdate ? "Stopped. These figures are for earlier settings." : "Stopped.",
  );
  setText(part("command"), "");
  part("error").replaceChildren(
    ...(isExplained
      ? ["A setting needs mending."]
      : [`${general} `, element("button", { type: "button", onclick: () => run(0) }, "Try again")]),
  );
}

function run(pause) {
  remember("changes", changes);
  remember("baseline", baseline);
  running?.abort();
  clearTimeout(waiting);
  running = new AbortController();
  document.body.classList.add("stale");
  setText(part("status"), "Simulating…");
  part("progress").value = 0;
  for (const id of ["error", "playback", "watching", "taking"]) part(id).replaceChildren();
  const options = { onMessage: hear, signal: running.signal };
  waiting = setTimeout(() => ask("run", { changes, baseline }, options).catch(showFailure), pause);
}

function change(key, text) {
  lastChanged = key;
  // A preset brings its own draw and passes.
  const kept = Object.entries(changes).filter(
    ([other]) => key !== "rules" || !other.startsWith("rules."),
  );
  changes = { ...Object.fromEntries(kept), [key]: text };
  run(PAUSE_MS);
}

// Work for a button. It is called off with the run, since it would be for settings that have gone.
function onClick(id, statusId, waitingText, work) {
  part(id).addEventListener("click", async () => {
    part(id).disabled = true;
    setText(part(statusId), waitingText);
    try {
      setText(
        part(statusId),
        await work((path) => ask(path, { changes }, { signal: running.signal })),
      );
    } catch (error) {
      setText(part(statusId), error.name === "AbortError" ? "" : error.message);
    }
    part(id).disabled = false;
  });
}

function save({ name, base64 }) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const link = element("a", { href: URL.createObjectURL(new Blob([bytes])), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return `Saved ${name}.`;
}

onClick("copy", "taking", "", () =>
  navigator.clipboard.writeText(part("command").textContent).then(() => "Copied."),
);
onClick("scenario", "taking", "", async (request) => save(await request("scenario")));
onClick("report", "taking", "Finishing the run and drawing the charts…", async (request) =>
  save(await request("report")),
);
onClick("watch", "watching", "Playing the nights again…", async (request) => {
  const house = await request("night");
  if (!house.nights.length) return house.left_out || "The house is never open.";
  showNights(part("playback"), house);
  return `Chosen from ${counted(house.seasons, "season")}. ${house.left_out}`;
});
part("pin").addEventListener("click", () => {
  if (part("error").hasChildNodes()) return;
  baseline = changes;
  run(0);
});
part("reset").addEventListener("click", () => {
  changes = {};
  baseline = {};
  lastChanged = null;
  run(0);
});
addEventListener("resize", showCharts);

try {
  const scenario = await ask("controls", {});
  setText(document.querySelector("h1"), scenario.name);
  form = controlsForm(part("controls"), scenario.groups, changes, change);
  form.show(scenario.values, changes);
  run(0);
} catch (error) {
  showFailure(error);
}
