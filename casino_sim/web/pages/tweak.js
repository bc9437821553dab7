// The page on which the parlour is tweaked: each change starts a run, and calls off the last.

import { counted, element, setText, table } from "../report/dom.js";
import { fitTables } from "../report/fitting.js";
import { showNights } from "../report/night.js";
import { showCommand } from "../report/shell.js";
import { edgeChart, profitChart } from "./charts.js";
import { controlsForm, otherShares } from "./controls.js";
import { Refusal, ask, linkToTable, recall, remember } from "./server.js";

const PAUSE_MS = 120; // A slider that is being dragged starts no run for each step.
const part = (id) => document.getElementById(id);

let changes = recall("changes", {});
let baseline = recall("baseline", {});
let scenario = null;
let form = null;
let running = null;
let waiting = null;
let accepted = null; // What casino-sim made of the latest settings that it took.
let latestUpdate = null;
// Promises that the present settings are taken, and that they give figures. Each fails with the cause.
let isAccepted = null;
let hasFigures = null;

function headline([label, figure, interval, remark]) {
  return element(
    "div",
    {},
    element("dt", {}, label),
    element("dd", {}, figure, element("span", { class: "interval" }, interval)),
    ...(remark ? [element("dd", { class: "remark" }, remark)] : []),
  );
}

function showCharts() {
  if (!latestUpdate) return;
  profitChart(part("profit"), latestUpdate.profit, latestUpdate.against?.profit);
  edgeChart(part("edges"), latestUpdate.edges);
}

function showAgainst(against) {
  const hint = "Change a setting to see the difference, on the same gamblers and decks.";
  const header = ["Figure", "Paired difference", "For the house"];
  part("against").replaceChildren(
    ...(against
      ? [
          element("p", {}, element("strong", {}, against.sentence), ` ${accepted.baseline}`),
          table(header, against.rows, "Differences from the baseline"),
          ...against.caveats.map((caveat) => element("p", { class: "warning" }, caveat)),
        ]
      : [element("p", { class: "lead" }, `${accepted.baseline} ${hint}`)]),
  );
  fitTables();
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
    ...[...accepted.input_warnings, ...update.warnings].map((warning) =>
      element("p", { class: "warning" }, `Warning: ${warning}`),
    ),
  );
  showAgainst(update.against);
  showCharts();
}

// One bad value stops the run, but a preset that was chosen must still bring its own settings.
function showSoundSettings() {
  ask("controls", { changes }, { signal: running.signal }).then(
    (settings) => form.show(settings, changes),
    showFailure,
  );
}

function showFailure(error) {
  if (error.name === "AbortError") return;
  if (!(error instanceof Refusal)) throw error;
  const [key] = Object.keys(error.causes ?? {});
  const button = (label, onclick) => element("button", { type: "button", onclick }, label);
  form?.explain(error.causes ?? {});
  if (key) showSoundSettings();
  document.body.classList.add("stale", "stopped");
  setText(
    part("status"),
    `Stopped.${latestUpdate ? " The struck-out figures are out of date." : ""}`,
  );
  part("error").replaceChildren(
    ...(key
      ? [`${form.labelOf(key)} needs mending. `, button("Go to it", () => form.goTo(key))]
      : [`${error.message} `, button("Try again", () => (form ? run(0) : location.reload()))]),
  );
}

function run(pause) {
  remember("changes", changes);
  remember("baseline", baseline);
  running?.abort();
  clearTimeout(waiting);
  running = new AbortController();
  const { signal } = running;
  const acceptance = Promise.withResolvers();
  const figures = Promise.withResolvers();
  isAccepted = acceptance.promise;
  hasFigures = figures.promise;
  Promise.allSettled([isAccepted, hasFigures]); // Nothing may be waiting to hear that they failed.
  const fail = (error) => [acceptance, figures].forEach((each) => each.reject(error));
  signal.addEventListener("abort", () => fail(signal.reason));

  function onMessage(message) {
    if (message.compiling)
      setText(
        part("status"),
        "Compiling the card engine. This is done once, and takes about half a minute…",
      );
    if (message.command) {
      accepted = message;
      showCommand(part("command"), message.command);
      form.show(message, changes);
      form.explain({});
      acceptance.resolve();
    }
    if (message.verdict) {
      showUpdate(message);
      figures.resolve();
    }
  }

  document.body.classList.add("stale");
  document.body.classList.remove("stopped");
  setText(part("status"), `Simulating…${latestUpdate ? " The grey figures are out of date." : ""}`);
  part("progress").value = 0;
  part("unpin").hidden = !Object.keys(baseline).length;
  part("to-play").href = linkToTable(changes);
  for (const id of ["error", "command", "playback", "watching", "taking", "pinning"])
    part(id).replaceChildren();
  waiting = setTimeout(() => {
    ask("run", { changes, baseline }, { onMessage, signal }).catch((error) => {
      fail(error);
      showFailure(error);
    });
  }, pause);
}

function change(key, text) {
  const shareKeys = scenario.groups
    .flatMap((group) => group.controls.filter((control) => control.is_share))
    .map((control) => control.key);
  const others = shareKeys.includes(key)
    ? otherShares(shareKeys, key, text, { ...scenario.values, ...changes }, scenario.values)
    : {};
  // A preset brings its own draw and passes.
  const kept = Object.entries(changes).filter(([other]) => !other.startsWith(`${key}.`));
  changes = { ...Object.fromEntries(kept), ...others, [key]: text };
  run(PAUSE_MS);
}

function whyNot(error) {
  if (error.name === "AbortError") return "";
  const [key, cause] = Object.entries(error.causes ?? {})[0] ?? [];
  if (!key) return error.message;
  form.goTo(key);
  return `First mend “${form.labelOf(key)}”: ${cause}`;
}

// Work for a button. It is called off with the run, since it would be for settings that have gone.
function onClick(id, statusId, waitingText, work) {
  let isAtWork = false; // A button that was disabled would lose the focus.
  part(id).addEventListener("click", async () => {
    if (isAtWork) return;
    isAtWork = true;
    setText(part(statusId), waitingText);
    try {
      await isAccepted;
      setText(
        part(statusId),
        await work((path) => ask(path, { changes }, { signal: running.signal })),
      );
    } catch (error) {
      setText(part(statusId), whyNot(error));
    }
    isAtWork = false;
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
  const lookBack = (deck) => ask("look_back", { changes, ...deck }, { signal: running.signal });
  showNights(part("playback"), { ...house, lookBack });
  part("playback").scrollIntoView();
  return `Chosen from ${counted(house.seasons, "season")}. ${house.left_out}`;
});
onClick("pin", "pinning", "Waiting for their first figures…", async () => {
  await hasFigures;
  baseline = changes;
  run(0);
  return "Pinned.";
});
part("unpin").addEventListener("click", () => {
  baseline = {};
  part("pin").focus();
  run(0);
});
part("reset").addEventListener("click", () => {
  changes = {};
  run(0);
});
addEventListener("resize", showCharts);

try {
  scenario = await ask("controls", {});
  setText(document.querySelector("h1"), scenario.name);
  form = controlsForm(part("controls"), scenario.groups, changes, change);
  form.show(scenario, changes);
  run(0);
} catch (error) {
  showFailure(error);
}
