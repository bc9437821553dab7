// Playing a night back: the controls, and the visit of the gambler who is chosen.

import { counted, element, money, setText, table } from "./dom.js";
import { REASONS, floorView, nameOf } from "./floor.js";
import { ALL_CARDS, busiestTime, clockAt, momentOf, purseAt, readNight } from "./moment.js";
import { commandLine, pathBeside } from "./shell.js";

const MINUTES_A_SECOND = [1, 5, 15, 60];
const USUAL_SPEED = 5;

function replayCommand({ replay, deal }) {
  if (!replay.words) return `This is deal ${deal}. Only Python can name its strategy.`;
  const namesPlugin = (word) => replay.plugin && word.startsWith(`${replay.plugin}:`);
  return commandLine([
    ...replay.words.map((word) => (namesPlugin(word) ? pathBeside(word) : word)),
    deal,
  ]);
}

function visitView(night, gambler) {
  const visit = gambler.visit > 1 ? `, on visit ${gambler.visit} of the season,` : "";
  const seated = gambler.sales.length
    ? `sat down at ${clockAt(night, gambler.sales[0].starts)}`
    : "was never seated";
  const story =
    `${nameOf(gambler)}${visit} came at ${clockAt(night, gambler.arrives)} with ${money(gambler.bankroll)}, ${seated}, ` +
    `and went at ${clockAt(night, gambler.leaves)} with ${money(purseAt(night, gambler, Infinity))}: ${REASONS[gambler.reason]}.`;
  const command = element(
    "pre",
    { class: "command", role: "status" },
    "Choose a deck for the command that replays it.",
  );
  const rows = gambler.sales.map((sale, index) => {
    return [
      element(
        "button",
        { type: "button", onclick: () => setText(command, replayCommand(sale)) },
        `Deck ${index + 1}`,
      ),
      clockAt(night, sale.starts),
      sale.cards === ALL_CARDS ? "all 52" : String(sale.cards),
      money(sale.payout),
      money(
        purseAt(night, gambler, sale.ends) +
          (gambler.sales[index + 1]?.starts <= sale.ends ? night.price : 0),
      ),
    ];
  });
  const decks = rows.length
    ? [command, table(["Replay", "Bought", "Cards", "Paid", "Purse"], rows, "Their decks")]
    : [];
  return [element("p", {}, story), ...decks];
}

function player(night) {
  let time = Math.min(busiestTime(night), night.length);
  let chosen = null;
  let lastFrame = 0;
  let frame = null;
  const floor = floorView(night, choose);
  const visit = element("div", { class: "visit" });
  const play = element(
    "button",
    { type: "button", class: "main play", onclick: () => (frame ? pause() : start()) },
    "Play",
  );
  const speeds = MINUTES_A_SECOND.map((value) =>
    element("option", { value, selected: value === USUAL_SPEED }, `${value} min a second`),
  );
  const speed = element("select", { "aria-label": "Speed" }, ...speeds);
  const scrub = element("input", {
    type: "range",
    class: "scrub",
    min: 0,
    max: night.length,
    step: 1,
    "aria-label": "Time of night",
  });
  const names = night.gamblers.map((gambler, index) =>
    element("option", { value: index }, nameOf(gambler)),
  );
  const chooser = element(
    "select",
    { "aria-label": "Gambler to follow" },
    element("option", { value: "" }, "Follow a gambler…"),
    ...names,
  );

  function showAt(moment) {
    time = Math.min(moment, night.length);
    scrub.value = time;
    scrub.setAttribute("aria-valuetext", clockAt(night, time));
    floor.show(momentOf(night, time), chosen);
  }

  function choose(gambler) {
    chosen = gambler;
    chooser.value = gambler ? night.gamblers.indexOf(gambler) : "";
    visit.replaceChildren(...(gambler ? visitView(night, gambler) : []));
    showAt(time);
  }

  function advance(now) {
    // With reduced motion, the floor changes once a second and nothing glides.
    const leastSeconds = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : 0;
    const seconds = (now - lastFrame) / 1000;
    if (seconds >= leastSeconds) {
      lastFrame = now;
      showAt(time + Math.min(seconds, 1) * speed.value); // A hidden tab gets no frames; do not leap.
    }
    if (time < night.length && floor.node.isConnected) frame = requestAnimationFrame(advance);
    else pause();
  }

  function start() {
    if (time >= night.length) showAt(0);
    lastFrame = performance.now();
    frame ??= requestAnimationFrame(advance);
    setText(play, "Pause");
  }

  function pause() {
    cancelAnimationFrame(frame);
    frame = null;
    setText(play, "Play");
  }

  scrub.addEventListener("input", () => showAt(scrub.valueAsNumber));
  chooser.addEventListener("change", () => {
    const gambler = night.gamblers[chooser.value] ?? null;
    if (gambler && !(gambler.arrives <= time && time < gambler.leaves)) time = gambler.arrives;
    choose(gambler);
  });
  const again = element(
    "button",
    {
      type: "button",
      onclick: () => {
        showAt(0);
        start();
      },
    },
    "From the start",
  );
  const facts = `${night.when[0].toUpperCase()}${night.when.slice(1)}: ${counted(night.gamblers.length, "arrival")}, ${counted(night.sales.length, "deck")}.`;
  showAt(time);
  return [
    element("div", { class: "controls" }, play, again, speed, scrub),
    floor.node,
    element("div", { class: "controls" }, chooser, element("span", { class: "quiet" }, facts)),
    visit,
  ];
}

export function showNights(root, house) {
  const stage = element("div");
  const buttons = house.nights.map((told) =>
    element(
      "button",
      { type: "button", onclick: () => watch(told) },
      `${told.kind}: ${told.profit}`,
    ),
  );
  function watch(told) {
    buttons.forEach((button, index) =>
      button.setAttribute("aria-pressed", house.nights[index] === told),
    );
    stage.replaceChildren(...player(readNight(told, house)));
  }
  root.replaceChildren(
    element(
      "div",
      { class: "controls", role: "group", "aria-label": "Night, by its profit" },
      ...buttons,
    ),
    stage,
  );
  watch(house.nights[0]);
}
